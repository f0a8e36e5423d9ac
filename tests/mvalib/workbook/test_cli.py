import pytest

from tests.default_source import CATALOGUE
from tests.small_source import SOURCE, info


def test_start_copies_the_notebooks_and_never_replaces_work(mva, tmp_path):
    mva("start", "--copy-only", cwd=tmp_path)
    names = sorted(path.stem for path in (tmp_path / "work").iterdir())
    assert names == sorted(CATALOGUE.names)
    (tmp_path / "work/lab1.ipynb").write_text("mine")
    (tmp_path / "work/lab2.ipynb").unlink()
    assert "Kept your" in mva("start", "work", "--copy-only", cwd=tmp_path).stdout
    assert (tmp_path / "work/lab1.ipynb").read_text() == "mine"
    assert (tmp_path / "work/lab2.ipynb").exists()


def test_check_gives_one_line_for_each_exercise(mva, work, tmp_path):
    assert mva("check", work.save(tmp_path), cwd=SOURCE.root).stdout.count("✓") == len(
        info("lab1").exercises
    )
    diagnosis = work.wrong("ridge")
    work["spread"] = "import os\ndef spread(*args): os._exit(1)"
    done = mva("check", work.save(tmp_path), cwd=SOURCE.root, check=False)
    lines = done.stdout.splitlines()
    assert done.returncode == 1 and len(lines) == len(info("lab1").exercises) + 1
    first, second = (line for line in lines if line.startswith("✗"))
    assert diagnosis in first and "crashed" in second


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "nowhere.ipynb"], "no file nowhere.ipynb"),
        (["check", "cut.ipynb"], "cut short"),
        (["check", "other.ipynb"], "no exercise of this course"),
        (["start", "cut.ipynb"], "cut.ipynb"),
        (["grade", "lab1"], "not in a course"),
        (["build", "lab9"], "no assignment 'lab9'"),
    ],
)
def test_bad_input_gets_one_line(mva, tmp_path, arguments, words):
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    (tmp_path / "other.ipynb").write_text('{"cells": []}')
    done = mva(*arguments, cwd=tmp_path, check=False)
    assert done.returncode and words in done.stderr and len(done.stderr.splitlines()) == 1


def test_check_prints_its_ticks_where_the_output_is_cp1252(mva, work, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "✓" in mva("check", work.save(tmp_path), cwd=SOURCE.root, fresh=True).stdout
