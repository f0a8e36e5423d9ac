"""The side that runs a student's code. Nothing that it reports is trusted."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mvalib import mylabs
from mvalib.checking.cases import Call
from mvalib.checking.running import run_calls
from mvalib.checking.wire import record
from mvalib.notebooks.loading import fresh_namespace, load
from mvalib.notebooks.program import Step
from mvalib.sitting.channel import Channel, Stopped


@record
@dataclass(frozen=True)
class StandIn:
    """Functions that take the place of a student's: in their notebook, or as their labs."""

    names: list[str]
    steps: list[Step]
    from_labs: bool = False


class Guest:
    """Each request names one of these methods, and gets its result as the reply."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.namespace = fresh_namespace()

    def load(self, steps: list[Step], stand_ins: list[StandIn], files: dict[str, str]) -> list[str]:
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        sys.path.append(str(Path.cwd()))
        replaced: dict[str, Any] = {}
        for stand_in in stand_ins:
            theirs = fresh_namespace()
            load(stand_in.steps, theirs)
            functions = {name: theirs[name] for name in stand_in.names}
            (mylabs.stand_ins if stand_in.from_labs else replaced).update(functions)

        @contextmanager
        def announced(step: Step) -> Iterator[None]:
            self.namespace.update(replaced)
            self.channel.send((step.cell, step.line))  # so that a hang can be traced to it
            yield

        errors = load(steps, self.namespace, announced)
        self.namespace.update(replaced)
        return errors

    def call(self, calls: list[Call], barred: list[str]) -> list[dict[str, Any]]:
        return [vars(outcome) for outcome in run_calls(self.namespace, calls, barred)]

    @classmethod
    def serve(cls, connection: socket.socket) -> None:
        guest = cls(Channel(connection))
        with suppress(Stopped):
            while True:
                method, arguments = guest.channel.receive(limit=None)
                guest.channel.send(getattr(guest, method)(*arguments))
