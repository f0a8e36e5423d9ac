"""Read an exception from the operation that raised it, and from what its operands held."""

import ast
import builtins
import difflib
import inspect
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from mvalib.workbook.checks import wording
from mvalib.workbook.checks.tracing import Trace
from mvalib.workbook.checks.trials import is_tick

_ABSENT = object()
_REDUCTIONS = (np.max, np.min, np.amax, np.amin, np.sum, np.mean, np.argmax, np.argmin, np.prod)


def quoted(node: ast.AST) -> str:
    """An expression as code in a sentence."""
    text = ast.unparse(node)
    return f"`{text}`" if len(text) <= 48 and "__tick__" not in text else "that expression"


def nature(value: Any) -> str:
    """What a value is. It completes a sentence whose subject is the expression."""
    if isinstance(value, np.ndarray) and value.ndim:
        return f"has shape {value.shape}"
    if isinstance(value, list | tuple | set | dict | str | range):
        kind = type(value).__name__.replace("str", "string")
        size = wording.counted(len(value), "character" if isinstance(value, str) else "item")
        return f"is a {kind} of {size}" if value else f"is an empty {kind}"
    if isinstance(value, np.generic | np.ndarray):
        value = value.item()
    if isinstance(value, int | float | complex) and not isinstance(value, bool):
        return f"is the {'integer' if isinstance(value, int) else 'float'} {wording.whole(value)}"
    if inspect.isroutine(value):
        return "is a function that has not been called"
    return (
        f"is {value}"
        if value is None or isinstance(value, bool)
        else f"is of type {type(value).__name__}"
    )


