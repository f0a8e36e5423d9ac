"""Split a cell into top-level statements, and note the global names that each reads and writes."""

import ast
import re
import symtable
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from mvalib.errors import UserError
from mvalib.workbook.notebook.magics import to_python

Kind = Literal["import", "definition", "literal", "other"]

MOST_STATEMENTS = 5_000
# Methods that change their object. Called inside a function, they change a global from afar.
_CHANGING = frozenset(
    "add append clear extend fill insert pop remove reverse setdefault sort update".split()  # noqa: SIM905
)
# Code that uses these can read or bind any name, so no analysis can rule it out.
DYNAMIC = frozenset({"exec", "eval", "globals", "__mva_magic__"})
# These can too, but not from inside a function.
_DYNAMIC_AT_TOP = DYNAMIC | {"locals", "vars", "setattr"}


@dataclass(frozen=True)
class Statement:
    """One top-level statement, with the global names that it reads and writes.

    `reads` and `writes` happen when it runs; the `later_` ones when what it defines is called.

    `binds` are the names that it is sure to give a new value. `touches` are the objects that it may
    change through a method, or by passing them to a call. `aliases` may share an object.
    """

    source: str
    line: int
    kind: Kind
    binds: frozenset[str]
    writes: frozenset[str]
    touches: frozenset[str]
    aliases: frozenset[str]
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


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes if (name := _base(node))}


def _effects(nodes: list[ast.stmt]) -> dict[str, set[str]]:
    """Names whose objects the code `surely` or `maybe` changes, `updates` with +=, or `aliases`."""
    found: dict[str, set[str]] = defaultdict(set)
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        match node:
            case ast.Name():  # by far the commonest
                pass
            case ast.Attribute(ctx=ctx) | ast.Subscript(ctx=ctx) if not isinstance(ctx, ast.Load):
                found["surely"] |= _names([node])
            case ast.Call(func=called):
                found["maybe"] |= _names([*node.args, *(named.value for named in node.keywords)])
                if isinstance(called, ast.Attribute):
                    found["surely" if called.attr in _CHANGING else "maybe"] |= _names([called])
            case ast.Delete():  # it fails on a name that is not there
                found["updates"] |= _names(node.targets)
            case ast.AugAssign():
                found["updates"] |= _names([node.target])
            case ast.Assign() if _base(node.value):
                found["aliases"] |= _names([node.value, *node.targets])
            case ast.alias(name="*"):
                found["star"].add("*")
    return found


def _kind(nodes: list[ast.stmt], reads_anything: bool) -> Kind:
    if all(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes):
        return "import"
    if all(isinstance(node, ast.FunctionDef) for node in nodes):
        return "definition"
    assigns = all(isinstance(node, ast.Assign) for node in nodes)
    return "literal" if assigns and not reads_anything else "other"


class _Generators(ast.NodeTransformer):
    """From Python 3.12, symtable counts a comprehension's variables with the code around it."""

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp) -> ast.AST:
        return self.generic_visit(ast.GeneratorExp(node.elt, node.generators))

    visit_SetComp = visit_ListComp

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        pair = ast.Tuple([node.key, node.value], ast.Load())
        return self.generic_visit(ast.GeneratorExp(pair, node.generators))


def _symbols(nodes: list[ast.stmt], source: str) -> symtable.SymbolTable:
    if "for" in source and not isinstance(nodes[0], ast.FunctionDef):
        source = ast.unparse(_Generators().visit(ast.parse(source)))
    if "await" in source or "async" in source:  # only IPython allows these outside a function
        source = re.sub(r"\b(await|async)\b[ \t]*", "", source)
    return symtable.symtable(source, "<cell>", "exec")


def _is_global(name: symtable.Symbol) -> bool:
    """symtable takes a function named `top` for the module, and calls its locals global too."""
    return name.is_declared_global() or name.is_global() and not name.is_local()


def _statement(nodes: list[ast.stmt], source: str, line: int) -> Statement:
    table = _symbols(nodes, source)
    top = table.get_symbols()
    inner = [name for scope in _scopes(table) for name in scope.get_symbols() if _is_global(name)]
    assigned = {found.get_name() for found in top if found.is_assigned() or found.is_imported()}
    reads = {found.get_name() for found in top if found.is_referenced()}
    later_reads = {found.get_name() for found in inner}
    effects = _effects(nodes)
    later_writes = {found.get_name() for found in inner if found.is_assigned()}
    later_writes |= later_reads & effects["surely"]

    kind = _kind(nodes, bool(reads or inner))
    binding = ast.Assign | ast.AnnAssign | ast.ClassDef
    sure = kind != "other" or all(isinstance(node, binding) for node in nodes)
    runs, writes = set[str](), set(assigned)
    if kind == "other":  # a comprehension or a class body runs at once; `x += 1` reads x
        runs = reads = reads | later_reads | (assigned & effects["updates"])
        writes |= later_writes | (runs & effects["surely"])
    return Statement(
        source,
        line,
        kind,
        binds=frozenset(assigned if sure else ()),
        writes=frozenset(writes),
        touches=frozenset(runs & effects["maybe"]),
        aliases=frozenset(effects["aliases"] if runs else ()),
        reads=frozenset(reads),
        later_reads=frozenset(later_reads),
        later_writes=frozenset(later_writes),
        always=bool(effects["star"] or runs & _DYNAMIC_AT_TOP),
    )


def _one_by_one(nodes: list[ast.stmt], source: str, line: int) -> list[Statement]:
    """`import a, b` is two statements, so that a missing package takes no other with it."""
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    lists_several = any(isinstance(node, ast.Import) and len(node.names) > 1 for node in nodes)
    if not (lists_several or (imports and len(nodes) > 1)):
        return [_statement(nodes, source, line)]
    parts = (
        [ast.Import([name]) for name in node.names] if isinstance(node, ast.Import) else [node]
        for node in nodes
    )
    return [_statement([node], ast.unparse(node), line) for part in parts for node in part]


def require_few(statements: int) -> None:
    """Refuse a notebook of more statements than can be analysed quickly."""
    if statements > MOST_STATEMENTS:
        raise UserError(f"The notebook has over {MOST_STATEMENTS:,} statements: remove some.")


@lru_cache(maxsize=1024)
def split(cell: str) -> tuple[str, tuple[Statement, ...]]:
    """The cell as plain Python, and its statements.

    Raises SyntaxError if it does not compile, and UserError if it is past a limit.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                python, tree = cell, ast.parse(cell)
            except SyntaxError:
                python = to_python(cell)
                tree = ast.parse(python)
            require_few(len(tree.body))
            groups: list[tuple[int, list[ast.stmt]]] = []
            for node in tree.body:
                if isinstance(node, ast.AnnAssign) and node.value is None:
                    continue  # `x: int` does nothing
                first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
                if groups and groups[-1][1][-1].end_lineno == first:  # a; b
                    groups[-1][1].append(node)
                else:
                    groups.append((first, [node]))
            lines = python.split("\n")
            sources = (
                "\n".join(lines[first - 1 : nodes[-1].end_lineno]) for first, nodes in groups
            )
            return python, tuple(
                statement
                for (first, nodes), source in zip(groups, sources, strict=True)
                for statement in _one_by_one(nodes, source, first)
            )
    except (RecursionError, MemoryError):
        raise SyntaxError("the code is nested too deeply") from None
    except ValueError as error:
        raise SyntaxError(str(error)) from None
