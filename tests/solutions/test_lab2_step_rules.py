"""Exercise 2.6 takes any sound step rule, and names a wrong subgradient under each of them."""

import numpy as np
import pytest

from mvalib.workbook.checks.running import run_calls
from mvalib.workbook.checks.verdict import judge
from solutions.lab2.s03_soft_margin_checks import excess
from tests.default_source import CATALOGUE, written

EXERCISE = next(exercise for exercise in written("lab2").exercises if exercise.key == "train_svm")
SOLVERS = [answer for answer in EXERCISE.check.alternatives if "def train_svm" in answer]
SUBGRADIENT = EXERCISE.answer.partition("def train_svm")[0]
WRONG = [found for found in EXERCISE.check.mistakes if next(iter(found.edits)) in SUBGRADIENT]


@pytest.mark.parametrize("solver", range(len(SOLVERS)))
@pytest.mark.parametrize("mistake", WRONG, ids=lambda mistake: mistake.spot.__name__)
def test_a_wrong_subgradient_is_named_under_any_step_rule(mistake, solver):
    suite = CATALOGUE.public_suite(EXERCISE.key)
    namespace = EXERCISE.namespace(f"{EXERCISE.wrong_answer(mistake)}\n\n\n{SOLVERS[solver]}")
    assert judge(suite, run_calls(namespace, suite.calls)).diagnosis == mistake.diagnosis


def test_the_rule_measures_the_excess_of_the_objective():
    rng, objective = np.random.default_rng(0), EXERCISE.namespace()["svm_objective"]
    for case in EXERCISE.check.draw(rng):
        if case.function == "train_svm":
            (X, y, C), optimum = case.inputs.values(), case.truth["true"]
            line = rng.normal(size=X.shape[1]), rng.normal()
            measured = optimum["value"] * (1 + excess(line, X, y, C, optimum))
            assert measured == pytest.approx(objective(X, y, *line, C))


def passes(rate, steps, last, suite):
    """Whether the reference passes with this rate. `size` is the length of the subgradient."""
    answer = EXERCISE.answer.replace("range(1, 501)", f"range(1, {steps + 1})")
    size = "(np.sqrt(g_w @ g_w + g_b**2) + 1e-12)"
    assert f"5 / t / {size}" in answer and "return best" in answer
    answer = answer.replace(f"5 / t / {size}", rate.replace("size", size))
    namespace = EXERCISE.namespace(answer.replace("return best", "return w, b") if last else answer)
    return judge(suite, run_calls(namespace, suite.calls)).passed


@pytest.fixture(scope="module")
def suites():
    hidden = (EXERCISE.suite(np.random.default_rng(seed)) for seed in range(2))
    return [CATALOGUE.public_suite(EXERCISE.key), *hidden]


@pytest.mark.parametrize(
    ("rate", "steps", "last"),
    [
        ("5 / t / size", 100, False),
        ("1 / t / size", 500, True),
        ("5 / t**0.5 / size", 500, False),
        ("0.1 / t**0.5 / size", 500, True),
        ("0.99**t / size", 500, True),
        ("0.1 / size", 500, False),
        ("5 / t", 500, True),
        ("1 / t**0.5", 1000, True),
        ("1 / (C * len(y) * t)", 1000, False),
        ("0.01", 500, False),
    ],
)
def test_a_sound_step_rule_passes_in_public_and_in_secret(rate, steps, last, suites):
    assert all(passes(rate, steps, last, suite) for suite in suites)


@pytest.mark.parametrize("rate", ["1 / t**2 / size", "5 / t**2 / size", "1 / size"])
def test_steps_that_stop_short_or_never_settle_fail_in_public_and_in_secret(rate, suites):
    assert not any(passes(rate, 500, True, suite) for suite in suites)
