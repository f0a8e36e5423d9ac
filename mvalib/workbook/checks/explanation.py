"""Explain a failure with the student's code at hand. This runs in their process, on public cases.

`judge` alone decides whether an answer passes. What is added here only changes the words.
"""

import ast
import traceback
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from mvalib.workbook.checks.behaviour import Behaviour
from mvalib.workbook.checks.cases import Outcome, Suite
from mvalib.workbook.checks.diagnosis import Match
from mvalib.workbook.checks.locating import Location, locate
from mvalib.workbook.checks.running import UNDEFINED, UNSOLVED, run_call
from mvalib.workbook.checks.student_code import Clue, Definition, Mark, excerpt, reached
from mvalib.workbook.checks.timeout import TooSlow, time_limit
from mvalib.workbook.checks.tracing import trace_run
from mvalib.workbook.checks.trials import Budget, OutOfBudget, Trials, without_side_effects
from mvalib.workbook.checks.verdict import (
    SLOW,
    Failures,
    Verdict,
    circumstances,
    judge,
    problem,
    too_slow,
    worded,
)

BRIEF_STEPS, BRIEF_SECONDS = 150_000, 0.6
_WORDS = ("when", "finding", "diagnosis", "pointer", "excerpt", "printed")
_LONGEST_HINT = 2000


@dataclass(frozen=True)
class Explanation:
    """A verdict, with the `outcome` of the case that it shows and the `marks` in the code."""

    verdict: Verdict
    outcome: Outcome | None = None
    marks: Sequence[Mark] = ()


def _pointing(verdict: Verdict, outcome: Outcome | None, clue: Clue) -> Explanation:
    marks = list(dict.fromkeys(clue.marks))
    return Explanation(replace(verdict, pointer=clue.text, excerpt=excerpt(marks)), outcome, marks)


def _running_line(stop: TooSlow, namespace: Mapping[str, Any]) -> Clue:
    """The loop that an interrupted call was in: the innermost `while`, or else the outermost."""
    steps = [
        step for step in traceback.walk_tb(stop.__traceback__) if step[0].f_globals is namespace
    ]
    loops: list[tuple[Definition, Any]] = []
    for frame, line in steps:
        if definition := Definition.of(frame.f_code):
            found = (n for n in ast.walk(definition.tree) if isinstance(n, ast.For | ast.While))
            loops += [
                (definition, n) for n in found if n.lineno <= (line or 0) <= (n.end_lineno or 0)
            ]
    whiles = [pair for pair in loops if isinstance(pair[1], ast.While)]
    if not loops:
        return Clue("")
    definition, loop = whiles[-1] if whiles else loops[0]
    return Clue(
        f"It was stopped in the marked loop of {definition.tree.name}.", (definition.mark(loop),)
    )


def run_suite(
    namespace: Mapping[str, Any], suite: Suite, seconds: float
) -> list[Outcome] | Explanation:
    """The outcome of each case, or, after `seconds`, the explanation of where time ran out."""
    outcomes: list[Outcome] = []
    try:
        with time_limit(seconds):
            for call in suite.calls:
                outcomes.append(run_call(namespace, call, suite.barred))
    except TooSlow as stop:
        if len(outcomes) < len(suite.cases):
            case, clue = suite.cases[len(outcomes)], _running_line(stop, namespace)
            finding = f"{case.function} was still running {circumstances(case)}."
            verdict = replace(
                too_slow(seconds), when=case.when, finding=finding, case=len(outcomes)
            )
            return _pointing(verdict, None, clue)
    return outcomes


def _culprit(namespace: Mapping[str, Any], failing: Sequence[str]) -> str:
    """The first failing function that calls no other one that fails."""
    alone = (name for name in failing if not {*reached(namespace, [name])[1:]} & {*failing})
    return next(alone, failing[0])


def _failures(namespace: Mapping[str, Any], suite: Suite, outcomes: Sequence[Outcome]) -> Failures:
    """The failures of the function to blame, with those of its example."""
    pairs = enumerate(zip(suite.cases, outcomes, strict=True))
    problems = {index: found for index, pair in pairs if (found := problem(*pair))}
    function = _culprit(namespace, list(dict.fromkeys(suite.cases[i].function for i in problems)))
    every = list(outcomes)
    for example in suite.examples:
        outcome = Outcome(example.expected)
        if example.function == function:
            with suppress(TooSlow), time_limit(0.1):
                outcome = run_call(namespace, example.call)
        if found := problem(example, outcome):
            problems[len(every)] = found
        every.append(outcome)
    return Failures(suite.with_examples(), every, problems, function)


def _clues(
    trials: Trials | None, failures: Failures, index: int
) -> tuple[Clue | None, Clue | None, Clue | None]:
    """From a traced run of one case: the direct cause, a suspicion, and the code that ran."""
    if trials is None:
        return None, None, None
    case = failures.suite.cases[index]
    trials.budget, trials.most_ticks = Budget(seconds=0.15), 20_000
    with suppress(OutOfBudget, TooSlow), time_limit(0.2):
        seen = Behaviour(
            trials, trace_run(trials, case, origins=True), case, failures.outcomes[index]
        )
        if cause := seen.cause():
            return cause, None, None
        others = [each for each in failures.suite.cases if each.function == case.function]
        return None, next(seen.suspicions(others), None), seen.whereabouts()
    return None, None, None


