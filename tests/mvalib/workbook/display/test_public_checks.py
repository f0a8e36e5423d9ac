"""What a student sees of a check in a notebook."""

from dataclasses import replace

import numpy as np
import pytest

from mvalib.errors import CheckFailed
from tests.mvalib.cells import run
from tests.small_source import CATALOGUE

pytestmark = pytest.mark.usefixtures("small_catalogue")


def test_a_failed_check_names_the_mistake_without_a_traceback(work):
    diagnosis = work.wrong("soft_threshold")
    with pytest.raises(CheckFailed) as failure:
        run(work["soft_threshold"], "check('soft_threshold')")
    lines = [" ".join(line.split()) for line in failure.value._render_traceback_()]
    assert lines[0].startswith("✗ A.4") and "Fails when" in lines[1] and diagnosis in lines[2]


def test_the_failed_case_is_one_that_the_answer_gets_wrong(work):
    work.wrong("soft_threshold")
    found = run(work["soft_threshold"], "inputs, expected = failed_case('soft_threshold')")
    assert not np.allclose(found["soft_threshold"](*found["inputs"]), found["expected"])


def test_a_barred_call_is_explained_in_the_public_check():
    answer = "def polynomial_features(x, d): return np.vander(x * 1.0, d + 1)[:, -2::-1]"
    with pytest.raises(CheckFailed, match="numpy.vander, which this exercise bars"):
        run(answer, "check('polynomial_features')")


def test_an_endless_loop_is_stopped(monkeypatch):
    entry = replace(CATALOGUE.exercise("soft_threshold"), seconds=0.3)
    monkeypatch.setattr(type(CATALOGUE), "exercise", lambda self, key: entry)
    with pytest.raises(CheckFailed, match="did not finish within 0.3 seconds"):
        run("def soft_threshold(z, t):\n    while True: pass", "check('soft_threshold')")


def test_progress_counts_what_passes(work, capsys):
    run(work["soft_threshold"], "progress('lab1')")
    assert "Core: 1 of 5 exercises pass. Going further: 0 of 1." in capsys.readouterr().out
