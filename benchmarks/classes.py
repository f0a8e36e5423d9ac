"""The synthetic classes that grading is timed on. None is damaged, since nbgrader would stop."""

import json
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from autograder.authoring.assignment import load
from autograder.course.example_class import saved
from autograder.model.course import Course
from mvalib.workbook.notebook.dependencies import Program

Notebook = dict[str, Any]
# Changes the example class that a course holds for an assignment.
Rewrite = Callable[[Course, str], None]

# What a student of lab 1 might type to try an answer, by the exercise that it follows.
_SCRATCH = {
    "polynomial_features": "print(polynomial_features(np.array([1.0, 2.0]), 3))",
    "least_squares": (
        "slopes, offset = least_squares(polynomial_features(x_train, 3), y_train)\n"
        "plt.scatter(x_train, y_train)\n"
        "plt.plot(x_train, polynomial_features(x_train, 3) @ slopes + offset, 'x')\n"
        "plt.show()"
    ),
    "logistic_loss": "sigmoid(np.linspace(-800, 800, 5))",
    "ridge": "for strength in (0.1, 1, 10):\n    print(ridge(np.eye(3), np.arange(3.0), strength))",
    "soft_threshold": "trial = np.array([3.0, 0.5, -2.0])\nprint(soft_threshold(trial, 1.0))",
}


@contextmanager
def editing(path: Path) -> Iterator[Notebook]:
    """The JSON of a notebook, which is saved again after the block."""
    notebook = json.loads(path.read_bytes())
    yield notebook
    path.write_bytes(saved(notebook))


def _submitted(course: Course, assignment: str) -> list[Path]:
    return sorted(course.root.glob(f"submitted/*/{assignment}/*.ipynb"))


def all_correct(course: Course, assignment: str) -> None:
    """Give each student the reference answers, with a comment that makes the text their own."""
    exercises = load(course.source.assignment(assignment)).exercises
    answers = {exercise.key: exercise.answer for exercise in exercises}
    for path in _submitted(course, assignment):
        with editing(path) as notebook:
            for cell in notebook["cells"]:
                if answer := answers.get(cell["id"]):
                    cell["source"] = f"{answer}  # {path.parents[1].name}"


def worked_in(course: Course, assignment: str) -> None:
    """Add the solved notebook's outputs, and scratch cells, which cause second tries."""
    source = course.folder("source", ".", assignment) / f"{assignment}.ipynb"
    solved = nbformat.read(source, as_version=4)
    NotebookClient(solved, resources={"metadata": {"path": course.root}}).execute()
    outputs = {
        cell.id: cell.outputs
        for cell in solved.cells
        if cell.cell_type == "code" and "nbgrader" not in cell.metadata
    }
    for path in _submitted(course, assignment):
        tried = random.Random(path.parents[1].name).sample(sorted(_SCRATCH), 3)
        with editing(path) as notebook:
            cells = []
            for cell in notebook["cells"]:
                key = cell["id"]
                cells.append(cell | {"outputs": outputs[key]} if key in outputs else cell)
                if key in tried:
                    cells.append(nbformat.v4.new_code_cell(_SCRATCH[key]))
            notebook["cells"] = cells


def without_demonstrations(course: Course, assignment: str) -> None:
    """Keep the answers and the tests, and of our other code only what the answers need."""
    for path in _submitted(course, assignment):
        with editing(path) as notebook:
            code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
            graded = [cell["metadata"].get("nbgrader", {}) for cell in code]
            program = Program([cell["source"] for cell in code])
            answers = (found for at, found in program.statements if graded[at].get("solution"))
            needed = program.steps(
                {n for found in answers for n in found.reads | found.later_reads}
            )
            for number, cell in enumerate(code):
                if not graded[number]:
                    cell["source"] = "\n".join(s.source for s in needed if s.cell == number)
            notebook["cells"] = [cell for cell in notebook["cells"] if cell["source"]]
