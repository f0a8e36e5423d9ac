"""An ordinary assignment's marks are final by the same rules as any other's."""

import pytest

from autograder.authoring.ordinary import read_ordinary
from autograder.gradebook.connection import open_gradebook
from autograder.grading.ordinary.find_notebooks import find_notebooks
from autograder.grading.ordinary.written_answers import written_answers
from autograder.model.submission import Submission
from tests.autograder.ordinary.notebooks import answer, cell, check, notebook, put
from tests.forking import run_forked

SOLUTION = "### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
STRICTER = (
    "assert double(1) == 2\n### BEGIN HIDDEN TESTS\nassert double(2) == 4\n### END HIDDEN TESTS"
)


def homework(body="return x + x", text="YOUR ANSWER HERE", test="assert double(1) == 2", more=()):
    question = cell(text, "why", "markdown", grade=True, solution=True, points=2)
    code = answer("double", f"def double(x):\n    {body}")
    return notebook([code, check("test", test), cell("Why?", kind="markdown"), question, *more])


@pytest.fixture
def desk(desk):
    put(desk.root / "source/hw/hw.ipynb", homework(SOLUTION, "Because."))
    put(desk.root / "source/hw/data.csv", b"1,2")
    desk.settings(weights="hw = 3")
    return desk


@pytest.mark.parametrize(
    ("files", "certain"),
    [
        ({"data.csv": b"1,2"}, True),
        ({"data.csv": b"my answer"}, False),
        ({"answers.png": b""}, False),
        ({"hw.ipynb": homework("return x + x  # since it is linear")}, False),
        ({"hw.ipynb": homework(more=[cell("x = 1"), cell("answer = 'linear'")])}, False),
    ],
)
def test_a_blank_is_certain_only_beside_plain_code(desk, files, certain):
    info, handed = read_ordinary(desk.course, "hw"), Submission({"hw.ipynb": homework()} | files)
    (found,) = written_answers(find_notebooks(handed, info)[0]["hw"], handed, info)
    assert (found.text == "") == certain


def test_doubts_reach_the_export_and_every_route_grades_it(desk, mva):
    works = {"ada": homework("return 0"), "bo": homework(), "cy": homework()}
    for student, work in works.items():
        put(desk.root / f"submitted/{student}/hw/hw.ipynb", work)
    put(desk.root / "submitted/cy/hw/answers.png", b"a scan")

    def finals():
        return [row["final"] for row in desk.marks(assignment="hw").values()]

    assert run_forked("nbgrader", ["autograde", "*"], desk.root).returncode == 0
    assert finals() == ["yes", "yes", "no"]
    assert "Mark: 1 / 3" in desk.course.feedback_page("bo", "hw").read_text(encoding="utf-8")

    with open_gradebook(desk.course) as gradebook:
        gradebook.find_comment("double", "hw", "hw", "ada").manual_comment = "Not zero."
        gradebook.db.commit()
    put(desk.root / "submitted/ada/hw/hw.ipynb", homework())
    put(desk.root / "source/hw/hw.ipynb", homework(SOLUTION, "Because.", STRICTER))
    assert finals() == ["no", "no", "no"]
    mva("grade", "hw", cwd=desk.root)
    assert finals() == ["no", "yes", "no"]
    assert "earlier version" in desk.course.feedback_page("ada", "hw").read_text(encoding="utf-8")
