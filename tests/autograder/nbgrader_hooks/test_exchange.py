import getpass
import shutil

import pytest
from nbgrader.apps import NbGraderAPI

from autograder.model.nbgrader_config import read_config
from tests.autograder.desk import CORE, FURTHER, MOST, QUESTIONS
from tests.forking import run_forked
from tests.small_source import info


def test_nbgraders_exchange_works_on_our_course(desk, mva, work, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "nbgrader_config.py").write_text(
        "c.CourseDirectory.course_id = 'mvalib'\n"
        f"c.Exchange.root = {str(desk.root / 'exchange')!r}\n"
        f"c.Exchange.cache = {str(home / 'cache')!r}\n"
    )

    def nbgrader(command, cwd):
        done = run_forked("nbgrader", [command, "lab1"], cwd)
        assert done.returncode == 0, done.stderr

    desk.settings(due="lab1 = 2001-01-01T00:00:00Z", late="percent_per_day = 1")
    nbgrader("release_assignment", desk.root)
    nbgrader("fetch_assignment", home)
    assert (home / "lab1/lab1.ipynb").read_bytes() == info("lab1").notebook
    work.save(home / "lab1").rename(home / "lab1/my lab (2).ipynb")
    nbgrader("submit", home)
    nbgrader("collect", desk.root)
    mva("grade", "lab1", cwd=desk.root)
    row = desk.marks()[getpass.getuser()]
    assert (row["status"], row["auto_score"], row["mark"]) == ("repaired", row["auto_max"], "0")
    desk.by_hand(getpass.getuser(), dict.fromkeys(QUESTIONS, 1.25))
    (theirs,) = desk.root.glob("submitted/*/lab1/*.ipynb")
    theirs.rename(theirs.with_name("lab1.ipynb"))
    desk.record("from-moodle")
    mva("grade", "lab1", f"--student={getpass.getuser()}", cwd=desk.root)
    desk.by_hand(getpass.getuser(), dict.fromkeys(QUESTIONS, 1.75))
    shutil.rmtree(desk.root / "feedback")
    nbgrader("release_feedback", desk.root)
    nbgrader("fetch_feedback", home)
    (page,) = home.glob("lab1/feedback/*/my lab (2).html")
    assert all(text in page.read_text(encoding="utf-8") for text in ("days late", "1.75 / 2"))


@pytest.fixture
def formgrader(desk):
    """What the formgrader's buttons and tables call."""
    return NbGraderAPI(config=read_config(desk.root))


def test_no_feedback_is_made_or_sent_for_work_that_is_not_graded(desk, grade, work, formgrader):
    for student in ("ada", "bo"):
        path = work.save(desk.course.folder("submitted", student, "lab1"))
        path.with_name("submission_secret.txt").write_text(student)
    grade(desk.root, "ada")
    for button in (formgrader.generate_feedback, formgrader.release_feedback):
        assert button("lab1", "ada")["success"]
        for done in (button("lab1", "bo"), button("lab1")):
            assert not done["success"] and "no feedback for bo" in done["log"]
    assert len(list(desk.root.glob("exchange/mvalib/feedback/*"))) == 1


def test_work_from_a_platform_is_named_when_the_exchange_cannot_answer_it(desk, formgrader):
    desk.perfect("ada")
    done = formgrader.release_feedback("lab1")
    assert not done["success"] and "mva export --format feedback" in done["log"]


def test_the_formgraders_totals_are_the_marks(desk, grade, new_work, formgrader):
    (work := new_work()).wrong("ridge")
    work["spread"] = work.blank["spread"]
    work.save(desk.course.folder("submitted", "ada", "lab1"))
    new_work().save(desk.course.folder("submitted", "bo", "lab1")).write_text("%PDF")
    grade(desk.root)
    desk.by_hand("ada", QUESTIONS)
    points = MOST - CORE["ridge"]
    assert FURTHER
    for rows in (
        formgrader.get_submissions("lab1"),
        formgrader.get_notebook_submissions("lab1", "lab1"),
    ):
        totals = {row["student"]: (row["score"], row["max_score"]) for row in rows}
        assert totals == {"ada": (points, MOST), "bo": (None, MOST)}
    for row in (formgrader.get_assignment("lab1"), *formgrader.get_notebooks("lab1")):
        assert (row["average_score"], row["max_score"]) == (points, MOST)
    assert [row["score"] for row in formgrader.get_students()] == [points, None]
    desk.roster("id\ncy\n")
    desk.run("groups", "lab1", desk.write("groups.csv", "id,group\nada,A\ncy,A\n"))
    assert [row["score"] for row in formgrader.get_student_submissions("cy")] == [points, 0]
