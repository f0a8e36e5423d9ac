"""Run a whole notebook again, to redraw its figures. No score depends on this."""

import time
from typing import Any

from autograder.grading.exam import Exam
from mvalib.notebooks.mending import compiles
from mvalib.notebooks.statements import split
from mvalib.sitting.channel import Stopped
from mvalib.sitting.host import MOST_SKIPPED, Sitting

CELL_SECONDS = 120
NOTEBOOK_SECONDS = 600
_LARGEST_OUTPUT = 20_000_000


def redrawn(sitting: Sitting, exam: Exam) -> dict[int, Any]:
    """Run every cell, and return its outputs by cell number. One that hangs is left out."""
    stuck: dict[int, Any] = {}
    outputs: dict[int, Any] = {}
    deadline = time.monotonic() + NOTEBOOK_SECONDS
    while len(stuck) < MOST_SKIPPED and time.monotonic() < deadline:
        number = 0
        try:
            with sitting.open(None, exam.labs) as session:
                for number, source in enumerate(sitting.mended.code):
                    if number not in stuck and source.strip():
                        session.channel.allow(min(CELL_SECONDS, deadline - time.monotonic()))
                        python = split(source)[0] if compiles(source) else source
                        session.channel.send(("show", (python,)))
                        outputs[number - 1] = session.channel.receive(_LARGEST_OUTPUT)
                break
        except Stopped as stop:
            stuck[number] = outputs[number - 1] = [{"text": f"This cell {stop}."}]
    return outputs
