"""Due dates, extensions and what lateness costs."""

from datetime import datetime, timedelta

import pytest

from autograder.gradebook.connection import open_gradebook
from autograder.model.cell_ids import scored_cell
from tests.autograder.desk import DUE, DUE_IN_UTC, LATE, MOST, QUESTIONS
from tests.small_source import info


def test_lateness_applies_without_regrading_and_is_mirrored(desk):
    delays = {"a": 0, "b": 1, "c": 25 * 60, "d": 25 * 60 + 1, "e": 30 * 24 * 60}
    for student, minutes in delays.items():
        desk.perfect(student, time=DUE_IN_UTC + timedelta(minutes=minutes))

    def marks():
        return [float(row["mark"]) for row in desk.marks().values()]

    assert marks() == [3] * 5
    desk.settings(DUE, LATE)
    assert marks() == [3, 2.7, 2.7, 2.4, 0]
    assert "2027-10-31 23:59 CET" in desk.run("extend", "lab1", "d", "--days", 1)
    desk.run("extend", "lab1", "e", "--waive")
    assert marks() == [3, 2.7, 2.7, 2.7, 3]
    with open_gradebook(desk.course) as gradebook:
        late, extended = (gradebook.find_submission("lab1", student) for student in "bd")
        assert (late.duedate, late.total_seconds_late) == (DUE_IN_UTC, 60)
        assert late.late_submission_penalty == pytest.approx(MOST / 10)
        assert extended.extension == timedelta(hours=25)
        assert gradebook.find_submission("lab1", "e").late_submission_penalty == 0
    desk.run("extend", "lab1", "d", "--cancel")
    desk.settings(DUE, LATE + "grace_minutes = 5")
    assert marks() == [3, 3, 2.7, 2.7, 3]
    desk.settings("", LATE)
    assert marks() == marks() == [3] * 5


def test_an_extension_may_come_before_the_submission(desk):
    desk.roster("id,name\n007,Zoé Müller\n")
    assert "no due date" in desk.refusal("extend", "lab1", "007", "--days", 1)
    desk.settings(DUE, LATE)
    assert "no student" in desk.refusal("extend", "lab1", "7", "--days", 1)
    assert "later time" in desk.refusal("extend", "lab1", "007", "--until", "2027-10-01")
    desk.run("extend", "lab1", "zoe muller", "--until", "2027-11-02")
    assert desk.marks()["007"]["status"] == "missing"
    desk.perfect("007", time=datetime(2027, 11, 2, 23, 30))
    assert desk.marks()["007"]["days_late"] == "1"


def test_dates_set_in_nbgrader_count_too(desk):
    desk.settings(late=LATE)
    desk.perfect("ada", time=DUE_IN_UTC + timedelta(days=3))
    with open_gradebook(desk.course) as gradebook:
        gradebook.find_assignment("lab1").duedate = DUE_IN_UTC
        gradebook.find_submission("lab1", "ada").extension = timedelta(days=1)
        gradebook.db.commit()
    assert desk.marks()["ada"]["mark"] == desk.marks()["ada"]["mark"] == "2.4"


@pytest.mark.parametrize("agreed", ["lab1 = 2027-11-01T22:59:00Z", ""])
def test_a_due_date_changed_in_the_formgrader_is_not_overwritten(desk, agreed):
    def mark():
        return [desk.marks()["ada"][name] for name in ("mark", "final")]

    desk.settings(DUE, LATE)
    desk.perfect("ada", time=DUE_IN_UTC + timedelta(hours=1))
    assert mark() == ["2.7", "yes"]
    with open_gradebook(desk.course) as gradebook:
        gradebook.find_assignment("lab1").duedate = datetime(2027, 11, 1, 22, 59)
        gradebook.db.commit()
    assert mark() == ["2.7", "no"]
    assert "due 2027-11-01 23:59 CET in the formgrader" in desk.run("status")
    desk.settings(agreed, LATE)
    assert mark() == ["3", "yes"]


def test_late_in_canvas_is_not_final_until_the_time_is_known(desk):
    desk.settings(DUE, LATE)
    download = {"byronada_LATE_5_70_lab1.ipynb": "x"}
    assert "--sheet" in desk.collect(download)
    desk.perfect("5")
    assert desk.marks()["5"]["final"] == "no"
    desk.collect(download, "--sheet", desk.write("t.csv", "id;submitted\n5;2027-10-31 08:00\n"))
    desk.perfect("5", time=datetime(2027, 10, 31, 7))
    assert desk.files()["5/lab1/timestamp.txt"].startswith(b"2027-10-31 07:00")
    assert (desk.marks()["5"]["mark"], desk.marks()["5"]["final"]) == ("2.7", "yes")


def test_work_that_the_grader_could_not_read_is_still_late(desk):
    desk.settings(DUE, LATE)
    times = desk.write("t.csv", "id,submitted\nada,2027-11-01 12:00\n")
    desk.collect({"ada/lab1.ipynb": "too large"}, "--sheet", times)
    desk.record("ada", cause="It is too large.")
    checks = {scored_cell(exercise): exercise.points for exercise in info("lab1").exercises}
    desk.by_hand("ada", checks | QUESTIONS)
    assert [desk.marks()["ada"][name] for name in ("days_late", "mark")] == ["2", "2.4"]
