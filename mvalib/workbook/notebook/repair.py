"""Get the program that a student meant out of the notebook that they saved."""

import ast
import re
import textwrap
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from mvalib.errors import UserError
from mvalib.workbook.catalogue import ExerciseInfo
from mvalib.workbook.notebook.dependencies import Program
from mvalib.workbook.notebook.reading import MOST_TEXT, Cell, text_of
from mvalib.workbook.notebook.statements import require_few, split
from mvalib.workbook.notebook.template import Template, defined_in

_MOST_JOINS = 50
_MOST_PARTS = 6
_FENCED = re.compile(r"^[ \t]*```[^\n`]*\n(.*?)^[ \t]*```", re.M | re.S)


@dataclass(frozen=True)
class RepairedNotebook:
    """The program that a student's notebook was meant to be, and the `repairs` that it took.

    `code[0]` is the course's prelude, and `code[n]` is the student's cell number n.
    """

    code: list[str]
    program: Program
    repairs: list[str]
    cells: Sequence[Cell]

    def shows_a_pass(self, exercise: ExerciseInfo) -> bool:
        """Whether a saved output has the tick of its check. That can be stale, or forged."""
        saved = (cell.outputs for cell in self.cells if isinstance(cell.outputs, list))
        shown = (output for outputs in saved for output in outputs if isinstance(output, dict))
        return any(f"✓ {exercise.label}:" in (text_of(each.get("text")) or "") for each in shown)

    def broken_cells(self, functions: Sequence[str]) -> list[str]:
        """The cells that set out to define one of these functions, and do not compile."""
        cells = (self.code[number] for number in self.program.broken)
        return [cell for cell in cells if set(functions) & set(defined_in(cell))]

    def why_undefined(self, function: str) -> str | None:
        """The syntax error in the cell that should define a function."""
        for number, error in reversed(self.program.broken.items()):
            if function in defined_in(self.code[number]):
                line = f", at `{error.text.strip()[:200]}`" if error.text else ""
                return f"Its cell does not compile: {error.msg} on line {error.lineno}{line}."
        return None


def compiles(source: str) -> bool:
    """Whether a cell is valid Python, once its magics are translated."""
    try:
        split(source)
    except SyntaxError:
        return False
    return True


def _statements(source: str) -> Iterator[tuple[str, frozenset[str]]]:
    if compiles(source):
        yield from ((found.source, found.writes) for found in split(source)[1])


def _is_whole(source: str) -> bool:
    """Whether a cell makes sense alone. The end of a function does not, for its `return`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(split(source)[0], "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, RecursionError):
        return False
    return True


def _rejoin(code: list[str], repairs: list[str]) -> None:
    """Join again a function that was split over several cells."""
    run: list[int] = []  # a cell that starts a function, and those that may continue it
    for number, source in enumerate(code):
        if number == 0 or not source.strip() or len(repairs) == _MOST_JOINS:
            continue
        indented = source.lstrip("\n")[0] in " \t"
        if 0 < len(run) < _MOST_PARTS and (indented or not compiles(code[run[0]])):
            run.append(number)
            joined = "\n".join(code[part] for part in run)
            if _is_whole(joined) and not (_is_whole(code[run[0]]) and _is_whole(source)):
                first, *rest = run
                code[first], run = joined, [first]
                for part in rest:
                    code[part] = ""
                repairs.append(f"Cells {first} to {number} are parts of one, and were joined.")
                continue
            if not defined_in(source):
                continue
        run = [number] if defined_in(source) else []


def _without(source: str, statement: str) -> str:
    """A cell less one of its statements. The other lines keep their numbers."""
    whole_lines = re.compile(f"^{re.escape(statement)}$", re.M)
    return whole_lines.sub("\n" * statement.count("\n"), split(source)[0])


def _clashes(program: Program, wanted: set[str]) -> Iterator[str]:
    for position, names in program.reused.items():
        yield (
            f"Cell {program.statements[position][0]} reuses the name {', '.join(names)}: "
            "unless that makes it another function, the earlier one was graded."
        )
    if program.spared and (names_used := program.spared & program.mentions(wanted)):
        listed = ", ".join(sorted(names_used))
        yield f"A later cell of ours reuses the name {listed}: the student's own value was kept."


def repair_notebook(
    cells: Sequence[Cell], template: Template, ours: Collection[str] | None = None
) -> RepairedNotebook:
    """Rejoin split cells, rescue code from text cells, and set aside blank copies of answers.

    `ours` holds the statements that the course wrote, if earlier versions of it wrote others.
    """
    ours = ours or template.statements
    code = [template.prelude, *(cell.source if cell.kind == "code" else "" for cell in cells)]
    for count in accumulate(len(list(_statements(source))) for source in code):
        require_few(count)  # before the rest is parsed
    repairs: list[str] = []
    _rejoin(code, repairs)

    def answers(source: str) -> set[str]:
        found = (names for text, names in _statements(source) if not template.is_stub(text))
        return wanted & set().union(*found)

    wanted = {name for exercise in template.exercises for name in exercise.functions}
    answered = set().union(*map(answers, code))
    theirs = (found for source in code[1:] for found in _statements(source))
    written = set().union(*(names for text, names in theirs if text not in ours))
    room = MOST_TEXT
    for number, cell in reversed(list(enumerate(cells, 1))):
        if cell.kind != "code" and (wanted - answered) & set(defined_in(cell.source)):
            source = textwrap.dedent("\n".join(_FENCED.findall(cell.source)) or cell.source)
            if (room := room - len(source)) < 0:
                raise UserError(f"Text cells hold over {MOST_TEXT:,} characters of code: move it.")
            if rescued := answers(source) - answered:
                for text, names in _statements(source):
                    if (
                        names & (written | answered) and not names & rescued
                    ):  # code cells come first
                        source = _without(source, text)
                code[number] = source
                answered |= rescued
                listed = ", ".join(sorted(rescued))
                repairs.append(f"{listed} was in a {cell.kind} cell, and was run as code.")

    # A blank copy of an answer cell, left below the answer, would undo it.
    for number, source in enumerate(code):
        for text, names in _statements(source):
            if names <= answered and template.is_stub(text):
                code[number] = _without(code[number], text)
                repairs.append(f"A blank copy of {min(names)} in cell {number} was set aside.")
    program = Program(code, ours, wanted)
    repairs += dict.fromkeys(_clashes(program, wanted))
    return RepairedNotebook(code, program, repairs, cells)
