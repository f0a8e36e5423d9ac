"""The worker is the process that runs a student's code. Nothing that it reports is trusted."""

import math
import signal
import socket
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import FrameType, ModuleType
from typing import Any

from mvalib import mylabs
from mvalib.workbook.checks.cases import Call, Suite
from mvalib.workbook.checks.explanation import brief_hints
from mvalib.workbook.checks.running import run_call
from mvalib.workbook.checks.serialization import record
from mvalib.workbook.execution.channel import Channel, Stopped
from mvalib.workbook.notebook.dependencies import Step
from mvalib.workbook.notebook.loading import Loader, fresh_namespace, load, quietly
from mvalib.workbook.notebook.obstacles import SLOW

_RECURSION_IN_JUPYTER = 3000


@record
@dataclass(frozen=True)
class StandIn:
    """Functions that take the place of a student's: in their notebook, or as their labs."""

    names: list[str]
    steps: list[Step]
    from_labs: bool = False


class _Interrupted(BaseException):
    """A statement passed its time. It is no Exception, so a student's `except` lets it through."""


def _interrupt(number: int, frame: FrameType | None) -> None:
    # A library that is half imported would stay broken.
    if all(found.f_code.co_name != "_find_and_load" for found, _ in traceback.walk_stack(frame)):
        raise _Interrupted


@contextmanager
def _interrupting(seconds: float) -> Iterator[None]:
    if not hasattr(signal, "setitimer"):  # on Windows, the client's own limit ends the worker
        yield
        return
    signal.signal(signal.SIGALRM, _interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds, 0.2)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


class Worker:
    """Serves a client. Each request names one of these methods, whose result is the reply."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        # As in a kernel, so that pickle finds the student's classes, and imports their files.
        main = sys.modules["__main__"] = ModuleType("__main__")
        self.namespace = fresh_namespace(main)
        installed = (at for at, folder in enumerate(sys.path) if folder.endswith("-packages"))
        sys.path.insert(next(installed, len(sys.path)), "")
        sys.setrecursionlimit(_RECURSION_IN_JUPYTER)
        self._loader = Loader(self.namespace)
        self._replaced: dict[str, Any] = {}
        self._originals: dict[str, Any] = {}

    def stand_in(self, stand_ins: list[StandIn]) -> None:
        """Put these functions in place of the student's, and give back those replaced before."""
        self.namespace.update(self._originals)
        self._replaced = {}
        for stand_in in stand_ins:
            theirs = fresh_namespace()
            load(stand_in.steps, theirs)
            functions = {name: theirs[name] for name in stand_in.names}
            (vars(mylabs) if stand_in.from_labs else self._replaced).update(functions)
        self._originals = {name: self.namespace.get(name) for name in self._replaced}
        self.namespace.update(self._replaced)

    def load(self, steps: list[Step], seconds: float) -> list[str]:
        """Run steps until one has an error or an obstacle, and return those two. Else nothing."""
        with quietly():
            for step in steps:
                self.namespace.update(self._replaced)
                self.channel.send(None)  # so that a hang can be traced to this step
                try:
                    with _interrupting(seconds):
                        trouble = self._loader.run(step)
                except _Interrupted:
                    trouble = "", SLOW
                if any(trouble):
                    return list(trouble)
        self._loader.finish()
        self.namespace.update(self._replaced)
        return []

    def call(
        self, calls: list[Call], barred: list[str], pause: float = math.inf
    ) -> list[dict[str, Any]]:
        """Make the calls, and return the fields of each outcome. Begin none after `pause` s."""
        outcomes, started = [], time.monotonic()
        for call in calls:
            outcomes.append(vars(run_call(self.namespace, call, barred)))
            if time.monotonic() - started > pause:
                break
        return outcomes

    def explain(self, suite: Suite) -> dict[str, str]:
        """The hints that need the student's code at hand. Send it only a public suite."""
        return brief_hints(self.namespace, suite)

    @classmethod
    def serve(cls, connection: socket.socket) -> None:
        """Answer requests on this socket until it closes."""
        worker = cls(Channel(connection))
        with suppress(Stopped):
            while True:
                method, arguments = worker.channel.receive(limit=None)
                worker.channel.send(getattr(worker, method)(*arguments))
