"""The tables that go to a platform."""

import csv

from hypothesis import given
from hypothesis import strategies as st

from autograder.lms.export import as_csv
from tests.autograder.desk import CORE, FURTHER


def test_only_final_marks_reach_a_platform(desk):
    desk.roster("id,email\n" + "".join(f"0{n},{n}@school.test\n" for n in range(1, 6)))
    desk.record("02", answer="Not marked yet.")
    desk.record("03", cause="It is a PDF.")
    assert "No mark is final" in desk.refusal("export", "--format", "moodle")
    desk.perfect("01")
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
    desk.perfect("ada")
    desk.perfect("bob")
    assert "It lacks bob" in desk.refusal("export", "--format", "moodle")
    assert len((desk.root / "moodle.csv").read_text().splitlines()) == 2


def test_export_overwrites_no_file_of_the_course(desk):
    assert "not named so" in desk.refusal("export", "--to", "gradebook.db")


@given(st.text('=+-@\t\r\n;," a0', min_size=2))
def test_text_never_becomes_a_formula(text):
    lines = as_csv([["x", text]]).decode().splitlines(keepends=True)
    ((_, cell),) = csv.reader(lines)
    assert cell.replace("'", "") == text
    assert not any(part.strip().startswith(tuple("=+-@")) for part in cell.split(";"))
