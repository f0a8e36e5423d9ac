"""The CPU time of Run All in a solved project, on labs that are solved, written in loops, or blank.

Run it as `python -m benchmarks.project_run_all`. The loops should take at most twice the time of
the reference answers. `--keep FOLDER` saves the executed notebooks.
"""

import argparse
import inspect
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks import loop_answers
from tests import default_source
from tests.work import Work

KINDS = ("reference", "loops", "blank")
_REPORT = "import time; print(time.process_time())"


def save_labs(folder: Path, kind: str) -> None:
    """Write the three labs, with answers of this kind."""
    loops = dict(inspect.getmembers(loop_answers, inspect.isfunction)) if kind == "loops" else {}
    for name in ("lab1", "lab2", "lab3"):
        work = Work(name, solved=kind != "blank", source=default_source)
        for exercise in default_source.written(name).exercises:
            if own := [inspect.getsource(loops[f]) for f in exercise.check.functions if f in loops]:
                work[exercise.key] = "import math\n" + exercise.whole_answer("\n\n".join(own))
        work.save(folder)


def run_all(folder: Path, kind: str) -> float:
    """Run the project in this folder, and return the kernel's CPU seconds."""
    save_labs(folder, kind)
    path = Work("project", source=default_source).save(folder)
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(_REPORT))
    NotebookClient(notebook, timeout=None, resources={"metadata": {"path": folder}}).execute()
    seconds = float(notebook.cells.pop().outputs[0].text)
    nbformat.write(notebook, path)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if output.output_type == "error" or output.get("name") == "stderr":
            raise SystemExit(f"With {kind} labs, a cell went wrong: {output}")
        if "⏳" in output.get("text", ""):
            raise SystemExit(f"With {kind} labs, a cell gave no result: {output.text}")
    return seconds


def main() -> None:
    """Print the time for each kind of lab, and its ratio to that of the first."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labs", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--keep", type=Path)
    options, times = parser.parse_args(), []
    for kind in options.labs:
        with tempfile.TemporaryDirectory() as scratch:
            start = time.monotonic()
            times.append(run_all(options.keep / kind if options.keep else Path(scratch), kind))
        print(
            f"{kind:>9} labs: {times[-1]:.0f} s of CPU ({time.monotonic() - start:.0f} s in all), "
            f"{times[-1] / times[0]:.2f} times the first",
            flush=True,
        )


if __name__ == "__main__":
    main()
