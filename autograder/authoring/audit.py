"""Try mutants, and correct answers, against an exercise's checks."""

import doctest
import inspect
from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Any

import numpy as np

from autograder.authoring.assignment import ExerciseSource
from autograder.authoring.hidden_cases import hidden_suite
from autograder.authoring.mutants import Mutant, mutants
from autograder.authoring.source_modules import blaming
from mvalib.workbook.checks import rules
from mvalib.workbook.checks.cases import Case, Close, Suite
from mvalib.workbook.checks.running import run_call
from mvalib.workbook.checks.serialization import encode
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
        try:
            with time_limit(_SECONDS):
                namespace = exercise.namespace(mutant.source)
        except (Exception, TooSlow):  # the markers may hold code outside any function
            yield mutant, Fate.CAUGHT
            continue
        results = [_try(namespace, public), _try(namespace, probe(0))]
        if all(fails for fails, _ in results):
            yield mutant, Fate.CAUGHT
            continue
        for seed in range(1, PROBES):
            if not any(fails for fails, _ in results):
                results.append(_try(namespace, probe(seed)))
        fails, differs = np.any(results, axis=0)
        yield mutant, Fate.MISSED if fails else Fate.ALLOWED if differs else Fate.SAME


def failed_correct_answers(exercise: ExerciseSource, suite: Suite, name: str) -> Iterator[str]:
    """A message for each correct answer that fails a suite, which is called `name`."""
    for number, answer in enumerate(("", *exercise.check.alternatives)):
        who = f"correct answer {number}" if number else "the reference"
        outcomes = exercise.outcomes(who, exercise.namespace(answer), suite.calls, barred=True)
        if not (verdict := judge(suite, outcomes)).passed:
            yield verdict.message(f"{exercise.key}, {who}, {name}")


def unfair_secrets(exercise: ExerciseSource, count: int) -> Iterator[str]:
    """A message for each of `count` course secrets on which a correct answer fails."""
    for secret in map(str, range(count)):
        suite = hidden_suite(exercise, secret)
        yield from failed_correct_answers(exercise, suite, f"secret {secret}")


def false_examples(exercise: ExerciseSource) -> Iterator[str]:
    """A message for each `>>>` example of an exercise that the reference does not bear out."""
    namespace = {"np": np} | exercise.namespace()
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    for name in exercise.check.functions:
        text, printed = inspect.getdoc(namespace[name]) or "", list[str]()
        with blaming(exercise.cell.place(), exercise.checks_file):
            examples = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0)
        if runner.run(examples, out=printed.append).failed:
            details = printed[0].partition("Failed example:\n")[2].rstrip()
            yield f"✗ {exercise.cell.place('>>>')}: the example of {name} is false.\n{details}"


def has_fixed_cases(exercise: ExerciseSource, public: Suite) -> bool:
    """Whether the hidden cases are the public ones, so that a table of results would pass."""
    return encode(hidden_suite(exercise, "audit").calls) == encode(public.calls)
