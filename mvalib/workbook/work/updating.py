"""Bring the notebooks of a work folder up to the installed handout."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo, installed_catalogue
from mvalib.workbook.files import write_whole
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.notebook.template import template_of
from mvalib.workbook.work.merging import updated_notebook
from mvalib.workbook.work.saved_notebooks import best_copy, notebooks_in
from mvalib.workbook.work.versions import text_digest, version_of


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


def copy_missing(folder: Path, name_kept: bool = True) -> Iterator[str]:
    """Put a blank notebook into the folder for each assignment that has no copy there.

    Yields a line for each that is copied, and with `name_kept` for each of the others.
    """
    for assignment in installed_catalogue().assignments:
        found, path = best_copy(assignment.name, [folder]), folder / assignment.file_name
        if not found and not path.exists():
            write_whole(path, assignment.notebook)
            yield f"Copied {path}"
        elif name_kept:
            yield f"Kept your {found.path if found else path}"


def _lacks_a_cell(path: Path, assignment: AssignmentInfo) -> bool:
    """Whether a cell of the course was deleted. One that was edited or moved is still there."""
    template, cells = template_of(assignment), read(path)
    ids, texts = set(map(template.identify, cells)), {text_digest(cell.source) for cell in cells}
    return any(c.id not in ids and text_digest(c.source) not in texts for c in template.cells)


def update_notebooks(folder: Path) -> Iterator[str]:
    """Rewrite each notebook that is of another version or lacks a cell, and say what was done."""
    backups = folder / "backups" / f"{datetime.now():%Y-%m-%d_%H%M%S_%f}"
    # The oldest goes first, so that the copy that was saved last is still the latest afterwards.
    for found in sorted(notebooks_in(folder), key=lambda notebook: notebook.saved_at):
        assignment, name = installed_catalogue().assignment(found.assignment), found.path.name
        is_current = found.version == current_version(assignment)
        if is_current and not _lacks_a_cell(found.path, assignment):
            yield f"{name} is up to date."
            continue
        before = found.path.read_bytes()
        try:
            after = updated_notebook(before, name, assignment)
        except UserError as error:
            yield f"Not updated: {error}"
            continue
        write_whole(backups / name, before)
        write_whole(found.path, after)
        done = "Put the deleted cells back into" if is_current else "Updated"
        yield f"{done} {name}. Its earlier state is in {backups}."
