"""The client sends a student's code and its cases to a worker, and judges what comes back."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, fields, replace
from typing import Any

from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import Call, Case, Outcome, Suite
from mvalib.workbook.checks.running import LONGEST_TEXT, UNDEFINED
from mvalib.workbook.checks.timeout import DEFAULT_SECONDS
from mvalib.workbook.checks.verdict import Verdict, judge, problem, too_slow
from mvalib.workbook.execution.channel import Channel, Crashed, Stopped, TimedOut
from mvalib.workbook.execution.worker import StandIn
from mvalib.workbook.notebook.obstacles import CRASH, SLOW, Obstacles
from mvalib.workbook.notebook.reading import text_of
from mvalib.workbook.notebook.repair import RepairedNotebook

Launch = Callable[[], AbstractContextManager[Channel]]

MOST_SKIPPED = 5
LARGEST_REPLY = 16_000_000
# A worker that is asked only whether an answer passes reports after this many seconds of calls.
_PAUSE = 0.01
_TEXT_FIELDS = [field.name for field in fields(Outcome) if field.name != "value"]


@dataclass(frozen=True)
class Mode:
    """A way to run statements: with these `seconds` for each, and this `total`.

    As in Jupyter, an error ends its cell. Unless `literal`, an obstacle does not.
    """

    seconds: float
    total: float
    literal: bool = False


HASTY, PATIENT, LITERAL = Mode(3, 180), Mode(120, 600), Mode(3, 180, literal=True)


class NotLoaded(Stopped):
    """Too many of a notebook's statements hang or crash, or they take too long in all."""


def _text(value: Any) -> str:
    return (text_of(value) or "")[: 3 * LONGEST_TEXT]


def stopped_verdict(stop: Stopped) -> Verdict:
    """The verdict on an answer whose worker hung or crashed."""
    if isinstance(stop, TimedOut):
        return too_slow(stop.seconds)
    advice = "Look for an array or a recursion that grows without end, or a call of exit()."
    return Verdict(False, f"your code {stop}", diagnosis=advice)


class Session:
    """A process in which some of a notebook's code is loaded.

    `errors` are those of loading it. `forgiven` holds the statements that ran after an error in
    their cell, since that was an obstacle. Once it `knows_secrets`, nothing it says may be quoted.
    `late` says that the last cases took longer than their limit.
    """

    def __init__(self, channel: Channel, notebook: RepairedNotebook) -> None:
        self.channel, self.notebook = channel, notebook
        self.obstacles = Obstacles(notebook.program)
        self.errors: list[str] = []
        self.forgiven: set[int] = set()
        self.knows_secrets = self.late = False
        self.running: int | None = None

    def stand_in(self, stand_ins: Sequence[StandIn]) -> None:
        """Put these functions in place of the student's, and give back those replaced before."""
        if stand_ins or self.knows_secrets:
            self.knows_secrets = True
            self.channel.allow(3 * DEFAULT_SECONDS)
            self.channel.send(("stand_in", (list(stand_ins),)))
            self.channel.receive(100)

    def _load_until_trouble(self, positions: list[int], mode: Mode, deadline: float) -> list[Any]:
        """The error and the obstacle of the statement that is then `running`, or nothing."""
        steps = list(map(self.notebook.program.step, positions))
        self.running = None
        # The worker interrupts a statement itself, which keeps its variables. An import it lets be.
        self.channel.allow(mode.seconds + DEFAULT_SECONDS)
        self.channel.send(("load", (steps, mode.seconds)))
        for position in [*positions, None]:
            reply = self.channel.receive(10**6)
            if reply == [] or (
                type(reply) is list and len(reply) == 2 and self.running is not None
            ):
                return reply
            if reply is not None or position is None:
                break
            if time.monotonic() > deadline:
                raise NotLoaded("takes too long to load")
            self.running = position
            self.channel.allow(mode.seconds + DEFAULT_SECONDS)
        raise Stopped("interfered with the check")

    def load(self, positions: list[int], mode: Mode, skipped: dict[int, str]) -> None:
        """Run these statements but for the `skipped` ones, to which the slow ones are added."""
        deadline, statements = time.monotonic() + mode.total, self.notebook.program.statements
        for position in skipped.keys() & positions:
            self.obstacles.add(position, skipped[position])
        left = [position for position in positions if position not in skipped]
        while trouble := self._load_until_trouble(left, mode, deadline):
            at, (error, obstacle) = self.running, (_text(part) for part in trouble)
            assert at is not None
            left = left[left.index(at) + 1 :]
            same_cell = {later for later in left if statements[later][0] == statements[at][0]}
            if obstacle:
                self.obstacles.add(at, obstacle)
            if obstacle == SLOW:
                skipped[at] = SLOW
            elif error:
                self.errors.append(error)
                if not mode.literal and (obstacle or self.obstacles.explains(at)):
                    self.forgiven |= same_cell
                else:
                    left = [later for later in left if later not in same_cell]

    def _outcomes(
        self, calls: list[Call], barred: list[str], limit: int, pause: float = math.inf
    ) -> list[Outcome]:
        """The outcomes of the calls. With a `pause`, they may be those of the first few."""
        self.channel.send(("call", (calls, barred, pause)))
        reply = self.channel.receive(limit)
        fewest = len(calls) if pause == math.inf else 1
        is_list = isinstance(reply, list) and fewest <= len(reply) <= len(calls)
        if not (is_list and all(type(row) is dict for row in reply)):
            raise Stopped("interfered with the check")
        return [
            Outcome(row.get("value"), **{name: _text(row.get(name)) for name in _TEXT_FIELDS})
            for row in reply
        ]

    def run(
        self, suite: Suite, seconds: float, limit: int | None = None, patience: float = 1
    ) -> list[Outcome]:
        """What the answer gives for each case. It is waited for `patience` times the `seconds`.

        Raises Stopped. `limit` is the size of the reply, by default in line with the suite's.
        """
        expected = [case.expected for case in suite.cases]
        limit = limit or 10**6 + 20 * len(serialization.encode(expected))
        self.channel.allow(patience * seconds)
        try:
            outcomes = self._outcomes(suite.calls, suite.barred, limit)
        except TimedOut:
            raise TimedOut(seconds) from None
        self.late = self.channel.took_over(seconds)
        return outcomes

    def passes(self, cases: list[Case], barred: list[str], seconds: float) -> bool:
        """Whether the answer passes every case within the `seconds`. Raises Stopped.

        A wrong answer is often slow too, so it is given up soon after its first failure.
        """
        self.channel.allow(seconds)
        while cases:
            outcomes = self._outcomes([case.call for case in cases], barred, LARGEST_REPLY, _PAUSE)
            if any(o.barred or problem(case, o) for case, o in zip(cases, outcomes, strict=False)):
                return False
            cases = cases[len(outcomes) :]
        return True

    def public_verdict(self, suite: Suite, outcomes: Sequence[Outcome]) -> Verdict:
        """Judge the public cases. If a function is missing, say why."""
        verdict = judge(suite, outcomes)
        missing = [
            c.function for c, o in zip(suite.cases, outcomes, strict=True) if o.error == UNDEFINED
        ]
        errors = [] if self.knows_secrets else self.errors
        if missing:
            cause = self.notebook.why_undefined(missing[0])
            if cause is None and errors:
                cause = f"Its cell stops before the definition, with {errors[-1]}."
            return replace(verdict, diagnosis=cause or "No code cell defines it under that name.")
        if verdict.when and errors and "NameError" in verdict.finding:
            return replace(verdict, diagnosis=f"A cell that it needs stops with {errors[0]}.")
        return verdict


