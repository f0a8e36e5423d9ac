"""What a student sees of a check in a notebook."""

import io
import sys
from dataclasses import replace
from pdb import Pdb

import numpy as np
import pytest
from bs4 import BeautifulSoup

from mvalib.errors import CheckFailed, UserError
from mvalib.workbook.debugging import enable_breakpoint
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


STOPS = ["breakpoint()", "import pdb; pdb.Pdb(nosigint=True, readrc=False).set_trace()"]


def debugged(stop, answer, typed, monkeypatch, then="check('polynomial_features')"):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed * 20))
    monkeypatch.setattr("pdb.Pdb", Pdb)  # pytest has put its own in its place
    monkeypatch.setattr("sys.breakpointhook", lambda: None)
    sys.breakpointhook.__module__ = "debugpy.server"  # as in a kernel
    enable_breakpoint()
    run(f"def polynomial_features(x, d):\n    {stop}\n    return {answer}", then)


@pytest.mark.parametrize("stop", STOPS)
def test_a_breakpoint_stops_once_under_a_check(stop, monkeypatch, capsys):
    debugged(stop, "x[:, None] ** np.arange(1, d + 1)", "p 1000 + d\nc\n", monkeypatch)
    printed = capsys.readouterr().out
    assert printed.count("(Pdb) 100") == 1 and "✓ A.1" in printed
    with pytest.raises(CheckFailed, match="numpy.vander, which this exercise bars"):
        debugged(stop, "np.vander(x, d + 1)[:, -2::-1]", "q\n", monkeypatch)


def test_a_breakpoint_stops_in_the_case_that_fails(monkeypatch, capsys):
    cases = CATALOGUE.public_suite("polynomial_features").cases
    last = list(cases[-1].inputs.values())[0][0]
    answer = f"x[:, None] ** np.arange(1, d + 1) + (x[0] == {last})"
    with pytest.raises(CheckFailed):
        debugged("breakpoint()", answer, "p float(x[0])\nc\n", monkeypatch)
    assert len(cases) > 1 and f"(Pdb) {float(last)}" in capsys.readouterr().out


def test_stepping_out_of_an_answer_ends_the_prompt(monkeypatch, capsys):
    debugged("breakpoint()", "x[:, None] ** np.arange(1, d + 1)", "n\n", monkeypatch)
    printed = capsys.readouterr().out
    stops = 3 if sys.version_info >= (3, 13) else 2  # it then stops on the breakpoint's own line
    assert printed.count("(Pdb)") == stops and "mvalib" not in printed and "✓ A.1" in printed


@pytest.mark.parametrize("stop", STOPS)
def test_a_breakpoint_stops_no_demonstration(stop, monkeypatch, capsys):
    block = "with needs(): print(polynomial_features(np.array([3]), 2))\nprogress('lab1')"
    debugged(stop, "x[:, None] ** np.arange(1, d + 1)", "c\n", monkeypatch, block)
    printed = capsys.readouterr().out
    assert "[[3 9]]" in printed and "✓ A.1" in printed and "Pdb" not in printed


@pytest.mark.parametrize("name", ["'soft_threshold'", "'A.4'", "soft_threshold"])
def test_an_exercise_may_be_named_by_its_key_number_or_function(work, name, capsys):
    run(work["soft_threshold"], f"check({name})")
    assert capsys.readouterr().out.startswith("✓ A.4")


@pytest.mark.parametrize(
    ("name", "words"), [("'soft_treshold'", "mean 'soft_threshold'"), ("1.10", "quotation marks")]
)
def test_a_mistyped_exercise_gets_its_remedy(name, words):
    with pytest.raises(UserError, match=words):
        run(f"check({name})")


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


def test_a_blank_exercise_mentions_its_ladder(ladder, capsys):
    with pytest.raises(CheckFailed, match=r'hint\("soft_threshold"\)'):
        run("def soft_threshold(z, t): raise NotImplementedError()", "check('soft_threshold')")
    run("hint()")
    assert "The idea." in capsys.readouterr().out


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


@pytest.mark.parametrize("solve", ["np.linalg.lstsq", "solve"])
def test_the_search_for_the_faulty_line_gives_lapack_no_infinity(
    small_catalogue, monkeypatch, solve
):
    finite, lstsq = [], np.linalg.lstsq

    def spy(a, b):
        finite.append(np.isfinite(a).all())
        return lstsq(np.nan_to_num(a, posinf=0, neginf=0), b)

    monkeypatch.setattr(np.linalg, "lstsq", spy)
    namespace = fresh_namespace()
    answer = f"def soft_threshold(z, t):\n    return {solve}(np.eye(len(z)) / 1, z)[0]"
    execute(f"import numpy as np\nfrom numpy.linalg import lstsq as solve\n{answer}", namespace)
    assert not public_explanation("soft_threshold", namespace).verdict.passed
    assert len(finite) > 10 and all(finite) and np.linalg.lstsq is namespace["solve"] is spy
