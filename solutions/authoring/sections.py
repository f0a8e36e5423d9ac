"""Read the section files of an assignment into cells, and run its reference answers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from mvalib.errors import UserError
from mvalib.mylabs import LabFunction
from mvalib.notebooks.loading import execute, fresh_namespace
from mvalib.notebooks.program import Program

ROOT = Path(__file__).parent.parent
BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
_OPTIONS = {
    "exercise",
    "question",
    "points",
    "tags",
    "lines_to_next_cell",
    "lines_to_end_of_cell_marker",
}
_PRIVATE_IMPORT = re.compile(r"^\s*(from|import) (solutions|autograder)\b", re.MULTILINE)
_LIKE_A_MARKER = re.compile(
    r"^\W*(beg[a-z]*|start|end)[\W_]*s[a-z]{5,9}\W*$|^\W*#{3}\s*[A-Z]+[\W_]*SOL[A-Z]*\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Cell:
    """A cell of a lesson. `exercise` or `question` holds the key, if a student answers in it."""

    id: str
    kind: str
    source: str
    section: str
    exercise: str = ""
    question: str = ""
    points: float = 0


def section_files(assignment: str) -> list[Path]:
    found = (ROOT / assignment).glob("s[0-9][0-9]_*.py")
    return sorted(path for path in found if not path.stem.endswith("_checks"))


def _check_markers(cell: Cell) -> None:
    """A marker that nbgrader does not recognise would hand the answer out."""
    markers = [line.strip() for line in cell.source.split("\n") if _LIKE_A_MARKER.match(line)]
    expected = [BEGIN, END] * max(1, len(markers) // 2) if cell.exercise or cell.question else []
    if markers != expected:
        raise UserError(
            f"{cell.section}.py, cell {cell.id}: found the markers {markers}, expected {expected}. "
            "Check their spelling, and that the cell is marked as an exercise or a question."
        )


def _read_section(path: Path) -> Iterable[Cell]:
    import jupytext

    notebook = jupytext.reads(path.read_text(encoding="utf-8"), fmt="py:percent")
    for number, raw in enumerate(notebook.cells):
        options = raw.metadata
        if unknown := options.keys() - _OPTIONS:
            raise UserError(f"{path.name}: a cell has the unknown option {min(unknown)!r}.")
        if "source-only" in options.get("tags", ()):
            continue
        exercise, question = options.get("exercise", ""), options.get("question", "")
        cell_id = exercise or question or f"{path.stem[4:]}-{number}"
        points = options.get("points", 0)
        cell = Cell(
            cell_id, raw.cell_type, raw.source.strip(), path.stem, exercise, question, points
        )
        if question and (cell.kind != "markdown" or points <= 0):
            raise UserError(f"{path.name}: question {question!r} must be Markdown, with points.")
        if _PRIVATE_IMPORT.search(cell.source):
            raise UserError(
                f"{path.name}, cell {cell_id}: students cannot import solutions. "
                'Move that import to the cell tagged "source-only".'
            )
        _check_markers(cell)
        yield cell


@cache
def cells(assignment: str) -> tuple[Cell, ...]:
    return tuple(cell for path in section_files(assignment) for cell in _read_section(path))


def without_markers(source: str) -> str:
    return "\n".join(line for line in source.split("\n") if line.strip() not in (BEGIN, END))


@cache
def program(assignment: str) -> Program:
    """The solved notebook's code."""
    code = [cell for cell in cells(assignment) if cell.kind == "code"]
    solved = Program([without_markers(cell.source) for cell in code])
    for number, error in solved.broken.items():
        raise UserError(f"{code[number].section}.py, cell {code[number].id}: {error}.")
    return solved


def run(assignment: str, names: Iterable[str], before: int | None = None) -> dict[str, Any]:
    """A new namespace in which `names` mean what they mean in the solved notebook."""
    namespace = fresh_namespace()
    for step in program(assignment).steps(names, before):
        execute(step.source, namespace, "reference")
        use_reference_labs(namespace)
    return namespace


def _answers(assignment: str) -> set[str]:
    code = [cell for cell in cells(assignment) if cell.kind == "code"]
    statements = program(assignment).statements
    return {name for at, found in statements if code[at].exercise for name in found.binds}


@cache
def reference(assignment: str) -> Any:
    """The reference functions, for cases that are built with them: `reference("lab1").ridge`."""
    namespace = run(assignment, _answers(assignment))
    return SimpleNamespace(**{name: namespace[name] for name in _answers(assignment)})


def use_reference_labs(namespace: dict[str, Any]) -> None:
    """Put the reference in place of each function that was imported from `mvalib.mylabs`."""
    for name, value in namespace.items():
        if type(value) is LabFunction:
            namespace[name] = getattr(reference(value.entry.assignment), value.__name__)
