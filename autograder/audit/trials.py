"""Try mutants, and correct answers, against an exercise's checks."""

import signal
from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Any

import numpy as np

from autograder.audit.mutants import Mutant, mutants
from autograder.hidden import hidden_suite
from mvalib import catalogue
from mvalib.checking import rules
from mvalib.checking.cases import Case, Close, Suite
from mvalib.checking.running import run_call, run_calls
from mvalib.checking.verdict import judge, problem
from solutions.assignment import Task

PROBES = 20
_SECONDS = 2


class Fate(Enum):
    CAUGHT = "loses the points in the public check and in the hidden one"
    MISSED = "is wrong on some seeds, but passes the public check or the hidden one"
    ALLOWED = "gives other results, which the rule accepts on every seed"
    SAME = "gives the reference's results on every seed"


class _TooSlow(BaseException):
    pass


def _give_up(*_: object) -> None:
    raise _TooSlow


def _differs(value: Any, case: Case) -> bool:
    rule = case.rule if isinstance(case.rule, Close) else Close()
    try:
        return any(rules.differences(rules.conform(value, case.expected), case.expected, rule))
    except rules.Misfit:
        return True


def _try(namespace: dict[str, Any], suite: Suite) -> tuple[bool, bool]:
    """Whether an answer fails a suite, and whether its results differ from the reference's."""
    differs = False
    signal.signal(signal.SIGVTALRM, _give_up)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS)
        for case in suite.cases:
            outcome = run_call(namespace, case.call)
            if problem(case, outcome):
                return True, True
            differs = differs or _differs(outcome.value, case)
        return False, differs
    except _TooSlow:
        return True, True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def mutation_audit(task: Task) -> Iterator[tuple[Mutant, Fate]]:
    probe = cache(lambda seed: hidden_suite(task, f"audit {seed}"))
    for mutant in mutants(task.cell.source):
        namespace = task.namespace(mutant.source)
        results = [_try(namespace, catalogue.public_suite(task.key)), _try(namespace, probe(0))]
        if all(fails for fails, _ in results):
            yield mutant, Fate.CAUGHT
            continue
        for seed in range(1, PROBES):
            if not any(fails for fails, _ in results):
                results.append(_try(namespace, probe(seed)))
        fails, differs = np.any(results, axis=0)
        yield mutant, Fate.MISSED if fails else Fate.ALLOWED if differs else Fate.SAME


def unfair_secrets(task: Task, count: int) -> Iterator[str]:
    """A message for each of `count` course secrets on which a correct answer fails."""
    answers = [task.namespace(answer) for answer in (None, *task.exercise.alternatives)]
    for secret in map(str, range(count)):
        suite = hidden_suite(task, secret)
        for number, namespace in enumerate(answers):
            verdict = judge(suite, run_calls(namespace, suite.calls))
            if not verdict.passed:
                name = f"correct answer {number}" if number else "the reference"
                yield verdict.message(f"{task.key}, {name}, secret {secret}")
