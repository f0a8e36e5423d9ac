"""The client sends a student's code and its cases to a worker, and judges what comes back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, fields, replace
from typing import Any

from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import Outcome, Suite
from mvalib.workbook.checks.running import LONGEST_TEXT, UNDEFINED
from mvalib.workbook.checks.timeout import DEFAULT_SECONDS
from mvalib.workbook.checks.verdict import Verdict, judge, too_slow
from mvalib.workbook.execution.channel import Channel, Stopped, TimedOut
from mvalib.workbook.execution.worker import StandIn
from mvalib.workbook.notebook.reading import text_of
from mvalib.workbook.notebook.repair import RepairedNotebook

Launch = Callable[[], AbstractContextManager[Channel]]

MOST_SKIPPED = 5
_TEXT_FIELDS = [field.name for field in fields(Outcome) if field.name != "value"]


def _text(value: Any) -> str:
    return (text_of(value) or "")[: 3 * LONGEST_TEXT]


def stopped_verdict(stop: Stopped) -> Verdict:
    """The verdict on an answer whose worker hung or crashed."""
    if isinstance(stop, TimedOut):
        return too_slow(stop.seconds)
    advice = "Look for an array or a recursion that grows without end, or a call of exit()."
    return Verdict(False, f"your code {stop}", diagnosis=advice)


@dataclass(frozen=True)
class Session:
    """A process in which an exercise's code is loaded. `errors` are those of loading it."""

    channel: Channel
    errors: list[str]

    def run(self, suite: Suite, seconds: float, limit: int | None = None) -> list[Outcome]:
        """What the answer gives for each case.

        Raises Stopped. `limit` is the size of the reply, by default in line with the suite's.
        """
        limit = limit or 10**6 + 20 * len(
            serialization.encode([case.expected for case in suite.cases])
        )
        self.channel.allow(seconds)
        self.channel.send(("call", (suite.calls, suite.barred)))
        reply = self.channel.receive(limit)
        if not isinstance(reply, list) or [type(row) for row in reply] != [dict] * len(suite.cases):
            raise Stopped("interfered with the check")
        return [
            Outcome(row.get("value"), **{name: _text(row.get(name)) for name in _TEXT_FIELDS})
            for row in reply
        ]


class NotebookClient:
    """Tries the exercises of one notebook, each in a worker of its own."""

    def __init__(
        self, launch: Launch, notebook: RepairedNotebook, files: Mapping[str, str] = {}
    ) -> None:
        self.launch, self.notebook, self.files = launch, notebook, dict(files)
        self.skipped: dict[tuple[int, int], str] = {}

    @property
    def repairs(self) -> list[str]:
        """A sentence for each statement that had to be skipped."""
        return [
            f"Line {line} of cell {cell} {reason}, and was skipped."
            for (cell, line), reason in self.skipped.items()
        ]

    @contextmanager
    def open(
        self, names: Sequence[str] | None, stand_ins: Sequence[StandIn] = ()
    ) -> Iterator[Session]:
        """Load the code behind `names`. A statement that hangs or crashes is left out for good."""
        needed = self.notebook.program.steps(names) if names else []
        while True:
            steps = [step for step in needed if (step.cell, step.line) not in self.skipped]
            places = [(step.cell, step.line) for step in steps]
            with self.launch() as channel:
                running = None
                try:
                    channel.allow(DEFAULT_SECONDS)
                    channel.send(("load", (steps, list(stand_ins), self.files)))
                    while not isinstance(reply := channel.receive(10**6), list):
                        running = _place(reply, places)
                except Stopped as stop:
                    if running is None or len(self.skipped) >= MOST_SKIPPED:
                        raise
                    self.skipped[running] = str(stop)
                    continue
                yield Session(channel, [_text(error) for error in reply[-3:]])
                return

    def public(self, session: Session, suite: Suite, seconds: float) -> Verdict:
        """Run and judge the public cases. If a function is missing, say why."""
        outcomes = session.run(suite, seconds)
        verdict = judge(suite, outcomes)
        missing = [
            c.function for c, o in zip(suite.cases, outcomes, strict=True) if o.error == UNDEFINED
        ]
        if missing:
            cause = self.notebook.why_undefined(missing[0])
            if cause is None and session.errors:
                cause = f"Its cell stops before the definition, with {session.errors[-1]}."
            return replace(verdict, diagnosis=cause or "No code cell defines it under that name.")
        if verdict.when and session.errors and "NameError" in verdict.finding:
            return replace(
                verdict, diagnosis=f"A cell that it needs stops with {session.errors[0]}."
            )
        return verdict


def _place(reply: Any, places: list[tuple[int, int]]) -> tuple[int, int]:
    if not (type(reply) is tuple and all(type(part) is int for part in reply) and reply in places):
        raise Stopped("interfered with the check")
    return reply
