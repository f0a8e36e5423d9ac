"""Fixtures on the small course. Those named `real_` are on the course in solutions/."""

import shutil

import pytest

from autograder.authoring.course_content import course_catalogue
from autograder.course.creation import create
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.marks import Marks
from autograder.grading.grade_submission import grade_submission
from autograder.grading.launching import Launcher, Options
from autograder.grading.plan import prepare
from autograder.model.course import Course
from autograder.model.source import read_source
from autograder.model.submission import Submission
from tests.autograder.desk import Desk
from tests.autograder.terms import Grader, revised_source
from tests.small_source import SOURCE


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    """A ready course that all tests share, and none may change."""
    return create(tmp_path_factory.mktemp("pristine") / "course", SOURCE)


@pytest.fixture
def course(pristine, tmp_path):
    """A ready course of this test's own, with no students."""
    return Course(shutil.copytree(pristine.root, tmp_path / "course"))


@pytest.fixture(scope="session")
def plan(pristine):
    """The plan for grading lab 1."""
    return prepare(pristine, course_catalogue(pristine), "lab1")


@pytest.fixture(scope="session")
def second_plan(pristine):
    """The plan for lab 2, as in `marked(new_work("lab2"), plan=second_plan)`."""
    return prepare(pristine, course_catalogue(pristine), "lab2")


@pytest.fixture(scope="session")
def launcher(plan):
    """Starts isolated workers for lab 1."""
    return Launcher(plan, Options())


@pytest.fixture(scope="session")
def marked(plan):
    """Grade lab 1 in isolation, from a `Work` or from a dict of files, without the gradebook."""

    launchers = {}

    def run(handed_in, plan=plan, **options):
        name = plan.assignment.file_name
        files = handed_in if isinstance(handed_in, dict) else {name: handed_in.bytes}
        key = (id(plan), *options.items())
        launcher = launchers.setdefault(key, Launcher(plan, Options(**options)))
        return grade_submission(launcher, Submission(files))

    return run


@pytest.fixture(scope="session")
def lost(marked):
    """The exercises that a submission loses, each with its verdict."""

    def run(handed_in, **options):
        record = marked(handed_in, **options).record
        assert not record.cause
        return {found.key: found.verdict for found in record.findings if found.share < 1}

    return run


@pytest.fixture(scope="session")
def state():
    """Each student's state, read from the gradebook."""

    def read(course, assignment="lab1"):
        info = course_catalogue(course).assignment(assignment)
        with open_gradebook(course) as gradebook:
            return {mark.state.student: mark.state for mark in Marks(course, gradebook, info)}

    return read


@pytest.fixture
def desk(course, monkeypatch):
    """An instructor in the folder of `course`."""
    monkeypatch.chdir(course.root)
    return Desk(course)


@pytest.fixture(scope="session")
def real_pristine(tmp_path_factory):
    """Like `pristine`."""
    return create(tmp_path_factory.mktemp("real") / "course", read_source())


@pytest.fixture
def real_course(real_pristine, tmp_path):
    """Like `course`."""
    return Course(shutil.copytree(real_pristine.root, tmp_path / "real"))


@pytest.fixture
def real_desk(real_course, monkeypatch):
    """Like `desk`."""
    monkeypatch.chdir(real_course.root)
    return Desk(real_course)


@pytest.fixture(scope="session")
def grade():
    """Grade lab 1 in this process: `grade(course.root, "ada")`."""
    yield (grader := Grader())
    grader.close()


@pytest.fixture(scope="session")
def revised(tmp_path_factory):
    """The folder of a later version of the small course."""
    return revised_source(tmp_path_factory.mktemp("revised") / "later_course")
