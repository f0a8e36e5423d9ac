"""The worker is the process that runs a student's code. Nothing that it reports is trusted."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mvalib import mylabs
from mvalib.workbook.checks.cases import Call
from mvalib.workbook.checks.running import run_calls
from mvalib.workbook.checks.serialization import record
from mvalib.workbook.execution.channel import Channel, Stopped
from mvalib.workbook.notebook.dependencies import Step
from mvalib.workbook.notebook.loading import fresh_namespace, load


@record
@dataclass(frozen=True)
class StandIn:
    """Functions that take the place of a student's: in their notebook, or as their labs."""

    names: list[str]
    steps: list[Step]
    from_labs: bool = False


class Worker:
    """Serves a client. Each request names one of these methods, whose result is the reply."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.namespace = fresh_namespace()

    def load(self, steps: list[Step], stand_ins: list[StandIn], files: dict[str, str]) -> list[str]:
        """Write the files and run the steps, and return the errors that they raised."""
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        sys.path.append(str(Path.cwd()))
        replaced: dict[str, Any] = {}
        for stand_in in stand_ins:
            theirs = fresh_namespace()
            load(stand_in.steps, theirs)
            functions = {name: theirs[name] for name in stand_in.names}
            (vars(mylabs) if stand_in.from_labs else replaced).update(functions)

        @contextmanager
        def announced(step: Step) -> Iterator[None]:
            self.namespace.update(replaced)
            self.channel.send((step.cell, step.line))  # so that a hang can be traced to it
            yield

        errors = load(steps, self.namespace, announced)
        self.namespace.update(replaced)
        return errors

    def call(self, calls: list[Call], barred: list[str]) -> list[dict[str, Any]]:
        """Make the calls, and return the fields of each outcome."""
        return [vars(outcome) for outcome in run_calls(self.namespace, calls, barred)]

    @classmethod
    def serve(cls, connection: socket.socket) -> None:
        """Answer requests on this socket until it closes."""
        worker = cls(Channel(connection))
        with suppress(Stopped):
            while True:
                method, arguments = worker.channel.receive(limit=None)
                worker.channel.send(getattr(worker, method)(*arguments))
