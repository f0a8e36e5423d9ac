"""Time a course's commands as the class grows: `python -m benchmarks.class_size [SIZE]...`.

The class is synthetic. Each command runs as an instructor would run it, start-up included, in the
order of a term. Memory is the peak of its largest process.
"""

import contextlib
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import click

from autograder.course.example_class import example_notebook, saved
from autograder.model.archives import zipped
from autograder.reports.similarity import similar_pairs
from benchmarks.false_alarms import LAB, styled_answers
from mvalib.workbook.notebook.template import template_of
from tests.autograder.marking.serving import Marker, marking_server
from tests.default_source import info, written

SETTINGS = """
weights = {lab1 = 3}
due = {lab1 = 2027-10-15}
late = {time_zone = "Europe/Paris", percent_per_day = 10}
"""
COLLECT = f"collect {LAB} download.zip --sheet sheet.csv"
BEFORE_MARKING = {
    "handout": f"handout --assignment {LAB}",
    "roster": "roster roster.csv",
    "groups": f"groups {LAB} groups.csv",
    "collect": COLLECT,
    "collect again": COLLECT,
    "accept": f"accept {LAB} s0",
    "grade": f"grade {LAB}",
    "grade again": f"grade {LAB}",
    "status": f"status {LAB}",
    "report": f"report {LAB}",
    "viva": f"viva {LAB}",
}
AFTER_MARKING = {
    "extend": f"extend {LAB} s1 --days 2",
    "adjust": f"adjust {LAB} s1 --by 0.5 --reason Defence",
    "export": "export",
    "export for Moodle": "export --format moodle",
    "export feedback": f"export --format feedback --assignment {LAB}",
    "course --update": "course . --update",
    "remove": "remove s1",
}
# Linux starts a child's peak at its parent's size, so a small process must do the measuring.
_MEASURED = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""
_FORMGRADER = f"""
import time
from nbgrader.apps import NbGraderAPI
from traitlets.config import PyFileConfigLoader
api = NbGraderAPI(config=PyFileConfigLoader("nbgrader_config.py", ".").load_config())
start = time.perf_counter()
api.get_notebook_submissions("{LAB}", "{LAB}")
print(time.perf_counter() - start)
"""

Timing = tuple[str, float, str]


def _write_platform_files(size: int) -> None:
    """Write Moodle's zip and worksheet, a roster, and groups of one."""
    files = {}
    sheet = ["Identifier,Full name,Email address,Status,Last modified (submission)"]
    roster, groups = ["id,name,email"], ["id,group"]
    for number in range(size):
        notebook = example_notebook(
            written(LAB), info(LAB), student := f"s{number}", random.Random(number)
        )
        files[f"Ada {student}_{number}_assignsubmission_file/{LAB}.ipynb"] = saved(notebook)
        person = f"Ada {student},{student}@school.test"
        status = "Submitted for grading" if number else "Draft (not submitted)"
        when = f"{7 + number % 10} October 2027 9:00 PM"
        sheet.append(f"Participant {number},{person},{status},{when}")
        roster.append(f"{student},{person}")
        groups.append(f"{student},Team {number}")
    Path("download.zip").write_bytes(zipped(files.items()))
    for name, rows in {"sheet": sheet, "roster": roster, "groups": groups}.items():
        Path(f"{name}.csv").write_text("\n".join(rows), encoding="utf-8")


def _command(name: str, line: str) -> Timing:
    command = [sys.executable, "-c", _MEASURED, "-m", "autograder", *line.split()]
    seconds, megabytes = map(float, subprocess.check_output(command).split())
    return name, seconds, f"{megabytes:.0f} MB"


def _marking_page() -> Timing:
    start = time.perf_counter()
    with marking_server(Path(), LAB) as address:
        marker = Marker(address, "benchmark")
        marker.ask("overview")
        marker.ask("tally")
        return "mark", time.perf_counter() - start, "from its start to the whole first screen"


def _mark_everything() -> None:
    with contextlib.closing(sqlite3.connect("gradebook.db")) as database, database:
        database.execute(
            "UPDATE grade SET manual_score = 1, needs_manual_grade = 0 WHERE needs_manual_grade"
        )


def _similar_pairs(size: int) -> Timing:
    answers, given = styled_answers(size, 0.3, random.Random(0)), template_of(info(LAB)).statements
    start = time.perf_counter()
    similar_pairs(answers, given)
    note = "the report's search alone, on code in each student's own style"
    return "similar pairs", time.perf_counter() - start, note


def _term(size: int) -> Iterator[Timing]:
    _write_platform_files(size)
    yield _command("course", "course .")
    Path("mva.toml").write_text(SETTINGS, encoding="utf-8")
    yield from map(_command, BEFORE_MARKING, BEFORE_MARKING.values())
    yield _marking_page()
    _mark_everything()
    listed = float(subprocess.check_output([sys.executable, "-c", _FORMGRADER]))
    yield "formgrader", listed, "the first request for its list of submissions"
    yield from map(_command, AFTER_MARKING, AFTER_MARKING.values())
    yield _similar_pairs(size)


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(2))
def main(sizes: tuple[int, ...]) -> None:
    for size in sizes or (100, 1000):
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            for name, seconds, note in _term(size):
                click.echo(f"{name:18}{size:6} students{seconds:7.1f} s  {note}")


if __name__ == "__main__":
    main()
