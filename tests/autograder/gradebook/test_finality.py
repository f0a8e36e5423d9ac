"""A mark is final only when nothing about it is in doubt."""

import sqlite3
from contextlib import closing

import pytest

from autograder.gradebook.connection import open_gradebook
from autograder.grading import plan as plans
from autograder.model.results import ExerciseResult, WrittenAnswer
from mvalib.workbook.checks.verdict import Verdict
from mvalib.workbook.files import write_whole
from tests.autograder.desk import CORE, FURTHER, MOST, QUESTIONS
from tests.autograder.terms import FRAGILE, Grader, use_source
from tests.small_source import SOURCE

EVERY_CELL = {f"{key}-check": 1 for key in CORE | FURTHER} | QUESTIONS


def hand_in(desk, student, files):
    for name, content in files.items():
        write_whole(desk.course.folder("submitted", student, "lab1") / name, content)


def finals(desk):
    return {student: row["final"] for student, row in desk.marks().items()}


def page(desk, student):
    return desk.course.feedback_page(student, "lab1").read_text(encoding="utf-8")


def confirm(desk, student, cell):
    """The formgrader's Resolve button."""
    with open_gradebook(desk.course) as gradebook:
        gradebook.find_grade(cell, "lab1", "lab1", student).needs_manual_grade = False
        gradebook.db.commit()


@pytest.fixture
def twins(desk, grade, work):
    """Two students with the same notebook, graded and marked."""
    work["soft_threshold"] = FRAGILE
    for student in ("ada", "bo"):
        hand_in(desk, student, {"lab1.ipynb": work.bytes})
    grade(desk.root)
    for student in ("ada", "bo"):
        desk.by_hand(student, QUESTIONS)
    assert finals(desk) == {"ada": "yes", "bo": "yes"}


def test_a_grade_by_earlier_checks_is_not_final(desk, grade, twins, revised):
    use_source(desk.root, revised)
    assert finals(desk) == {"ada": "no", "bo": "no"}
    assert "2: The checks have changed" in desk.run("export")
    grade(desk.root, "ada")
    assert finals(desk) == {"ada": "yes", "bo": "no"}
    assert "checks have changed since it was graded: run `mva grade" in desk.marks()["bo"]["note"]
    assert [outcome.name for _, outcome in grade(desk.root)] == ["RESCORED", "UNCHANGED"]
    ada, bo = desk.marks().values()
    assert (ada["auto_score"], ada["final"]) == (bo["auto_score"], bo["final"])


def test_a_changed_setting_is_a_changed_check(desk, twins):
    settings = desk.root / "mva.toml"
    settings.write_text(settings.read_text().replace("credit = true", "credit = false"))
    assert set(finals(desk).values()) == {"no"}


def test_an_upgrade_leaves_marks_final_until_part_of_the_class_is_regraded(
    desk, twins, monkeypatch
):
    monkeypatch.setattr(plans, "machinery_digest", lambda: "a later grader")
    assert finals(desk) == {"ada": "yes", "bo": "yes"}
    with closing(Grader()) as upgraded:
        upgraded(desk.root, "bo")
        assert finals(desk) == {"ada": "no", "bo": "yes"}
        upgraded(desk.root)
    assert finals(desk) == {"ada": "yes", "bo": "yes"}


@pytest.mark.parametrize("first", ["export", "course . --update"])
def test_grades_of_format_1_stand_until_a_check_changes(desk, twins, revised, first):
    with closing(sqlite3.connect(desk.root / "gradebook.db")) as database:
        database.executescript("DROP TABLE mva_plan; UPDATE mva_record SET exam_digest = 'old'")
    assert "If you edited one since, run `mva grade lab1`" in desk.run(*first.split())
    use_source(desk.root, revised)
    assert finals(desk) == {"ada": "no", "bo": "no"}
    use_source(desk.root, SOURCE.root)
    assert finals(desk) == {"ada": "yes", "bo": "yes"}
    assert "earlier mvalib" not in desk.run("export")


def test_a_doubted_exercise_needs_review_keeps_the_rest_and_is_settled_by_hand(desk, state):
    passed, failed = Verdict(True, "ok"), Verdict(False, "stops")
    findings = [ExerciseResult(key, 1, passed) for key in CORE | FURTHER if key != "ridge"]
    findings.append(ExerciseResult("ridge", 0, failed, doubt="The grader lacks tqdm."))
    desk.perfect("ada", findings=findings)
    confirm(desk, "ada", "ridge-check")  # which is no score
    row = desk.marks()["ada"]
    assert (row["status"], row["mark"], row["final"]) == ("needs_review", "", "no")
    assert float(row["auto_score"]) == float(row["auto_max"]) - CORE["ridge"]
    assert "ridge" in row["note"] and "lacks tqdm" in row["note"]
    assert "No mark is final" in desk.refusal("export", "--format", "moodle")
    desk.by_hand("ada", {"ridge-check": CORE["ridge"]})
    row = desk.marks()["ada"]
    assert (row["status"], row["mark"], row["final"]) == ("graded", "3", "yes")


