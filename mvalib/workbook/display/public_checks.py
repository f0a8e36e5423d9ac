"""The public checks, as a student calls them in a notebook."""

import bdb
import copy
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any, cast

from mvalib.errors import CheckFailed, UserError
from mvalib.workbook.catalogue import ExerciseInfo, installed_catalogue
from mvalib.workbook.checks.cases import Case, Outcome, Suite
from mvalib.workbook.checks.explanation import Explanation, explain, run_suite
from mvalib.workbook.checks.running import UNDEFINED, UNSOLVED, run_call
from mvalib.workbook.checks.student_code import calls_debugger, reached
from mvalib.workbook.checks.timeout import TooSlow, time_limit
from mvalib.workbook.checks.trials import Budget
from mvalib.workbook.checks.verdict import Verdict, blocked, judge, passing_functions
from mvalib.workbook.debugging import breakpoints_off, is_debugger_on
from mvalib.workbook.display.card import show_card, shows_cards
from mvalib.workbook.display.credits import wrapped
from mvalib.workbook.display.limits import finite_matrices_only, memory_limit

ExerciseName = str | Callable[..., Any] | None
_SEARCH_SECONDS = 1.1
# For each exercise, the answer that was last checked, and the case that the check showed.
# The exercise that was checked last comes last.
_shown: dict[str, tuple[list[Any], int]] = {}


def notebook_namespace() -> dict[str, Any]:
    """The globals of the nearest caller outside mvalib."""
    frame = sys._getframe()
    while frame.f_back and str(frame.f_globals.get("__name__")).startswith("mvalib"):
        frame = frame.f_back
    return frame.f_globals


def is_loaded_from_file(namespace: Mapping[str, Any]) -> bool:
    """Whether this notebook is run by `mva check`, by grading or for another, with no student."""
    built_in = namespace.get("__builtins__")
    return isinstance(built_in, dict) and "__mva_magic__" in built_in


def _run(exercise: ExerciseInfo, namespace: Mapping[str, Any]) -> list[Outcome] | Explanation:
    suite = installed_catalogue().public_suite(exercise.key)
    return run_suite(namespace, suite, exercise.seconds)


def _earlier_failure(exercise: ExerciseInfo, namespace: Mapping[str, Any]) -> Verdict | None:
    """The verdict that blames the first other exercise whose function this one calls, and fails."""
    catalogue = installed_catalogue()
    used = set(reached(namespace, exercise.functions)) - set(exercise.functions)
    for other in takewhile(lambda each: each.key != exercise.key, catalogue.exercises):
        suite = catalogue.public_suite(other.key) if used & set(other.functions) else None
        for function in (name for name in other.functions if suite and name in used):
            assert suite is not None
            own = Suite([case for case in suite.cases if case.function == function], [])
            found = run_suite(namespace, own, other.seconds)
            if isinstance(found, Explanation) or not passing_functions(own, found)[function]:
                blank = isinstance(found, list) and found[0].error in (UNDEFINED, UNSOLVED)
                return blocked(function, other.label, blank)
    return None


@breakpoints_off()
def public_explanation(
    key: str, namespace: Mapping[str, Any], seconds: float = _SEARCH_SECONDS
) -> Explanation:
    """Run the public check of an exercise, and look for the fault for this many seconds."""
    catalogue, budget = installed_catalogue(), Budget(seconds=seconds)
    exercise, suite = catalogue.exercise(key), catalogue.public_suite(key)
    found = _run(exercise, namespace)
    plain = found if isinstance(found, Explanation) else Explanation(judge(suite, found))
    if not (plain.verdict.when or plain.verdict.blank):
        return plain
    if earlier := _earlier_failure(exercise, namespace):
        return Explanation(earlier)
    if isinstance(found, Explanation) or not seconds:
        return plain
    others = [name for other in catalogue.exercises for name in other.functions]
    # The search tries changes that may divide by zero, or ask for a huge array.
    with finite_matrices_only(cast(dict[str, Any], namespace)), memory_limit():
        return explain(namespace, suite, found, budget, trusted=others)


