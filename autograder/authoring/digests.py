"""Digests that follow the meaning of code: comments, docstrings and layout do not count."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import mvalib
from autograder.authoring.assignment import Assignment, load
from autograder.authoring.source_modules import blaming, read_code
from autograder.model.file_entries import files_below
from autograder.model.source import read_source

LIBRARY = Path(mvalib.__file__).resolve().parent
_WORKBOOK = LIBRARY / "workbook"


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@cache
def _parsed(code: str) -> ast.Module:
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [statement for statement in body if not _is_docstring(statement)]
    return tree


@cache
def meaning(code: str) -> str:
    """A digest of what some code does. It is the same on every version of Python."""

    def parts(node: object) -> object:
        if isinstance(node, ast.AST):
            fields = ((name, value) for name, value in ast.iter_fields(node) if value != [])
            return type(node).__name__, [(name, parts(value)) for name, value in fields]
        return list(map(parts, node)) if isinstance(node, list) else node

    return digest_of([ascii(parts(_parsed(code)))])


def digest_of(parts: Iterable[str]) -> str:
    """One digest of several texts, in their order."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def file_meaning(path: Path) -> str:
    """The meaning of a Python file, or a digest of any other file's bytes."""
    if path.suffix != ".py":
        return hashlib.sha256(path.read_bytes()).hexdigest()
    with blaming(path, path):
        return meaning(read_code(path))


class Dependencies:
    """Everything that some code of an assignment rests on, directly or not.

    That is the `files` of the source and of the libraries that it imports, and the reference
    answers that it reaches. The workbook's machinery and other people's packages are left out.
    """

    def __init__(self, assignment: Assignment) -> None:
        self.files: set[Path] = set()
        self._assignment = assignment
        self._statements: dict[tuple[str, str], None] = {}
        self._add_data(assignment)

    def digest(self) -> str:
        """A digest of the meaning of all that was added."""
        statements = (meaning(code) for _, code in self._statements)
        return digest_of([*statements, *sorted(map(file_meaning, self.files))])

    def add_names(
        self, names: Iterable[str], before: int | None = None, within: Assignment | None = None
    ) -> None:
        """Add the statements of a solved notebook that give these names their values."""
        within = within or self._assignment
        for step in within.program.steps(sorted(names), before):
            self.add_statement(step.source, within)

    def add_statement(self, code: str, within: Assignment | None = None) -> None:
        """Add a statement of a solved notebook."""
        within = within or self._assignment
        if (within.name, code) in self._statements:
            return
        self._statements[within.name, code] = None
        self._add_imports(code, within, None)
        if "mylabs" in code:
            for required in within.required:
                self._add_mentioned(code, required)

    def add_file(self, path: Path, within: Assignment | None = None) -> None:
        """Add a Python file."""
        within = within or self._assignment
        if path in self.files or path.is_relative_to(_WORKBOOK):
            return
        self.files.add(path)
        file_meaning(path)  # names the file if it does not compile
        code = read_code(path)
        self._add_imports(code, within, path)
        for name in _referenced(code) if path.is_relative_to(within.source.root) else ():
            source = read_source(within.source.root)
            for each in source.names if name is None else [name]:
                self._add_mentioned(code, load(source.assignment(each)))

    def _add_data(self, assignment: Assignment) -> None:
        for folder in (assignment.source.folder, assignment.source.library):
            self.files.update(path for path in files_below(folder) if path.suffix != ".py")

    def _add_mentioned(self, code: str, other: Assignment) -> None:
        self.add_names(_attributes(code) & other.names, within=other)

    def _add_imports(self, code: str, within: Assignment, file: Path | None) -> None:
        root = within.source.root
        packages = {root.name: root.parent, LIBRARY.name: LIBRARY.parent}
        for level, parts in _imports(code):
            if level and file:
                base = file.parents[level - 1]
            else:
                base = packages.get(parts[0], within.source.library)
            for end in range(1, len(parts) + 1):
                stem = base.joinpath(*parts[:end])
                for path in (stem.with_suffix(".py"), stem / "__init__.py"):
                    if path.is_file():
                        self.add_file(path, within)


@cache
def _imports(code: str) -> list[tuple[int, list[str]]]:
    """Each dotted name that the code imports, split, with its number of leading dots."""

    def found() -> Iterator[tuple[int, list[str]]]:
        for node in _running(_parsed(code)):
            if isinstance(node, ast.Import):
                yield from ((0, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = node.module.split(".") if node.module else []
                yield from ((node.level, [*module, alias.name]) for alias in node.names)

    return list(found())


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a tree, but for those that only a type checker reads."""
    yield node
    if not (isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")):
        for child in ast.iter_child_nodes(node):
            yield from _running(child)


@cache
def _attributes(code: str) -> set[str]:
    """Every name that the code may take from another module."""
    nodes = list(ast.walk(_parsed(code)))
    imported = {node.name for node in nodes if isinstance(node, ast.alias)}
    return imported | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


@cache
def _referenced(code: str) -> list[str | None]:
    """The assignments that the code gives to `reference`. None stands for a computed name."""
    calls = (node for node in ast.walk(_parsed(code)) if isinstance(node, ast.Call) and node.args)
    named = (call.args[0] for call in calls if ast.unparse(call.func).split(".")[-1] == "reference")
    return [str(node.value) if isinstance(node, ast.Constant) else None for node in named]
