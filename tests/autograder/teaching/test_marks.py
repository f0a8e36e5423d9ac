import csv
import json
import subprocess
import zipfile
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.gradebook.connection import open_gradebook
from autograder.lms.export import as_csv
from mvalib.workbook.notebook.template import template_of
from tests.default_source import info

CORE = {entry.key: entry.points for entry in info("lab1").exercises if not entry.further}
FURTHER = {entry.key: entry.points for entry in info("lab1").exercises if entry.further}
QUESTIONS = dict.fromkeys(template_of(info("lab1")).questions, 2)
MOST = sum(CORE.values()) + sum(QUESTIONS.values())
LATE = 'time_zone = "Europe/Paris"\npercent_per_day = 10\n'
# The clocks go back in the night after this due date.
DUE, DUE_IN_UTC = "lab1 = 2027-10-30 23:59:00", datetime(2027, 10, 30, 21, 59)


def perfect(desk, student, **facts):
    desk.record(student, answer="Because.", **facts)
    desk.by_hand(student, QUESTIONS)


def test_going_further_makes_up_for_lost_points_and_no_more(desk):
    perfect(desk, "all")
    perfect(desk, "core", failed=FURTHER)
    perfect(desk, "made-up", failed=["ridge"])
    perfect(desk, "short", failed=["ridge", *FURTHER])
    marks = desk.marks()
    assert ",".join(marks["all"]).startswith("student_id,assignment,status,auto_score,auto_max,")
    assert float(marks["all"]["auto_max"]) == sum((CORE | FURTHER).values())
    assert [float(row["mark"]) for row in marks.values()] == [
        *(3, 3, 3),
        round(3 * (MOST - CORE["ridge"]) / MOST, 2),
    ]


def test_only_final_marks_reach_a_platform(desk):
    desk.roster("id,email\n" + "".join(f"0{n},{n}@school.test\n" for n in range(1, 6)))
    desk.record("02", answer="Not marked yet.")
    desk.record("03", cause="It is a PDF.")
    assert "No mark is final" in desk.refusal("export", "--format", "moodle")
    perfect(desk, "01")
    desk.record("05", failed=CORE | FURTHER)
    columns = ("status", "auto_score", "final", "course_mark")
    everything = f"{sum((CORE | FURTHER).values()):g}"
    marks = desk.marks()
    assert [tuple(row[name] for name in columns) for row in marks.values()] == [
        ("graded", everything, "yes", "3"),
        ("graded", everything, "no", marks["02"]["mark"]),
        ("needs_review", "", "no", ""),
        ("missing", "", "no", ""),
        ("graded", "0", "yes", "0"),
    ]
    assert marks["03"]["mark"] == marks["04"]["mark"] == ""

    def moodle(*options):
        rows = desk.table("--format", "moodle", *options)
        return {row["Email address"][0]: row["lab1"] for row in rows}

    assert moodle() == {"1": "3", "5": "0"}
    assert moodle("--missing-as-zero") == {"1": "3", "4": "0", "5": "0"}
    assert [list(row.values()) for row in desk.table("--format", "canvas")] == [
        ["Points Possible", "", "", "", "", "3"],
        ["01", "", "01", "", "", "3"],
        ["05", "", "05", "", "", "0"],
    ]


def test_a_student_whom_moodle_could_not_find_is_named_and_left_out(desk):
    desk.roster("id,email\nada,ada@school.test\n")
    perfect(desk, "ada")
    perfect(desk, "bob")
    assert "It lacks bob" in desk.refusal("export", "--format", "moodle")
    assert len((desk.root / "moodle.csv").read_text().splitlines()) == 2


def test_the_course_mark_is_final_when_all_that_counts_is(desk):
    desk.settings(weights="lab1 = 5\nlab2 = 15")
    perfect(desk, "ada")
    perfect(desk, "bob")

    def totals(*options):
        rows = desk.marks(*options).values()
        return [(row["course_mark"], row["course_max"], row["course_final"]) for row in rows]

    assert totals("--missing-as-zero") == [("5", "20", "no")] * 2  # lab 2 is still to come
    desk.record("ada", assignment="lab2")
    desk.by_hand("ada", dict.fromkeys(template_of(info("lab2")).questions, 2), "lab2")
    assert totals() == [("20", "20", "yes"), ("5", "20", "no")]
    assert totals("--missing-as-zero") == [("20", "20", "yes"), ("5", "20", "yes")]


