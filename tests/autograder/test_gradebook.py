"""Nothing is lost: to a regrade, a resubmission, a kill, a full disk or a second run."""

import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from autograder.course.example_class import add_example_class
from autograder.gradebook.connection import open_gradebook
from autograder.model.cell_ids import cell_points
from autograder.model.course import Course

GRADE = [sys.executable, "-m", "autograder", "grade", "lab1"]


def points(state):
    return sum(mark.points for mark in state.exercises)


def by_hand(course, student, cell, score, comment=None):
    """What the formgrader does."""
    with open_gradebook(course) as gradebook:
        grade = gradebook.find_grade(cell, "lab1", "lab1", student)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            gradebook.find_comment(cell, "lab1", "lab1", student).manual_comment = comment
        gradebook.db.commit()


def test_only_what_changed_is_regraded_and_manual_grades_survive(course, work, mva, state):
    first, second = work.questions[:2]
    for student in ("ada", "bo"):
        work.save(course.folder("submitted", student, "lab1"))
    assert "2 graded now" in mva("grade", "lab1", cwd=course.root).stdout
    by_hand(course, "ada", first, 1.5, "Nearly.")
    by_hand(course, "ada", second, 2)
    assert "0 graded now, 2 unchanged" in mva("grade", "lab1", cwd=course.root).stdout
    assert "Nearly." in course.feedback_page("ada", "lab1").read_text()
    full = points(state(course)["ada"])

    work.wrong("ridge")
    work[second] = "On second thoughts..."
    work.save(course.folder("submitted", "ada", "lab1"))
    assert state(course)["ada"].status == "needs_review"  # never the earlier grade
    assert "1 graded now, 1 unchanged" in mva("grade", "lab1", cwd=course.root).stdout
    mva("grade", "lab1", "--force", cwd=course.root)
    ada = state(course)["ada"]
    marks = ada.stored.marks
    assert points(ada) == full - marks["ridge-check"].most
    assert (marks[first].manual, marks[first].pending) == (1.5, False)
    assert (marks[second].manual, marks[second].pending) == (2, True)
    assert ada.stored.comments == {first: "Nearly."}


def test_an_unreadable_resubmission_has_no_score_until_graded_by_hand(
    course, work, mva, state, plan
):
    path = work.save(course.folder("submitted", "ada", "lab1"))
    mva("grade", "lab1", cwd=course.root)
    path.write_bytes(work.bytes[:900])
    assert "ada: lab1.ipynb is cut short" in mva("grade", "lab1", cwd=course.root).stdout
    assert (state(course)["ada"].status, state(course)["ada"].stored) == (
        "needs_review",
        None,
    )
    assert "This is not a zero" in course.feedback_page("ada", "lab1").read_text()
    for cell in cell_points(plan.assignment):
        by_hand(course, "ada", cell, 1)
    assert points(state(course)["ada"]) == len(plan.exercises)
    assert state(course, "lab2")["ada"].status == "missing"


@pytest.fixture(scope="module")
def graded_class(pristine, tmp_path_factory, state):
    import shutil

    course = Course(shutil.copytree(pristine.root, tmp_path_factory.mktemp("class") / "course"))
    add_example_class(course, 14, ["lab1"])
    subprocess.run(GRADE, cwd=course.root, check=True, capture_output=True)
    return scores(state(course))


def scores(states):
    return {student: (found.status, points(found)) for student, found in states.items()}


@pytest.fixture
def ungraded(course):
    add_example_class(course, 14, ["lab1"])
    return course


def assert_whole(course):
    with closing(sqlite3.connect(course.root / "gradebook.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        tables = ("submitted_assignment", "submitted_notebook", "mva_record")
        counts = {database.execute(f"SELECT count(*) FROM {name}").fetchone() for name in tables}
        assert len(counts) == 1


def test_after_kills_the_next_run_finishes_the_job(ungraded, graded_class, mva, state):
    before = {path: path.read_bytes() for path in ungraded.root.glob("submitted/*/*/*")}
    for step, count in (("autograded", 1), ("feedback", 5), ("autograded", 9)):
        with subprocess.Popen(GRADE, cwd=ungraded.root, stdout=subprocess.DEVNULL) as run:
            while len(list(ungraded.root.glob(f"{step}/*"))) < count and run.poll() is None:
                time.sleep(0.002)
            run.kill()
        assert_whole(ungraded)
    mva("grade", "lab1", cwd=ungraded.root, timeout=120)
    assert scores(state(ungraded)) == graded_class
    assert len(list(ungraded.root.glob("feedback/*/lab1/lab1.html"))) == 14
    assert before == {path: path.read_bytes() for path in ungraded.root.glob("submitted/*/*/*")}


@pytest.mark.parametrize("room", [-200_000, 30_000], ids=["for a page", "for the gradebook"])
def test_when_there_is_no_room_it_says_so_and_the_next_run_finishes(
    ungraded, graded_class, mva, state, room
):
    limit = max(
        10_000, (ungraded.root / "gradebook.db").stat().st_size + room * (1 if room > 0 else 9)
    )

    def cramp():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    done = mva("grade", "lab1", cwd=ungraded.root, check=False, preexec_fn=cramp)
    assert done.returncode and len(done.stderr.splitlines()) == 1
    assert_whole(ungraded)
    mva("grade", "lab1", cwd=ungraded.root)
    assert scores(state(ungraded)) == graded_class


def test_two_runs_at_once_grade_each_submission_once(ungraded, graded_class, state):
    runs = [subprocess.Popen(GRADE, cwd=ungraded.root, stdout=subprocess.PIPE) for _ in range(2)]
    said = sorted(run.communicate()[0].split()[1] for run in runs)
    assert said == [b"0", b"14"]
    assert scores(state(ungraded)) == graded_class
