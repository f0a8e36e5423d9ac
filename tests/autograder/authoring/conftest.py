import csv
import zipfile
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner

from autograder.cli.main import main


class Author:
    """An instructor with the source that `mva new` makes in mine/, and a course in demo/."""

    SECTION, CHECKS = "mine/example/s01_scaling.py", "mine/example/s01_scaling_checks.py"

    def __init__(self, root, monkeypatch):
        self.root, self._monkeypatch = root, monkeypatch
        self.run("new", "mine")

    def run(self, *arguments, cwd=".", code=0):
        self._monkeypatch.chdir(self.root / cwd)
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == code, done.output
        return done.output

    def refusal(self, *arguments, cwd="."):
        """The error of a command, which must be one line."""
        lines = self.run(*arguments, cwd=cwd, code=1).splitlines()
        assert lines[-1].startswith("Error: ") and all("Building" in line for line in lines[:-1])
        return lines[-1]

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def course(self, *options):
        return self.run("course", "demo", "--source", "mine", *options)

    def update(self):
        return self.run("course", ".", "--update", cwd="demo")

    def hand_in(self, student, assignment="example", **answers):
        notebook = nbformat.read(self.root / f"demo/release/{assignment}/{assignment}.ipynb", 4)
        for cell in notebook.cells:
            cell.source = answers.get(cell.id, cell.source)
        self.write(
            f"demo/submitted/{student}/{assignment}/{assignment}.ipynb", nbformat.writes(notebook)
        )

    def grade(self, assignment="example", fresh=False):
        """In a process of its own, since grading forks."""
        return self.mva("grade", assignment, cwd=self.root / "demo", fresh=fresh).stdout

    def marks(self, assignment="example"):
        self.run("export", cwd="demo")
        with open(self.root / "demo/grades.csv", encoding="utf-8") as file:
            return {
                r["student_id"]: r for r in csv.DictReader(file) if r["assignment"] == assignment
            }

    def handout(self):
        self.run("handout", cwd="demo")
        with zipfile.ZipFile(self.root / "demo/handout.zip") as archive:
            return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}

    def files(self, pattern):
        return {p: p.read_bytes() for p in Path(self.root).glob(pattern) if p.is_file()}

    def add_assignment(self, name, section, checks, facts="weight = 1"):
        self.write(f"mine/{name}/s01_all.py", section)
        self.write(
            f"mine/{name}/s01_all_checks.py", f"from autograder.authoring import *\n{checks}"
        )
        self.write(
            "mine/course.toml", f"{self.read('mine/course.toml')}\n[assignments.{name}]\n{facts}\n"
        )


@pytest.fixture
def author(tmp_path, monkeypatch, mva):
    author = Author(tmp_path, monkeypatch)
    author.mva = mva
    return author


@pytest.fixture
def second(author):
    """The author, with a second assignment that imports a function of the first."""
    section = (
        "# %%\nimport numpy as np\nfrom mvalib import check\n"
        "from mvalib.mylabs import standardise\n"
        '# %% exercise="spread"\ndef spread(X):\n    ### BEGIN SOLUTION\n'
        "    return np.ptp(standardise(X), axis=0)\n    ### END SOLUTION\n"
    )
    checks = (
        'spread = Exercise("spread", "Y.1", "spread", points=1)\n@spread.cases("spread")\n'
        'def _(rng):\n    yield case("X is random", X=rng.normal(size=(5, 2)))\n'
    )
    author.add_assignment("second", section, checks, 'weight = 2\nrequires = ["example"]')
    return author
