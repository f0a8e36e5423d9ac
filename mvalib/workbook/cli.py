"""The student's commands: `mva start` and `mva check`."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import click

from mvalib.errors import UserError
from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.display.public_checks import tally
from mvalib.workbook.execution.public_run import run_public_checks
from mvalib.workbook.files import write_whole
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.notebook.template import recognise


class Commands(click.Group):
    """A group of commands that reports an error that the user can mend as one line."""

    def invoke(self, ctx: click.Context) -> Any:
        """Run the chosen command."""
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}.") from None


version_option = click.version_option(package_name="mvalib", prog_name="mva")


@click.group(cls=Commands)
@version_option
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
    assignments = installed_catalogue().assignments
    for assignment in assignments:
        copy = folder / assignment.file_name
        if copy.exists():
            click.echo(f"Kept your {copy}")
        else:
            write_whole(copy, assignment.notebook)
            click.echo(f"Copied {copy}")
    if not copy_only:
        lab = [sys.executable, "-m", "jupyterlab", assignments[0].file_name, *arguments[named:]]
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
    template = recognise(cells, installed_catalogue())
    if template is None:
        raise UserError(f"{file} holds no exercise of this course: start from `mva start`'s copy.")
    run = run_public_checks(cells, template, file.resolve().parent)
    results = []
    for exercise, verdict in run.verdicts:
        headline, *details = verdict.message(exercise.label).split("\n")
        hint = "" if verdict.blank else verdict.diagnosis or verdict.finding
        click.echo("\n".join([headline, *details]) if verbose else f"{headline}. {hint}".strip())
        results.append((exercise, verdict.passed))
    for repair in run.notes:
        click.echo(f"Note: {repair}")
    for warning in run.warnings:
        click.echo(f"Warning: {warning}")
    click.echo(tally(results))
    sys.exit(any(not passed and not exercise.further for exercise, passed in results))
