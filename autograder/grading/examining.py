"""Decide what one exercise earns.

The public cases run first, and their results are in our hands before a hidden input is sent. So
whatever feedback quotes from a student's process dates from when it knew nothing secret.
"""

import builtins
from collections.abc import Callable, Sequence
from dataclasses import replace

from autograder.grading.exam import Exam, Paper
from autograder.grading.records import Finding
from mvalib.checking import rules
from mvalib.checking.cases import Outcome, Suite
from mvalib.checking.verdict import Verdict, judge
from mvalib.sitting.channel import Stopped
from mvalib.sitting.guest import StandIn
from mvalib.sitting.host import Sitting, stopped_verdict
from solutions.authoring.exercise import share_earned

Run = Callable[[Suite, float, int | None], list[Outcome]]
LARGEST_ENTRY = 16_000_000


def without_quotes(verdict: Verdict, suite: Suite) -> Verdict:
    """The verdict in the course's own words alone, with nothing that the student's code chose."""
    known = any(verdict.diagnosis == footprint.diagnosis for footprint in suite.footprints)
    if not verdict.when:
        return replace(verdict, finding="", diagnosis="") if verdict.blank else verdict
    finding = f"Fails when {verdict.when}."
    return replace(verdict, finding=finding, diagnosis=verdict.diagnosis * known, printed="")


def _contest(paper: Paper, run: Run) -> Finding:
    assert paper.contest is not None and paper.arena is not None
    contest, (case,) = paper.contest, paper.arena.cases
    (outcome,) = run(paper.arena, contest.seconds, LARGEST_ENTRY)
    try:
        if outcome.error or outcome.barred:
            raise ValueError
        measure = float(contest.measure(outcome.value, *case.inputs.values(), **case.truth))
    except (rules.Misfit, *rules.UNUSABLE):
        error = outcome.error if outcome.error.endswith("Error") else ""
        what = f"stops with a {error}" if hasattr(builtins, error) else "gives no usable result"
        return Finding(paper.entry.key, 0, Verdict(False, f"on the held-out data, it {what}"))
    share = share_earned(paper.steps, measure)
    verdict = Verdict(share > 0, f"{contest.name} is {measure:.3f} on the held-out data")
    return Finding(paper.entry.key, share, verdict, measure=measure)


def after_public(paper: Paper, public: Verdict, run: Run) -> Finding:
    """Go on to the hidden cases and the contest, if the public cases passed."""
    if not public.passed:
        return Finding(paper.entry.key, 0, public)
    hidden = judge(paper.hidden, run(paper.hidden, paper.entry.seconds, None))
    if not hidden.passed:
        advice = (
            "It passes the public check, and fails the same kind of case on other numbers. "
            "Does it rely on a particular size or value, or on something left by an earlier call?"
        )
        told = replace(without_quotes(hidden, paper.hidden), diagnosis=advice)
        return Finding(paper.entry.key, 0, told)
    return _contest(paper, run) if paper.contest else Finding(paper.entry.key, 1, public)


def _attempt(sitting: Sitting, paper: Paper, stand_ins: Sequence[StandIn]) -> Finding:
    try:
        with sitting.open(paper.entry.functions, stand_ins) as session:
            if stand_ins:  # reference code is within reach
                verdict = judge(paper.public, session.run(paper.public, paper.entry.seconds))
                verdict = without_quotes(verdict, paper.public)
            else:
                verdict = sitting.public(session, paper.public, paper.entry.seconds)
            return after_public(paper, verdict, session.run)
    except Stopped as stop:
        return Finding(paper.entry.key, 0, stopped_verdict(stop))


def _labs(sitting: Sitting, paper: Paper, exam: Exam, stand_ins: list[StandIn]) -> list[StandIn]:
    """The lab functions that this answer may reach, by whatever name it imported them."""
    steps = sitting.mended.program.steps(paper.entry.functions)
    steps += [step for stand_in in stand_ins for step in stand_in.steps]
    code = "\n".join([*(step.source for step in steps), *sitting.files.values()])
    return [lab for lab in exam.labs if "mylabs" in code and any(n in code for n in lab.names)]


def examine(sitting: Sitting, paper: Paper, exam: Exam, failed: Sequence[Paper]) -> Finding:
    """A mistake costs once: the reference stands in for the `failed` exercises that it uses."""
    mentioned = sitting.mended.program.mentions(paper.entry.functions)
    stand_ins = [other.reference for other in failed if mentioned & set(other.entry.functions)]
    labs = _labs(sitting, paper, exam, stand_ins) if exam.labs else []
    if not stand_ins:
        return _attempt(sitting, paper, labs)
    # With the stand-ins first, an earlier endless loop is not waited for again.
    names = [name for stand_in in stand_ins for name in stand_in.names if name in mentioned]
    helped = replace(_attempt(sitting, paper, [*labs, *stand_ins]), stood_in=names)
    if helped.share == 1:
        return helped
    alone = _attempt(sitting, paper, labs)
    same_story = (alone.verdict.summary, alone.verdict.when) == (
        helped.verdict.summary,
        helped.verdict.when,
    ) and helped.verdict.diagnosis in ("", alone.verdict.diagnosis)
    return alone if alone.share > helped.share or (same_story and not helped.share) else helped
