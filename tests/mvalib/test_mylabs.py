import pytest

from mvalib.errors import Unavailable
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
