"""Read the section files of an assignment into cells."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autograder.authoring.pictures import with_pictures
from autograder.authoring.source_modules import blaming, read_code
from autograder.model.rubric import split_rubric
from mvalib.errors import UserError

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
SOLUTION = re.compile(f"{BEGIN}.*?{END}", re.DOTALL)
_SECTION_NAME = re.compile(r"s\d\d_.*\.py")
_HEADER = re.compile(r"^# ?%%", re.MULTILINE)
_OPTIONS = {"exercise", "question", "points", "tags"}
# What JupyterLab and jupytext add to a header when they save a section.
_EDITORS_OPTIONS = re.compile(
    "lines_to_.*|cell_marker|region_name|editable|deletable|slideshow|jupyter|jp-.*|vscode|id"
)
_SOURCE_ONLY = "source-only"
_PRIVATE_IMPORT = re.compile(r"^ *(from \.|(from|import) (solutions|autograder)\b).*", re.MULTILINE)
_LIKE_A_MARKER = re.compile(
    r"(?i:^\W*(beg[a-z]*|start|end)[\W_]*s[a-z]{5,9}\W*$|^\W*#{3}\s*[a-z]+[\W_]*sol[a-z]*\W*$)"
    r"|#\s*(BEG[A-Z]*|END)[\W_]*SOL"
)
_NBGRADER_REGION = re.compile("BEGIN (HIDDEN TESTS|MARK SCHEME)")


@dataclass(frozen=True)
class SectionCell:
    """A cell of a lesson, which starts at `line` of the file `path`.

    `exercise` or `question` holds the key, if a student answers in it.
    """

    id: str
    kind: str
    source: str
    path: Path
    line: int = 0
    exercise: str = ""
    question: str = ""
    points: float = 0

    @property
    def section(self) -> str:
        """The name of its section, such as `s05_ridge`."""
        return self.path.stem

    @property
    def checks_file(self) -> Path:
        """The file that declares the checks of its section."""
        return self.path.with_stem(f"{self.section}_checks")

    def place(self, quoted: str = "") -> str:
        """The file and line of some text of the cell, or else those of the cell's start."""
        at = max(0, self.source.find(quoted.strip().partition("\n")[0]))
        line = self.line + self.source.count("\n", 0, at)
        return f"{self.path}, line {line}"

    def error(self, problem: str, quoted: str = "") -> UserError:
        """An error that says where the problem is."""
        return UserError(f"{self.place(quoted)}: {problem}")


def section_files(folder: Path) -> list[Path]:
    """The sections in an assignment's folder, in order.

    A file that has cells, and is misnamed, is refused: it would be left out without a word.
    """
    sections = []
    for path in sorted(folder.glob("[!.]*.py")):
        if path.stem.endswith("_checks"):
            continue
        code = read_code(path)
        has_cells = bool(_HEADER.search(code))
        if _SECTION_NAME.fullmatch(path.name):
            if not has_cells and "autograder.authoring" in code:
                raise UserError(f"{path} holds checks: name it as its section, plus _checks.py.")
            if not code.strip():
                raise UserError(f"{path} is empty: restore it, or delete it.")
            sections.append(path)
        elif has_cells and not path.name.startswith("_"):
            raise UserError(
                f"{path} has cells, but not the name of a section: name it like s02_ridge.py, or "
                "begin its name with _ to leave it out."
            )
    if not sections:
        raise UserError(f"{folder} has no section: add a file like s01_start.py.")
    return sections


def _check_header(cell: SectionCell, options: dict[str, Any]) -> None:
    """A misspelled option could hand out a cell that was meant to be left out."""
    unknown = [
        name for name in options if name not in _OPTIONS and not _EDITORS_OPTIONS.fullmatch(name)
    ]
    if unknown or options.get("tags", []) not in ([], [_SOURCE_ONLY]):
        name = unknown[0] if unknown else "tags"
        found = options[name] if name in ("title", "incorrectly_encoded_metadata", "tags") else name
        raise cell.error(
            f'the header of this cell has {found!r}. It may have [markdown], exercise="key", '
            f'question="key" points=2 and tags=["{_SOURCE_ONLY}"], with the quotes.'
        )
    if not isinstance(cell.exercise, str) or not isinstance(cell.question, str):
        raise cell.error('put the key of this cell in quotes, as in exercise="ridge".')
    if cell.exercise and (cell.kind != "code" or "points" in options):
        raise cell.error(f"exercise {cell.id!r} must be code, with its points in its Exercise.")
    has_points = isinstance(cell.points, int | float) and 0 < cell.points < math.inf
    if cell.question and not (cell.kind == "markdown" and has_points):
        raise cell.error(f"question {cell.id!r} must be Markdown, with points.")


