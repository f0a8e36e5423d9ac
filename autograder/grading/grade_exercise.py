"""Decide what one exercise earns.

The public cases run first, and their results are in our hands before a hidden input is sent. So
whatever feedback quotes from a student's process dates from when it knew nothing secret.
"""

import builtins
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from autograder.authoring.exercise import share_earned
from autograder.grading.plan import ContestTests, ExerciseTests
from autograder.model.results import ExerciseResult
from mvalib.workbook.catalogue import ExerciseInfo
from mvalib.workbook.checks import rules
from mvalib.workbook.checks.cases import Outcome, Suite
from mvalib.workbook.checks.verdict import MAYBE, Verdict, judge, passing_functions, too_slow
from mvalib.workbook.execution.channel import Stopped
from mvalib.workbook.execution.client import LARGEST_REPLY, NotebookClient, Session
from mvalib.workbook.execution.tries import Open, Try, best_tries, doubted, hinted, stopped_try
from mvalib.workbook.execution.worker import StandIn

# An answer is waited for this many times its limit, to tell a slow one from an endless one.
PATIENCE = 3
# The process that all answers share is given up after an answer has taken this long.
_SHARED_SECONDS = 2
_ONLY_PUBLIC = (
    "It passes the public check, and fails the same kind of case on other numbers. "
    "Does it rely on a particular size or value, or on something left by an earlier call?"
)


def without_quotes(verdict: Verdict, suite: Suite) -> Verdict:
    """The verdict in the course's own words alone, with nothing that the student's code chose."""
    known = verdict.diagnosis.removeprefix(MAYBE) in (each.diagnosis for each in suite.signatures)
    if not verdict.when:
        return replace(verdict, finding="", diagnosis="") if verdict.blank else verdict
    failure = f"Fails when {verdict.when}."
    return replace(verdict, finding=failure, diagnosis=verdict.diagnosis * known, printed="")


def _contest(info: ExerciseInfo, contest: ContestTests, outcome: Outcome) -> Try:
    try:
        if outcome.error or outcome.barred:
            raise ValueError
        measure = contest.measure(info, outcome.value)
    except (rules.Misfit, *rules.UNUSABLE):
        error = outcome.error if outcome.error.endswith("Error") else ""
        what = f"stops with a {error}" if hasattr(builtins, error) else "gives no usable result"
        return Try(0, Verdict(False, f"on the held-out data, it {what}"))
    share = share_earned(contest.steps, measure)
    verdict = Verdict(share > 0, f"{contest.name} is {measure:.3f} on the held-out data")
    return Try(share, verdict, measure=measure)


def _part(suite: Suite, functions: Collection[str]) -> Suite:
    """The cases of some of an exercise's functions."""
    cases = [case for case in suite.cases if case.function in functions]
    return suite if len(cases) == len(suite.cases) else Suite(cases, suite.barred)


def _passing(
    tests: ExerciseTests, suite: Suite, outcomes: Sequence[Outcome], verdict: Verdict
) -> list[str]:
    """The functions that earn their share, as far as these cases can tell."""
    if verdict.passed or not tests.by_function:
        return list(dict.fromkeys(case.function for case in suite.cases)) * verdict.passed
    return [name for name, passes in passing_functions(suite, outcomes).items() if passes]


class _Attempt:
    """One try at an exercise, in one session: the public cases, the hidden ones, the contest."""

    def __init__(self, tests: ExerciseTests, patience: float) -> None:
        self.tests, self.patience = tests, patience
        self.passed_public = False
        self.outcomes: list[Outcome] = []

    def _run(self, session: Session, suite: Suite, patience: float = 1) -> list[Outcome]:
        outcomes = session.run(suite, self.tests.info.seconds, patience=patience)
        self.outcomes += outcomes
        return outcomes

    def run(self, session: Session) -> Try:
        tests, quoting = self.tests, not session.knows_secrets
        outcomes = self._run(session, tests.public, self.patience)
        verdict = session.public_verdict(tests.public, outcomes)
        verdict = verdict if quoting else without_quotes(verdict, tests.public)
        passing = _passing(tests, tests.public, outcomes, verdict)
        if not passing:
            return Try(0, verdict, quoting=quoting)
        if session.late:
            doubt = f"It is right on public cases, but needs over {tests.info.seconds:g} s here."
            return Try(0, too_slow(tests.info.seconds), doubt)
        self.passed_public = session.knows_secrets = True
        hidden = _part(tests.hidden, passing)
        outcomes = self._run(session, hidden)
        on_hidden = judge(hidden, outcomes)
        if verdict.passed and not on_hidden.passed:
            verdict, quoting = (
                replace(without_quotes(on_hidden, hidden), diagnosis=_ONLY_PUBLIC),
                False,
            )
        if verdict.passed and (contest := tests.contest):
            self.outcomes = session.run(contest.held_out, contest.seconds, LARGEST_REPLY)
            return _contest(tests.info, contest, *self.outcomes)
        earned = len(_passing(tests, hidden, outcomes, on_hidden))
        return Try(earned / len(tests.functions), verdict, quoting=quoting)


