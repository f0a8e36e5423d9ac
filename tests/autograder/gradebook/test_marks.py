"""From points to marks."""

from mvalib.workbook.notebook.template import template_of
from tests.autograder.desk import CORE, FURTHER, MOST
from tests.small_source import info


def test_going_further_makes_up_for_lost_points_and_no_more(desk):
    desk.perfect("all")
    desk.perfect("core", failed=FURTHER)
    desk.perfect("made-up", failed=["ridge"])
    desk.perfect("short", failed=["ridge", *FURTHER])
    marks = desk.marks()
    assert ",".join(marks["all"]).startswith("student_id,assignment,status,auto_score,auto_max,")
    assert float(marks["all"]["auto_max"]) == sum((CORE | FURTHER).values())
    assert [float(row["mark"]) for row in marks.values()] == [
        *(3, 3, 3),
        round(3 * (MOST - CORE["ridge"]) / MOST, 2),
    ]


def test_the_course_mark_is_final_when_all_that_counts_is(desk):
    desk.settings(weights="lab1 = 5\nlab2 = 15")
    desk.perfect("ada")
    desk.perfect("bob")

    def totals(*options):
        rows = desk.marks(*options).values()
        return [(row["course_mark"], row["course_max"], row["course_final"]) for row in rows]

    assert totals("--missing-as-zero") == [("5", "20", "no")] * 2  # lab 2 is still to come
    desk.record("ada", assignment="lab2")
    desk.by_hand("ada", dict.fromkeys(template_of(info("lab2")).questions, 2), "lab2")
    assert totals() == [("20", "20", "yes"), ("5", "20", "no")]
    assert totals("--missing-as-zero") == [("20", "20", "yes"), ("5", "20", "yes")]
