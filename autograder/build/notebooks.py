"""The three forms of a notebook: nbgrader's source, the student's blank, and the solved one."""

import copy
import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode, v4

from autograder.build.naming import check_id, terms_id
from mvalib.errors import UserError
from solutions.assignment import Task, tasks
from solutions.authoring import sections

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


def _exercise_cells(task: Task) -> Iterator[NotebookNode]:
    exercise = task.exercise
    terms = f"**Exercise {exercise.number}** · {_points(exercise.points)}"
    if exercise.further:
        terms += " · going further"
    if exercise.barred:
        terms += " · not allowed here: " + ", ".join(f"`{name}`" for name in exercise.barred)
    yield _cell("markdown", terms_id(task.key), terms)
    yield _cell("code", task.key, task.cell.source, solution=True)
    test = f'{_HIDDEN}check("{task.key}")'
    test_cell = _cell(
        "code", check_id(task.key), test, grade=True, locked=True, points=exercise.points
    )
    test_cell.metadata.tags = ["raises-exception"]  # so that Run All goes on past a failed check
    yield test_cell


def source_notebook(assignment: str) -> NotebookNode:
    """With reference answers, model answers and hidden tests between nbgrader's markers."""
    by_key = {task.key: task for task in tasks(assignment)}
    cells: list[NotebookNode] = []
    question_numbers = itertools.count(1)
    for cell in sections.cells(assignment):
        if cell.exercise:
            cells += _exercise_cells(by_key[cell.exercise])
        elif cell.question:
            number = next(question_numbers)
            terms = f"**Question {number}** · {_points(cell.points)} · write in the next cell"
            cells.append(_cell("markdown", terms_id(cell.id), terms))
            cells.append(
                _cell(
                    "markdown", cell.id, cell.source, grade=True, solution=True, points=cell.points
                )
            )
        else:
            cells.append(_cell(cell.kind, cell.id, cell.source))
    for cell_id, count in Counter(cell.id for cell in cells).items():
        if count > 1:
            raise UserError(f"{assignment} has {count} cells named {cell_id!r}: rename one.")
    notebook = v4.new_notebook(metadata=copy.deepcopy(_METADATA))
    notebook.cells = cells
    return notebook


def student_notebook(assignment: str, hidden_tests: bool = False) -> NotebookNode:
    """What `nbgrader generate_assignment` makes of the source.

    With its `hidden_tests`, this is what nbgrader keeps in the gradebook.
    """
    from nbgrader import preprocessors as steps

    notebook = source_notebook(assignment)
    hiding = () if hidden_tests else (steps.ClearHiddenTests,)
    for step in (steps.LockCells, steps.ClearSolutions, *hiding, steps.ComputeChecksums):
        notebook, _ = step().preprocess(notebook, {})
    notebook.metadata = copy.deepcopy(_METADATA)
    return notebook


def solved_notebook(assignment: str) -> NotebookNode:
    """The student's notebook with the reference answers typed in. Any failed check stops it."""
    notebook = student_notebook(assignment)
    answers = {cell.id: cell.source for cell in sections.cells(assignment)}
    for cell in notebook.cells:
        cell.metadata.pop("tags", None)
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = sections.without_markers(answers[cell.id])
    return notebook
