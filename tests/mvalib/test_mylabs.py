import pytest

from mvalib import stand_ins
from mvalib.errors import Unavailable
from mvalib.mylabs import _stand_in
from tests.mvalib.cells import run
from tests.small_source import CATALOGUE

pytestmark = pytest.mark.usefixtures("small_catalogue")


@pytest.mark.parametrize("place", ["project", "lab1"])
def test_the_project_runs_on_the_students_saved_labs(work, tmp_path, monkeypatch, capsys, place):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    found = run("from mvalib.mylabs import soft_threshold, denoise, report")
    with pytest.raises(Unavailable, match="A.4 soft threshold: lab1.ipynb is neither"):
        found["soft_threshold"](3.0, 1.0)

    work["denoise"] = work.blank["denoise"]
    work.save(tmp_path / place)
    assert found["soft_threshold"](3.0, 1.0) == 2
    exec("report()", found)
    assert capsys.readouterr().out.splitlines() == [
        "✓ A.4 soft threshold: from lab1.ipynb",
        f"✗ {CATALOGUE.exercise('denoise').label}: not answered yet in lab1.ipynb",
    ]

    work["soft_threshold"] = "def soft_threshold(z, t): return z + 100"
    work.save(tmp_path / place)
    assert found["soft_threshold"](3.0, 1.0) == 103
    assert "A.4 soft threshold fails its check" in capsys.readouterr().out


@pytest.fixture
def lab(work, tmp_path, monkeypatch, capsys):
    """Save the lab, run cells of a later notebook, and return their namespace and their output."""
    monkeypatch.chdir(tmp_path)

    def later(*cells):
        work.save(tmp_path)
        found = run("from mvalib.mylabs import ridge, soft_threshold, report", *cells)
        return found, " ".join(capsys.readouterr().out.split())

    return later


def test_a_failing_function_is_flagged_under_every_result(work, lab):
    work["soft_threshold"] = "def soft_threshold(z, t): return z + 100"
    use = "with needs(): soft_threshold(3.0, 1.0)"
    assert lab(use, use)[1].count("A.4 soft threshold fails its check") == 2


def test_a_syntax_error_in_a_lab_is_named(work, lab):
    work["soft_threshold"] = "def soft_threshold(z, t):\n    return (z - t"
    said = lab("report()")[1]
    assert "syntax error in lab1.ipynb" in said and "return (z - t" in said


def test_a_fix_saved_in_a_lab_reaches_a_cached_picture(work, lab, tmp_path):
    right, work["soft_threshold"] = work["soft_threshold"], "def soft_threshold(z, t): return z"
    use = "with needs(): result = shrunk()"
    found, _ = lab("import functools\nshrunk = functools.cache(lambda: soft_threshold(3, 1))", use)
    assert found["result"] == 3
    work["soft_threshold"] = right
    work.save(tmp_path)
    exec(use, found)
    assert found["result"] == 2


def test_a_blank_function_gives_way_to_a_stand_in_and_waits_if_there_is_none(work, lab):
    work["ridge"] = work.blank["ridge"]
    found, said = lab("with needs(): w, b = ridge(np.c_[[0.0, 1, 2]], np.r_[1.0, 2, 6], 3.0)")
    assert (found["w"][0], found["b"]) == pytest.approx((1, 2))
    assert "a stand-in for ridge (A.2). Yours: not answered yet in lab1.ipynb" in said
    work["soft_threshold"] = work.blank["soft_threshold"]
    assert "Waiting for exercise A.4" in lab("with needs(): soft_threshold(3.0, 1.0)")[1]


def test_a_stand_in_that_means_something_else_is_not_used(work, lab, monkeypatch):
    monkeypatch.setattr(stand_ins, "soft_threshold", lambda z, t: z, raising=False)
    _stand_in.cache_clear()
    work["soft_threshold"] = work.blank["soft_threshold"]
    assert "Waiting for exercise A.4" in lab("with needs(): soft_threshold(3.0, 1.0)")[1]


def test_a_lab_that_imports_its_own_function_has_not_answered_it(work, lab):
    work["ridge"] = "from mvalib.mylabs import ridge"
    found, said = lab("with needs(): w, b = ridge(np.c_[[0.0, 1, 2]], np.r_[1.0, 2, 6], 3.0)")
    assert (found["w"][0], found["b"]) == pytest.approx((1, 2))
    assert "a stand-in for ridge (A.2). Yours: not answered yet in lab1.ipynb" in said
