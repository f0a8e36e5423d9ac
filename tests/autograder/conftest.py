import shutil

import pytest

from autograder.course.creation import create
from autograder.course.folder import Course
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.standings import standings
from autograder.grading.exam import prepare
from autograder.grading.launching import Options
from autograder.grading.marking import mark
from autograder.grading.submission import Submission


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    return create(tmp_path_factory.mktemp("pristine") / "course")


@pytest.fixture
def course(pristine, tmp_path):
    """A ready course of this test's own, with no students."""
    return Course(shutil.copytree(pristine.root, tmp_path / "course"))


@pytest.fixture(scope="session")
def exam(pristine):
    return prepare(pristine, "lab1")


@pytest.fixture(scope="session")
def marked(exam):
    """Grade lab 1 in isolation, from a `Work` or from a dict of files, without the gradebook."""

    def run(handed_in, exam=exam, **options):
        files = handed_in if isinstance(handed_in, dict) else {"lab1.ipynb": handed_in.bytes}
        return mark(exam, Options(**options), Submission(files))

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
def standing():
    """Each student's standing, read from the gradebook."""

    def read(course, assignment="lab1"):
        with open_gradebook(course) as gradebook:
            return {found.student: found for found in standings(course, gradebook, assignment)}

    return read
