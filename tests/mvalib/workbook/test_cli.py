import pytest
from click.testing import CliRunner

from mvalib.workbook import cli
from mvalib.workbook.files import write_whole
from tests.small_source import SOURCE, info


def printed_by(*arguments):
    return CliRunner().invoke(cli.main, arguments, catch_exceptions=False).output


def test_start_copies_the_notebooks_and_never_replaces_work(small_catalogue, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed_by("start", "--copy-only")
    names = sorted(path.stem for path in (tmp_path / "work").iterdir())
    assert names == sorted(small_catalogue.names)
    (tmp_path / "work/lab1.ipynb").write_text("mine")
    (tmp_path / "work/lab2.ipynb").unlink()
    assert "Kept your" in printed_by("start", "work", "--copy-only")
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
        (["check", "."], "holds an answer"),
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


@pytest.mark.parametrize("named", [["Lab1"], [], ["work"], ["work/lab1.ipynb"]])
def test_check_finds_renamed_work_and_counts_blank_written_answers(
    small_catalogue, work, tmp_path, monkeypatch, named
):
    work[work.questions[0]] = "YOUR ANSWER HERE"
    del work.cells[work.at("set-up")]
    work.save(tmp_path / "work").rename(tmp_path / "work/mine.ipynb")
    monkeypatch.setenv("MVA_COMMAND", "py start.py")
    monkeypatch.setenv("MVALIB_BUNDLE", str(tmp_path / "bundle"))
    for name, content in small_catalogue.files():
        write_whole(tmp_path / "bundle" / name, content)
    monkeypatch.chdir(tmp_path)
    printed = printed_by("check", *named)
    assert "mine.ipynb" in printed and printed.count("✓") == len(info("lab1").exercises)
    assert f"1 of the {len(work.questions)} cells for written answers" in printed
    assert "run `py start.py update`" in printed
