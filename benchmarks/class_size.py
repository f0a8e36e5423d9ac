"""Time collect, report and export as the class grows: `python -m benchmarks.class_size [SIZE]...`.

They have no peer, so the figure to watch is the time for each student. The class is synthetic, and
its results are filed without running its code, since grading has a benchmark of its own.
"""

import contextlib
import io
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import click

from autograder.archives import zipped
from autograder.cli import main as mva
from autograder.course.creation import create
from autograder.course.example_class import example_notebook, saved
from autograder.course.folder import Course
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.ledger import Ledger
from autograder.grading.records import Finding, Record, Written
from autograder.grading.submission import gather
from mvalib.checking.verdict import Verdict
from mvalib.notebooks.master import master
from solutions.assignment import tasks

LAB = "lab1"
SETTINGS = """
weights = {lab1 = 3}
due = {lab1 = 2027-10-15}
late = {time_zone = "Europe/Paris", percent_per_day = 10}
"""


def _seconds(*arguments: str) -> float:
    """Processor time, without Python's start, which is the same for any class."""
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        mva(arguments, standalone_mode=False)
    return time.process_time() - start


def _download(size: int) -> dict[str, dict[str, str]]:
    """Write Moodle's zip and worksheet, and return each student's cells."""
    files, cells = {}, {}
    rows = ["Identifier,Full name,Email address,Last modified (submission)"]
    for number in range(size):
        notebook = example_notebook(LAB, student := f"s{number}", random.Random(number))
        files[f"Ada {student}_{number}_assignsubmission_file/{LAB}.ipynb"] = saved(notebook)
        cells[student] = {cell["id"]: cell["source"] for cell in notebook["cells"]}
        when = f"{7 + number % 10} October 2027 9:00 PM"
        rows.append(f"Participant {number},Ada {student},{student}@school.test,{when}")
    Path("download.zip").write_bytes(zipped(files.items()))
    Path("sheet.csv").write_text("\n".join(rows), encoding="utf-8")
    return cells


def _file_results(course: Course, cells: dict[str, dict[str, str]]) -> None:
    rng = random.Random(0)
    verdicts = [Verdict(False, "fails", "tried", diagnosis="A slip."), Verdict(True, "holds")]
    written = [Written(key, "") for key in master(LAB).questions]
    with open_gradebook(course) as gradebook:
        ledger = Ledger(gradebook, LAB)
        for student, code in cells.items():
            shares = {task.key: int(rng.random() < 0.8) for task in tasks(LAB)}
            findings = [Finding(key, n, verdicts[n], code[key]) for key, n in shares.items()]
            submission = gather(course.folder("submitted", student, LAB))
            record = Record(findings=findings, written=written)
            ledger.enter(student, record, (submission.digest, ""), submission.timestamp)
        ledger.commit()


def _timings(size: int) -> Iterator[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        course = create(Path(scratch))
        (course.root / "mva.toml").write_text(SETTINGS, encoding="utf-8")
        with contextlib.chdir(course.root):
            cells = _download(size)
            yield "collect", _seconds("collect", LAB, "download.zip", "--sheet", "sheet.csv")
            _file_results(course, cells)
            yield "report", _seconds("report", LAB)
            yield "export", _seconds("export")
            yield "feedback zip", _seconds("export", "--format=feedback", f"--assignment={LAB}")


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(2))
def main(sizes: tuple[int, ...]) -> None:
    list(_timings(2))  # so that imports count against no size
    for size in sizes or (100, 1000):
        for name, seconds in _timings(size):
            each = 1000 * seconds / size
            click.echo(f"{name:13}{size:6} students{seconds:7.2f} s{each:6.1f} ms each")


if __name__ == "__main__":
    main()
