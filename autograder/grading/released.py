"""What a course gave its students, in any version of a notebook, as against what they wrote."""

import ast
import io
import tokenize
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from autograder.model.cell_ids import terms_id
from mvalib.workbook.notebook.reading import Cell
from mvalib.workbook.notebook.template import Template


def _words(text: str) -> str:
    """Editors change spaces and line ends."""
    return " ".join(text.split())


def _remarks(code: str) -> Iterator[str]:
    """All in some code that could say something to a reader. Raises if it does not compile.

    That is its comments, its strings of several words, and what it does beside defining functions.
    """
    tree = ast.parse(code)
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    yield from (_words(token.string) for token in tokens if token.type == tokenize.COMMENT)
    for statement in tree.body:
        if not isinstance(statement, ast.FunctionDef | ast.Import | ast.ImportFrom):
            yield ast.dump(statement)
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant(str(text))) | ast.Assign(value=ast.Constant(str(text))):
                yield _words(text)
            case ast.Constant(str(text)) if len(text.split()) > 1:
                yield _words(text)


def holds_only_code(code: str, given: frozenset[str]) -> bool:
    """Whether an answer cell has nothing for a reader but the `given` remarks."""
    try:
        return set(_remarks(code)) <= given
    except (SyntaxError, ValueError, RecursionError, MemoryError, tokenize.TokenError):
        return False


@lru_cache(maxsize=512)
def remarks_in(*stubs: str) -> frozenset[str]:
    """The comments, strings and statements of some blank answer cells."""
    found: set[str] = set()
    for stub in stubs:
        try:
            found.update(_remarks(stub))
        except (SyntaxError, ValueError, tokenize.TokenError):  # it uses IPython's own syntax
            continue
    return frozenset(found)


class Released:
    """Every blank notebook that a course released for one assignment. `template` is the latest."""

    def __init__(self, template: Template, earlier: tuple[bytes, ...]) -> None:
        self.template, info = template, template.assignment
        others = (replace(info, notebook=blank) for blank in earlier if blank != info.notebook)
        versions = [template, *map(Template, others)]
        self.statements = frozenset().union(*(version.statements for version in versions))
        self.questions = {key for version in versions for key in version.questions}
        self._texts = {"", *(_words(c.source) for version in versions for c in version.cells)}
        self._stubs = [
            cell.source for version in versions for cell in version.cells if cell.grade_id
        ]
        # Lesson cells are numbered by their place, so their ids shift from one version to the next.
        self._asking: dict[str, list[str]] = {}
        self._ids: dict[str, str] = {}
        for version in versions:
            repeats = Counter(_words(cell.source) for cell in version.cells)
            for cell in version.cells:
                if repeats[text := _words(cell.source)] == 1 and cell.id in template.index:
                    self._ids.setdefault(text, cell.id)
            for key in set(version.questions) & set(template.questions):
                terms = version.cells[version.index[terms_id(key)]]
                self._asking.setdefault(terms.id, []).append(terms.source)
                self._asking.setdefault(template.prompt(key).id, []).append(
                    version.prompt(key).source
                )
        self._prompts = [template.prompt(key).id for key in template.questions]

    def is_given(self, cell: Cell) -> bool:
        """Whether a cell is empty, or as some version had it."""
        return not cell.attachments and _words(cell.source) in self._texts

    def is_only_code(self, cell: Cell) -> bool:
        """Whether an exercise's cell holds functions, and no word of the student's."""
        return not cell.attachments and holds_only_code(cell.source, remarks_in(*self._stubs))

    def identify(self, cell: Cell) -> str | None:
        """The id of the latest version's cell that this one stems from."""
        known = self.template.identify(cell)
        if known and self.template.cells[self.template.index[known]].grade_id:
            return known
        for prompt in self._prompts:
            if cell.source.strip().startswith(tuple(self._asking[prompt])):
                return prompt
        known = known or self._ids.get(_words(cell.source))
        return None if known in self._prompts and self.is_given(cell) else known

    def added_to(self, cell: Cell, ours: str) -> str | None:
        """What a student added to a question or its points. None if they rewrote it instead."""
        if self.is_given(cell):
            return ""
        kept = [text for text in self._asking[ours] if text in cell.source]
        return cell.source.replace(max(kept, key=len), "") if kept else None


@lru_cache(maxsize=32)
def released(template: Template, earlier: tuple[bytes, ...] = ()) -> Released:
    """The versions of a notebook, read once."""
    return Released(template, earlier)
