"""Read the section files of an assignment into cells."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.authoring.source_modules import blaming
from autograder.model.rubric import split_rubric
from mvalib.errors import UserError

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
_OPTIONS = {
    "exercise",
    "question",
    "points",
    "tags",
    "lines_to_next_cell",
    "lines_to_end_of_cell_marker",
}
_PRIVATE_IMPORT = re.compile(r"^\s*(from \.|(from|import) (solutions|autograder)\b)", re.MULTILINE)
_LIKE_A_MARKER = re.compile(
    r"^\W*(beg[a-z]*|start|end)[\W_]*s[a-z]{5,9}\W*$|^\W*#{3}\s*[A-Z]+[\W_]*SOL[A-Z]*\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class SectionCell:
    """A cell of a lesson. `exercise` or `question` holds the key, if a student answers in it."""

    id: str
    kind: str
    source: str
    path: Path
    exercise: str = ""
    question: str = ""
    points: float = 0

    @property
    def section(self) -> str:
        """The name of its section, such as `s05_ridge`."""
        return self.path.stem


def section_files(folder: Path) -> list[Path]:
    """The sections in an assignment's folder, in order."""
    found = folder.glob("s[0-9][0-9]_*.py")
    return sorted(path for path in found if not path.stem.endswith("_checks"))


def _check_markers(cell: SectionCell) -> None:
    """A marker that nbgrader does not recognise would hand the answer out."""
    markers = [line.strip() for line in cell.source.split("\n") if _LIKE_A_MARKER.match(line)]
    expected = [BEGIN, END] * max(1, len(markers) // 2) if cell.exercise or cell.question else []
    if markers != expected:
        raise UserError(
            f"{cell.path}, cell {cell.id}: found the markers {markers}, expected {expected}. "
            "Check their spelling, and that the cell is marked as an exercise or a question."
        )


def _check_rubric(cell: SectionCell) -> None:
    _, items = split_rubric(cell.source)
    total = sum(item.points for item in items if item.points > 0)
    if items and not math.isclose(total, cell.points):
        raise UserError(
            f"{cell.path}: the rubric items of {cell.id!r} add up to {total:g}, and the question "
            f"has {cell.points:g} points. Write each item like `- (1) Says why.`"
        )


def read_section(path: Path) -> Iterator[SectionCell]:
    """The cells of a section that go into the notebook."""
    import jupytext

    with blaming(path, path):
        notebook = jupytext.reads(path.read_text(encoding="utf-8-sig"), fmt="py:percent")
    for number, raw in enumerate(notebook.cells):
        options = raw.metadata
        if unknown := options.keys() - _OPTIONS:
            raise UserError(f"{path}: a cell has the unknown option {min(unknown)!r}.")
        if "source-only" in options.get("tags", ()):
            continue
        exercise, question = options.get("exercise", ""), options.get("question", "")
        cell_id = exercise or question or f"{path.stem[4:]}-{number}"
        points = options.get("points", 0)
        cell = SectionCell(
            cell_id, raw.cell_type, raw.source.strip(), path, exercise, question, points
        )
        if question and (
            cell.kind != "markdown" or not isinstance(points, int | float) or points <= 0
        ):
            raise UserError(f"{path}: question {question!r} must be Markdown, with points.")
        if _PRIVATE_IMPORT.search(cell.source):
            raise UserError(
                f"{path}, cell {cell_id}: students cannot import from the source. "
                'Move that import to the cell tagged "source-only".'
            )
        _check_markers(cell)
        if question:
            _check_rubric(cell)
        yield cell


def without_markers(source: str) -> str:
    """The text of a cell, with its answer and without the two marker lines."""
    return "\n".join(line for line in source.split("\n") if line.strip() not in (BEGIN, END))
