"""What users stored with the released version opens whole. See format_1/README.md."""

import ast
import csv
import inspect
import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.model.course import Course
from mvalib.workbook.files import write_whole
from tests.default_source import CATALOGUE, info, written

STORED = Path(__file__).with_name("format_1")
RELEASED = ["lab1", "lab2", "lab3", "project"]
BY_HAND = {
    "marks": "SELECT id, manual_score, extra_credit FROM grade "
    "WHERE coalesce(manual_score, extra_credit) IS NOT NULL",
    "comments": "SELECT id, manual_comment FROM comment WHERE manual_comment IS NOT NULL",
    "extensions": "SELECT id, timestamp, extension FROM submitted_assignment",
    "due dates": "SELECT name, duedate FROM assignment",
    "students": "SELECT * FROM student",
}
ADVICE_THEN = "open the notebook in JupyterLab and save it again"  # for one that is cut short


def stored(name):
    return (STORED / name).read_text(encoding="utf-8")


def answered(assignment, answers):
    notebook = json.loads(stored(f"released/{assignment}.json"))
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"], "".join(cell["source"]))
    return json.dumps(notebook, indent=1, ensure_ascii=False)


@pytest.fixture
def course(tmp_path):
    files = json.loads(stored("files.json"))
    files |= {f"release/{name}/{name}.ipynb": stored(f"released/{name}.json") for name in RELEASED}
    for folder, answers in json.loads(stored("answers.json")).items():
        assignment = folder.partition("/")[2]
        files[f"submitted/{folder}/{assignment}.ipynb"] = answered(assignment, answers)
    for name, text in files.items():
        write_whole(tmp_path / "course" / name, text)
    with closing(sqlite3.connect(tmp_path / "course/gradebook.db")) as database:
        database.executescript(stored("gradebook.sql"))
    return Course(tmp_path / "course")


def entered_by_hand(course):
    with closing(sqlite3.connect(course.root / "gradebook.db")) as database:
        return {what: set(database.execute(query)) for what, query in BY_HAND.items()}


def exported_then(name="grades.csv"):
    return list(csv.DictReader(stored(name).splitlines()))


def test_every_mark_comment_and_extension_outlives_an_update_and_a_regrade(desk, mva):
    before = entered_by_hand(desk.course)
    assert all(before.values())

    def assert_unchanged(advice=ADVICE_THEN):
        then = exported_then()
        assert desk.table() == [r | {"note": r["note"].replace(ADVICE_THEN, advice)} for r in then]
        assert desk.table("--format", "moodle") == exported_then("moodle.csv")
        assert entered_by_hand(desk.course) == before

    assert_unchanged()
    desk.run("course", ".", "--update")
    assert_unchanged()
    assert "6 graded now" in mva("grade", "lab1", "--force", cwd=desk.root).stdout
    assert "2 graded now" in mva("grade", "lab2", "--force", cwd=desk.root).stdout
    assert_unchanged(advice="get another copy from where it was saved")
    page = desk.course.feedback_page("01", "lab1").read_text(encoding="utf-8")
    assert "Half, for the loop." in page and "Presque, 01" in page


def test_an_extension_that_waits_for_its_submission_still_holds(desk):
    """Student 07 was given three days, and hands in through Moodle on the fourth."""
    name = "Élève Still To Come"
    sheet = desk.worksheet((107, name, "s07@school.test", "Tuesday, 19 October 2027, 8:00 AM"))
    desk.collect({f"{name}_107_assignsubmission_file/lab1.ipynb": "work"}, "--sheet", sheet)
    desk.record("07", time=datetime(2027, 10, 19, 6))
    assert desk.marks()["07"]["days_late"] == "1"
    desk.run("extend", "lab1", "07", "02", "--cancel")
    assert [desk.marks()[student]["days_late"] for student in ("07", "02")] == ["4", "3"]


def test_an_assignment_without_a_weight_keeps_its_scores_and_counts_for_nothing(desk):
    settings = desk.root / "mva.toml"
    settings.write_text(settings.read_text().replace("lab2 = 3\n", ""))
    then = {row["student_id"]: row for row in exported_then() if row["assignment"] == "lab2"}
    now = desk.marks(assignment="lab2")
    for column in ("status", "auto_score", "manual_score"):
        assert [row[column] for row in now.values()] == [row[column] for row in then.values()]
    assert {(row["mark_max"], row["course_max"]) for row in now.values()} == {("0", "17")}


def test_an_old_notebook_runs_in_a_kernel_and_passes_its_checks(tmp_path):
    answers = {exercise.key: exercise.answer for exercise in written("lab1").exercises}
    notebook = nbformat.reads(answered("lab1", answers), 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output for output in outputs if output.output_type == "error"]
    assert "Core: 12 of 12 exercises pass." in "".join(o.get("text", "") for o in outputs)


@pytest.mark.parametrize("assignment", RELEASED)
def test_all_that_an_old_notebook_names_is_still_there(assignment):
    cells = nbformat.reads(stored(f"released/{assignment}.json"), 4).cells
    tree = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    imported = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            exec(ast.unparse(node), imported)
    ours = {
        name: value
        for name, value in imported.items()
        if inspect.ismodule(value) and value.__name__.startswith("mvalib")
    }
    pictures, keys = set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name(module), name) if module in ours:
                assert hasattr(ours[module], name), ast.unparse(node)
            case ast.ImportFrom("mvalib.mylabs", names):
                assert all(CATALOGUE.defining(n.name) for n in names if n.name != "report")
            case ast.Call(ast.Name("compare"), [ast.Constant(picture), *_]):
                pictures.add(picture)
            case ast.Call(ast.Name("check" | "needs"), given) | ast.keyword(
                "needs", ast.List(given)
            ):
                keys |= {key.value for key in given if isinstance(key, ast.Constant)}
    assert pictures and pictures <= set(info(assignment).pictures)
    assert keys and keys <= {exercise.key for exercise in CATALOGUE.exercises}
