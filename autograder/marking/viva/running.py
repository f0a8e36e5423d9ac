"""Call a student's functions in the sandbox, as they are or with a line changed."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from autograder.marking.viva.examples import Example, numbers_in
from mvalib.workbook.checks.cases import Suite
from mvalib.workbook.execution.channel import Stopped
from mvalib.workbook.execution.client import HASTY, NotebookClient, Session
from mvalib.workbook.execution.worker import StandIn

_SECONDS = 2


class ExampleRunner:
    """Runs examples on one notebook. `labs` stand in for the student's earlier assignments.

    Starting a worker takes longer than these calls, so one is kept until it hangs or crashes.
    """

    def __init__(self, client: NotebookClient, labs: Sequence[StandIn]) -> None:
        self._client, self._labs, self.program = client, labs, client.notebook.program
        self._worker = ExitStack()
        self._session: Session | None = None

    def _loaded(self, function: str, changed: str) -> Session:
        client, positions = self._client, self.program.positions([function])
        stand_ins = client.reachable(self._labs, positions)
        if changed:
            steps = [self.program.step(at) for at in positions if at not in client.skipped]
            stand_ins.append(StandIn([function], [*steps, replace(steps[-1], source=changed)]))
            positions = []
        if self._session is None:
            self._session = self._worker.enter_context(client.load(positions, stand_ins, HASTY))
        else:
            self._session.stand_in(stand_ins)
            self._session.load(positions, HASTY, client.skipped)
        return self._session

    def result(self, example: Example, changed: str = "") -> Any:
        """What the student's function returns, with the `changed` code run over it.

        It is None if the call fails, or if its result is not a few numbers.
        """
        try:
            session = self._loaded(example.case.function, changed)
            (outcome,) = session.run(Suite([example.case], []), _SECONDS)
            return outcome.value if not outcome.error and numbers_in(outcome.value) else None
        except (Stopped, RecursionError):
            self.close()
            return None

    def close(self) -> None:
        """End the worker."""
        self._session = None
        self._worker.close()
