"""Read a student's functions: what they reach, their source, and places in it to mark."""

import ast
import builtins
import dis
import inspect
import linecache
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

# Packages that compute, and do nothing else unless one of the names below is used.
_COMPUTING = frozenset(
    ("numpy", "scipy", "skimage", "sklearn", "torch", "numba", "threadpoolctl", "builtins", "math")
    + ("cmath", "itertools", "functools", "operator", "collections", "heapq", "bisect", "copy")
    + ("random", "statistics", "fractions", "decimal", "numbers", "re", "string", "typing", "time")
    + ("dataclasses", "warnings", "contextlib")
)
_DEBUGGING = frozenset(("breakpoint", "set_trace"))
_ACTING = _DEBUGGING.union(
    ("open", "input", "exec", "eval", "exit", "quit", "display", "get_ipython", "globals", "sleep"),
    ("__import__", "save", "savez", "savez_compressed", "savetxt", "savemat", "imsave", "tofile"),
    ("dump", "write", "memmap", "seterr", "set_printoptions", "manual_seed", "imshow"),
    ("as_strided", "ctypes"),
)


@lru_cache(maxsize=1024)
def _names(code: CodeType) -> tuple[tuple[str, ...], tuple[str, ...], frozenset[str]]:
    """The globals that some code reads, the modules that it imports, and every name in it."""
    steps = list(dis.get_instructions(code))
    read = [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    imported = [step.argval for step in steps if step.opname == "IMPORT_NAME"]
    every = set(code.co_names)
    for inner in (_names(part) for part in code.co_consts if isinstance(part, CodeType)):
        read += inner[0]
        imported += inner[1]
        every |= inner[2]
    return tuple(read), tuple(imported), frozenset(every)


def names_in(node: ast.AST, use: type = ast.expr_context) -> set[str]:
    """The names that a node holds, or only those that it reads or stores."""
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _unwrapped(value: Any) -> Any:
    return inspect.unwrap(value) if callable(value) else value


def is_own(value: Any, namespace: Mapping[str, Any]) -> bool:
    """Whether a value is a function that was defined in this namespace."""
    return isinstance(value, FunctionType) and value.__globals__ is namespace


def reached(namespace: Mapping[str, Any], functions: Iterable[str]) -> list[str]:
    """These names, and the globals that they read, directly or through the student's functions."""
    names = list(dict.fromkeys(functions))
    for name in names:
        if is_own(function := _unwrapped(namespace.get(name)), namespace):
            names += [
                new for new in dict.fromkeys(_names(function.__code__)[0]) if new not in names
            ]
    return names


def calls_debugger(namespace: Mapping[str, Any], functions: Iterable[str]) -> bool:
    """Whether these functions, or those that they reach, hold a `breakpoint()` or its like."""
    found = (_unwrapped(namespace.get(name)) for name in reached(namespace, functions))
    return any(is_own(each, namespace) and _names(each.__code__)[2] & _DEBUGGING for each in found)


def only_computes(function: Any) -> bool:
    """Whether nothing that a function may reach writes a file, draws, asks or waits."""
    seen: dict[int, Any] = {}

    def harmless(value: Any, mentioned: frozenset[str]) -> bool:
        if isinstance(value, ModuleType):
            if value.__name__.partition(".")[0] in _COMPUTING:
                return True
            parts = (vars(value)[name] for name in mentioned & vars(value).keys())
            is_python = str(vars(value).get("__file__")).endswith(".py")
            return is_python and all(harmless(part, mentioned - {name_of(part)}) for part in parts)
        if id(value) in seen:
            return True
        seen[id(value)] = value
        if not (inspect.isroutine(value) or inspect.isclass(value)):
            return harmless(type(value), mentioned) and harmless(_unwrapped(value), mentioned)
        if (
            str(getattr(value, "__module__", "") or "builtins").split(".")[0].lstrip("_")
            in _COMPUTING
        ):
            return True
        if inspect.isclass(value):
            methods = [part for part in vars(value).values() if isinstance(part, FunctionType)]
            is_python = bool(methods) or issubclass(value, BaseException | tuple)
            return is_python and all(harmless(method, mentioned) for method in methods)
        if not isinstance(value, FunctionType):
            return False
        read, imported, every = _names(value.__code__)
        used = [value.__globals__[name] for name in read if name in value.__globals__]
        used += [_unwrapped(value), *(sys.modules.get(name, builtins.open) for name in imported)]
        return not every & _ACTING and all(harmless(part, every) for part in used)

    def name_of(part: Any) -> str:
        """Modules that import each other would otherwise be followed without end."""
        return part.__name__.rpartition(".")[2] if isinstance(part, ModuleType) else ""

    try:
        return harmless(function, frozenset())
    except RecursionError:
        return False


@dataclass(frozen=True, eq=False)
class Definition:
    """The `def` of a student's function, and the `lines` of the cell that holds it."""

    tree: ast.FunctionDef
    lines: Sequence[str]

    @classmethod
    def of(cls, code: CodeType) -> "Definition | None":
        """The top-level `def` that holds this code, or None if its source is gone."""
        lines = linecache.getlines(code.co_filename)
        try:
            statements = ast.parse("".join(lines)).body
        except (SyntaxError, ValueError):
            return None
        for node in statements:
            if isinstance(node, ast.FunctionDef):
                first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
                if first <= code.co_firstlineno <= (node.end_lineno or 0):
                    return cls(node, [line.rstrip("\r\n") for line in lines])
        return None

    def mark(self, node: Any) -> "Mark":
        """The place of a node. Of one that spans several lines, it is the first line."""
        line = self.lines[node.lineno - 1].encode()  # the parser counts columns in bytes
        end = node.end_col_offset if node.end_lineno == node.lineno else len(line.rstrip())
        columns = (len(line[:at].decode(errors="ignore")) for at in (node.col_offset, end))
        return Mark(self, node.lineno, *columns)

    def body_lines(self) -> Iterator[int]:
        """The numbers of its lines, without the docstring and the blank ones."""
        first = self.tree.body[0]
        skipped = range(first.lineno, (first.end_lineno or 0) + 1)
        for number in range(self.tree.lineno, (self.tree.end_lineno or 0) + 1):
            in_docstring = number in skipped and ast.get_docstring(self.tree) is not None
            if self.lines[number - 1].strip() and not in_docstring:
                yield number


@dataclass(frozen=True)
class Mark:
    """A piece of one line of a student's function."""

    definition: Definition
    line: int
    start: int
    end: int

    @property
    def text(self) -> str:
        """The marked code."""
        return self.definition.lines[self.line - 1][self.start : self.end]


def excerpt(marks: Sequence[Mark]) -> str:
    """The marked lines as plain text, each after the line before it, with carets underneath."""
    blocks = []
    for definition in dict.fromkeys(mark.definition for mark in marks):
        numbers = list(definition.body_lines())
        rows: list[str] = []
        own = [mark for mark in marks if mark.definition is definition]
        marked = {mark.line for mark in own}
        shown = marked | {a for a, b in zip(numbers, numbers[1:], strict=False) if b in marked}
        for before, number in zip([0, *numbers], numbers, strict=False):
            if number not in shown:
                continue
            if rows and before not in shown:
                rows.append("    ...")
            rows.append(line := definition.lines[number - 1].replace("\t", " "))
            if here := [range(mark.start, mark.end) for mark in own if mark.line == number]:
                carets = ("^" if any(at in r for r in here) else " " for at in range(len(line)))
                rows.append("".join(carets).rstrip())
        blocks.append(textwrap.dedent("\n".join(rows)))
    return "\n...\n".join(blocks)


@dataclass(frozen=True)
class Clue:
    """A sentence about a student's code, and the places that it is about."""

    text: str
    marks: tuple[Mark, ...] = ()