def _operands(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Call(function, args, keywords):
            yield from [function.value] if isinstance(function, ast.Attribute) else [function]
            yield from [*args, *(keyword.value for keyword in keywords)]
        case ast.Tuple(parts) | ast.List(parts):
            yield from parts
        case _:
            yield from (
                part
                for part in ast.iter_child_nodes(node)
                if isinstance(part, ast.expr | ast.Slice)
            )


def _is_worth_telling(node: ast.AST, value: Any) -> bool:
    return not (isinstance(node, ast.Constant) or inspect.ismodule(value) or inspect.isclass(value))


def _is_square(value: Any) -> bool:
    is_matrix = isinstance(value, np.ndarray) and value.ndim == 2
    return is_matrix and value.shape[0] == value.shape[1] and bool(np.isfinite(value).all())


class _Reader:
    """Explains the error of one trace."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.error = trace, trace.error

    def value(self, node: ast.AST | None) -> Any:
        if isinstance(node, ast.Name) and node not in self.trace.values:
            return self.trace.variables.get(node.id, _ABSENT)
        return self.trace.values.get(node, _ABSENT) if node else _ABSENT

    def fact(self, node: ast.AST) -> str:
        return f"{quoted(node)} {nature(self.value(node))}"

    def facts(self, node: ast.AST) -> list[str]:
        found = []
        for part in _operands(node):
            value = self.value(part)
            if isinstance(part, ast.Tuple | ast.List | ast.Slice) or value is _ABSENT:
                found += self.facts(part)
            elif part is not getattr(node, "func", None) and _is_worth_telling(part, value):
                found.append(self.fact(part))
        return list(dict.fromkeys(found))

    def origin_of_none(self, node: ast.AST) -> str:
        """Why an expression is None, if a call made it so."""
        source: ast.AST = node
        if isinstance(node, ast.Name):
            for step in self.trace.counts:
                if isinstance(step, ast.Assign) and ast.unparse(step.targets[0]) == node.id:
                    source = step.value if self.value(step.value) is None else source
        if not isinstance(source, ast.Call):
            return ""
        owner = getattr(self.value(source.func), "__self__", None)
        if (
            isinstance(owner, list | set | dict | np.ndarray)
            and getattr(source.func, "attr", "") != "get"
        ):
            return f" {quoted(source)} changes its object in place, and returns None."
        return f" {quoted(source)} returns None."

    def name(self, node: ast.Name) -> str:
        if isinstance(self.error, UnboundLocalError):
            return f"On this input, no line has given `{node.id}` a value by the time it is read."
        known = [name for name in self.trace.variables if name.isidentifier()]
        close = [name for name in known + dir(builtins) if name.lower() == node.id.lower()]
        close = close or difflib.get_close_matches(node.id, known, 1, 0.7)
        close = close or difflib.get_close_matches(node.id, dir(builtins), 1, 0.85)
        if close:
            return f"Nothing is named `{node.id}`. Do you mean `{close[0]}`?"
        return f"Nothing is named `{node.id}`. Where should it be created, and has that been run?"

    def index(self, node: ast.Subscript) -> str | None:
        whole, name = self.value(node.value), quoted(node.value)
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if isinstance(whole, dict):
            return (
                f"{name} has no key {wording.whole(self.value(node.slice))}."
                if isinstance(self.error, KeyError)
                else None
            )
        if not isinstance(whole, list | tuple | str | range | np.ndarray):
            return (
                None if whole is _ABSENT else f"{self.fact(node.value)}, so it cannot be indexed."
            )
        ends = [
            end
            for part in parts
            for end in (_operands(part) if isinstance(part, ast.Slice) else [part])
        ]
        for end in ends:
            if (
                np.asarray(
                    value := self.value(end),
                    dtype=None if isinstance(value, np.ndarray | float) else object,
                ).dtype.kind
                == "f"
            ):
                held = "holds floats" if np.ndim(value) else nature(value)
                why = " `/` always gives a float, and `//` does not." * (
                    "/" in ast.unparse(end).replace("//", "")
                )
                return f"An index must be an integer, and {quoted(end)} {held}.{why}"
        if not isinstance(whole, np.ndarray) and len(parts) > 1:
            return f"{self.fact(node.value)}, and only an array takes several indices."
        if not isinstance(self.error, IndexError):
            return None
        shape = whole.shape if isinstance(whole, np.ndarray) else (len(whole),)
        if any(self.value(part) is None or self.value(part) is ... for part in parts):
            return None
        if len(parts) > len(shape):
            return f"{self.fact(node.value)}, and you give it {len(parts)} indices."
        for axis, (part, length) in enumerate(zip(parts, shape, strict=False)):
            at = self.value(part)
            if isinstance(at, int | np.integer) and not -length <= at < length:
                if not length:
                    return (
                        f"{self.fact(node.value)} here, so {quoted(node)} does not exist. What "
                        "should happen when it is empty?"
                    )
                where = f" on axis {axis}" * (len(shape) > 1)
                asked = (
                    f"you ask for {at}"
                    if isinstance(part, ast.Constant)
                    else f"{quoted(part)} is {at}"
                )
                return (
                    f"{self.fact(node.value)}, so its last index{where} is {length - 1}, and "
                    f"{asked}."
                )
        return None

    def call(self, node: ast.Call) -> str | None:
        function, name = self.value(node.func), quoted(node.func)
        args = [self.value(arg) for arg in node.args]
        if function is _ABSENT or any(arg is _ABSENT for arg in args):
            return None
        if not callable(function):
            return f"{self.fact(node.func)}, so round brackets cannot call it."
        if isinstance(self.error, TypeError) and all(keyword.arg for keyword in node.keywords):
            with suppress(ValueError):
                signature = inspect.signature(function)
                try:
                    signature.bind(*args, **{str(keyword.arg): None for keyword in node.keywords})
                except TypeError as misfit:
                    return f"This call does not fit the arguments of {name}: {misfit}."
        is_axis = len(args) > 1 and any(function is each for each in _REDUCTIONS)
        if is_axis and not isinstance(args[1], int | np.integer | tuple):
            text = f"The second argument of {name} is an axis, and {quoted(node.args[1])} is none."
            if (short := function.__name__.removeprefix("a")) in ("max", "min"):
                text += f" It reduces one array, and `np.{short}imum` compares two, entry by entry."
            return text
        is_maker = any(function is each for each in (np.zeros, np.ones, np.empty))
        if is_maker and len(args) > 1 and isinstance(args[1], int | np.integer):
            return f"{name} takes the whole shape as one tuple. Its second argument is a type."
        if isinstance(self.error, np.linalg.LinAlgError) and args and _is_square(args[0]):
            rank = np.linalg.matrix_rank(args[0])
            if rank < len(args[0]):
                return (
                    f"{self.fact(node.args[0])} but rank {rank}, so it has no inverse. What about "
                    "this input makes it so?"
                )
        return None

    def operation(self, node: ast.AST, left: ast.AST, op: ast.AST, right: ast.AST) -> str | None:
        if self.value(left) is _ABSENT or self.value(right) is _ABSENT:
            return None
        both = f"{self.fact(left)} and {self.fact(right)}"
        if isinstance(self.error, ZeroDivisionError) and not isinstance(op, ast.Pow):
            return f"{quoted(right)} is 0 here, and you divide by it."
        arrays = [self.value(part) for part in (left, right)]
        if isinstance(self.error, ValueError) and all(isinstance(a, np.ndarray) for a in arrays):
            if isinstance(op, ast.MatMult):
                return (
                    f"Two shapes do not fit: {both}. `@` needs as many columns on its left as "
                    "rows on its right."
                )
            return (
                f"Two shapes do not fit: {both}. Broadcasting lines shapes up from their last axes."
            )
        if isinstance(op, ast.BitXor):
            return "In Python `^` is not a power."
        if (
            isinstance(node, ast.AugAssign)
            and isinstance(arrays[0], np.ndarray)
            and isinstance(self.error, TypeError)
        ):
            return (
                f"{quoted(left)} holds {arrays[0].dtype}, and an update in place cannot change "
                "that type."
            )
        if (
            isinstance(node, ast.AugAssign)
            and isinstance(arrays[0], list)
            and not np.iterable(arrays[1])
        ):
            return f"{both}. `+=` extends a list by another list, and not by a single item."
        return None

    def condition(self, test: ast.AST) -> str | None:
        for part in ast.walk(test):
            value = self.value(part)
            is_tested = part is test or isinstance(part, ast.Compare)
            if is_tested and isinstance(value, np.ndarray) and value.size != 1:
                return (
                    f"{self.fact(part)}, and a condition needs one True or False. Do you mean all "
                    "of its entries, or any?"
                )
        return None

    def read(self, node: ast.AST) -> str | None:
        for part in (
            [*_operands(node)] if isinstance(self.error, TypeError | AttributeError) else ()
        ):
            if self.value(part) is None and (origin := self.origin_of_none(part)):
                return (
                    origin.strip()
                    if isinstance(part, ast.Call)
                    else f"{quoted(part)} is None:{origin}"
                )
        if "truth value" in str(self.error) and (
            found := self.condition(getattr(node, "test", node))
        ):
            return found
        match node:
            case ast.Name() if isinstance(self.error, NameError):
                return self.name(node)
            case ast.Subscript():
                return self.index(node)
            case ast.Call():
                return self.call(node)
            case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right):
                return self.operation(node, left, op, right)
            case ast.Attribute(owner, attribute) if isinstance(self.error, AttributeError):
                if not inspect.ismodule(self.value(owner)):
                    return f"{self.fact(owner)}, which has no `{attribute}`."
            case ast.For(iter=source) if self.value(source) is not _ABSENT:
                if not np.iterable(self.value(source)):
                    return f"{self.fact(source)}, so `for` cannot go through it."
        return None

    def surroundings(self, node: ast.AST) -> list[str]:
        """What the operands held. A target that is assigned to has the value on the right too."""
        facts = self.facts(node)
        last = self.trace.last.get(self.trace.owner[node])
        if isinstance(getattr(node, "ctx", None), ast.Store) and last is not None:
            source = getattr(last, "value", None) or getattr(last, "iter", None)
            facts += [self.fact(source)] if source and self.value(source) is not _ABSENT else []
        return facts[:4]


def read_exception(trace: Trace) -> str | None:
    """Why the operation failed, or else what its operands held."""
    if (node := trace.failed) is None or is_tick(node) or not isinstance(trace.error, Exception):
        return None
    if isinstance(trace.error, RecursionError | MemoryError | NotImplementedError):
        return None
    reader = _Reader(trace)
    if found := reader.read(node):
        return found
    facts = reader.surroundings(node)
    return f"At that point {wording.listed(facts)}." if facts else None


def why_none(trace: Trace, node: ast.AST) -> str:
    """Why an expression of this trace was None, if a call made it so."""
    return _Reader(trace).origin_of_none(node).strip()
