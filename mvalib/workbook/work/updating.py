"""Bring the notebooks of a work folder up to the installed handout."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from mvalib.workbook.catalogue import AssignmentInfo, installed_catalogue
from mvalib.workbook.files import write_whole
from mvalib.workbook.notebook.template import template_of
from mvalib.workbook.work.finding import best_copy, notebooks_in
from mvalib.workbook.work.merging import updated_notebook
from mvalib.workbook.work.versions import version_of


def current_version(assignment: AssignmentInfo) -> str:
    """The version of the assignment's installed notebook."""
    return version_of(cell.source for cell in template_of(assignment).cells)


def mismatch(assignment: str, version: str, remedy: str) -> str:
    """What to tell a student whose notebook is of another version than the handout, or nothing."""
    current = current_version(installed_catalogue().assignment(assignment))
    if version == current:
        return ""
    return (
        f"Your {assignment} is version {version or '0.1.0'}, and the installed handout has version "
        f"{current}. Install your instructor's latest handout if you have not, then run {remedy}. "
        "That brings in the corrections and keeps your answers."
    )


def copy_missing(folder: Path) -> Iterator[str]:
    """Put a blank notebook into the folder for each assignment that has no copy there."""
    for assignment in installed_catalogue().assignments:
        found, path = best_copy(assignment.name, [folder]), folder / assignment.file_name
        if found or path.exists():
            yield f"Kept your {found.path if found else path}"
        else:
            write_whole(path, assignment.notebook)
            yield f"Copied {path}"


def update_notebooks(folder: Path) -> Iterator[str]:
    """Rewrite each notebook of another version, after a backup, and say what was done."""
    backups = folder / "backups" / f"{datetime.now():%Y-%m-%d_%H%M%S_%f}"
    for found in list(notebooks_in(folder)):
        assignment = installed_catalogue().assignment(found.assignment)
        if found.version == current_version(assignment):
            yield f"{found.path.name} is up to date."
            continue
        before = found.path.read_bytes()
        after = updated_notebook(before, found.path.name, assignment)
        write_whole(backups / found.path.name, before)
        write_whole(found.path, after)
        yield f"Updated {found.path.name}. Its earlier state is in {backups}."
