"""Bring the generated files up to date, or list those that are not."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

import nbformat

from autograder.build.frozen import frozen_files
from autograder.build.notebooks import student_notebook
from mvalib import catalogue
from mvalib.errors import UserError
from mvalib.files import write_whole
from solutions.assignment import tasks


def notebook_bytes(notebook: nbformat.NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def _require_unique(assignment: str, pictures: list[Path]) -> None:
    """Students name exercises, functions and pictures without saying of which assignment."""
    others = [entry for entry in catalogue.entries() if entry.assignment != assignment]
    entries = [*others, *(task.entry for task in tasks(assignment))]
    foreign = [path for path in catalogue.FROZEN.glob("*/*.bin") if path.parent.name != assignment]
    for names in (
        [entry.key for entry in entries],
        [entry.number for entry in entries],
        [function for entry in entries for function in entry.functions],
        [path.name for path in [*pictures, *foreign]],
    ):
        for name, count in Counter(names).items():
            if count > 1:
                raise UserError(f"The course uses the name {name!r} twice: rename one.")


def stale_files(assignment: str) -> Iterator[tuple[Path, Callable[[], bytes] | None]]:
    """Each file that is out of date, with the maker of its content, or None if it should go."""
    frozen = list(frozen_files(assignment))
    _require_unique(assignment, [file.path for file in frozen])
    index = json.dumps([asdict(task.entry) for task in tasks(assignment)], indent=1) + "\n"
    folder = catalogue.FROZEN / assignment
    for path, content in (
        (catalogue.LABS / f"{assignment}.ipynb", notebook_bytes(student_notebook(assignment))),
        (folder / "index.json", index.encode()),
    ):
        if not path.exists() or path.read_bytes() != content:
            yield path, content.__bytes__
    yield from ((file.path, file.content) for file in frozen if not file.is_current())
    yield from ((path, None) for path in {*folder.glob("*.bin")} - {file.path for file in frozen})


def require_built(assignment: str) -> None:
    if stale := [path.name for path, _ in stale_files(assignment)]:
        raise UserError(f"Out of date in {assignment}: {', '.join(stale)}. Run `mva build`.")


def refresh(assignment: str) -> Iterator[Path]:
    """Write or remove each stale file, and yield its path."""
    for path, content in stale_files(assignment):
        if content is None:
            path.unlink()
        else:
            write_whole(path, content())
        catalogue.entries.cache_clear()
        yield path
