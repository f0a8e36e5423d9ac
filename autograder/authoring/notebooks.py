"""The three forms of a notebook: nbgrader's source, the student's blank, and the solved one."""

import copy
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from nbformat import NotebookNode, v4, writes

from autograder.authoring.assignment import Assignment, ExerciseSource
from autograder.authoring.sections import SOLUTION, without_markers
from autograder.authoring.set_up_cell import HAND_IN_ID, SET_UP_ID, hand_in_source, set_up_source
from autograder.authoring.shaping import shaped_cells
from autograder.model.cell_ids import check_id, terms_id
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo, ExerciseInfo
from mvalib.workbook.work.versions import text_digest

_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# Under a bare nbgrader configuration, this import makes `check` run the hidden cases too.
_HIDDEN = "### BEGIN HIDDEN TESTS\nfrom autograder.in_kernel import check\n### END HIDDEN TESTS\n"


def _cell(kind: str, cell_id: str, source: str, **nbgrader: Any) -> NotebookNode:
    cell = NotebookNode(cell_type=kind, id=cell_id, metadata=NotebookNode(), source=source)
    if kind == "code":
        cell.update(execution_count=None, outputs=[])
    if nbgrader:
        flags = {"grade": False, "solution": False, "locked": False, "task": False}
        cell.metadata.nbgrader = NotebookNode(
            flags | nbgrader | {"grade_id": cell_id, "schema_version": 3}
        )
    return cell


def _points(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def _exercise_cells(exercise: ExerciseSource, info: ExerciseInfo) -> Iterator[NotebookNode]:
    terms = f"**Exercise {info.number}** · {_points(info.points)}"
    if info.further:
        terms += " · going further"
    if barred := exercise.check.barred:
        terms += " · not allowed here: " + ", ".join(f"`{name}`" for name in barred)
    yield _cell("markdown", terms_id(info.key), terms)
    yield _cell("code", info.key, exercise.cell.source, solution=True)
    test = f'{_HIDDEN}check("{info.key}")'
    test_cell = _cell("code", check_id(info.key), test, grade=True, locked=True, points=info.points)
    test_cell.metadata.tags = ["raises-exception"]  # so that Run All goes on past a failed check
    yield test_cell


def _cells(assignment: Assignment, info: AssignmentInfo, given: set[str]) -> Iterator[NotebookNode]:
    exercises = {exercise.key: exercise for exercise in info.exercises}
    questions = enumerate(info.questions, 1)
    for cell in shaped_cells(assignment, info, given):
        if cell.exercise:
            yield from _exercise_cells(assignment.exercise(cell.id), exercises[cell.id])
        elif cell.question:
            number, question = next(questions)
            terms = f"**Question {number}** · {_points(cell.points)}"
            terms += " · going further" * question.further + " · write in the next cell"
            yield _cell("markdown", terms_id(cell.id), terms)
            yield _cell(
                "markdown", cell.id, cell.source, grade=True, solution=True, points=cell.points
            )
        else:
            yield _cell(cell.kind, cell.id, cell.source)


def source_notebook(
    assignment: Assignment, info: AssignmentInfo, given: Iterable[str] = (), address: str = ""
) -> NotebookNode:
    """The notebook with reference answers, model answers and hidden tests between markers.

    It has the exercises and questions of `info`. `given` are skipped ones whose answers stay.
    `address` is where a hosted runtime gets the handout, if the course has posted it.
    """
    cells = list(_cells(assignment, info, set(given)))
    # Of what students see alone: an answer's digest would let them test guesses against it.
    version = text_digest("\n".join(SOLUTION.sub("", cell.source) for cell in cells))[:6]
    first = next((at for at, cell in enumerate(cells) if cell.cell_type == "code"), 0)
    cells.insert(first, _cell("code", SET_UP_ID, set_up_source(info.name, version, address)))
    cells.append(_cell("markdown", HAND_IN_ID, hand_in_source(info.name)))
    for cell_id, count in Counter(cell.id for cell in cells).items():
        where = f"{assignment.source.folder}: the name {cell_id!r}"
        if count > 1:
            raise UserError(
                f"{where} is used twice, for an exercise, question or section: rename one."
            )
        if not re.fullmatch(r"[\w-]{1,64}", cell_id, re.ASCII):
            raise UserError(f"{where} cannot name a cell: use up to 50 letters, digits, _ and -.")
    notebook = v4.new_notebook(metadata=copy.deepcopy(_METADATA))
    notebook.cells = cells
    return notebook


def student_notebook(source: NotebookNode, hidden_tests: bool = False) -> NotebookNode:
    """The blank notebook, as `nbgrader generate_assignment` makes it of the source notebook.

    With its `hidden_tests`, this is what nbgrader keeps in the gradebook.
    """
    from nbgrader import preprocessors as steps

    notebook = copy.deepcopy(source)
    hiding = () if hidden_tests else (steps.ClearHiddenTests,)
    for step in (steps.LockCells, steps.ClearSolutions, *hiding, steps.ComputeChecksums):
        notebook, _ = step().preprocess(notebook, {})
    notebook.metadata = copy.deepcopy(_METADATA)
    return notebook


def solved_notebook(source: NotebookNode) -> NotebookNode:
    """The student's notebook with the reference answers typed in. Any failed check stops it."""
    notebook = student_notebook(source)
    for cell, answered in zip(notebook.cells, source.cells, strict=True):
        cell.metadata.pop("tags", None)
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = without_markers(answered.source)
    return notebook


def notebook_bytes(notebook: NotebookNode) -> bytes:
    """A notebook as Jupyter saves it."""
    return f"{writes(notebook)}\n".encode()
