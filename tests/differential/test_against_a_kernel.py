"""A seeded sample of the untidy notebooks. `python -m tests.differential` runs them all."""

import random

from autograder.course.creation import create
from tests.default_source import SOURCE
from tests.differential.comparison import compare, failing_in_a_kernel
from tests.differential.scripts import Script, read_scripts


def test_every_script_still_applies():
    for script in read_scripts():
        assert script.handed_in()[0].bytes


def test_the_kernel_tells_right_from_wrong():
    script = Script("lab1", "wrong", [("answer", ["soft_threshold"], "1 / 0\n{answer}")])
    failing = failing_in_a_kernel(script)
    assert "soft_threshold" in failing and "ridge" not in failing


def test_no_notebook_scores_lower_than_in_a_kernel_without_review(tmp_path):
    scripts, rng, sample = read_scripts(), random.Random(0), []
    for assignment in ("lab1", "lab2", "lab3", "project"):
        theirs = [script for script in scripts if script.assignment == assignment]
        sample += rng.sample(theirs, min(3, len(theirs)))
    compared = list(compare(create(tmp_path / "course", SOURCE), sample))
    assert {found.script.name: found.wronged for found in compared if found.wronged} == {}
    assert sum(bool(found.review) for found in compared) <= 1
