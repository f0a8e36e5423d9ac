"""Decide what one exercise earns.

The public cases run first, and their results are in our hands before a hidden input is sent. So
whatever feedback quotes from a student's process dates from when it knew nothing secret.
"""

import builtins
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from autograder.authoring.exercise import share_earned
from autograder.grading.plan import ContestTests, ExerciseTests
from autograder.model.results import ExerciseResult
from mvalib.workbook.checks import rules
from mvalib.workbook.checks.cases import Outcome, Suite
from mvalib.workbook.checks.verdict import Verdict, judge
from mvalib.workbook.execution.channel import Stopped
from mvalib.workbook.execution.client import NotebookClient, stopped_verdict
from mvalib.workbook.execution.worker import StandIn

Run = Callable[[Suite, float, int | None], list[Outcome]]
LARGEST_ENTRY = 16_000_000


def without_quotes(verdict: Verdict, suite: Suite) -> Verdict:
    """The verdict in the course's own words alone, with nothing that the student's code chose."""
    known = any(verdict.diagnosis == signature.diagnosis for signature in suite.signatures)
    if not verdict.when:
        return replace(verdict, finding="", diagnosis="") if verdict.blank else verdict
    failure = f"Fails when {verdict.when}."
    return replace(verdict, finding=failure, diagnosis=verdict.diagnosis * known, printed="")


def _contest(tests: ExerciseTests, contest: ContestTests, run: Run) -> ExerciseResult:
    (outcome,) = run(contest.held_out, contest.seconds, LARGEST_ENTRY)
    try:
        if outcome.error or outcome.barred:
            raise ValueError
        measure = contest.measure(tests.info, outcome.value)
    except (rules.Misfit, *rules.UNUSABLE):
        error = outcome.error if outcome.error.endswith("Error") else ""
        what = f"stops with a {error}" if hasattr(builtins, error) else "gives no usable result"
        return ExerciseResult(tests.info.key, 0, Verdict(False, f"on the held-out data, it {what}"))
    share = share_earned(contest.steps, measure)
    verdict = Verdict(share > 0, f"{contest.name} is {measure:.3f} on the held-out data")
    return ExerciseResult(tests.info.key, share, verdict, measure=measure)


def _after_public(tests: ExerciseTests, public: Verdict, run: Run) -> ExerciseResult:
    """Go on to the hidden cases and the contest, if the public cases passed."""
    if not public.passed:
        return ExerciseResult(tests.info.key, 0, public)
    hidden = judge(tests.hidden, run(tests.hidden, tests.info.seconds, None))
    if not hidden.passed:
        advice = (
            "It passes the public check, and fails the same kind of case on other numbers. "
            "Does it rely on a particular size or value, or on something left by an earlier call?"
        )
        told = replace(without_quotes(hidden, tests.hidden), diagnosis=advice)
        return ExerciseResult(tests.info.key, 0, told)
    return (
        _contest(tests, tests.contest, run)
        if tests.contest
        else ExerciseResult(tests.info.key, 1, public)
    )


def _attempt(
    client: NotebookClient, tests: ExerciseTests, stand_ins: Sequence[StandIn]
) -> ExerciseResult:
    try:
        with client.open(tests.info.functions, stand_ins) as session:
            if stand_ins:  # reference code is within reach
                verdict = judge(tests.public, session.run(tests.public, tests.info.seconds))
                verdict = without_quotes(verdict, tests.public)
            else:
                verdict = client.public(session, tests.public, tests.info.seconds)
            return _after_public(tests, verdict, session.run)
    except Stopped as stop:
        return ExerciseResult(tests.info.key, 0, stopped_verdict(stop))


def _labs(
    client: NotebookClient, tests: ExerciseTests, labs: Sequence[StandIn], stand_ins: list[StandIn]
) -> list[StandIn]:
    """The lab functions that this answer may reach, by whatever name it imported them."""
    steps = client.notebook.program.steps(tests.info.functions)
    steps += [step for stand_in in stand_ins for step in stand_in.steps]
    code = "\n".join([*(step.source for step in steps), *client.files.values()])
    return [lab for lab in labs if "mylabs" in code and any(n in code for n in lab.names)]


def _grade_exercise(
    client: NotebookClient,
    tests: ExerciseTests,
    all_labs: Sequence[StandIn],
    failed: Sequence[ExerciseTests],
) -> ExerciseResult:
    """Grade one exercise. The reference stands in for `failed` ones, so a mistake costs once."""
    mentioned = client.notebook.program.mentions(tests.info.functions)
    stand_ins = [other.reference for other in failed if mentioned & set(other.info.functions)]
    labs = _labs(client, tests, all_labs, stand_ins) if all_labs else []
    if not stand_ins:
        return _attempt(client, tests, labs)
    # With the stand-ins first, an earlier endless loop is not waited for again.
    names = [name for stand_in in stand_ins for name in stand_in.names if name in mentioned]
    helped = replace(_attempt(client, tests, [*labs, *stand_ins]), stood_in=names)
    if helped.share == 1:
        return helped
    alone = _attempt(client, tests, labs)
    same_story = (alone.verdict.summary, alone.verdict.when) == (
        helped.verdict.summary,
        helped.verdict.when,
    ) and helped.verdict.diagnosis in ("", alone.verdict.diagnosis)
    return alone if alone.share > helped.share or (same_story and not helped.share) else helped


def grade_exercises(
    client: NotebookClient, exercises: Sequence[ExerciseTests], labs: Sequence[StandIn]
) -> Iterator[ExerciseResult]:
    """The result of each exercise, in order. `labs` stand in for the student's lab functions."""
    failed: list[ExerciseTests] = []
    for tests in exercises:
        result = _grade_exercise(client, tests, labs, failed)
        if not result.verdict.passed:
            failed.append(tests)
        yield result
