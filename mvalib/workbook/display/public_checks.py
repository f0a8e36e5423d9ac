"""The public checks, as a student calls them in a notebook."""

import bdb
import copy
import sys
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any

from mvalib.errors import CheckFailed
from mvalib.workbook.catalogue import ExerciseInfo, installed_catalogue
from mvalib.workbook.checks.cases import Outcome, Suite
from mvalib.workbook.checks.explanation import Explanation, explain, run_suite
from mvalib.workbook.checks.running import UNDEFINED, UNSOLVED
from mvalib.workbook.checks.student_code import calls_debugger, reached
from mvalib.workbook.checks.trials import Budget
from mvalib.workbook.checks.verdict import Verdict, blocked, judge, passing_functions
from mvalib.workbook.display.card import show_card, shows_cards

_SEARCH_SECONDS = 1.1
# For each exercise, the answer that was last checked, and the case that the check showed.
_shown: dict[str, tuple[list[Any], int]] = {}


def notebook_namespace() -> dict[str, Any]:
    """The globals of the nearest caller outside mvalib."""
    frame = sys._getframe()
    while frame.f_back and str(frame.f_globals.get("__name__")).startswith("mvalib"):
        frame = frame.f_back
    return frame.f_globals


def _is_debugging(namespace: Mapping[str, Any], exercise: ExerciseInfo) -> bool:
    """Whether the answer holds a breakpoint, or a debugger such as JupyterLab's is on."""
    tracer = sys.gettrace()
    owner = type(getattr(tracer, "__self__", tracer))
    is_on = issubclass(owner, bdb.Bdb) or "pydev" in f"{owner.__module__} {tracer!r}"
    return is_on or calls_debugger(namespace, exercise.functions)


def _run(exercise: ExerciseInfo, namespace: Mapping[str, Any]) -> list[Outcome] | Explanation:
    suite = installed_catalogue().public_suite(exercise.key)
    return run_suite(namespace, suite, exercise.seconds, _is_debugging(namespace, exercise))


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
    if isinstance(found, Explanation) or not seconds or _is_debugging(namespace, exercise):
        return plain
    others = [name for other in catalogue.exercises for name in other.functions]
    return explain(namespace, suite, found, budget, trusted=others)


def public_verdict(key: str, namespace: Mapping[str, Any]) -> Verdict:
    """Run the public check of an exercise on the functions in this namespace, without a search."""
    return public_explanation(key, namespace, seconds=0).verdict


def _answer(exercise: ExerciseInfo, namespace: Mapping[str, Any]) -> list[Any]:
    return [namespace.get(name) for name in reached(namespace, exercise.functions)]


def check(key: str) -> None:
    """Try your answer to an exercise. Prints a tick, or raises with what went wrong and why."""
    catalogue, namespace = installed_catalogue(), notebook_namespace()
    exercise, suite = catalogue.exercise(key), catalogue.public_suite(key)
    try:
        found = public_explanation(key, namespace)
    except bdb.BdbQuit:
        raise CheckFailed(
            f"✗ {exercise.label}: you left the debugger before the check ended"
        ) from None
    verdict = found.verdict
    _shown[exercise.key] = _answer(exercise, namespace), verdict.case
    if verdict.passed:
        print(verdict.message(exercise.label))
        return
    footer = ""
    if verdict.when:
        footer = f'To try this case yourself: inputs, expected = failed_case("{key}")'
    elif verdict.blank and suite.hints:
        footer = f'If you cannot see how to start, run hint("{exercise.key}").'
    message = verdict.message(exercise.label) + f"\n  {footer}" * bool(footer)
    if verdict.when and shows_cards():
        show_card(exercise.label, found, suite.with_examples().cases[verdict.case], message)
        raise CheckFailed(message, brief=f"✗ {exercise.label} does not pass yet.\n{footer}")
    raise CheckFailed(message)


def failed_case(key: str) -> tuple[tuple[Any, ...], Any]:
    """The inputs on which `check(key)` fails, and the expected result.

    Call your function as `f(*inputs)`. If the check passes, this is its first case.
    """
    catalogue, namespace = installed_catalogue(), notebook_namespace()
    exercise = catalogue.exercise(key)
    checked, index = _shown.get(exercise.key, ([], 0))
    if list(map(id, checked)) != list(map(id, _answer(exercise, namespace))):
        index = public_explanation(key, namespace).verdict.case
    case = catalogue.public_suite(key).with_examples().cases[index]
    return copy.deepcopy((tuple(case.inputs.values()), case.expected))


def tally(results: Iterable[tuple[ExerciseInfo, bool]]) -> str:
    """A count of the passes, such as `Core: 11 of 12 exercises pass. Going further: 0 of 3.`"""
    parts: dict[bool, list[bool]] = {False: [], True: []}
    for exercise, passed in results:
        parts[exercise.further].append(passed)
    text = f"Core: {sum(parts[False])} of {len(parts[False])} exercises pass."
    if parts[True]:
        text += f" Going further: {sum(parts[True])} of {len(parts[True])}."
    return text


def progress(assignment: str) -> None:
    """Run every public check of an assignment, and print where you stand."""
    namespace = notebook_namespace()
    exercises = installed_catalogue().assignment(assignment).exercises
    verdicts = [(exercise, public_verdict(exercise.key, namespace)) for exercise in exercises]
    for exercise, verdict in verdicts:
        print(verdict.message(exercise.label).partition("\n")[0])
    print(f"\n{tally((exercise, verdict.passed) for exercise, verdict in verdicts)}")
    print("The written questions are marked by your instructor. Save before you hand in.")