def _attempt(
    open_: Open, tests: ExerciseTests, stand_ins: Sequence[StandIn], patience: float
) -> Try:
    attempt, session = _Attempt(tests, patience), None
    stood_in = [name for each in stand_ins if not each.from_labs for name in each.names]
    try:
        with open_(tests.info.functions, stand_ins) as session:
            return doubted(attempt.run(session), session, tests.info, attempt.outcomes, stood_in)
    except Stopped as stop:
        tried = stopped_try(stop, session, tests.info, attempt.passed_public, stood_in)
    if session is None or not tests.by_function or len(tests.functions) == 1:
        return tried
    # One function hung or crashed. The others still earn their shares.
    parts = [
        replace(tests, public=_part(tests.public, [name]), hidden=_part(tests.hidden, [name]))
        for name in tests.functions
    ]
    shares = [_attempt(open_, part, stand_ins, patience=1).share for part in parts]
    if all(shares):  # each alone is within the limit
        return replace(tried, doubt=tried.doubt or "Its functions pass one by one, not together.")
    return replace(tried, share=sum(shares) / len(parts))


def _grade_exercise(
    client: NotebookClient,
    open_: Open,
    tests: ExerciseTests,
    all_labs: Sequence[StandIn],
    failed: Sequence[ExerciseTests],
    patience: float,
) -> Try:
    """Try one exercise. The reference stands in for `failed` ones, so a mistake costs once."""
    program = client.notebook.program
    mentioned = program.mentions(tests.info.functions) if failed else set()
    stand_ins = [other.reference for other in failed if mentioned & set(other.info.functions)]
    labs = []
    if all_labs:
        given = (step.source for stand_in in stand_ins for step in stand_in.steps)
        labs = client.reachable(all_labs, program.positions(tests.info.functions), given)
    if not stand_ins:
        return _attempt(open_, tests, labs, patience)
    # With the stand-ins first, an earlier endless loop is not waited for again.
    names = [name for stand_in in stand_ins for name in stand_in.names if name in mentioned]
    helped = replace(_attempt(open_, tests, [*labs, *stand_ins], patience), stood_in=names)
    if helped.share == 1:
        return helped
    alone = _attempt(open_, tests, labs, patience=1)
    if alone.share == 1:
        return alone
    if alone.share > helped.share or alone.tells_as_much_as(helped):
        return replace(alone, doubt=helped.doubt, wants=helped.wants)
    return helped


def _passing_together(
    client: NotebookClient, answered: Sequence[ExerciseTests], labs: Sequence[StandIn]
) -> Iterator[tuple[str, Try]]:
    """The exercises that pass in one shared process, which spares each a process of its own.

    Nothing is kept of a failure here, since this process comes to know hidden inputs.
    """
    if not (names := [name for tests in answered for name in tests.info.functions]):
        return
    labs = client.reachable(labs, client.notebook.program.positions(names)) if labs else []
    with suppress(Stopped), client.open(names, labs) as session:
        for tests in answered:
            cases, barred = tests.public.cases + tests.hidden.cases, tests.public.barred
            if session.passes(cases, barred, min(tests.info.seconds, _SHARED_SECONDS)):
                yield tests.info.key, Try(1, tests.verdict_on_a_pass)


def _blank_together(
    client: NotebookClient, unanswered: Sequence[ExerciseTests]
) -> Iterator[tuple[str, Try]]:
    """The exercises that prove blank in one shared process, with nothing to cast doubt on it."""
    if not (names := [name for tests in unanswered for name in tests.info.functions]):
        return
    with suppress(Stopped), client.open(names) as session:
        for tests in unanswered:
            outcomes = session.run(tests.public, _SHARED_SECONDS)
            tried = Try(0, judge(tests.public, outcomes), quoting=True)
            if tried.verdict.blank and not doubted(tried, session, tests.info, outcomes).doubt:
                yield tests.info.key, tried


def _with_shares_named(tried: Try, tests: ExerciseTests) -> Verdict:
    if tests.contest or not 0 < tried.share < 1:
        return tried.verdict
    count = len(tests.functions)
    earned = f"points for {round(tried.share * count)} of its {count} functions"
    return replace(tried.verdict, summary=f"{tried.verdict.summary} ({earned})")


def grade_exercises(
    client: NotebookClient, exercises: Sequence[ExerciseTests], labs: Sequence[StandIn]
) -> Iterator[ExerciseResult]:
    """The result of each exercise, in order. `labs` stand in for the student's lab functions."""
    by_key = {tests.info.key: tests for tests in exercises}
    program = client.notebook.program
    answered = [t for t in exercises if not t.contest and program.is_answered(t.info.functions)]
    unanswered = [t for t in exercises if not program.is_answered(t.info.functions)]
    settled = dict(_passing_together(client, answered, labs))
    settled.update(_blank_together(client, unanswered))

    def failed_before(key: str, tries: Mapping[str, Try]) -> list[ExerciseTests]:
        earlier = list(by_key)[: list(by_key).index(key)]
        return [
            by_key[each] for each in earlier if each in tries and not tries[each].verdict.passed
        ]

    def attempt(open_: Open, info: ExerciseInfo, tries: Mapping[str, Try]) -> Try:
        if info.key in settled:
            return settled[info.key]
        # An endless loop is waited for in full only once: in the last try that it is sure to get.
        is_retried = open_ == client.open and program.leaves_out(info.functions)
        failed, patience = failed_before(info.key, tries), 1 if is_retried else PATIENCE
        return _grade_exercise(client, open_, by_key[info.key], labs, failed, patience)

    contests = [key for key, tests in by_key.items() if tests.contest]
    tries = best_tries(client, [tests.info for tests in exercises], attempt, labs, contests)
    for key, tests in by_key.items():
        tried = replace(tries[key], verdict=hinted(client, tests.info, tests.public, tries[key]))
        wrong = {name for other in failed_before(key, tries) for name in other.info.functions}
        yield ExerciseResult(
            key,
            tried.share,
            _with_shares_named(tried, tests),
            stood_in=[name for name in tried.stood_in if name in wrong],
            measure=tried.measure,
            doubt=tried.doubt,
        )