def _check_markers(cell: SectionCell) -> None:
    """A marker that nbgrader does not recognise would hand the answer out."""
    if region := _NBGRADER_REGION.search(cell.source):
        raise cell.error(
            f"students would see these {region[1]} lines. Write tests in {cell.checks_file.name}, "
            "and a rubric between the solution markers.",
            region[0],
        )
    markers = [line.strip() for line in cell.source.split("\n") if _LIKE_A_MARKER.search(line)]
    if not (cell.exercise or cell.question):
        if markers:
            raise cell.error(
                'only a cell with exercise="key" or question="key" in its header may have solution '
                "markers. Add that, or remove them.",
                markers[0],
            )
    elif markers != [BEGIN, END] * max(1, len(markers) // 2):
        raise cell.error(
            f"the answer to {cell.id!r} must stand between the markers {BEGIN} and {END}, but the "
            f"cell has {' and '.join(markers) or 'none'}. Mend them.",
            next((marker for marker in markers if marker not in (BEGIN, END)), ""),
        )


def _check_rubric(cell: SectionCell) -> None:
    _, items = split_rubric(cell.source)
    if items != split_rubric("\n".join(SOLUTION.findall(cell.source)))[1]:
        raise cell.error(
            f"students would see the rubric of {cell.id!r}. Move it between the markers.", END
        )
    total = sum(item.points for item in items if item.points > 0)
    if items and not math.isclose(total, cell.points):
        raise cell.error(
            f"the rubric items of {cell.id!r} add up to {total:g}, and the question has "
            f"{cell.points:g} points. Write each item like `- (1) Says why.`"
        )


def _check_imports(cell: SectionCell) -> None:
    if cell.kind == "code" and (found := _PRIVATE_IMPORT.search(cell.source)):
        raise cell.error(
            "students cannot import from the source. Move that import to the cell tagged "
            f'"{_SOURCE_ONLY}".',
            found[0],
        )


def _first_lines(text: str, sources: list[str]) -> Iterator[int]:
    """The line of a file at which each of its cells starts, which jupytext does not tell."""
    lines, at = ["" if _HEADER.match(line) else line for line in text.split("\n")], 0
    for source in sources:
        first = source.partition("\n")[0]
        at = next((number for number in range(at, len(lines)) if first in lines[number]), at)
        yield at + 1
        at += source.count("\n") + 1


def read_section(path: Path) -> Iterator[SectionCell]:
    """The cells of a section that go into the notebook."""
    import jupytext

    text = read_code(path)
    with blaming(path, path):
        notebook = jupytext.reads(text, fmt="py:percent")
    sources = [raw.source.strip() for raw in notebook.cells]
    for number, line in enumerate(_first_lines(text, sources)):
        raw, source = notebook.cells[number], sources[number]
        options = raw.metadata
        exercise, question = options.get("exercise", ""), options.get("question", "")
        cell_id, points = (
            exercise or question or f"{path.stem[4:]}-{number}",
            options.get("points", 0),
        )
        cell = SectionCell(cell_id, raw.cell_type, source, path, line, exercise, question, points)
        _check_header(cell, options)
        if options.get("tags"):
            continue
        _check_imports(cell)
        _check_markers(cell)
        if question:
            _check_rubric(cell)
        if cell.kind == "markdown":
            cell = replace(cell, source=with_pictures(source, path.parent, cell.error))
        yield cell


def without_markers(source: str) -> str:
    """The text of a cell, with its answer and without the two marker lines."""
    return "\n".join(line for line in source.split("\n") if line.strip() not in (BEGIN, END))
