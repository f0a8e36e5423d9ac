"""Nothing is lost to a kill, a full disk or a second run."""

import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from autograder.course.example_class import add_example_class
from autograder.model.course import Course

GRADE = [sys.executable, "-m", "autograder", "grade", "lab1"]


def points(state):
    return sum(mark.points for mark in state.exercises)


@pytest.fixture(scope="module")
def graded_class(pristine, tmp_path_factory, mva, state):
    course = Course(shutil.copytree(pristine.root, tmp_path_factory.mktemp("class") / "course"))
    add_example_class(course, 14, ["lab1"])
    mva("grade", "lab1", cwd=course.root)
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


def test_a_student_is_chosen_by_name_or_group_and_their_groups_work_is_graded(desk, work, mva):
    desk.roster("id,name\nada,Ada A\nbo,Bo B\ncy,Cy C\ndi,Di D\n")
    desk.run("groups", "lab1", desk.write("groups.csv", "id,group\nada,Team\nbo,Team\n"))
    for student in ("ada", "cy"):
        work.save(desk.course.folder("submitted", student, "lab1"))
    assert "di has handed in no lab1" in desk.refusal("grade", "lab1", "--student", "Di D")
    said = mva("grade", "lab1", "--student=Bo B", "--student=Team", cwd=desk.root).stdout
    assert "1 graded now, 0 unchanged" in said
    assert [row["status"] for row in desk.marks().values()][:3] == [*["graded"] * 2, "needs_review"]