def _outweighs(location: Location | None, match: Match) -> bool:
    """Whether edits that mend everything are better evidence than a known mistake's likeness."""
    if location is None or not location.whole or location.weak or match.paired:
        return False
    # If one edit mends all, no second slip can be why the mistake explains only some failures.
    return match.loose or not (match.complete or match.sure and location.edits > 1)


def _location(
    trials: Trials | None, suite: Suite, trusted: Collection[str], thorough: bool
) -> Location | None:
    """The result of the search for the faulty place, if there is time for one."""
    if trials is None or trials.budget.seconds_left <= 0:
        return None
    # A function with cases of its own is judged by those.
    tested = {*trusted, *(case.function for case in suite.cases)} - {trials.function}
    # Other cells hold the course's code, where an edit could only make up for the fault.
    cell = trials.definitions[trials.function].lines
    own = (name for name, each in trials.definitions.items() if each.lines == cell)
    with suppress(TooSlow), time_limit(trials.budget.seconds_left + 0.05):
        return locate(trials, suite, [name for name in own if name not in tested], thorough)
    return None


def _is_worth_showing(
    location: Location, match: Match | None, cause: Clue | None, outcome: Outcome
) -> bool:
    """Whether a place adds more than doubt to what is known of the cause."""
    several = bool(location.clue.marks[1:])
    if cause and (not location.whole or outcome.changed and several):
        return False  # the line that raised, or that writes into the input, is the better lead
    if match is None:
        return True
    if location.weak and (match.sure or cause and cause.marks):
        return False  # an added term may only make up for the known mistake
    if match.settled and several:
        return False  # all but one of these places are sound
    return location.whole or not match.paired


def _quoting_its_line(diagnosis: str, cause: Clue) -> str:
    """A diagnosis that names the line of its cause, for when the marks are those of an edit."""
    line = f"`{cause.marks[0].text}`"
    for words in ("The marked line", "the marked `return`"):
        diagnosis = diagnosis.replace(words, line)
    return diagnosis.replace("marked loop", f"loop {line}")


def _explained(
    namespace: Mapping[str, Any],
    failures: Failures,
    summary: str,
    budget: Budget,
    trusted: Collection[str],
) -> Explanation:
    match = failures.known_mistake()
    settled = bool(match and match.settled)
    trials = Trials.of(namespace, failures.function, budget)
    location = _location(trials, failures.suite, trusted, thorough=not settled)
    if match and _outweighs(location, match):
        match = None
    if match:
        index, diagnosis = failures.smallest_first(match.cases)[0], worded(match, doubted=True)
    else:
        index, diagnosis = failures.observation(location.mended if location else None)
    outcome = failures.outcomes[index]
    cause, suspicion, whereabouts = _clues(trials, failures, index)
    tells_cause = not (match and match.sure)
    if cause and tells_cause:
        diagnosis = f"{cause.text} {diagnosis}" if match else cause.text
    clue: Clue | None = None
    if location and index in location.mended and _is_worth_showing(location, match, cause, outcome):
        clue = location.clue
        if cause and cause.marks and tells_cause:
            diagnosis = _quoting_its_line(diagnosis, cause)
    elif cause:
        clue = replace(cause, text="")
    elif not settled:
        clue = suspicion or (None if match else whereabouts)
    verdict = replace(failures.verdict(summary, index, diagnosis), settled=settled)
    return _pointing(verdict, outcome, clue or Clue(""))


def explain(
    namespace: Mapping[str, Any],
    suite: Suite,
    outcomes: Sequence[Outcome],
    budget: Budget,
    trusted: Collection[str] = (),
) -> Explanation:
    """The verdict on these outcomes, with all that can be found out within the budget.

    No fault is looked for in the `trusted` functions. The verdict's `case` counts the examples too.
    """
    verdict = judge(suite, outcomes)
    if not verdict.when or outcomes[verdict.case].error in (UNDEFINED, UNSOLVED):
        return Explanation(verdict)
    # A student's values can be anything, and no hint is worth losing the verdict for.
    with suppress(Exception, OutOfBudget, TooSlow), without_side_effects():
        return _explained(
            namespace, _failures(namespace, suite, outcomes), verdict.summary, budget, trusted
        )
    return Explanation(verdict, outcomes[verdict.case])


def needs_hints(verdict: Verdict) -> bool:
    """Whether `brief_hints` may have something to add to the verdict of a public check."""
    return verdict.summary.startswith(SLOW) or bool(verdict.when and not verdict.settled)


def brief_hints(namespace: Mapping[str, Any], suite: Suite) -> dict[str, str]:
    """The words of an explanation, for a worker to send. A count of steps ends its search."""
    found = run_suite(namespace, suite, BRIEF_SECONDS)
    if isinstance(found, list):
        found = explain(namespace, suite, found, Budget(BRIEF_STEPS, BRIEF_SECONDS))
    return {name: getattr(found.verdict, name) for name in (*_WORDS, "summary")}


def with_hints(verdict: Verdict, reply: Any) -> Verdict:
    """A verdict in the words of a worker's reply, which is not trusted with anything else."""
    if not isinstance(reply, dict) or not all(
        type(reply.get(n)) is str for n in (*_WORDS, "summary")
    ):
        return verdict
    both_slow = verdict.summary.startswith(SLOW) and reply["summary"].startswith(SLOW)
    if not reply["when"] or not (both_slow or reply["summary"] == verdict.summary):
        return verdict
    words: dict[str, Any] = {
        name: reply[name][:_LONGEST_HINT].encode(errors="replace").decode() for name in _WORDS
    }
    return replace(verdict, **words)
