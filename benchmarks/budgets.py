"""What a student waits for, beside its budget: `python -m benchmarks.budgets [ASSIGNMENT]...`.

Each solved notebook runs in a real kernel, with the machine's default threads. Its checks and
sliders are then timed in that kernel. The wrong answer to each exercise is a seeded random mutant
of the reference answer. Commands are timed whole, start-up included, on the executed notebooks.
Without an ASSIGNMENT, the set-up cell of a hosted runtime is timed too, which needs pip's index.
"""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
import nbformat
from nbclient import NotebookClient

from autograder.authoring.mutants import mutants
from autograder.authoring.notebooks import solved_notebook, source_notebook
from autograder.authoring.set_up_cell import SET_UP_ID
from autograder.course.creation import create
from autograder.model.settings import SETTINGS
from benchmarks.timing import seconds
from mvalib.workbook import bundle
from mvalib.workbook.files import write_whole
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.notebook.template import template_of
from mvalib.workbook.work.versions import version_of
from tests.default_source import CATALOGUE, ROOT, SOURCE, info, written
from tests.installing import Installation

RUN_ALL_SECONDS = {"lab1": 30, "lab2": 40, "lab3": 45, "project": 180, "lab4": 60, "lab5": 180}
GIGABYTES, SET_UP_SECONDS = 2, 15
MILLISECONDS = {"passing": 300, "failing": 1500, "sliders": 150}
_TITLES = {"passing": "passing checks", "failing": "failing checks", "sliders": "slider moves"}
_MUTANTS_TRIED = 6
_STUDENT = ("-m", "mvalib.workbook.cli")
# A mock of Colab's package. pip fetches its build tools, and overlooks this checkout's mvalib.
_HOSTED = """
import os, sys, types
sys.modules["google"] = sys.modules["google.colab"] = types.SimpleNamespace(drive=0, files=0)
os.environ.update(PIP_NO_INDEX="0", PIP_IGNORE_INSTALLED="1", PIP_NO_CACHE_DIR="1")
"""


def _against(value: float, budget: float, unit: str) -> str:
    figure = f"{value:.0f}" if value >= 100 else f"{value:.3g}"
    return f"{figure} {unit} of {budget}{', OVER BUDGET' * (value > budget)}"


def _wrong_answers(assignment: str) -> dict[str, list[str]]:
    found = {}
    for exercise in written(assignment).exercises:
        sources = [mutant.source for mutant in mutants(exercise.cell.source)]
        found[exercise.key] = random.Random(0).sample(sources, min(len(sources), _MUTANTS_TRIED))
    return found


def _in_a_kernel(assignment: str, folder: Path) -> Iterator[str]:
    path, results = folder / f"{assignment}.ipynb", folder / "waits.json"
    notebook = nbformat.read(path, 4)
    client = NotebookClient(notebook, timeout=None, resources={"metadata": {"path": folder}})
    probe = nbformat.v4.new_code_cell(
        f"import sys, time; began = time.time(); sys.path.append({str(ROOT)!r})\n"
        "from benchmarks.kernel_waits import measure\n"
        f"measure(get_ipython(), began, {_wrong_answers(assignment)!r}, {str(results)!r})"
    )
    notebook.cells.append(probe)
    start = time.time()
    client.execute()
    del notebook.cells[-1], notebook.metadata["widgets"]  # JupyterLab saves no widgets
    nbformat.write(notebook, path)
    found = json.loads(results.read_bytes())
    yield f"Run All: {_against(found['began'] - start, RUN_ALL_SECONDS[assignment], 's')}"
    yield f"memory: {_against(found['memory'], GIGABYTES, 'GB')}"
    for kind, budget in MILLISECONDS.items():
        timings = sorted(((1000 * taken, what) for taken, what in found[kind]), reverse=True)
        median = statistics.median(taken for taken, _ in timings)
        yield f"{len(timings)} {_TITLES[kind]}: median {median:.0f} ms"
        for taken, what in [each for each in timings if each[0] > budget] or timings[:1]:
            yield f"  {what}: {_against(taken, budget, 'ms')}"


def _python(folder: Path, *arguments: str) -> float:
    command = [sys.executable, *arguments]
    return seconds(partial(subprocess.run, command, cwd=folder, check=True, capture_output=True))


def _on_the_saved_notebook(assignment: str, folder: Path) -> Iterator[str]:
    name = f"{assignment}.ipynb"
    content = (folder / name).read_bytes()
    taken = _python(folder, *_STUDENT, "check", name)
    yield f"mva check, {len(content) / 1e6:.1f} MB: {taken:.1f} s"
    with tempfile.TemporaryDirectory() as work:
        version = version_of(cell.source for cell in read(folder / name))
        write_whole(Path(work, name), content.replace(f'\\"{version}\\"'.encode(), b'\\"older\\"'))
        taken = _python(folder, *_STUDENT, "update", "--work", work)
        assert Path(work, "backups").is_dir(), "the notebook was not updated"
    yield f"mva update: {taken:.1f} s"


def _starting(folder: Path) -> Iterator[str]:
    alone, ours = (
        statistics.median(_python(folder, "-c", f"import {name}") for _ in range(5))
        for name in ("numpy", "numpy, mvalib")
    )
    yield f"import mvalib: {1000 * (ours - alone):.0f} ms more than numpy"
    taken = _python(folder, *_STUDENT, "start", ".", "--copy-only")
    yield f"mva start among these notebooks, before JupyterLab's own start: {taken:.1f} s"


def _hosted_set_up(folder: Path) -> str:
    """The first cell, where the libraries are installed and the course is not, as on Colab."""
    course, runtime = folder / "course", Installation(folder / "runtime")
    settings = create(course, SOURCE).root / SETTINGS
    settings.write_text(re.sub(r"# (lab\d = 1\n)", r"\1", settings.read_text("utf-8")), "utf-8")
    handout = runtime.home / "handout.zip"
    _python(course, "-m", "autograder", "course", ".", "--update")
    _python(course, "-m", "autograder", "handout", "--to", str(handout))
    cell = next(cell for cell in template_of(info("lab1")).cells if cell.id == SET_UP_ID)
    taken = seconds(partial(runtime.run, "python", "-c", _HOSTED + cell.source))
    size = handout.stat().st_size / 1e6
    return f"hosted set-up cell, {size:.0f} MB handout: {_against(taken, SET_UP_SECONDS, 's')}"


@click.command()
@click.argument("assignments", nargs=-1, type=click.Choice(CATALOGUE.names))
@click.option("--keep", type=click.Path(path_type=Path), help="Save the executed notebooks here.")
def main(assignments: tuple[str, ...], keep: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if not assignments:
            click.echo(_hosted_set_up(Path(scratch)))
        for name, content in CATALOGUE.files():  # a student has the catalogue of a handout
            write_whole(Path(scratch, "bundle", name), content)
        os.environ[bundle.VARIABLE] = str(Path(scratch, "bundle"))
        folder = (keep or Path(scratch, "work")).absolute()
        for name in CATALOGUE.names:
            solved = solved_notebook(source_notebook(written(name), info(name)))
            write_whole(folder / f"{name}.ipynb", nbformat.writes(solved))
        for name in assignments or CATALOGUE.names:
            click.echo(name)
            for lines in (_in_a_kernel(name, folder), _on_the_saved_notebook(name, folder)):
                for line in lines:
                    click.echo(f"  {line}")
        for line in _starting(folder):
            click.echo(line)


if __name__ == "__main__":
    main()
