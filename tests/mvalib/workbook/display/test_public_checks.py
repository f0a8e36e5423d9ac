"""What a student sees of a check in a notebook."""

import io
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup

from mvalib.errors import CheckFailed, UserError
from mvalib.workbook.display.card import card
from mvalib.workbook.display.public_checks import public_explanation
from mvalib.workbook.notebook.loading import execute, fresh_namespace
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


def debugged(answer, typed, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed * 20))
    stop = "import pdb; pdb.Pdb(nosigint=True, readrc=False).set_trace()"
    run(
        f"def polynomial_features(x, d):\n    {stop}\n    return {answer}",
        "check('polynomial_features')",
    )


def test_a_debugger_works_under_a_check(monkeypatch, capsys):
    debugged("x[:, None] ** np.arange(1, d + 1)", "p 1000 + d\nc\n", monkeypatch)
    printed = capsys.readouterr().out
    assert "1003" in printed and "✓ A.1" in printed
    with pytest.raises(CheckFailed, match="numpy.vander, which this exercise bars"):
        debugged("np.vander(x, d + 1)[:, -2::-1]", "c\n", monkeypatch)
    with pytest.raises(CheckFailed, match="you left the debugger"):
        debugged("x", "q\n", monkeypatch)


@pytest.fixture
def ladder(small_catalogue, monkeypatch):
    suite = small_catalogue.public_suite("soft_threshold")
    monkeypatch.setitem(vars(suite), "hints", ["The idea.", "The outline."])


def test_the_ladder_is_climbed_one_step_at_a_time(ladder, capsys):
    run("hint('soft_threshold')")
    first = capsys.readouterr().out
    assert "The idea." in first and "outline" not in first and 'hint("soft_threshold", 2)' in first
    run("hint('A.4', 9)")
    last = capsys.readouterr().out
    assert "The outline." in last and "For more" not in last
    run("hint('error_rate')")
    assert "A.3 labels and errors has no hints" in capsys.readouterr().out


@pytest.mark.parametrize(
    "call", ["hint('soft_threshold', 0)", "hint('soft_threshold', '2')", "hint('x')"]
)
def test_a_bad_request_for_a_hint_is_refused(ladder, call):
    with pytest.raises(UserError):
        run(call)


def test_a_blank_exercise_mentions_its_ladder(ladder):
    with pytest.raises(CheckFailed, match=r'hint\("soft_threshold"\)'):
        run("def soft_threshold(z, t): raise NotImplementedError()", "check('soft_threshold')")


def test_the_card_marks_the_code_and_keeps_the_students_text_as_text(small_catalogue):
    namespace = fresh_namespace() | {"np": np}
    source = """def soft_threshold(z, t):
    print("<img src=x>")  # </pre><script>alert(1)</script>
    return np.sign(z) * np.maximum(np.abs(z) + t, 0)"""
    execute(source, namespace)
    found = public_explanation("soft_threshold", namespace)
    case = small_catalogue.public_suite("soft_threshold").with_examples().cases[found.verdict.case]
    page = BeautifulSoup(card("<b>A.4", found, case), "html.parser")
    assert not page.select("script, img, b") and page.mark.text == "np.abs(z) + t"
    assert all(words in page.text for words in ("<script>", "<img src=x>", "<b>A.4", "Expected"))