class NotebookClient:
    """Loads parts of one notebook, each time in a new worker.

    `skipped` gives the obstacle of each statement that hung or crashed, by position.
    `modules` holds the code of the student's Python files.
    """

    def __init__(self, launch: Launch, notebook: RepairedNotebook, modules: str = "") -> None:
        self.launch, self.notebook, self.modules = launch, notebook, modules
        self.skipped: dict[int, str] = {}
        self._fatal = 0
        self._beside_answers: set[int] = set()

    @property
    def repairs(self) -> list[str]:
        """A sentence for each statement of an answer that had to be skipped."""
        reasons = {SLOW: "did not finish in time", CRASH: "crashed Python"}
        return [
            f"Line {step.line} of cell {step.cell} {reasons[self.skipped[at]]}, and was skipped."
            for at in sorted(self._beside_answers & self.skipped.keys())
            for step in [self.notebook.program.step(at)]
        ]

    def reachable(
        self, labs: Sequence[StandIn], positions: Iterable[int], more: Iterable[str] = ()
    ) -> list[StandIn]:
        """The lab functions that these statements and `more` may call, under whatever name."""
        statements = (self.notebook.program.statements[at][1].source for at in positions)
        code = "\n".join([*statements, *more, self.modules])
        return [lab for lab in labs if "mylabs" in code and any(n in code for n in lab.names)]

    def forget_slow(self) -> None:
        """Give the statements that were too slow another chance."""
        self.skipped = {at: why for at, why in self.skipped.items() if why != SLOW}
        self._fatal = 0

    @contextmanager
    def load(
        self, positions: list[int], stand_ins: Sequence[StandIn], mode: Mode
    ) -> Iterator[Session]:
        """Run these statements. One that hangs or crashes is left out from then on."""
        while True:
            with self.launch() as channel:
                session = Session(channel, self.notebook)
                try:
                    session.stand_in(stand_ins)
                    session.load(positions, mode, self.skipped)
                except (TimedOut, Crashed) as stop:
                    if session.running is None or self._fatal >= MOST_SKIPPED:
                        raise NotLoaded(str(stop)) from None
                    self._fatal += 1
                    self.skipped[session.running] = SLOW if isinstance(stop, TimedOut) else CRASH
                    continue
                yield session
                return

    def open(
        self, names: Sequence[str], stand_ins: Sequence[StandIn] = ()
    ) -> AbstractContextManager[Session]:
        """The shortcut: load only the statements that `names` depend on."""
        positions = self.notebook.program.positions(names) if names else []
        self._beside_answers.update(positions)
        return self.load(positions, stand_ins, HASTY)
