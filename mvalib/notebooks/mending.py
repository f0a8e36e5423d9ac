"""Get the program that a student meant out of the notebook that they saved."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mvalib.notebooks.master import Master, defined_in
from mvalib.notebooks.program import Program
from mvalib.notebooks.reading import Cell
from mvalib.notebooks.statements import split

_MOST_JOINS = 50
_FENCED = re.compile(r"^[ \t]*```[^\n`]*\n(.*?)^[ \t]*```", re.M | re.S)


@dataclass(frozen=True)
class Mended:
    """`code[0]` is the course's prelude, and `code[n]` is the student's cell number n."""

    code: list[str]
    program: Program
    repairs: list[str]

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
    try:
        split(source)
    except SyntaxError:
        return False
    return True


def _statements(source: str) -> Iterator[tuple[str, frozenset[str]]]:
    if compiles(source):
        yield from ((found.source, found.writes) for found in split(source)[1])


def _rejoin(code: list[str], repairs: list[str]) -> None:
    """Join again a function that was split over two cells."""
    previous = 0
    for number, source in enumerate(code):
        if number == 0 or not source.strip() or len(repairs) == _MOST_JOINS:
            continue
        starts_inside = source.lstrip("\n")[0] in " \t" or not compiles(code[previous])
        joined = f"{code[previous]}\n{source}"
        if previous and starts_inside and defined_in(code[previous]) and compiles(joined):
            code[previous], code[number] = joined, ""
            repairs.append(f"Cells {previous} and {number} are two halves of one, and were joined.")
        else:
            previous = number


def mend(cells: Sequence[Cell], master: Master) -> Mended:
    code = [master.prelude, *(cell.source if cell.kind == "code" else "" for cell in cells)]
    repairs: list[str] = []
    _rejoin(code, repairs)

    def answers(source: str) -> set[str]:
        found = (names for text, names in _statements(source) if text not in master.stubs)
        return wanted & set().union(*found)

    wanted = {name for entry in master.entries for name in entry.functions}
    answered = set().union(*map(answers, code))
    for number, cell in reversed(list(enumerate(cells, 1))):
        if cell.kind != "code" and (wanted - answered) & set(defined_in(cell.source)):
            source = textwrap.dedent("\n".join(_FENCED.findall(cell.source)) or cell.source)
            if rescued := answers(source) - answered:
                code[number] = source
                answered |= rescued
                listed = ", ".join(sorted(rescued))
                repairs.append(f"{listed} was in a {cell.kind} cell, and was run as code.")

    # A blank copy of an answer cell, left below the answer, would undo it.
    for number, source in enumerate(code):
        for text, names in _statements(source):
            if text in master.stubs and names <= answered:
                code[number] = split(code[number])[0].replace(text, "\n" * text.count("\n"))
                repairs.append(f"A blank copy of {min(names)} in cell {number} was set aside.")
    return Mended(code, Program(code, master.statements), repairs)
