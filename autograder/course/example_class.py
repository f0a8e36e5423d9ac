"""Synthetic students, to try a course on: right, mistaken, unfinished and damaged work."""

import codecs
import json
import random
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from autograder.authoring.assignment import Assignment, ExerciseSource, load
from autograder.authoring.course_content import course_catalogue
from autograder.gradebook.connection import open_gradebook
from autograder.model.course import Course
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.files import write_whole

Notebook = dict[str, Any]
Files = dict[str, bytes]


def blank_notebook(assignment: AssignmentInfo) -> Notebook:
    """The JSON of the blank notebook, with each source as one string."""
    notebook = json.loads(assignment.notebook)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


@cache
def _answers(exercise: ExerciseSource) -> tuple[list[str], list[str]]:
    """The right answers to an exercise, and the wrong ones."""
    others = [exercise.whole_answer(source) for source in exercise.check.alternatives]
    return [exercise.answer, *others], [exercise.wrong_answer(m) for m in exercise.check.mistakes]


def example_notebook(
    written: Assignment, assignment: AssignmentInfo, student: str, rng: random.Random
) -> Notebook:
    """An undamaged notebook. Weaker students make more mistakes, and stop sooner."""
    notebook = blank_notebook(assignment)
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    skill = rng.betavariate(5, 1.3)
    stamina = rng.uniform(0.4, 1) if rng.random() > skill else 1
    for position, info in enumerate(assignment.exercises):
        exercise = written.exercise(info.key)
        if position < stamina * len(assignment.exercises) and not (
            info.further and rng.random() > skill**2
        ):
            right, wrong = _answers(exercise)
            answer = rng.choice(right if rng.random() < skill**0.7 else wrong or right)
            # No two students' cells are the same text, as in a real class.
            cells[exercise.key]["source"] = re.sub(
                r"(?m)^def .*:$", lambda line: f"{line[0]}  # {student}", answer
            )
    for cell in cells.values():
        if cell["source"] == "YOUR ANSWER HERE" and rng.random() < skill:
            cell["source"] = f"A synthetic answer by {student}: $\\hat y = w^\\top x + b$."
    return notebook


def saved(notebook: Notebook) -> bytes:
    """The bytes of a notebook, as Jupyter saves it."""
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _first_answer(notebook: Notebook) -> tuple[int, dict[str, Any]]:
    answers = (pair for pair in enumerate(notebook["cells"]) if "nbgrader" in pair[1]["metadata"])
    return next(answers)


def _stripped(notebook: Notebook, name: str) -> Files:
    for number, cell in enumerate(notebook["cells"]):
        cell.update(metadata={}, id=f"other-{number}")
    return {name: saved(notebook)}


def _duplicated(notebook: Notebook, name: str) -> Files:
    at, cell = _first_answer(notebook)
    notebook["cells"].insert(at, cell | {"id": "copy"})
    return {name: saved(notebook)}


def _as_markdown(notebook: Notebook, name: str) -> Files:
    _, cell = _first_answer(notebook)
    cell["cell_type"] = "markdown"
    del cell["outputs"], cell["execution_count"]
    return {name: saved(notebook)}


def _mistyped(notebook: Notebook, name: str) -> Files:
    _first_answer(notebook)[1]["source"] += "\n    return ("
    return {name: saved(notebook)}


_DAMAGE: list[Callable[[Notebook, str], Files]] = [
    _stripped,
    lambda notebook, name: {name: saved(notebook)[:2000]},
    lambda notebook, name: {name.replace(".", " final (2)."): saved(notebook)},
    _duplicated,
    _as_markdown,
    lambda notebook, name: {name: codecs.BOM_UTF8 + saved(notebook)},
    _mistyped,
]


def add_example_class(
    course: Course, size: int, only: Sequence[str] = (), damaged: bool = True
) -> list[str]:
    """Add synthetic students, and return their ids.

    With `damaged`, every eighth one's files are damaged, each in a new way.
    """
    from nbgrader.api import Student

    catalogue = course_catalogue(course)
    students = [f"synthetic-{number:04}" for number in range(1, size + 1)]
    for number, student in enumerate(students):
        for assignment in map(catalogue.assignment, only or catalogue.names):
            folder = course.folder("submitted", student, assignment.name)
            written, name = load(course.source.assignment(assignment.name)), assignment.file_name
            rng = random.Random(student + assignment.name)
            notebook = example_notebook(written, assignment, student, rng)
            files = {name: saved(notebook)}
            if damaged and number % 8 == 3:
                files = _DAMAGE[number // 8 % len(_DAMAGE)](notebook, name)
            for file, content in files.items() if not folder.exists() else ():
                write_whole(folder / file, content)
    with course.locked(), open_gradebook(course) as gradebook:
        for student in students:
            names = {"first_name": "Synthetic", "last_name": student[-4:]}
            # Moodle finds a student by their address, and Canvas by its number for them.
            handles = {"email": f"{student}@example.invalid", "lms_user_id": student}
            gradebook.db.merge(Student(id=student, **names, **handles))
        gradebook.db.commit()
    return students
