"""`mva start` finds the work from any likely folder or name, and never makes it look lost."""

from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from mvalib.errors import UserError
from mvalib.workbook import cli
from mvalib.workbook.notebook.loading import execute, fresh_namespace
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.work import in_notebook, saved_notebooks, updating
from tests.mvalib.cells import run


@pytest.fixture
def start(small_catalogue, tmp_path, monkeypatch):
    """Run `mva start` in a folder, and return the notebook that it would open."""
    opened = []
    monkeypatch.setattr(
        cli, "_open_jupyterlab", lambda folder, name, _: opened.append(folder / name)
    )

    def run(*arguments, cwd="."):
        (tmp_path / cwd).mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(tmp_path / cwd)
        done = CliRunner().invoke(cli.main, ["start", *arguments], catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return opened.pop().resolve().relative_to(tmp_path).as_posix()

    return run


def notebooks(root):
    return sorted(path.relative_to(root).as_posix() for path in root.rglob("*.ipynb"))


@pytest.mark.parametrize("cwd", ["course", "course/work", "course/work/figs", "course/labs", "."])
@pytest.mark.parametrize("arguments", [(), ("lab1",), ("Lab1.ipynb",)])
def test_renamed_work_is_found_and_gets_no_blank_beside_it(start, work, tmp_path, cwd, arguments):
    assert start(cwd="course") == "course/work/lab1.ipynb"
    work.save(tmp_path / "course/work").rename(tmp_path / "course/work/Ada final.ipynb")
    before = notebooks(tmp_path)
    assert start(*arguments, cwd=cwd) == "course/work/Ada final.ipynb"
    assert notebooks(tmp_path) == before


def test_an_assignments_name_opens_it_and_makes_no_folder(start, tmp_path):
    last = saved_notebooks.installed_catalogue().names[-1]
    assert start(last) == f"work/{last}.ipynb"
    assert start(last, cwd="work") == f"work/{last}.ipynb"
    assert {path.name for path in tmp_path.rglob("*") if path.is_dir()} == {"work"}


def test_a_file_or_a_folder_may_be_named(start, work, tmp_path):
    work.save(tmp_path / "a/b/c")
    assert start("a/b/c/lab1.ipynb") == start("a/b/c") == "a/b/c/lab1.ipynb"
    assert start("fresh") == "fresh/lab1.ipynb"


def test_begun_work_counts_and_not_a_blank_under_the_right_name(
    small_catalogue, new_work, tmp_path
):
    new_work().save(tmp_path).rename(tmp_path / "Copy of mine.ipynb")
    new_work(solved=False).save(tmp_path)
    assert saved_notebooks.best_copy("lab1", [tmp_path]).path.name == "Copy of mine.ipynb"


def test_a_notebook_of_another_version_is_named_and_updated_after_a_backup(
    small_catalogue, work, tmp_path
):
    del work.cells[work.at("set-up")]
    before = work.save(tmp_path).read_bytes()
    (found,) = saved_notebooks.notebooks_in(tmp_path)
    assert "version 0.1.0" in updating.mismatch("lab1", found.version, "it")
    assert "Updated" in next(updating.update_notebooks(tmp_path))
    assert [path.read_bytes() for path in tmp_path.glob("backups/*/*")] == [before]
    assert list(updating.update_notebooks(tmp_path)) == ["lab1.ipynb is up to date."]


def test_an_update_puts_deleted_cells_back_and_leaves_edited_ones_alone(
    small_catalogue, work, tmp_path
):
    work.cells[-1]["source"] += " My note."
    expected = [cell.source for cell in read(work.save(tmp_path))]
    assert list(updating.update_notebooks(tmp_path)) == ["lab1.ipynb is up to date."]
    work.cells[-1]["source"] = expected[-1] = expected[-1].removesuffix(" My note.")
    del work.cells[work.at("set-up") + 1]
    path = work.save(tmp_path)
    assert "Put the deleted cells back" in next(updating.update_notebooks(tmp_path))
    assert [cell.source for cell in read(path)] == expected


@pytest.mark.parametrize("typo", ["lab7", "chek", "Update"])
def test_a_mistyped_assignment_or_command_makes_no_folder(start, tmp_path, typo):
    with pytest.raises(AssertionError, match=f"There is no {typo}: choose from lab1"):
        start(typo)
    assert not list(tmp_path.iterdir())
    assert start(f"./{typo}") == f"{typo}/lab1.ipynb"


def test_the_hand_in_checks_the_copy_that_ran_and_names_unsaved_answers(
    small_catalogue, new_work, tmp_path, monkeypatch, capsys
):
    work, checked = new_work(), []
    work["ridge"] += "\n# better"
    work.save(tmp_path).rename(tmp_path / "lab1-Copy1.ipynb")
    new_work().save(tmp_path)
    ran = [work["ridge"]]
    shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=ran))
    monkeypatch.setattr(in_notebook, "ipython", lambda: shell)
    monkeypatch.setattr(in_notebook, "_mva", lambda _, path: checked.append(path.name))
    monkeypatch.chdir(tmp_path)
    in_notebook.hand_in("lab1")
    assert checked == ["lab1-Copy1.ipynb"] and not capsys.readouterr().err
    ran.append(work["soft_threshold"] + "\n# not saved")
    in_notebook.hand_in("lab1.ipynb")
    assert "what you last ran for A.4 is not" in capsys.readouterr().err


@pytest.mark.parametrize("call", ["hand_in('lab1')", "update()"])
def test_a_saved_cell_that_checks_or_updates_does_nothing_under_a_check(
    small_catalogue, work, tmp_path, monkeypatch, call
):
    started = []
    monkeypatch.setattr(in_notebook, "_mva", lambda *arguments: started.append(arguments))
    monkeypatch.chdir(work.save(tmp_path).parent)
    execute(f"import mvalib\nmvalib.{call}", fresh_namespace())
    assert not started
    run(call)
    assert len(started) == 1


def test_a_notebook_that_cannot_be_read_is_named_and_left_alone(small_catalogue, work, tmp_path):
    work.save(tmp_path)
    (tmp_path / "mine.ipynb").write_bytes(work.bytes[:900])
    (tmp_path / "notes.ipynb").write_text('{"cells": []}')
    printed = CliRunner().invoke(cli.main, ["update", "--work", str(tmp_path)]).output
    assert "Warning: mine.ipynb is cut short" in printed and "notes" not in printed
    assert (tmp_path / "mine.ipynb").read_bytes() == work.bytes[:900]


def test_the_set_up_cell_tells_progress_its_assignment(small_catalogue, capsys):
    with pytest.raises(UserError, match="first code cell"):
        run("progress()")
    run("set_up('lab1', version='')", "progress()")
    printed = capsys.readouterr().out
    assert "Core: 0 of 5" in printed and "since the last restart" in printed


def test_an_update_never_takes_a_notebook_past_a_limit(
    small_catalogue, work, tmp_path, monkeypatch
):
    del work.cells[work.at("set-up")]
    before = work.save(tmp_path).read_bytes()
    monkeypatch.setattr("mvalib.workbook.notebook.reading.MOST_CELLS", len(work.cells))
    (said,) = updating.update_notebooks(tmp_path)
    assert said.startswith("Not updated: lab1.ipynb, once updated, has more than")
    assert (tmp_path / "lab1.ipynb").read_bytes() == before
