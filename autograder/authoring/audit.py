"""Try mutants, and correct answers, against an exercise's checks."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Any

import numpy as np

from autograder.authoring.assignment import ExerciseSource
from autograder.authoring.hidden_cases import hidden_suite
from autograder.authoring.mutants import Mutant, mutants
from mvalib.workbook.checks import rules
from mvalib.workbook.checks.cases import Case, Close, Suite
from mvalib.workbook.checks.running import run_call, run_calls
from mvalib.workbook.checks.timeout import TooSlow, time_limit
from mvalib.workbook.checks.verdict import judge, problem

PROBES = 20
_SECONDS = 2


class Fate(Enum):
    """What the checks make of a mutant."""

    CAUGHT = "loses the points in the public check and in the hidden one"
    MISSED = "is wrong on some seeds, but passes the public check or the hidden one"
    ALLOWED = "gives other results, which the rule accepts on every seed"
    SAME = "gives the reference's results on every seed"


def _differs(value: Any, case: Case) -> bool:
    rule = case.rule if isinstance(case.rule, Close) else Close()
    try:
        return any(rules.differences(rules.conform(value, case.expected), case.expected, rule))
    except rules.Misfit:
        return True


def _try(namespace: dict[str, Any], suite: Suite) -> tuple[bool, bool]:
    """Whether an answer fails a suite, and whether its results differ from the reference's."""
    differs = False
    try:
        with time_limit(_SECONDS):
            for case in suite.cases:
                outcome = run_call(namespace, case.call)
                if problem(case, outcome):
                    return True, True
                differs = differs or _differs(outcome.value, case)
    except TooSlow:
        return True, True
    return False, differs


def mutation_audit(exercise: ExerciseSource, public: Suite) -> Iterator[tuple[Mutant, Fate]]:
    """Each mutant of the reference answer, and its fate under the public and hidden cases."""
    probe = cache(lambda seed: hidden_suite(exercise, f"audit {seed}"))
    for mutant in mutants(exercise.cell.source):
        namespace = exercise.namespace(mutant.source)
        results = [_try(namespace, public), _try(namespace, probe(0))]
        if all(fails for fails, _ in results):
            yield mutant, Fate.CAUGHT
            continue
        for seed in range(1, PROBES):
            if not any(fails for fails, _ in results):
                results.append(_try(namespace, probe(seed)))
        fails, differs = np.any(results, axis=0)
        yield mutant, Fate.MISSED if fails else Fate.ALLOWED if differs else Fate.SAME


def unfair_secrets(exercise: ExerciseSource, count: int) -> Iterator[str]:
    """A message for each of `count` course secrets on which a correct answer fails."""
    answers = [exercise.namespace(answer) for answer in ("", *exercise.check.alternatives)]
    for secret in map(str, range(count)):
        suite = hidden_suite(exercise, secret)
        for number, namespace in enumerate(answers):
            verdict = judge(suite, run_calls(namespace, suite.calls))
            if not verdict.passed:
                name = f"correct answer {number}" if number else "the reference"
                yield verdict.message(f"{exercise.key}, {name}, secret {secret}")
