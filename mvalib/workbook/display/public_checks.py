"""The public checks, as a student calls them in a notebook."""

import copy
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from mvalib.errors import CheckFailed
from mvalib.workbook.catalogue import ExerciseInfo, installed_catalogue
from mvalib.workbook.checks.running import run_calls
from mvalib.workbook.checks.timeout import TooSlow, time_limit
from mvalib.workbook.checks.verdict import Verdict, judge, too_slow


def notebook_namespace() -> dict[str, Any]:
    """The globals of the nearest caller outside mvalib."""
    frame = sys._getframe()
    while frame.f_back and str(frame.f_globals.get("__name__")).startswith("mvalib"):
        frame = frame.f_back
    return frame.f_globals


def public_verdict(key: str, namespace: Mapping[str, Any]) -> Verdict:
    """Run the public check of an exercise on the functions in this namespace."""
    suite, seconds = (
        installed_catalogue().public_suite(key),
        installed_catalogue().exercise(key).seconds,
    )
    try:
        with time_limit(seconds):
            outcomes = run_calls(namespace, suite.calls, suite.barred)
    except TooSlow:
        return too_slow(seconds)
    return judge(suite, outcomes)


def check(key: str) -> None:
    """Try your answer to an exercise. Prints a tick, or raises with what went wrong and why."""
    verdict = public_verdict(key, notebook_namespace())
    message = verdict.message(installed_catalogue().exercise(key).label)
    if verdict.when:
        message += f'\n  To try this case yourself: inputs, expected = failed_case("{key}")'
    if not verdict.passed:
        raise CheckFailed(message)
    print(message)


def failed_case(key: str) -> tuple[tuple[Any, ...], Any]:
    """The inputs on which `check(key)` fails, and the expected result.

    Call your function as `f(*inputs)`. If the check passes, this is its first case.
    """
    case = (
        installed_catalogue()
        .public_suite(key)
        .cases[public_verdict(key, notebook_namespace()).case]
    )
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