def public_verdict(key: str, namespace: Mapping[str, Any]) -> Verdict:
    """Run the public check of an exercise on the functions in this namespace, without a search."""
    return public_explanation(key, namespace, seconds=0).verdict


def _answer(exercise: ExerciseInfo, namespace: Mapping[str, Any]) -> list[Any]:
    return [namespace.get(name) for name in reached(namespace, exercise.functions)]


def named_exercise(name: ExerciseName) -> ExerciseInfo:
    """The exercise with this key, number or function, or else the one that was checked last."""
    catalogue = installed_catalogue()
    if name is None:
        if not _shown:
            raise UserError("Name the exercise, as its check cell does, or run that cell first.")
        name = next(reversed(_shown))
    text = getattr(name, "__name__", name)
    if not isinstance(text, str):
        raise UserError('Give the exercise\'s name or number in quotation marks, as in "1.10".')
    is_key = any(text == exercise.key for exercise in catalogue.exercises)
    return (not is_key and catalogue.defining(text)) or catalogue.exercise(text)


def _debug(exercise: ExerciseInfo, namespace: Mapping[str, Any], cases: Iterable[Case]) -> None:
    """Run the first of these cases of each function, with the student's breakpoints on."""
    first: dict[str, Case] = {}
    for case in cases:
        first.setdefault(case.function, case)
    with suppress(bdb.BdbQuit, TooSlow), time_limit(exercise.seconds):
        for name, case in first.items():
            if is_debugger_on() or calls_debugger(namespace, [name]):
                print(wrapped(f"Breakpoints are on for one call of {name}: when {case.when}."))
                if not is_debugger_on():
                    print("Type p x to print x, n for the next line, c to go on, or q to quit.")
                run_call(namespace, case.call, debugging=True)


def check(key: ExerciseName) -> None:
    """Try your answer to an exercise. Prints a tick, or raises with what went wrong and why.

    A breakpoint in your answer stops in one case only: the one that fails, or else the first.
    """
    exercise, namespace = named_exercise(key), notebook_namespace()
    suite = installed_catalogue().public_suite(exercise.key)
    found = public_explanation(exercise.key, namespace)
    verdict = found.verdict
    case = suite.with_examples().cases[verdict.case]
    _shown.pop(exercise.key, None)
    _shown[exercise.key] = _answer(exercise, namespace), verdict.case
    if not is_loaded_from_file(namespace):
        _debug(exercise, namespace, [case, *suite.cases])
    if verdict.passed:
        print(verdict.message(exercise.label))
        return
    footer = ""
    if verdict.when:
        footer = f'To try this case yourself: inputs, expected = failed_case("{exercise.key}")'
    elif verdict.blank and suite.hints:
        footer = f'If you cannot see how to start, run hint("{exercise.key}").'
    message = verdict.message(exercise.label) + f"\n  {footer}" * bool(footer)
    if verdict.when and shows_cards():
        show_card(exercise.label, found, case, message)
        raise CheckFailed(message, brief=f"✗ {exercise.label} does not pass yet.\n{footer}")
    raise CheckFailed(message)


def failed_case(key: ExerciseName = None) -> tuple[tuple[Any, ...], Any]:
    """The inputs on which `check(key)` fails, and the expected result.

    Call your function as `f(*inputs)`. If the check passes, this is its first case.
    """
    exercise, namespace = named_exercise(key), notebook_namespace()
    checked, index = _shown.get(exercise.key, ([], 0))
    if list(map(id, checked)) != list(map(id, _answer(exercise, namespace))):
        index = public_explanation(exercise.key, namespace).verdict.case
    case = installed_catalogue().public_suite(exercise.key).with_examples().cases[index]
    return copy.deepcopy((tuple(case.inputs.values()), case.expected))
