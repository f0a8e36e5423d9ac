"""Run a whole notebook again, to redraw its figures. No score depends on this."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from autograder.grading.plan import GradingPlan
from autograder.grading.run_cells import run_cells
from mvalib.errors import UserError
from mvalib.workbook.execution.channel import Channel, Stopped
from mvalib.workbook.execution.client import NotebookClient

CELL_SECONDS = 120
NOTEBOOK_SECONDS = 600


def redrawn(client: NotebookClient, plan: GradingPlan) -> dict[int, Any]:
    """The new outputs of each code cell, by its index. There are none if the run was given up."""

    @contextmanager
    def launch() -> Iterator[Channel]:
        with client.open((), plan.labs) as session:
            yield session.channel

    # The prelude stands before the student's first cell, whose index is 0.
    cells = enumerate(client.notebook.code, -1)
    sources = {index: source for index, source in cells if source.strip()}
    try:
        runs = run_cells(launch, sources, CELL_SECONDS, NOTEBOOK_SECONDS)
    except (UserError, Stopped):
        return {}
    return {index: run.shown for index, run in runs.items()}
