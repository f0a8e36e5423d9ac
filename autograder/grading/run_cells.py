"""Run a notebook's code cells from top to bottom in a worker. Nothing that it says is trusted."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mvalib.errors import UserError
from mvalib.workbook.execution.channel import Stopped, TimedOut
from mvalib.workbook.execution.client import MOST_SKIPPED, Launch
from mvalib.workbook.notebook.reading import text_of

MOST_OUTPUTS = 50
_LARGEST_REPLY = 30_000_000
_LONGEST_MESSAGE = 1_000
_TOO_SLOW = "did not finish within"
# The worker interrupts a cell itself, which keeps the notebook's variables. We wait a little more.
_GRACE_SECONDS = 3


@dataclass(frozen=True)
class CellRun:
    """What running one cell gave. `value` is that of its last line, if it is a number.

    `error` is the type of its exception, raised at this `line` of the cell. `stopped` completes
    "your code ..." if the cell hung or crashed.
    """

    outputs: Any = field(default_factory=list)
    value: float | None = None
    error: str = ""
    message: str = ""
    line: int = 0
    stopped: str = ""

    @property
    def timed_out(self) -> bool:
        """Whether it was stopped for its time."""
        return self.stopped.startswith(_TOO_SLOW)

    @property
    def shown(self) -> list[Any]:
        """Its first outputs, and then what ended it, as a notebook stores them."""
        ending = f"This cell {self.stopped}." if self.stopped else self.message
        return [*self.outputs[: MOST_OUTPUTS - 1], {"text": ending}]


def _too_slow(seconds: float) -> str:
    return f"{_TOO_SLOW} {seconds:g} seconds"


def _checked(reply: Any, seconds: float) -> CellRun:
    if not (isinstance(reply, dict) and isinstance(reply.get("outputs"), list)):
        raise Stopped("interfered with the check")
    value, line = reply.get("value"), reply.get("line")
    return CellRun(
        reply["outputs"],
        value if type(value) is float else None,
        (text_of(reply.get("error")) or "")[:_LONGEST_MESSAGE],
        (text_of(reply.get("message")) or "")[:_LONGEST_MESSAGE],
        line if type(line) is int else 0,
        _too_slow(seconds) if reply.get("timed_out") is True else "",
    )


def run_cells(
    launch: Launch, sources: Mapping[int, str], seconds: float, total: float
) -> dict[int, CellRun]:
    """The run of each cell, by number. If one kills the worker, the others run again without it.

    A cell has these `seconds`. Raises UserError if the notebook takes over `total`.
    """
    deadline = time.monotonic() + total
    runs: dict[int, CellRun] = {}
    fatal: set[int] = set()
    while len(fatal) <= MOST_SKIPPED:
        with launch() as channel:
            try:
                for number in (number for number in sources if number not in fatal):
                    if time.monotonic() > deadline:
                        raise UserError(f"Its cells take over {total:g} s: grade it by hand.")
                    channel.allow(seconds + _GRACE_SECONDS)
                    channel.send(("run_cell", (sources[number], seconds)))
                    runs[number] = _checked(channel.receive(_LARGEST_REPLY), seconds)
                return runs
            except Stopped as stop:
                fatal.add(number)
                cause = _too_slow(seconds) if isinstance(stop, TimedOut) else str(stop)
                runs[number] = CellRun(stopped=cause)
    raise UserError(f"Over {MOST_SKIPPED} of its cells hang or crash Python: grade it by hand.")
