"""Split a cell into top-level statements, and note the global names that each reads and writes."""

import ast
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from mvalib.notebooks.magics import to_python

# Methods that change their object. Called inside a function, they change a global from afar.
_CHANGING = frozenset(
    "add append clear extend fill insert pop remove reverse setdefault sort update".split()  # noqa: SIM905
)
# Code that uses these can read or bind any name, so no analysis can rule it out.
DYNAMIC = frozenset({"exec", "eval", "globals", "locals", "vars", "setattr", "__mva_magic__"})


@dataclass(frozen=True)
class Statement:
    """`reads` and `writes` happen when it runs; the `later_` ones when what it defines is called.

    `binds` are the names that it is sure to give a new value. `touches` are the objects that it may
    change through a method, or by passing them to a call.
    """

    source: str
    line: int
    kind: Literal["import", "definition", "literal", "other"]
    binds: frozenset[str]
    writes: frozenset[str]
    touches: frozenset[str]
    reads: frozenset[str]
    later_reads: frozenset[str]
    later_writes: frozenset[str]
    always: bool


def _base(node: ast.AST) -> str | None:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _scopes(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    for child in table.get_children():
        yield child
        yield from _scopes(child)


def _changes(nodes: list[ast.stmt]) -> tuple[set[str | None], set[str | None]]:
    """The names whose objects the code surely changes, and those that it may change."""
    surely: set[str | None] = set()
    maybe: set[str | None] = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            surely.add(_base(node))
        elif isinstance(node, ast.Call):
            if isinstance(node.func, ast.Attribute):
                (surely if node.func.attr in _CHANGING else maybe).add(_base(node.func))
            maybe.update(_base(argument) for argument in node.args)
    return surely, maybe


def _statement(nodes: list[ast.stmt], source: str, line: int) -> Statement:
    table = symtable.symtable(source, "<cell>", "exec")
    top = table.get_symbols()
    inner = [
        found for scope in _scopes(table) for found in scope.get_symbols() if found.is_global()
    ]
    assigned = {found.get_name() for found in top if found.is_assigned() or found.is_imported()}
    reads = {found.get_name() for found in top if found.is_referenced()}
    later_reads = {found.get_name() for found in inner}
    later_writes = {found.get_name() for found in inner if found.is_assigned()}
    surely, maybe = _changes(nodes)
    later_writes |= later_reads & surely

    kind: Literal["import", "definition", "literal", "other"] = "other"
    if all(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes):
        kind = "import"
    elif all(isinstance(node, ast.FunctionDef) for node in nodes):
        kind = "definition"
    elif not reads and not inner and all(isinstance(node, ast.Assign) for node in nodes):
        kind = "literal"
    if kind == "other":  # a comprehension or a class body runs at once; `x += 1` reads x
        simple = all(isinstance(node, ast.Assign | ast.AnnAssign | ast.ClassDef) for node in nodes)
        reads |= later_reads | (set() if simple else _updated(nodes))
    else:
        simple = True
    star = any(
        isinstance(node, ast.alias) and node.name == "*"
        for outer in nodes
        for node in ast.walk(outer)
    )
    runs = reads if kind == "other" else set()
    return Statement(
        source,
        line,
        kind,
        binds=frozenset(assigned if simple else ()),
        writes=frozenset(assigned | (runs & surely) | (later_writes if kind == "other" else set())),
        touches=frozenset(runs & maybe),
        reads=frozenset(reads),
        later_reads=frozenset(later_reads),
        later_writes=frozenset(later_writes),
        always=star or bool(runs & DYNAMIC) or "sys" in runs & surely,
    )


def _updated(nodes: list[ast.stmt]) -> set[str]:
    inside = (inner for outer in nodes for inner in ast.walk(outer))
    return {_base(node.target) or "" for node in inside if isinstance(node, ast.AugAssign)}


@lru_cache(maxsize=1024)
def split(cell: str) -> tuple[str, tuple[Statement, ...]]:
    """The cell as plain Python, and its statements. Raises SyntaxError if it does not compile."""
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                python, tree = cell, ast.parse(cell)
            except SyntaxError:
                python = to_python(cell)
                tree = ast.parse(python)
            groups: list[tuple[int, list[ast.stmt]]] = []
            for node in tree.body:
                first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
                if groups and groups[-1][1][-1].end_lineno == first:  # a; b
                    groups[-1][1].append(node)
                else:
                    groups.append((first, [node]))
            lines = python.split("\n")
            return python, tuple(
                _statement(nodes, "\n".join(lines[first - 1 : nodes[-1].end_lineno]), first)
                for first, nodes in groups
            )
    except (RecursionError, MemoryError):
        raise SyntaxError("the code is nested too deeply") from None
    except ValueError as error:
        raise SyntaxError(str(error)) from None
