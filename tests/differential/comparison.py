"""Put each notebook through a real kernel and through `mva grade`, and compare the two."""

from collections.abc import Iterator
from dataclasses import dataclass

import tomlkit

from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.scores import Scores
from autograder.model.course import Course
from autograder.model.results import GradingRecord
from mvalib.workbook.files import write_whole
from mvalib.workbook.notebook.dependencies import Program
from mvalib.workbook.notebook.template import template_of
from tests import default_source
from tests.autograder.ordinary.notebooks import mva
from tests.differential.kernel import failing_after_run_all
from tests.differential.scripts import Script
from tests.work import Work


def _without_demonstrations(work: Work) -> list[str]:
    """The code cells. Of the lesson's own, only definitions stay, and what the student uses."""
    info = default_source.info(work.assignment)
    cells = [cell for cell in work.cells if cell["cell_type"] == "code"]
    program = Program([cell["source"] for cell in cells], template_of(info).statements)
    used = set(program.own_positions(name for each in info.exercises for name in each.functions))
    kept: list[list[str]] = [[] for _ in cells]
    for position, (number, statement) in enumerate(program.statements):
        if statement.kind != "other" or position in used:
            kept[number].append(statement.source)
    return [
        "\n".join(statements) if work.blank.get(cell["id"]) == cell["source"] else cell["source"]
        for cell, statements in zip(cells, kept, strict=True)
    ]


def failing_in_a_kernel(script: Script, whole: bool = False) -> list[str]:
    """The exercises that fail after Run All. With `whole`, the demonstrations run too."""
    work, files = script.handed_in()
    info = default_source.info(script.assignment)
    labs = {f"{name}.ipynb": Work(name, source=default_source).bytes for name in info.requires}
    cells = [cell["source"] for cell in work.cells if cell["cell_type"] == "code"]
    cells = cells if whole else _without_demonstrations(work)
    keys = [exercise.key for exercise in info.exercises]
    return failing_after_run_all(list(filter(None, cells)), labs | files, keys)


@dataclass(frozen=True)
class Comparison:
    """What the kernel and the grader made of one notebook."""

    script: Script
    failing: list[str]
    record: GradingRecord

    @property
    def review(self) -> str:
        """Why it needs review, if it does."""
        doubts = (f"{found.key}: {found.doubt}" for found in self.record.findings if found.doubt)
        return self.record.cause or " ".join(doubts)

    @property
    def wronged(self) -> list[str]:
        """The verdict on each exercise that passes in the kernel, and loses points for good."""
        return [
            found.verdict.message(found.key)
            for found in self.record.findings
            if found.share < 1 and found.measure is None
            if not found.doubt and found.key not in self.failing
        ]


def compare(course: Course, scripts: list[Script], whole: bool = False) -> Iterator[Comparison]:
    """Hand the notebooks in to a course of the default source, and grade them."""
    for assignment in dict.fromkeys(script.assignment for script in scripts):
        students = {
            f"s{n}": each for n, each in enumerate(scripts) if each.assignment == assignment
        }
        for student, script in students.items():
            work, files = script.handed_in()
            for name, content in {**files, f"{assignment}.ipynb": work.bytes}.items():
                write_whole(course.folder("submitted", student, assignment) / name, content)
        if assignment not in course.assignments:  # an elective
            settings = tomlkit.parse((path := course.root / "mva.toml").read_text())
            settings["weights"][assignment] = 1
            path.write_text(tomlkit.dumps(settings))
            mva(course.root, "course", ".", "--update")
        mva(course.root, "grade", assignment)
        with open_gradebook(course) as gradebook:
            scores = Scores(gradebook, assignment)
            records = {student: scores.stored(student).record for student in students}
        for student, script in students.items():
            yield Comparison(script, failing_in_a_kernel(script, whole), records[student])
