"""`mva grade`, `nbgrader autograde`, the button's call and a bare nbgrader give the same scores."""

import shutil
import subprocess
import sys

import nbformat
import pytest

from autograder.gradebook.connection import open_gradebook
from autograder.model.course import Course
from tests.forking import run_forked
from tests.small_source import info
from tests.work import Work

BARE = "c.CourseDirectory.course_id = 'mvalib'"
BUTTON = """
import sys
from nbgrader.apps import NbGraderAPI
from traitlets.config import PyFileConfigLoader
api = NbGraderAPI(config=PyFileConfigLoader("nbgrader_config.py", ".").load_config())
for student in sys.argv[2:]:
    assert api.autograde(sys.argv[1], student)["success"]
"""


def scores(course, assignment):
    with open_gradebook(course) as gradebook:
        return {
            submission.student.id: {g.name: g.auto_score for g in submission.notebooks[0].grades}
            for submission in gradebook.assignment_submissions(assignment)
        }


def nbgrader(course, *arguments):
    done = run_forked("nbgrader", list(arguments), course.root)
    assert done.returncode == 0, done.stderr


def hand_in_three(course, assignment):
    """Returns the points that each should earn. The last exercise is never answered."""
    *entries, last = info(assignment).exercises
    works = {name: Work(assignment, name != "blank") for name in ("full", "half", "blank")}
    for entry in entries[1::2]:
        works["half"][entry.key] = works["half"].blank[entry.key]
    works["half"].wrong(entries[0].key)
    works["half"][works["half"].questions[0]] = "YOUR ANSWER HERE"
    for name, work in works.items():
        work[last.key] = work.blank[last.key]
        work.save(course.folder("submitted", name, assignment))
    earned = {"full": entries, "half": entries[2::2], "blank": []}
    return {name: sum(entry.points for entry in found) for name, found in earned.items()}


@pytest.mark.parametrize("assignment", ["lab1", "lab2"])
def test_our_command_and_nbgraders_agree(course, mva, tmp_path, assignment):
    expected = hand_in_three(course, assignment)
    twin = Course(shutil.copytree(course.root, tmp_path / "twin"))
    mva("grade", assignment, cwd=course.root)
    nbgrader(twin, "autograde", assignment)
    ours = scores(course, assignment)
    assert ours == scores(twin, assignment)
    assert {name: sum(filter(None, cells.values())) for name, cells in ours.items()} == expected
    shutil.rmtree(twin.root / "feedback")
    nbgrader(twin, "generate_feedback", assignment)
    for name in expected:
        page = course.feedback_page(name, assignment).read_text()
        assert page == twin.feedback_page(name, assignment).read_text()


def test_the_button_grades_a_renamed_and_damaged_file(course, work, state):
    work.duplicate("ridge")
    folder = course.folder("submitted", "ada", "lab1")
    folder.mkdir(parents=True)
    (folder / "mine.ipynb.json").write_bytes(b"\xef\xbb\xbf" + work.bytes)
    subprocess.run([sys.executable, "-c", BUTTON, "lab1", "ada"], cwd=course.root, check=True)
    ada = state(course)["ada"]
    assert ada.status == "repaired" and all(mark.auto == mark.most for mark in ada.exercises)


def test_a_bare_nbgrader_gives_the_same_scores(course, mva, tmp_path):
    hand_in_three(course, "lab1")
    shutil.rmtree(course.root / "submitted/blank")
    bare = Course(shutil.copytree(course.root, tmp_path / "bare"))
    (bare.root / "nbgrader_config.py").write_text(BARE)
    mva("grade", "lab1", cwd=course.root)
    nbgrader(bare, "autograde", "lab1")
    ours, theirs = scores(course, "lab1"), scores(bare, "lab1")
    blank = info("lab1").questions[0].key  # which we leave to a person
    assert (ours["half"].pop(blank), theirs["half"].pop(blank)) == (None, 0)
    assert ours == theirs


def test_nbgraders_own_release_equals_ours(course):
    def cells():
        notebook = nbformat.read(course.root / "release/lab1/lab1.ipynb", 4)
        return [(cell.id, cell.source, cell.metadata.get("nbgrader")) for cell in notebook.cells]

    ours = cells()
    (course.root / "nbgrader_config.py").write_text(BARE)
    nbgrader(course, "generate_assignment", "lab1", "--force")
    assert cells() == ours


def test_nothing_saved_into_the_source_is_released(course):
    path, released = course.root / "source/lab1/lab1.ipynb", course.root / "release/lab1"
    notebook = nbformat.read(path, 4)
    notebook.metadata.widgets = {"state": "the answers"}
    notebook.cells[0].metadata.mine = "the answers"
    nbformat.write(notebook, path)
    path.with_name("answers.py").write_text("the answers")
    shutil.rmtree(released)
    nbgrader(course, "generate_assignment", "lab1")
    blank = info("lab1").notebook
    assert [file.read_bytes() for file in released.iterdir()] == [blank]

    path.write_bytes(path.read_bytes().replace(b"BEGIN SOLUTION", b"BEGIN SOLUTON"))
    with pytest.raises(AssertionError, match="differs from .*small_course/lab1"):
        nbgrader(course, "generate_assignment", "lab1", "--force")
    assert (released / "lab1.ipynb").read_bytes() == blank