def test_lateness_applies_without_regrading_and_is_mirrored(desk):
    delays = {"a": 0, "b": 1, "c": 24 * 60, "d": 24 * 60 + 1, "e": 30 * 24 * 60}
    for student, minutes in delays.items():
        perfect(desk, student, time=DUE_IN_UTC + timedelta(minutes=minutes))

    def marks():
        return [float(row["mark"]) for row in desk.marks().values()]

    assert marks() == [3] * 5
    desk.settings(DUE, LATE)
    assert marks() == [3, 2.7, 2.7, 2.4, 0]
    assert "2027-10-31 23:59 CET" in desk.run("extend", "lab1", "d", "--days", 1)
    desk.run("extend", "lab1", "e", "--waive")
    assert marks() == [3, 2.7, 2.7, 3, 3]
    with open_gradebook(desk.course) as gradebook:
        late, extended = (gradebook.find_submission("lab1", student) for student in "bd")
        assert (late.duedate, late.total_seconds_late) == (DUE_IN_UTC, 60)
        assert late.late_submission_penalty == pytest.approx(MOST / 10)
        assert (extended.extension, extended.late_submission_penalty) == (timedelta(hours=25), 0)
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
    perfect(desk, "007", time=datetime(2027, 11, 2, 23, 30))
    assert desk.marks()["007"]["days_late"] == "1"


def test_dates_set_in_nbgrader_count_too(desk):
    desk.settings(late=LATE)
    perfect(desk, "ada", time=DUE_IN_UTC + timedelta(days=3))
    with open_gradebook(desk.course) as gradebook:
        gradebook.find_assignment("lab1").duedate = DUE_IN_UTC
        gradebook.find_submission("lab1", "ada").extension = timedelta(days=1)
        gradebook.db.commit()
    assert desk.marks()["ada"]["mark"] == desk.marks()["ada"]["mark"] == "2.4"


def test_late_in_canvas_is_not_final_until_the_time_is_known(desk):
    desk.settings(DUE, LATE)
    download = {"byronada_LATE_5_70_lab1.ipynb": "x"}
    assert "--sheet" in desk.collect(download)
    perfect(desk, "5")
    assert desk.marks()["5"]["final"] == "no"
    desk.collect(download, "--sheet", desk.write("t.csv", "id;submitted\n5;2027-10-31 08:00\n"))
    perfect(desk, "5", time=datetime(2027, 10, 31, 7))
    assert desk.files()["5/lab1/timestamp.txt"].startswith(b"2027-10-31 07:00")
    assert (desk.marks()["5"]["mark"], desk.marks()["5"]["final"]) == ("2.7", "yes")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"weights": "lab4 = 3"}, "no setting 'lab4'"),
        ({"weights": 'lab1 = "3"'}, "give a number"),
        ({"weights": "lab1 = nan"}, "give a number"),
        ({"weights": ""}, "nothing counts"),
        ({"late": "percent_per_days = 10"}, "no setting"),
        ({"late": "percent_per_day = 101"}, "from 0 to 100"),
        ({"late": 'time_zone = "Paris"'}, "no time zone"),
        ({"due": DUE}, "set time_zone"),
        ({"due": "lab1 = 23:59:00", "late": LATE}, "not one clear time"),
    ],
)
def test_bad_settings_are_named(desk, settings, cause):
    desk.settings(**settings)
    assert cause in desk.refusal("export")


def test_export_overwrites_no_file_of_the_course(desk):
    assert "not named so" in desk.refusal("export", "--to", "gradebook.db")


def test_nbgrader_exports_the_same_table(desk):
    perfect(desk, "007")
    desk.record("=cmd", cause="=HYPERLINK(1).pdf is a PDF.")
    subprocess.run(["nbgrader", "export", "--to", "theirs.csv"], check=True, capture_output=True)
    row = desk.marks()["'=cmd"]
    assert (row["auto_score"], row["note"][:2]) == ("", "'=")
    assert (desk.root / "theirs.csv").read_bytes() == (desk.root / "out.csv").read_bytes()


@given(st.text('=+-@\t\r\n;," a0', min_size=2))
def test_text_never_becomes_a_formula(text):
    lines = as_csv([["x", text]]).decode().splitlines(keepends=True)
    ((_, cell),) = csv.reader(lines)
    assert cell.replace("'", "") == text
    assert not any(part.strip().startswith(tuple("=+-@")) for part in cell.split(";"))


def test_feedback_goes_back_under_the_names_that_platforms_read(desk):
    desk.collect({"Zoé Müller_11_assignsubmission_file/lab1.ipynb": "z"})
    desk.collect({"byronada_LATE_5_70_tools.py": "", "byronada_LATE_5_71_lab1-1.ipynb": "a"})
    desk.settings(DUE, LATE)
    for student in ("zoe-muller", "5", "bob"):
        perfect(desk, student, time=DUE_IN_UTC + timedelta(hours=1))
    desk.run("export", "--format", "feedback", "--assignment", "lab1")
    with zipfile.ZipFile("feedback.zip") as archive:
        canvas, plain, moodle = archive.namelist()
        assert moodle == "Zoé Müller_11_assignsubmission_file_lab1-feedback.html"
        assert (canvas, plain) == ("byronada_5_71_lab1-1.ipynb", "bob/lab1-feedback.html")
        assert "1 day late, which costs 10%" in archive.read(moodle).decode()
        (cell,) = json.loads(archive.read(canvas))["cells"]
        assert "Feedback on lab1" in "".join(cell["outputs"][0]["data"]["text/html"])
