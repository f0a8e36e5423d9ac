"""What a student calls in a notebook: checks, pictures, sliders and their own lab functions."""

from dataclasses import replace

import matplotlib
import numpy as np
import pytest

import mvalib
from mvalib.errors import CheckFailed, Unavailable
from tests.default_source import CATALOGUE

matplotlib.use("agg")


def run(*cells):
    namespace = {"np": np, **{name: getattr(mvalib, name) for name in mvalib.__all__}}
    for cell in cells:
        exec(cell, namespace)
    return namespace


def test_a_failed_check_names_the_mistake_without_a_traceback(work):
    diagnosis = work.wrong("soft_threshold")
    with pytest.raises(CheckFailed) as failure:
        run(work["soft_threshold"], "check('soft_threshold')")
    lines = [" ".join(line.split()) for line in failure.value._render_traceback_()]
    assert lines[0].startswith("✗ 1.11") and "Fails when" in lines[1] and diagnosis in lines[2]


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
    assert "Core: 1 of 12 exercises pass. Going further: 0 of 3." in capsys.readouterr().out


def test_a_block_waits_for_an_unsolved_exercise_and_hides_no_other_error(work, capsys):
    block = "with needs('soft_threshold'):\n    soft_threshold(1.0, 0.5) / nothing"
    run(work.blank["soft_threshold"], block)
    assert "Waiting for exercise 1.11" in capsys.readouterr().out
    with pytest.raises(NameError):
        run(work["soft_threshold"], block)


def test_a_slider_redraws_and_recovers_once_the_exercise_is_solved(work):
    draw = "lambda ax, t: ax.plot(soft_threshold(np.arange(-3.0, 4), t))"
    found = run(
        work.blank["soft_threshold"], f"view = explore({draw}, t=slider('t', 0.0, 2.0, 1.0))"
    )
    view = found["view"]
    assert "1.11" in view.figure.axes[0].texts[0].get_text()
    exec(work["soft_threshold"], found)
    pictures = set()
    for value in (0.5, 2.0):
        view.controls["t"].value = value
        pictures.add(bytes(view.image.value))
        (line,) = view.figure.axes[0].lines
        assert line.get_ydata()[-1] == 3 - value
    assert len(pictures) == 2


@pytest.mark.parametrize("place", ["project", "lab1"])
def test_the_project_runs_on_the_students_saved_labs(work, tmp_path, monkeypatch, capsys, place):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    found = run("from mvalib.mylabs import soft_threshold, lasso, report")
    with pytest.raises(Unavailable, match="1.11 soft threshold: lab1.ipynb is neither"):
        found["soft_threshold"](3.0, 1.0)

    work["lasso"] = work.blank["lasso"]
    work.save(tmp_path / place)
    assert found["soft_threshold"](3.0, 1.0) == 2
    exec("report()", found)
    assert capsys.readouterr().out.splitlines() == [
        "✓ 1.11 soft threshold: from lab1.ipynb",
        f"✗ {CATALOGUE.exercise('lasso').label}: not answered yet in lab1.ipynb",
    ]

    work["soft_threshold"] = "def soft_threshold(z, t): return z + 100"
    work.save(tmp_path / place)
    assert found["soft_threshold"](3.0, 1.0) == 103
    assert "1.11 soft threshold fails its check" in capsys.readouterr().out
