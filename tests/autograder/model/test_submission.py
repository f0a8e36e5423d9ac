"""What is read from a student's folder."""

import os

import pytest

from autograder.grading.grade_submission import grade_submission
from autograder.model.submission import MOST_FILES, gather
from mvalib.workbook.notebook.reading import LARGEST_FILE, Unreadable, parse


def test_a_link_to_the_solutions_is_not_followed(course, launcher):
    folder = course.folder("submitted", "ada", "lab1")
    folder.mkdir(parents=True)
    (folder / "lab1.ipynb").symlink_to(course.root / "source/lab1/lab1.ipynb")
    os.mkfifo(folder / "pipe.ipynb")
    assert "leads outside" in grade_submission(launcher, gather(course, "ada", "lab1")).record.cause


def test_checkpoints_and_a_macs_side_files_are_not_read(work, course):
    folder = course.folder("submitted", "ada", "lab1")
    work.save(folder)
    work.save(folder / ".ipynb_checkpoints")
    (folder / "._lab1.ipynb").write_bytes(b"\x00\x05\x16\x07")
    assert list(gather(course, "ada", "lab1").files) == ["lab1.ipynb"]


def test_past_the_limits_nothing_is_read(course):
    folder = course.folder("submitted", "ada", "lab1")
    folder.mkdir(parents=True)
    with (folder / "lab1.ipynb").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    assert "larger than 100 MB" in gather(course, "ada", "lab1").problem
    for number in range(MOST_FILES):
        (folder / f"{number}.png").touch()
    assert "2,000 files" in gather(course, "ada", "lab1").problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"# %%\nimport numpy as np\n", "is a script or other text"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("<!DOCTYPE html>".encode("utf-8-sig"), "is a web page"),
        ('{"cells": ['.encode("utf-16"), "cut short"),
    ],
)
def test_what_is_only_named_like_a_notebook_is_called_what_it_is(content, cause):
    with pytest.raises(Unreadable, match=cause):
        parse(content, "lab1.ipynb")