@pytest.mark.parametrize("name", ["lab1.ipynb", "scan.pdf", "../lab1.ipynb"])
def test_new_work_that_also_needs_review_does_not_inherit_a_mark(desk, grade, name):
    path = (desk.course.folder("submitted", "ada", "lab1") / name).resolve()
    write_whole(path, "%PDF first")
    grade(desk.root)
    desk.by_hand("ada", EVERY_CELL)
    grade(desk.root, force=True)
    assert finals(desk) == {"ada": "yes"}
    write_whole(path, "%PDF other")
    assert finals(desk) == {"ada": "no"}
    grade(desk.root)
    row = desk.marks()["ada"]
    assert (row["status"], row["mark"], row["final"]) == ("needs_review", "", "no")


def test_a_new_time_alone_unsettles_no_score(desk, grade):
    hand_in(desk, "ada", {"lab1.ipynb": "%PDF"})
    grade(desk.root)
    desk.by_hand("ada", EVERY_CELL)
    hand_in(desk, "ada", {"timestamp.txt": "2027-10-11 06:00:00 UTC"})
    grade(desk.root)
    assert finals(desk) == {"ada": "yes"}


def test_a_time_that_cannot_be_read_is_not_on_time(desk, grade, work):
    desk.settings(due="lab1 = 2027-01-01T00:00:00Z", late="percent_per_day = 10")
    hand_in(desk, "ada", {"lab1.ipynb": work.bytes, "timestamp.txt": "soon"})
    grade(desk.root)
    desk.by_hand("ada", EVERY_CELL)
    assert finals(desk) == {"ada": "no"}


@pytest.mark.parametrize("text", ["YOUR ANSWER HERE", "See my report."])
def test_a_score_for_an_answer_in_another_file_is_flagged_when_that_changes(
    desk, grade, work, text
):
    for key in QUESTIONS:
        work[key] = text
    hand_in(desk, "ada", {"lab1.ipynb": work.bytes, "report.pdf": "first"})
    grade(desk.root)
    desk.by_hand("ada", QUESTIONS)
    assert finals(desk) == {"ada": "yes"}
    hand_in(desk, "ada", {"report.pdf": "other"})
    grade(desk.root)
    assert finals(desk) == {"ada": "no"}


def test_a_comment_on_a_failure_is_flagged_once_that_is_mended(desk, grade, new_work):
    (work := new_work()).wrong("ridge")
    hand_in(desk, "ada", {"lab1.ipynb": work.bytes})
    grade(desk.root)
    desk.by_hand("ada", QUESTIONS)
    with open_gradebook(desk.course) as gradebook:
        gradebook.find_comment("ridge", "lab1", "lab1", "ada").manual_comment = "Centre X."
        gradebook.db.commit()
    grade(desk.root, force=True)
    assert finals(desk) == {"ada": "yes"} and "earlier version" not in page(desk, "ada")
    hand_in(desk, "ada", {"lab1.ipynb": new_work().bytes})
    for _ in range(2):
        grade(desk.root, force=True)
        assert "changed under your points or comment" in desk.marks()["ada"]["note"]
        assert "Centre X." in page(desk, "ada") and "earlier version" in page(desk, "ada")
    confirm(desk, "ada", "ridge-check")
    assert finals(desk) == {"ada": "yes"}


def test_points_that_overrode_a_failure_are_flagged_when_it_comes_to_pass(desk):
    desk.perfect("ada", failed=["ridge"])
    desk.by_hand("ada", {"ridge-check": 0.5})
    desk.record("ada", answer="Because.")
    assert finals(desk) == {"ada": "no"}


def test_what_plain_nbgrader_graded_is_not_vouched_for(desk):
    desk.perfect("ada")
    with closing(sqlite3.connect(desk.root / "gradebook.db")) as database:
        database.executescript("DELETE FROM mva_record")
    assert "Plain nbgrader graded it" in desk.marks()["ada"]["note"]


def test_missing_work_is_no_final_zero_while_a_notebook_has_no_owner(desk, work):
    desk.roster("id,name\nada,Ada Ames\nbo,Bo Bell\ncy,Cy Cole\n")
    desk.perfect("ada")
    download = {"Bobby_12_assignsubmission_file/lab1.ipynb": work.bytes}
    desk.collect(download, code=1)
    row = desk.marks("--missing-as-zero")["bo"]
    assert (row["mark"], row["final"]) == ("", "no") and "unplaced/lab1" in row["note"]
    desk.collect(download, "--assign", "12=bo")
    row = desk.marks("--missing-as-zero")["cy"]
    assert (row["mark"], row["final"]) == ("0", "yes")


def test_going_further_makes_up_for_exercises_only_in_a_new_course(desk):
    blank = [WrittenAnswer(key, "") for key in QUESTIONS]
    desk.record("code", written=blank)
    desk.perfect("made-up", failed=["soft_threshold"])

    def marks():
        return [float(row["mark"]) for row in desk.marks().values()]

    assert marks() == [round(3 * sum(CORE.values()) / MOST, 2), 3]
    desk.settings()  # as a course that has no [grading] table
    assert marks() == [round(3 * sum((CORE | FURTHER).values()) / MOST, 2), 3]
