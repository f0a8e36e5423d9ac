"""`mva grade` beside stock nbgrader, as whole commands: start-up and feedback count for both.

We grade the whole class, on every core. nbgrader grades one submission at a time and is far too
slow for that, so it grades one student and then a sample, and the line through those two times
gives its time for the class. Its test cells are plain assertions: see `plain_tests`.
"""

import os
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook

from autograder.authoring.course_content import course_catalogue
from autograder.course.creation import create
from autograder.course.example_class import add_example_class
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.scores import Scores
from autograder.grading.plan import prepare
from autograder.grading.pool import cores
from autograder.model.cell_ids import check_id
from autograder.model.course import Course
from benchmarks import classes
from benchmarks.plain_tests import CASES
from benchmarks.timing import Row, seconds
from mvalib.workbook.checks import serialization
from tests.default_source import SOURCE

STUDENTS = int(os.environ.get("MVA_BENCHMARK_STUDENTS", 100))
SAMPLE = min(int(os.environ.get("MVA_BENCHMARK_SAMPLE", 6)), STUDENTS)
_BARE = "c.CourseDirectory.course_id = 'stock'\nc.ExecutePreprocessor.timeout = 600\n"
_ENVIRONMENT = os.environ | {
    "PATH": os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()]),
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def _run(folder: Path, *command: str) -> float:
    environment = _ENVIRONMENT | {CASES: str(folder / "cases")}
    return seconds(
        lambda: subprocess.run(
            command, cwd=folder, env=environment, check=True, capture_output=True
        )
    )


def _copy(course: Course) -> Course:
    return Course(shutil.copytree(course.root, Path(tempfile.mkdtemp(dir=course.root.parent), "c")))


@dataclass(frozen=True)
class _Graded:
    """A graded course, and the median time that it took."""

    course: Course
    seconds: float


def _ours(course: Course, assignment: str, repeats: int, *options: str) -> _Graded:
    copies = [_copy(course) for _ in range(repeats)]
    times = [_run(copy.root, "mva", "grade", assignment, *options) for copy in copies]
    assert len(list(copies[0].root.glob(f"feedback/*/{assignment}/*.html"))) == STUDENTS
    return _Graded(copies[0], statistics.median(times))


def _stock_course(course: Course, assignment: str) -> Path:
    """A course for plain nbgrader, with the same cases, a new gradebook and no submission yet."""
    root = _copy(course).root
    (root / "nbgrader_config.py").write_text(_BARE)
    (root / "gradebook.db").unlink()
    shutil.rmtree(root / "submitted")
    (root / "cases").mkdir()
    source = root / "source" / assignment / f"{assignment}.ipynb"
    with classes.editing(source) as notebook:
        cells = {cell["id"]: cell for cell in notebook["cells"]}
        for tests in prepare(course, course_catalogue(course), assignment).exercises:
            key, cases = tests.info.key, tests.public.cases + tests.hidden.cases
            (root / "cases" / key).write_bytes(serialization.encode(cases))
            cells[check_id(key)]["source"] = (
                f"from benchmarks.plain_tests import assert_passes\n"
                f"assert_passes({key!r}, globals())"
            )
    _run(root, "nbgrader", "generate_assignment", assignment, "--force")
    return root


def _require_same_passes(ours: Course, stock: Path, assignment: str) -> None:
    """An exercise passes on both sides or on neither, unless our reference stood in for another."""
    with open_gradebook(ours) as gradebook, Gradebook(f"sqlite:///{stock}/gradebook.db") as theirs:
        scores = Scores(gradebook, assignment)
        for notebook in theirs.notebook_submissions(assignment, assignment):
            stored = scores.stored(notebook.student.id)
            assert stored and stored.record
            passes = {
                grade.name: grade.auto_score > 0
                for grade in notebook.grades
                if grade.auto_score is not None
            }
            for result in stored.record.findings:
                is_same = passes[result.scored_cell] == (result.share == 1)
                if not (is_same or result.stood_in or result.measure is not None):
                    raise AssertionError(f"{stored.student}: the scores of {result.key} differ.")


def _stock_seconds(course: Course, assignment: str, ours: Course) -> float:
    """nbgrader's time for the class, fitted to its time for one student and for the sample."""

    def timed(students: Sequence[str]) -> float:
        root = _stock_course(course, assignment)
        for student in students:
            shutil.copytree(course.root / "submitted" / student, root / "submitted" / student)
        steps = ("autograde", "generate_feedback")
        elapsed = sum(_run(root, "nbgrader", step, assignment) for step in steps)
        _require_same_passes(ours, root, assignment)
        return elapsed

    students = course.submitters(assignment)
    one, sample = timed(students[:1]), timed(students[:SAMPLE])
    return one + (sample - one) / (SAMPLE - 1) * (STUDENTS - 1)


def _row(name: str, assignment: str, label: str, ours: _Graded, peer_s: float) -> Row:
    size = f"{assignment}, {STUDENTS} students, {label}"
    note = f"same passes; {cores()} cores; nbgrader fitted to 1 and {SAMPLE} students"
    return Row(name, size, ours.seconds, peer_s, note)


def _class(folder: str, assignment: str) -> Course:
    course = create(Path(folder, "course"), SOURCE)
    add_example_class(course, STUDENTS, [assignment], damaged=False)
    return course


def _rewritten(course: Course, assignment: str, rewrite: classes.Rewrite) -> Course:
    rewrite(copy := _copy(course), assignment)
    return copy


def lab() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        course = _class(folder, "lab1")
        ours = _ours(course, "lab1", 3)
        whole_s = _stock_seconds(course, "lab1", ours.course)
        yield _row("grading", "lab1", "whole notebooks", ours, whole_s)
        spared = _rewritten(course, "lab1", classes.without_demonstrations)
        spared_s = _stock_seconds(spared, "lab1", ours.course)
        yield _row("grading", "lab1", "no demonstrations", ours, spared_s)
        alone = _ours(course, "lab1", 1, "--jobs=1")
        yield _row("grading", "lab1", "no demonstrations, --jobs 1", alone, spared_s)
        others = {
            "all correct": classes.all_correct,
            "outputs and scratch cells": classes.worked_in,
        }
        for label, rewrite in others.items():
            other = _rewritten(course, "lab1", rewrite)
            ours = _ours(other, "lab1", 3)
            yield _row("grading", "lab1", label, ours, _stock_seconds(other, "lab1", ours.course))


def project() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        course = _class(folder, "project")
        ours = _ours(course, "project", 1)
        spared = _rewritten(course, "project", classes.without_demonstrations)
        peer_s = _stock_seconds(spared, "project", ours.course)
        yield _row("grading_project", "project", "no demonstrations", ours, peer_s)


ROWS = {"grading": lab, "grading_project": project}
