"""`mva grade` beside stock nbgrader, as whole commands: start-up and feedback count for both.

The class is synthetic and undamaged, since stock nbgrader stops at a damaged notebook. Each run has
a fresh copy of the course. nbgrader grades one submission at a time; we use every core, and the
last row of lab 1 gives our time on one.
"""

import json
import os
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path

from autograder.course.creation import create
from autograder.course.example_class import add_example_class, saved
from autograder.gradebook.connection import open_gradebook
from autograder.grading.pool import cores
from autograder.model.cell_ids import check_id
from autograder.model.course import Course
from benchmarks.timing import Row, seconds
from mvalib.workbook.notebook.dependencies import Program
from tests.default_source import SOURCE

STUDENTS = int(os.environ.get("MVA_BENCHMARK_STUDENTS", 100))
_BARE = "c.CourseDirectory.course_id = 'mvalib'\nc.ExecutePreprocessor.timeout = 600\n"
_ENVIRONMENT = os.environ | {
    "PATH": os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()]),
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}

Scores = dict[tuple[str, str], float | None]


def _timed(course: Course, assignment: str, *commands: list[str]) -> tuple[float, Scores]:
    def run() -> None:
        for command in commands:
            subprocess.run(
                command, cwd=course.root, env=_ENVIRONMENT, check=True, capture_output=True
            )

    elapsed = seconds(run)
    assert len(list(course.root.glob(f"feedback/*/{assignment}/*.html"))) == STUDENTS
    with open_gradebook(course) as gradebook:
        notebooks = gradebook.notebook_submissions(assignment, assignment)
        return elapsed, {
            (nb.student.id, g.name): g.auto_score for nb in notebooks for g in nb.grades
        }


def _copy(course: Course) -> Course:
    return Course(shutil.copytree(course.root, Path(tempfile.mkdtemp(dir=course.root.parent), "c")))


def _ours(course: Course, assignment: str, *options: str) -> tuple[float, Scores]:
    return _timed(_copy(course), assignment, ["mva", "grade", assignment, *options])


def _without_demonstrations(path: Path) -> None:
    """Keep the answers and the tests, and of our other code only what the answers need."""
    notebook = json.loads(path.read_bytes())
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    program = Program([cell["source"] for cell in code])
    answers = (found for at, found in program.statements if "nbgrader" in code[at]["metadata"])
    names = {name for found in answers for name in found.reads | found.later_reads}
    needed = program.steps(names)
    for number, cell in enumerate(code):
        if "nbgrader" not in cell["metadata"]:
            cell["source"] = "\n".join(step.source for step in needed if step.cell == number)
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["source"]]
    path.write_bytes(saved(notebook))


def _stock(course: Course, assignment: str, demonstrations: bool) -> tuple[float, Scores]:
    bare = _copy(course)
    (bare.root / "nbgrader_config.py").write_text(_BARE)
    for path in () if demonstrations else bare.root.glob("submitted/*/*/*.ipynb"):
        _without_demonstrations(path)
    steps = ("autograde", "generate_feedback")
    return _timed(bare, assignment, *(["nbgrader", step, assignment] for step in steps))


def _rows(name: str, assignment: str, variants: dict[str, bool], repeats: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        course = create(Path(folder, "course"), SOURCE)
        add_example_class(course, STUDENTS, [assignment], damaged=False)
        for label, demonstrations in variants.items():
            ours = [_ours(course, assignment)]
            peer_s, expected = _stock(course, assignment, demonstrations)
            ours += [_ours(course, assignment) for _ in range(repeats - 1)]
            # Written answers are left out: we ask a person about a blank that nbgrader makes a 0.
            tests = [cell for cell in expected if cell[1].endswith(check_id(""))]
            differing = {cell for _, got in ours for cell in tests if got[cell] != expected[cell]}
            if differing:
                raise AssertionError(f"{label}: the scores differ for {sorted(differing)}")
            size = f"{assignment}, {STUDENTS} students, {label}"
            ours_s = statistics.median(elapsed for elapsed, _ in ours)
            yield Row(name, size, ours_s, peer_s, f"same scores; ours on {cores()} cores")
        if repeats > 1:
            alone = _ours(course, assignment, "--jobs=1")[0]
            yield Row(name, f"{size}, --jobs 1", alone, peer_s, "the peer's time of the row above")


def lab() -> Iterator[Row]:
    return _rows("grading", "lab1", {"whole notebooks": True, "no demonstrations": False}, 3)


def project() -> Iterator[Row]:
    return _rows("grading_project", "project", {"no demonstrations": False}, 1)


ROWS = {"grading": lab, "grading_project": project}
