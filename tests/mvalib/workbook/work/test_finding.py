"""`mva start` finds the work from any likely folder or name, and never makes it look lost."""

import pytest
from click.testing import CliRunner

from mvalib.workbook import cli
from mvalib.workbook.work import finding, updating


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
    last = finding.installed_catalogue().names[-1]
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
    assert finding.best_copy("lab1", [tmp_path]).path.name == "Copy of mine.ipynb"


def test_a_notebook_of_another_version_is_named_and_updated_after_a_backup(
    small_catalogue, work, tmp_path
):
    del work.cells[work.at("set-up")]
    before = work.save(tmp_path).read_bytes()
    (found,) = finding.notebooks_in(tmp_path)
    assert "version 0.1.0" in updating.mismatch("lab1", found.version, "it")
    assert "Updated" in next(updating.update_notebooks(tmp_path))
    assert [path.read_bytes() for path in tmp_path.glob("backups/*/*")] == [before]
    assert list(updating.update_notebooks(tmp_path)) == ["lab1.ipynb is up to date."]
