"""The grader's worker, which can also run whole cells."""

from typing import Any

from mvalib.workbook.execution.worker import Worker


class CellWorker(Worker):
    """A worker that also runs whole cells: for an ordinary assignment, or to redraw figures."""

    def run_cell(self, source: str, seconds: float) -> dict[str, Any]:
        """Run a cell in IPython, and return its outputs with its error or its value."""
        from autograder.sandbox.shell import grading_shell  # IPython is slow to import

        return grading_shell().run(source, seconds)
