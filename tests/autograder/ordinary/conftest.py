import shutil

import pytest

from autograder.course.creation import create
from autograder.model.course import Course
from autograder.model.source import read_source
from tests.autograder.ordinary.notebooks import mva


@pytest.fixture(scope="session")
def small_course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ordinary")
    mva(folder, "new", "mine")
    return create(folder / "course", read_source(folder / "mine"))


@pytest.fixture
def root(small_course, tmp_path):
    """The folder of a course of this test's own, whose source has one small assignment."""
    return Course(shutil.copytree(small_course.root, tmp_path / "course")).root
