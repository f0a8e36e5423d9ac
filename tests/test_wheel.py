"""An instructor who has only the wheel writes a course, and a student gets hints from it."""

import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest

from tests.installing import Installation

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(command, check=True)
    (path,) = folder.glob("*.whl")
    return path


def test_the_wheel_installs_our_own_names_and_nothing_that_is_built(wheel):
    with zipfile.ZipFile(wheel) as archive:
        paths = [Path(name) for name in archive.namelist()]
    tops = {path.parts[0] for path in paths if not path.parts[0].endswith(".dist-info")}
    assert tops == {"autograder", "mvalib", "mvalib_handout"}
    assert Path("autograder/default_source/course.toml") in paths
    assert not [path for path in paths if "build" in path.parts or path.suffix == ".bin"]


def contents(folder):
    """Everything in a folder but Python's own caches."""
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


def test_from_the_wheel_to_a_students_hint(wheel, tmp_path):
    instructor = Installation(tmp_path / "instructor").install(wheel)
    installed = contents(instructor.site)
    where = instructor.run("python", "-c", "import autograder; print(autograder.__file__)")
    assert where.startswith(str(instructor.site))
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert instructor.run("mva", "--version").split() == ["mva,", "version", version]

    instructor.run("mva", "new", "mine")
    instructor.run("mva", "course", "demo", "--source", "mine", "--example-class", 6)
    said = instructor.run("mva", "grade", "example", cwd="demo")
    assert "6 graded now" in said and "highest 5" in said
    instructor.run("mva", "handout", cwd="demo")
    assert contents(instructor.site) == installed

    student = Installation(tmp_path / "student")
    student.install_handout(instructor.home / "demo/handout.zip").run("mva", "start", "--copy-only")
    notebook = nbformat.read(path := student.home / "work/example.ipynb", 4)
    (cell,) = (cell for cell in notebook.cells if cell.id == "standardise")
    cell.source = "def standardise(X): return (X - X.mean(axis=0)) / X.var(axis=0)"
    nbformat.write(notebook, path)
    assert "You divide by the variance." in student.run("mva", "check", path, code=1)
