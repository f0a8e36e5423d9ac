"""What a student or an instructor waits for: `python -m benchmarks.budgets [ASSIGNMENT]...`.

Each solved notebook runs in a real kernel, with the machine's default threads. Its checks and
sliders are then timed in that kernel. Commands are timed whole, start-up included.
"""

import inspect
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
import nbformat
from nbclient import NotebookClient

from autograder.authoring.notebooks import solved_notebook, source_notebook
from benchmarks.timing import seconds
from tests.default_source import CATALOGUE, info, written

_LOADERS = "faces digits textures stereo challenge"


def _probe(assignment: str) -> None:
    """Runs as the notebook's last cell."""
    import gc
    import json
    import resource
    import time

    from mvalib.workbook.catalogue import installed_catalogue
    from mvalib.workbook.display.public_checks import public_verdict
    from mvalib.workbook.display.sliders import Explorer

    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    checks, sliders = {}, []
    for entry in installed_catalogue().assignment(assignment).exercises:
        start = time.perf_counter()
        assert public_verdict(entry.key, globals()).passed
        checks[entry.number] = time.perf_counter() - start
    for explorer in [found for found in gc.get_objects() if type(found) is Explorer]:
        for control in explorer.controls.values():
            ends = getattr(control, "options", None) or (control.min, control.max)
            if type(control).__name__ == "SelectionSlider":  # of labels and values
                ends = ends[0][1], ends[-1][1]
            for value in ends:
                start = time.perf_counter()
                control.value = value
                sliders.append((time.perf_counter() - start, f"{control.description} = {value}"))
    print(json.dumps([memory, checks, sliders]))


def _notebook(assignment: str, folder: Path) -> str:
    notebook = solved_notebook(source_notebook(written(assignment), info(assignment)))
    client = NotebookClient(notebook, timeout=None, resources={"metadata": {"path": folder}})
    elapsed = seconds(partial(client.execute, cleanup_kc=False))
    probe = nbformat.v4.new_code_cell(f"{inspect.getsource(_probe)}\n_probe({assignment!r})")
    notebook.cells.append(probe)
    client.execute_cell(probe, len(notebook.cells) - 1)
    client._cleanup_kernel()
    memory, checks, sliders = json.loads(probe.outputs[-1].text.splitlines()[-1])
    slowest = max(checks, key=checks.get)
    return (
        f"{assignment}: Run All {elapsed:.1f} s, {memory:.2f} GB\n"
        f"  checks: median {1000 * statistics.median(checks.values()):.0f} ms, "
        f"slowest {1000 * checks[slowest]:.0f} ms ({slowest})\n"
        f"  slider ends: median {1000 * statistics.median(t for t, _ in sliders):.0f} ms, "
        f"slowest {1000 * max(sliders)[0]:.0f} ms ({max(sliders)[1]})"
    )


def _python(folder: Path, *arguments: str) -> float:
    command = [sys.executable, *arguments]
    return seconds(partial(subprocess.run, command, cwd=folder, check=True, capture_output=True))


def _commands(folder: Path, assignments: tuple[str, ...]) -> Iterator[str]:
    alone, ours = (
        statistics.median(_python(folder, "-c", f"import {name}") for _ in range(7))
        for name in ("numpy", "numpy, mvalib")
    )
    yield f"import mvalib: {1000 * (ours - alone):.0f} ms more than numpy"
    for name in _LOADERS.split():
        call = f"load_{'stereo_pair' if name == 'stereo' else name}"
        code = f"from mvalib.datasets.{name} import {call}; {call}()"
        yield f"{call}, in a new process: {_python(folder, '-c', code):.2f} s"
    anywhere = ["start --copy-only", "build --check", "course course --example-class 30"]
    anywhere += [f"check {name}.ipynb" for name in assignments]
    in_course = ["handout --to handout.zip", "grade lab1", "grade lab1", "grade lab2", "grade lab3"]
    in_course += [
        "grade lab1 --execute --student synthetic-0001",
        "report lab1",
        "export --to g.csv",
    ]
    for place, lines in ((folder, anywhere), (folder / "course", in_course)):
        for line in lines:
            yield f"mva {line}: {_python(place, '-m', 'autograder', *line.split()):.1f} s"


@click.command()
@click.argument("assignments", nargs=-1, type=click.Choice(CATALOGUE.names))
def main(assignments: tuple[str, ...]) -> None:
    assignments = assignments or tuple(CATALOGUE.names)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in CATALOGUE.names:
            nbformat.write(
                solved_notebook(source_notebook(written(name), info(name))),
                folder / f"{name}.ipynb",
            )
        for name in assignments:
            click.echo(_notebook(name, folder))
        for line in _commands(folder, assignments):
            click.echo(line)


if __name__ == "__main__":
    main()
