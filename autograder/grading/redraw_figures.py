"""Run a whole notebook again, to redraw its figures. No score depends on this."""

import time
from typing import Any

from autograder.grading.plan import GradingPlan
from mvalib.workbook.execution.channel import Stopped
from mvalib.workbook.execution.client import MOST_SKIPPED, NotebookClient
from mvalib.workbook.notebook.repair import compiles
from mvalib.workbook.notebook.statements import split

CELL_SECONDS = 120
NOTEBOOK_SECONDS = 600
_LARGEST_OUTPUT = 20_000_000


def redrawn(client: NotebookClient, plan: GradingPlan) -> dict[int, Any]:
    """Run every cell, and return its outputs by cell number. One that hangs is left out."""
    stuck: dict[int, Any] = {}
    outputs: dict[int, Any] = {}
    deadline = time.monotonic() + NOTEBOOK_SECONDS
    while len(stuck) < MOST_SKIPPED and time.monotonic() < deadline:
        number = 0
        try:
            with client.open((), plan.labs) as session:
                for number, source in enumerate(client.notebook.code):
                    if number not in stuck and source.strip():
                        session.channel.allow(min(CELL_SECONDS, deadline - time.monotonic()))
                        python = split(source)[0] if compiles(source) else source
                        session.channel.send(("show", (python,)))
                        outputs[number - 1] = session.channel.receive(_LARGEST_OUTPUT)
                break
        except Stopped as stop:
            stuck[number] = outputs[number - 1] = [{"text": f"This cell {stop}."}]
    return outputs
