"""The student's commands: `mva start` and `mva check`."""

import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from mvalib import catalogue
from mvalib.errors import UserError
from mvalib.files import write_whole
from mvalib.notebooks.master import recognise
from mvalib.notebooks.mending import mend
from mvalib.notebooks.reading import read
from mvalib.selfcheck import tally
from mvalib.sitting.channel import Stopped
from mvalib.sitting.host import Sitting, stopped_verdict
from mvalib.sitting.processes import child_process


class Commands(click.Group):
    """Turns an error that the user can mend into one line, and a non-zero exit."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}.") from None


@click.group(cls=Commands)
def main() -> None:
    """A workbook and autograder for machine learning in computer vision."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[DIR] [JUPYTER OPTIONS]")
@click.option("--copy-only", is_flag=True, help="Copy the notebooks, and do not open JupyterLab.")
def start(arguments: tuple[str, ...], copy_only: bool) -> None:
    """Copy the notebooks to a work folder, and open JupyterLab.

    The folder is ./work unless you name another. A notebook that is there is never replaced.
    """
    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments[0] if named else "work")
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = sorted(catalogue.LABS.glob("*.ipynb"))
    for notebook in notebooks:
        copy = folder / notebook.name
        if copy.exists():
            click.echo(f"Kept your {copy}")
        else:
            write_whole(copy, notebook.read_bytes())
            click.echo(f"Copied {copy}")
    if not copy_only:
        lab = [sys.executable, "-m", "jupyterlab", notebooks[0].name, *arguments[named:]]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            lab.append("--allow-root")
        with subprocess.Popen(lab, cwd=folder) as server:
            # Ctrl-C reaches JupyterLab by itself, which asks before it stops.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        sys.exit(server.returncode)


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--verbose", "-v", is_flag=True, help="Show each failure in full.")
def check(file: Path, verbose: bool) -> None:
    """Run the public checks on a saved notebook, from a clean state.

    Exits with 1 if a core exercise fails.
    """
    if not file.is_file():
        raise UserError(f"There is no file {file}: give the path of a saved .ipynb notebook.")
    cells = read(file)
    master = recognise(cells)
    if master is None:
        raise UserError(f"{file} holds no exercise of this course: start from `mva start`'s copy.")
    mended = mend(cells, master)
    sitting = Sitting(partial(child_process, file.absolute().parent), mended)
    results = []
    for entry in master.entries:
        try:
            with sitting.open(entry.functions) as session:
                suite = catalogue.public_suite(entry.key)
                verdict = sitting.public(session, suite, entry.seconds)
        except Stopped as stop:
            verdict = stopped_verdict(stop)
        headline, *details = verdict.message(entry.label).split("\n")
        hint = "" if verdict.blank else verdict.diagnosis or verdict.finding
        click.echo("\n".join([headline, *details]) if verbose else f"{headline}. {hint}".strip())
        results.append((entry, verdict.passed))
    for repair in mended.repairs + sitting.repairs:
        click.echo(f"Note: {repair}")
    click.echo(tally(results))
    sys.exit(any(not passed and not entry.further for entry, passed in results))
