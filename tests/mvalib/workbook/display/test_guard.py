"""A slip in an answer stays small, whichever way the lesson calls it."""

import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from mvalib.workbook.display.limits import MOST_CHARACTERS, MOST_LINES, CappedOutput, own_copy
from mvalib.workbook.display.ticker import ticking
from tests.mvalib.cells import run

pytestmark = pytest.mark.usefixtures("small_catalogue")

DATA = "z = np.arange(7.0)"
LESSONS = {
    "needs": "with needs('soft_threshold', seconds=SECONDS):\n    soft_threshold(z, 1.0)",
    "compare": "compare('powers', lambda: soft_threshold(z, 1.0), lambda ax, P: ax.plot(P), "
    "seconds=SECONDS)",
    "explore": "view = explore(lambda ax, t: ax.plot(soft_threshold(z, t)), "
    "t=slider('t', 0.0, 2.0, 1.0), seconds=SECONDS)",
}


@pytest.fixture(params=LESSONS)
def lesson(request, capsys, monkeypatch):
    """Run some cells and then a lesson. Returns the namespace, and all that the student sees."""
    monkeypatch.setattr(plt, "show", lambda: None)

    def shown(*cells, seconds=30):
        found = run(DATA, *cells, LESSONS[request.param].replace("SECONDS", str(seconds)))
        view = found.get("view")
        figures = [view.figure] if view else list(map(plt.figure, plt.get_fignums()))
        texts = [text.get_text() for f in figures for ax in f.axes for text in ax.texts]
        plt.close("all")
        seen = [*capsys.readouterr(), *texts, view.notes.value if view else ""]
        return found, " ".join(" ".join(seen).split())

    return shown


def test_an_answer_that_writes_into_its_input_leaves_the_lessons_data_alone(lesson):
    found, seen = lesson("def soft_threshold(z, t):\n    z -= z.mean()\n    return z")
    assert found["z"].tolist() == list(range(7))
    assert "A.4 soft threshold fails its check" in seen
    assert type(found["soft_threshold"]).__name__ == "function"


def test_a_loop_that_never_ends_on_the_lessons_data_is_stopped_with_its_printing(lesson, work):
    work.first_run("while np.size(args[0]) == 7 and args[0][6] == 6:\n    print('again')")
    _, seen = lesson(work["soft_threshold"], seconds=0.3)
    assert "in your soft_threshold" in seen and "not shown" in seen
    assert len(seen) < MOST_CHARACTERS + 500


def test_an_answer_whose_check_never_ends_is_tried_only_once(lesson, small_catalogue, monkeypatch):
    monkeypatch.setitem(vars(small_catalogue.exercise("soft_threshold")), "seconds", 0.2)
    endless = "calls = []\ndef soft_threshold(z, t):\n    calls.append(t)\n    while True: pass"
    found, seen = lesson(endless, LESSONS["needs"].replace("SECONDS", "30"))
    assert "Waiting for exercise A.4" in seen
    assert len(found["calls"]) == 1


@pytest.mark.parametrize("slip", ["1 / 0", "raise SystemExit(3)"])
def test_an_error_on_the_lessons_data_alone_is_one_short_message(lesson, work, slip):
    work.first_run(f"if np.size(args[0]) == 7 and args[0][6] == 6:\n    {slip}")
    _, seen = lesson(work["soft_threshold"])
    assert "in soft_threshold" in seen and "Waiting" not in seen


@pytest.mark.skipif(sys.platform != "linux", reason="memory is capped on Linux")
def test_an_array_that_would_fill_the_memory_is_refused(lesson, work):
    size = "int(0.9 * os.sysconf('SC_PHYS_PAGES') * os.sysconf('SC_PAGE_SIZE'))"
    work.first_run(f"if np.size(args[0]) == 7 and args[0][6] == 6:\n    np.empty({size}, 'u1')")
    assert "MemoryError" in lesson("import os", work["soft_threshold"])[1]


def test_a_correct_answer_is_not_blamed_for_the_blank_one_that_it_calls(work, capsys):
    run(DATA, work.blank["soft_threshold"], work["denoise"], "with needs(): denoise(z, 1.0)")
    assert capsys.readouterr().out == "⏳ Waiting for exercise A.4 soft threshold.\n"


def test_a_restart_is_not_taken_for_an_unfinished_exercise(work, capsys):
    run(work.blank["soft_threshold"], "with needs('soft_threshold'): functools.cache(len)")
    out, err = capsys.readouterr()
    assert not out and "functools is not defined" in err and "restart" in err


def test_a_block_that_uses_a_waiting_blocks_result_waits_for_the_same(work, capsys):
    first = "with needs(): shrunk = soft_threshold(z, 1.0)"
    run(DATA, work.blank["soft_threshold"], first, "with needs(): print(shrunk)")
    assert capsys.readouterr().out.count("Waiting for exercise A.4") == 2


def test_a_cached_result_goes_when_the_answer_is_mended(work):
    cached = "import functools\n@functools.cache\ndef shrunk(): return soft_threshold(3.0, 1.0)"
    use = "with needs(): results.append(shrunk())"
    wrong = "def soft_threshold(z, t): return z"
    found = run("results = []", wrong, cached, use, work["soft_threshold"], use, use)
    assert found["results"] == [3, 2, 2]
    assert found["shrunk"].cache_info().hits == 1


def test_bad_input_in_a_block_is_one_message(capsys):
    imports = "from mvalib.datasets.photographs import *\nfrom mvalib.vision.mosaic import *"
    run(imports, "with needs(): read_photograph('lfet.jpg')")
    assert "lfet.jpg" in capsys.readouterr().err
    apart = "robust_homography(*np.random.default_rng(0).random((2, 5, 2)), None)"
    run(imports, f"with needs(): {apart}")
    assert "should overlap" in " ".join(capsys.readouterr().err.split())


def test_long_work_shows_progress_and_then_takes_the_line_away():
    shown = []
    with ticking(shown.append, lambda: " on it", after=0):
        while not shown:
            pass
    assert shown[0].startswith("Working for") and shown[0].endswith(" on it") and not shown[-1]


@given(st.lists(st.builds(str.__mul__, st.text("ab\n", max_size=4), st.integers(0, 300))))
def test_what_is_shown_is_the_start_of_what_was_printed(texts):
    shown = []
    CappedOutput(shown.append).writelines(texts)
    whole = "".join(texts)
    kept, cut, _ = "".join(shown).partition("\n… Your code printed more")
    assert kept == "\n".join(whole[:MOST_CHARACTERS].split("\n")[: MOST_LINES + 1])
    assert bool(cut) == (kept != whole)


@given(arrays(float, (2, 3), elements=st.floats(-9, 9)))
def test_a_copy_shares_no_array_and_keeps_the_generator(array):
    rng = np.random.default_rng(0)
    copy = own_copy(([{"a": array}], rng))
    np.testing.assert_equal(copy[0][0]["a"], array)
    assert not np.shares_memory(copy[0][0]["a"], array) and copy[1] is rng
