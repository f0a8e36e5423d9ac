"""Noise costs nothing, and a wrong or disastrous answer costs that exercise alone."""

from dataclasses import replace

import pytest

from mvalib.workbook.execution import client


@pytest.mark.parametrize(
    "code",
    [
        "import sys, warnings; warnings.warn('careful'); print('oops', file=sys.stderr)",
        "print('x' * 1000)",
        "import os; os.write(1, b'x' * 1000)",
        "input('press enter')",
        "display(args)",
        "np.float64(1) / 0",
        "open('log.txt', 'w').write('called')",
        "from concurrent.futures import ThreadPoolExecutor as P; P(1).submit(int).result()",
    ],
)
def test_noise_inside_a_right_answer_costs_nothing(work, lost, code):
    work.first_run(code)
    assert not lost(work)


def test_an_answer_may_draw_and_use_the_libraries(work, lost):
    work.first_run(
        "plt.plot([1, 2]); plt.title('$x^2$'); plt.savefig('mine.png'); plt.show(); plt.close()\n"
        "import scipy.stats, skimage.filters\n"
        "from sklearn.cluster import KMeans; KMeans(2).fit(np.eye(3))",
        key="spread",
    )
    assert not lost(work)


@pytest.fixture(scope="module")
def hasty(plan):
    """The plan, with little time for an answer or a statement."""
    exercises = [replace(t, info=replace(t.info, seconds=0.7)) for t in plan.exercises]
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setitem(vars(client.HASTY), "seconds", 0.5)
        yield replace(plan, exercises=exercises)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("return (", "does not compile"),
        ("while True: pass", "did not finish"),
        ("import time; time.sleep(1000)", "did not finish"),
        ("import ctypes; ctypes.string_at(0)", "crashed"),
        ("import os; os._exit(0)", "crashed"),
        ("raise KeyboardInterrupt", "crashed"),
        ("exit()", "SystemExit"),
        ("np.ones(10**10)", "MemoryError"),
        ("return soft_threshold(*args)", "RecursionError"),
        ("return np.zeros(10**6)", "far more data"),
    ],
)
def test_a_disaster_costs_that_exercise_alone(work, lost, hasty, code, words):
    work.first_run(code)  # denoise calls this function
    failed = lost(work, plan=hasty)
    assert list(failed) == ["soft_threshold"]
    assert words in failed["soft_threshold"].message("")


@pytest.mark.parametrize("code", ["while True: pass", "import os; os.abort()"])
def test_a_line_that_hangs_or_crashes_above_an_answer_is_skipped(work, marked, hasty, code):
    work["soft_threshold"] = f"{code}\n{work['soft_threshold']}"
    record = marked(work, plan=hasty).record
    assert all(finding.share == 1 for finding in record.findings)
    assert "was skipped" in record.repairs[0]


def test_a_wrong_early_answer_costs_once_and_a_second_mistake_is_still_named(work, marked, lost):
    first = work.wrong("soft_threshold")
    findings = {finding.key: finding for finding in marked(work).record.findings}
    assert findings["soft_threshold"].verdict.diagnosis == first
    assert (findings["denoise"].share, findings["denoise"].stood_in) == (1, ["soft_threshold"])
    second = work.wrong("denoise")
    assert lost(work)["denoise"].diagnosis == second


@pytest.mark.parametrize(
    ("labels", "measure", "share"),
    [("np.sign(X_unseen.sum(axis=1))", 1, 1), ("np.ones(len(X_unseen))", 0.5, 0)],
)
def test_a_contest_pays_by_the_held_out_measure(
    new_work, marked, second_plan, labels, measure, share
):
    work = new_work("lab2")
    work["contest"] = f"def label_unseen(X, y, X_unseen): return {labels}"
    residuals, contest = marked(work, plan=second_plan).record.findings
    assert (residuals.share, contest.share) == (1, share)
    assert contest.measure == pytest.approx(measure, abs=0.03)


def test_feedback_points_to_the_fault_but_never_with_reference_code_in_reach(work, lost):
    work["denoise"] = work["denoise"].replace("signal - level", "signal + level")
    work.insert(len(work.cells), "print('an experiment')")
    assert "signal + level" in lost(work)["denoise"].excerpt
    work["soft_threshold"] = work.blank["soft_threshold"]
    assert not lost(work)["denoise"].excerpt
