"""The blank notebook of an assignment, against which a student's is read."""

import ast
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

from mvalib.workbook.catalogue import AssignmentInfo, Catalogue
from mvalib.workbook.notebook.reading import Cell, parse
from mvalib.workbook.notebook.statements import split

_DEFINITION = re.compile(r"^[ \t>]*(?:def[ \t]+(\w+)[ \t]*\(|(\w+)[ \t]*=[ \t]*lambda\b)", re.M)


def defined_in(source: str) -> list[str]:
    """The functions that some text sets out to define, whether or not it compiles."""
    return [named or assigned for named, assigned in _DEFINITION.findall(source)]


def _code_of(definition: str) -> str:
    """What a function does, whatever its docstring and its comments say."""
    match ast.parse(definition).body:
        case [ast.FunctionDef() as function]:
            body = function.body[ast.get_docstring(function) is not None :]
            return "\n".join([function.name, *map(ast.unparse, body)])
    return definition


class Template:
    """The cells of a blank notebook, indexed so that a student's cells can be recognised."""

    def __init__(self, assignment: AssignmentInfo) -> None:
        self.assignment = assignment
        self.cells = cells = parse(assignment.notebook, assignment.file_name)
        self.exercises = assignment.exercises
        self.index = {cell.id: at for at, cell in enumerate(cells)}
        self.questions = [c.id for c in cells if c.kind == "markdown" and c.grade_id]
        self._owners = {
            name: exercise.key for exercise in self.exercises for name in exercise.functions
        }
        repeats = Counter(cell.source.strip() for cell in cells)
        self._by_text = {c.source.strip(): c.id for c in cells if repeats[c.source.strip()] == 1}

        keys = {exercise.key for exercise in self.exercises}
        code = [(cell.id, split(cell.source)[1]) for cell in cells if cell.kind == "code"]
        self.statements = frozenset(found.source for _, within in code for found in within)
        self.stubs = {
            found.source: found.binds
            for cell_id, within in code
            for found in within
            if cell_id in keys and found.binds & self._owners.keys()
        }
        # What answers may rely on, even if the student deleted or moved the cell that holds it.
        self.prelude = "\n".join(
            found.source
            for _, within in code
            for found in within
            if found.kind != "other" and found.source not in self.stubs
        )

    @cached_property
    def _blank_code(self) -> set[str]:
        bare = (f"{name}\nraise NotImplementedError()" for name in self._owners)
        return {*bare, *map(_code_of, self.stubs)}

    def is_stub(self, statement: str) -> bool:
        """Whether a statement is a blank answer, from this version of the notebook or another."""
        if statement in self.stubs or "NotImplementedError" not in statement:
            return statement in self.stubs
        return _code_of(statement) in self._blank_code

    def identify(self, cell: Cell) -> str | None:
        """The id of the cell that this one stems from: by grade id, cell id, text or function."""
        for known in (cell.grade_id, cell.id):
            if known in self.index:
                return known
        if known_text := self._by_text.get(cell.source.strip()):
            return known_text
        for prompt in map(self.prompt, self.questions):
            if cell.source.startswith(prompt.source):  # answered under the question itself
                return prompt.id
        owners = (self._owners.get(name) for name in defined_in(cell.source))
        return next(filter(None, owners), None) if cell.kind == "code" else None

    def prompt(self, question: str) -> Cell:
        """The cell that asks a question. The line that states its points stands between them."""
        return self.cells[self.index[question] - 2]

    def likeness(self, cells: Sequence[Cell]) -> int:
        """How many of this assignment's exercises the cells hold, answered or not."""
        named = {self._owners.get(name) for cell in cells for name in defined_in(cell.source)}
        named |= {cell.grade_id for cell in cells} & set(self._owners.values())
        return len(named - {None})


@lru_cache(maxsize=32)
def template_of(assignment: AssignmentInfo) -> Template:
    """The template of an assignment, made once."""
    return Template(assignment)


def recognise(cells: Sequence[Cell], catalogue: Catalogue) -> Template | None:
    """The template of the assignment that these cells are a copy of."""
    templates = map(template_of, catalogue.assignments)
    best = max(templates, key=lambda each: each.likeness(cells) / max(1, len(each.exercises)))
    return best if best.likeness(cells) else None
