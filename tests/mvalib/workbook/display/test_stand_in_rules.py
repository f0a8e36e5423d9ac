"""When a stand-in runs in place of an answer, and what the student is told."""

import pytest

from mvalib.workbook.display import stand_ins
from tests.mvalib.cells import run

pytestmark = pytest.mark.usefixtures("small_catalogue")

SET_UP = "shrink = with_stand_in('soft_threshold', lambda z, t: 'spare')"
USE = "with needs(): result = shrink(np.array([33.0]), 1.0)"
ON_REAL_DATA = "if np.max(args[0], initial=0) == 33:\n    "


def said(capsys):
    return " ".join(capsys.readouterr().out.split())


def test_a_good_answer_runs_and_is_credited(work, capsys):
    assert run(work["soft_threshold"], SET_UP, USE)["result"] == 32
    assert said(capsys) == "Made with your soft_threshold."


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("", "its cell has not been run"),
        ("def soft_threshold(z, t): raise NotImplementedError()", "not answered yet"),
        ("def soft_threshold(z, t): return z", "fails its check"),
    ],
)
def test_a_stand_in_runs_until_the_answer_is_mended(work, capsys, answer, reason):
    found = run(answer, SET_UP, USE)
    assert found["result"] == "spare"
    assert said(capsys) == f"Made with a stand-in for soft_threshold (A.4). Yours: {reason}."
    exec(f"{work['soft_threshold']}\n{USE}", found)
    assert found["result"] == 32


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        ("while True: pass", "too slow"),
        ("raise MemoryError", "too much memory"),
        ("[][0]", "stops here with IndexError"),
    ],
)
def test_an_answer_that_cannot_take_the_real_data_gives_way(
    work, capsys, monkeypatch, slip, reason
):
    monkeypatch.setattr(stand_ins, "PATIENCE", 0.05)
    work.first_run(ON_REAL_DATA + slip)
    assert run(work["soft_threshold"], SET_UP, USE, USE)["result"] == "spare"
    assert said(capsys).count(reason) == 2


@pytest.mark.parametrize(("spare_steps", "is_kept"), [(0, False), (300_000, True)])
def test_many_short_calls_are_judged_against_the_stand_ins_pace(
    work, monkeypatch, spare_steps, is_kept
):
    monkeypatch.setattr(stand_ins, "PATIENCE", 0.05)
    work.first_run(ON_REAL_DATA + "sum(range(300_000))")
    spare = f"lambda z, t: ['spare', sum(range({spare_steps}))][0]"
    many = "with needs(): results = [shrink(np.array([33.0]), 1.0) for _ in range(100)]"
    found = run(work["soft_threshold"], f"shrink = with_stand_in('soft_threshold', {spare})", many)
    assert isinstance(found["results"][-1], str) != is_kept
