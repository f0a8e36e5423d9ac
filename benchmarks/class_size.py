"""Time a course's commands as the class grows: `python -m benchmarks.class_size [SIZE]...`.

The class is synthetic. Each command runs as an instructor would run it, start-up included. Memory
is the peak of its largest process.
"""

import contextlib
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from autograder.course.creation import create
from autograder.course.example_class import example_notebook, saved
from autograder.model.archives import zipped
from tests.default_source import SOURCE, info, written

LAB = "lab1"
SETTINGS = """
weights = {lab1 = 3}
due = {lab1 = 2027-10-15}
late = {time_zone = "Europe/Paris", percent_per_day = 10}
"""
COMMANDS = {
    "collect": f"collect {LAB} download.zip --sheet sheet.csv",
    "grade": f"grade {LAB}",
    "report": f"report {LAB}",
    "export": "export --to grades.csv",
    "feedback zip": f"export --format feedback --assignment {LAB} --to feedback.zip",
}
# Linux starts a child's peak at its parent's size, so a small process must do the measuring.
_MEASURED = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, "-m", "autograder", *sys.argv[1:]], check=True, capture_output=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def _download(size: int) -> None:
    """Write Moodle's zip and worksheet."""
    files = {}
    rows = ["Identifier,Full name,Email address,Last modified (submission)"]
    for number in range(size):
        notebook = example_notebook(
            written(LAB), info(LAB), student := f"s{number}", random.Random(number)
        )
        files[f"Ada {student}_{number}_assignsubmission_file/{LAB}.ipynb"] = saved(notebook)
        when = f"{7 + number % 10} October 2027 9:00 PM"
        rows.append(f"Participant {number},Ada {student},{student}@school.test,{when}")
    Path("download.zip").write_bytes(zipped(files.items()))
    Path("sheet.csv").write_text("\n".join(rows), encoding="utf-8")


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(2))
def main(sizes: tuple[int, ...]) -> None:
    for size in sizes or (100, 1000):
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            create(Path(), SOURCE)
            Path("mva.toml").write_text(SETTINGS, encoding="utf-8")
            _download(size)
            for name, line in COMMANDS.items():
                said = subprocess.check_output([sys.executable, "-c", _MEASURED, *line.split()])
                seconds, megabytes = map(float, said.split())
                click.echo(f"{name:13}{size:6} students{seconds:7.1f} s{megabytes:6.0f} MB")


if __name__ == "__main__":
    main()
