"""`mva grade` beside stock nbgrader on an ordinary assignment: the example that nbgrader installs.

Both are timed as whole commands, with start-up and feedback. The class is made of copies of the
example's two submissions and of its solutions. Stock nbgrader's `generate_assignment` is not timed.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from autograder.course.creation import create
from autograder.grading.pool import cores
from autograder.model.source import read_source
from benchmarks.timing import Row, seconds
from tests.autograder.ordinary.notebooks import EXAMPLES, mva, run, scores

STUDENTS = int(os.environ.get("MVA_BENCHMARK_STUDENTS", 30))
_WORK = ("submitted/bitdiddle/ps1", "submitted/hacker/ps1", "source/ps1")
# In the first work this answer is blank, and an added cell may hold it. We leave it to a person.
_BLANK = ("problem1", "sum_of_squares_application")


def ordinary() -> Iterator[Row]:
    """The time of both graders on one class, if their scores are the same."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        mva(folder, "new", "mine")
        ours, stock = create(folder / "ours", read_source(folder / "mine")).root, folder / "stock"
        for root in (ours, stock):
            shutil.copytree(EXAMPLES / "source/ps1", root / "source/ps1")
            for number in range(STUDENTS):
                work = EXAMPLES / _WORK[number % len(_WORK)]
                shutil.copytree(work, root / f"submitted/s{number}/ps1")
        (stock / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'mvalib'\n")
        run(stock, "nbgrader", "generate_assignment", "ps1")
        ours_s = seconds(lambda: mva(ours, "grade", "ps1"))
        steps = ("autograde", "generate_feedback")
        peer_s = seconds(lambda: [run(stock, "nbgrader", step, "ps1") for step in steps])
        to_a_person = {(f"s{n}", *_BLANK): (None, True) for n in range(0, STUDENTS, len(_WORK))}
        if scores(ours, "ps1") != scores(stock, "ps1") | to_a_person:
            raise AssertionError("The scores differ from those of stock nbgrader.")
    size = f"nbgrader's ps1, {STUDENTS} students, 2 notebooks each"
    note = f"same scores, but for one blank answer; ours on {cores()} cores"
    yield Row("grading_ordinary", size, ours_s, peer_s, note)


ROWS = {"grading_ordinary": ordinary}
