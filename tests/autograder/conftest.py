import shutil

import pytest

from autograder.authoring.course_content import course_catalogue
from autograder.course.creation import create
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.status import states
from autograder.grading.grade_submission import grade_submission
from autograder.grading.launching import Launcher, Options
from autograder.grading.plan import prepare
from autograder.model.course import Course
from autograder.model.submission import Submission
from tests.autograder.desk import Desk
from tests.default_source import SOURCE, info


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    return create(tmp_path_factory.mktemp("pristine") / "course", SOURCE)


@pytest.fixture
def course(pristine, tmp_path):
    """A ready course of this test's own, with no students."""
    return Course(shutil.copytree(pristine.root, tmp_path / "course"))


@pytest.fixture(scope="session")
def plan(pristine):
    return prepare(pristine, course_catalogue(pristine), "lab1")


@pytest.fixture(scope="session")
def launcher(plan):
    return Launcher(plan, Options())


@pytest.fixture(scope="session")
def marked(plan):
    """Grade lab 1 in isolation, from a `Work` or from a dict of files, without the gradebook."""

    launchers = {}

    def run(handed_in, plan=plan, **options):
        files = handed_in if isinstance(handed_in, dict) else {"lab1.ipynb": handed_in.bytes}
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
        with open_gradebook(course) as gradebook:
            return {found.student: found for found in states(course, gradebook, info(assignment))}

    return read


@pytest.fixture
def desk(course, monkeypatch):
    monkeypatch.chdir(course.root)
    return Desk(course)
