"""In exercise 2.6, the diagnosis of a wrong subgradient does not depend on the step rule."""

import numpy as np
import pytest

from mvalib import catalogue
from mvalib.checking.running import run_calls
from mvalib.checking.verdict import judge
from solutions.assignment import tasks
from solutions.lab2.s03_soft_margin_checks import excess

TASK = next(task for task in tasks("lab2") if task.key == "train_svm")
SOLVERS = [answer for answer in TASK.exercise.alternatives if "def train_svm" in answer]
SUBGRADIENT = TASK.answer.partition("def train_svm")[0]
WRONG = [found for found in TASK.exercise.mistakes if next(iter(found.edits)) in SUBGRADIENT]


@pytest.mark.parametrize("solver", range(len(SOLVERS)))
@pytest.mark.parametrize("mistake", WRONG, ids=lambda mistake: mistake.spot.__name__)
def test_a_wrong_subgradient_is_named_under_any_step_rule(mistake, solver):
    suite = catalogue.public_suite(TASK.key)
    namespace = TASK.namespace(f"{TASK.wrong_answer(mistake)}\n\n\n{SOLVERS[solver]}")
    assert judge(suite, run_calls(namespace, suite.calls)).diagnosis == mistake.diagnosis


def test_the_rule_measures_the_excess_of_the_objective():
    rng, objective = np.random.default_rng(0), TASK.namespace()["svm_objective"]
    for case in TASK.exercise.draw(rng):
        if case.function == "train_svm":
            (X, y, C), optimum = case.inputs.values(), case.truth["true"]
            line = rng.normal(size=X.shape[1]), rng.normal()
            measured = optimum["value"] * (1 + excess(line, X, y, C, optimum))
            assert measured == pytest.approx(objective(X, y, *line, C))
