"""Run an assignment's blank notebook and its solved one in a real kernel, as students will."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode

from autograder.authoring.assignment import Assignment, load
from autograder.authoring.notebooks import (
    notebook_bytes,
    solved_notebook,
    source_notebook,
    student_notebook,
)
from autograder.model.cell_ids import check_id
from mvalib.workbook.catalogue import Catalogue

# How `check` and `needs` begin the lines that tell of a failure.
_SETBACKS = ("✗", "⏳")


def _faults(notebook: NotebookNode, folder: Path, is_solved: bool) -> Iterator[tuple[str, str]]:
    """The id of each cell that goes wrong under Run All, and what it says."""
    NotebookClient(
        notebook,
        allow_errors=True,
        resources={"metadata": {"path": folder}},
        extra_arguments=["--log-level=ERROR"],  # the kernel's own log says nothing of the notebook
    ).execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if output.output_type == "error":
                yield cell.id, f"{output.ename}: {output.evalue}".rstrip(": ")
            elif is_solved and output.get("text", "").startswith(_SETBACKS):
                yield cell.id, output.text.rstrip()


def notebook_faults(assignment: Assignment, catalogue: Catalogue) -> Iterator[str]:
    """A message for each cell that fails when solved, or raises when blank and is no test cell."""
    source, cells = assignment.source, {cell.id: cell for cell in assignment.cells}
    tests = {check_id(exercise.key): exercise.cell for exercise in assignment.exercises}
    full = source_notebook(assignment, catalogue.assignment(source.name))

    def place(cell_id: str) -> str:
        return found.place() if (found := (cells | tests).get(cell_id)) else str(source.folder)

    # A notebook finds its checks in the source that it lies in.
    with tempfile.TemporaryDirectory(prefix=".run-", dir=source.build_folder) as temporary:
        folder = Path(temporary)
        for cell_id, said in _faults(student_notebook(full), folder, is_solved=False):
            if cell_id not in tests:
                yield f"✗ {place(cell_id)}, in the blank notebook: {said}"
        for required in source.requires:
            info = catalogue.assignment(required.name)
            solved = solved_notebook(source_notebook(load(required), info))
            (folder / info.file_name).write_bytes(notebook_bytes(solved))
        for cell_id, said in _faults(solved_notebook(full), folder, is_solved=True):
            yield f"✗ {place(cell_id)}, in the solved notebook: {said}"
