"""The student's commands: `mva start`, `mva check` and `mva update`."""

import io
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import chain
from pathlib import Path
from typing import Any

import click

from mvalib.errors import UserError
from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.display.progress import tally
from mvalib.workbook.execution.public_run import run_public_checks
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.notebook.template import recognise
from mvalib.workbook.work.installing import install_handout
from mvalib.workbook.work.saved_notebooks import (
    best_copy,
    last_worked_in,
    notebooks_in,
    remember,
    unreadable_in,
    work_folder,
)
from mvalib.workbook.work.updating import copy_missing, mismatch, update_notebooks
from mvalib.workbook.work.versions import version_of


class Commands(click.Group):
    """A group of commands that reports an error that the user can mend as one line."""

    def invoke(self, ctx: click.Context) -> Any:
        """Run the chosen command."""
        for stream in (sys.stdout, sys.stderr):  # Windows gives a pipe a code page that has no ✓
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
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


def _typed(command: str) -> str:
    """A command as this student types it. The handout's start.py says how it was called."""
    return f"`{os.environ.get('MVA_COMMAND', 'mva')} {command}`"


def _chosen(name: str | None) -> tuple[Path, Path | None]:
    """The work folder and the notebook that are meant by an assignment, a file or a folder."""
    catalogue, path = installed_catalogue(), Path(name or "").expanduser()
    if name and path.is_file():
        read(path)
        return path.parent, path
    stem = path.name.lower().removesuffix(".ipynb")
    if name and (stem not in catalogue.names or any(notebooks_in(path))):
        if path.suffix.lower() == ".ipynb":
            raise UserError(
                f"There is no notebook {name}: choose from {', '.join(catalogue.names)}."
            )
        known = [*catalogue.names, *main.commands]
        as_long = [word for word in known if abs(len(word) - len(stem)) <= 1]
        if name == path.name and not path.exists() and get_close_matches(stem, as_long, 1, 0.75):
            raise UserError(
                f"There is no {name}: choose from {', '.join(known)}. "
                f"To make a folder of that name, write ./{name}"
            )
        folder = path
    else:
        folder = work_folder()
    if stem in catalogue.names:
        found = best_copy(stem, [folder])
        return folder, found.path if found else folder / f"{stem}.ipynb"
    latest = last_worked_in(folder)
    return folder, latest.path if latest else None


def _to_check(path: Path | None) -> Path:
    """The notebook that is meant by a folder or an assignment's name, or else the latest."""
    if path is None or path.is_dir():
        folder = path or work_folder()
        if not (found := last_worked_in(folder)):
            raise UserError(f"No notebook in {folder} holds an answer: save yours, or name it.")
    else:
        folder = work_folder() if path.parent == Path() else path.parent
        if not (found := best_copy(path.name.lower().removesuffix(".ipynb"), [folder])):
            raise UserError(f"There is no file {path}: give the path of a saved .ipynb notebook.")
    return found.path


def _warn_of_unreadable(folder: Path) -> None:
    for problem in unreadable_in(folder):
        click.echo(f"Warning: {problem}")


def _open_jupyterlab(folder: Path, notebook: str, options: Sequence[str]) -> None:
    lab = [sys.executable, "-m", "jupyterlab", notebook, *options]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        lab.append("--allow-root")
    with subprocess.Popen(lab, cwd=folder) as server:
        # Ctrl-C reaches JupyterLab by itself, which asks before it stops.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    sys.exit(server.returncode)


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[ASSIGNMENT, FILE or DIR] [JUPYTER OPTIONS]")
@click.option("--copy-only", is_flag=True, help="Copy the notebooks, and do not open JupyterLab.")
def start(arguments: tuple[str, ...], copy_only: bool) -> None:
    """Find your work, add the notebooks that it lacks, and open JupyterLab.

    With no work yet, the folder is ./work unless you name another. No notebook is ever replaced.
    """
    named = bool(arguments) and not arguments[0].startswith("-")
    folder, notebook = _chosen(arguments[0] if named else None)
    click.echo("\n".join(copy_missing(folder)))
    _warn_of_unreadable(folder)
    for found in notebooks_in(folder):
        if message := mismatch(found.assignment, found.version, _typed("update")):
            click.echo(message)
    if not copy_only or not named:
        remember(folder)
    if not copy_only:
        first = installed_catalogue().assignments[0]
        notebook = notebook or getattr(best_copy(first.name, [folder]), "path", None)
        _open_jupyterlab(folder, notebook.name if notebook else first.file_name, arguments[named:])


@main.command()
@click.argument("handout", required=False, type=click.Path(path_type=Path))
@click.option(
    "--work",
    type=click.Path(file_okay=False, exists=True, path_type=Path),
    help="The folder of your notebooks.",
)
def update(handout: Path | None, work: Path | None) -> None:
    """Install a new handout, and bring its corrections into your notebooks.

    Your answers, added cells and attachments stay, and each notebook is backed up first. Any cell
    of the course that you deleted comes back.
    """
    folder = work or work_folder()
    if handout is not None:
        click.echo(f"Installing {handout}.")
        install_handout(handout)
        again = [sys.executable, "-P", "-m", "mvalib.workbook.cli", "update", "--work", str(folder)]
        sys.exit(subprocess.call(again))  # in a new process, which has the new handout
    for line in chain(update_notebooks(folder), copy_missing(folder, name_kept=False)):
        click.echo(line)
    _warn_of_unreadable(folder)
    click.echo("If one of them is open, reload it from disk before you save it again.")


@main.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--verbose", "-v", is_flag=True, help="Show each failure in full.")
def check(file: Path | None, verbose: bool) -> None:
    """Run the public checks on a saved notebook, from a clean state.

    FILE is its path, or the name of its assignment. Without one, it is the notebook that you saved
    last. Exits with 1 if a core exercise fails.
    """
    if file is None or not file.is_file():
        file = _to_check(file)
        click.echo(f"Checking {file}.")
    cells = read(file)
    template = recognise(cells, installed_catalogue())
    if template is None:
        remedy = f"work in the copy that {_typed('start')} makes"
        raise UserError(f"{file} holds no exercise of this course: {remedy}.")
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
    version = version_of(cell.source for cell in cells)
    if message := mismatch(template.assignment.name, version, _typed("update")):
        click.echo(f"Note: {message}")
    stubs = {cell.source for cell in template.cells if cell.id in template.questions}
    if blank := [cell for cell in cells if cell.source.strip() in stubs]:
        click.echo(
            f"Warning: {len(blank)} of the {len(template.questions)} cells for written answers "
            f"still hold only {blank[0].source.strip()}."
        )
    click.echo(tally(results))
    sys.exit(any(not passed and not exercise.further for exercise, passed in results))


if __name__ == "__main__":
    main(prog_name="mva")
