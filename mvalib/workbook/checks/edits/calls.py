"""Edits to a call: the order of its arguments, and the options that it has or lacks."""

import ast
import inspect
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from mvalib.workbook.checks.edits.expressions import MODES, swapped
from mvalib.workbook.checks.edits.kinds import BOUND, BRACKETS, OPTIONS, ORDER, SURPLUS, Change
from mvalib.workbook.checks.edits.patterns import filled
from mvalib.workbook.checks.edits.scope import Scope, shape_of, sort_of
from mvalib.workbook.checks.mutations import altered

_OPTIONS: dict[str, list[Any]] = {
    "axis": [0, 1, -1],
    "keepdims": [True],
    "ddof": [1],
    "dtype": ["float"],
    "mode": [*map(repr, MODES)],
    "kind": ["'stable'"],
    "indexing": ["'ij'"],
    "side": ["'right'"],
    "full_matrices": [False],
    "replace": [False],
    "endpoint": [False],
    "rowvar": [False],
    "bias": [True],
    "reverse": [True],
    "order": [1],
}


@cache
def _signature(function: Any) -> tuple[str, ...]:
    try:
        return tuple(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return ("axis", "keepdims", "dtype", "replace")  # compiled functions do not say


def _parameters(function: Any) -> tuple[str, ...]:
    owner = getattr(function, "__self__", None)
    if isinstance(owner, np.ndarray):
        return _signature(getattr(np, function.__name__, len))[1:]
    if sort_of(owner) == "sequence" or isinstance(function, np.ufunc):
        return ()
    return _signature(function) if getattr(function, "__hash__", None) else ()


def _options(scope: Scope, node: ast.Call, function: Any) -> Iterator[Change]:
    keywords = node.keywords
    for at in range(len(keywords)):
        yield OPTIONS, altered(node, keywords=keywords[:at] + keywords[at + 1 :])
    is_float = getattr(scope.trace.values.get(node), "dtype", None) == np.dtype(float)
    for name in _parameters(function)[len(node.args) :]:
        if name not in (keyword.arg for keyword in keywords) and not (name == "dtype" and is_float):
            for value in _OPTIONS.get(name, []) + [name] * (name in scope.born):
                added = ast.keyword(name, filled(str(value), node))
                yield OPTIONS, altered(node, keywords=[*keywords, added])


def call_changes(scope: Scope, node: ast.AST, parent: ast.AST) -> Iterator[Change]:
    """What a call may have been meant to be."""
    if not isinstance(node, ast.Call):
        return
    values, args = scope.trace.values, node.args
    if not callable(function := values.get(node.func)) or function is print:
        return
    yield from ((ORDER, altered(node, args=order)) for order in swapped(args))
    for part in args[:1] + ([node.func.value] if isinstance(node.func, ast.Attribute) else []):
        if not inspect.ismodule(values.get(part)):
            is_alike = shape_of(values.get(part)) == shape_of(values.get(node))
            yield SURPLUS.ranked(1 if is_alike or not scope.shapes_fit else 2), part
    if len(args) > 1:
        for at in range(len(args)):
            yield OPTIONS, altered(node, args=args[:at] + args[at + 1 :])
        packed = altered(node, args=[ast.Tuple(args, ast.Load())])
        yield BRACKETS.last_unless(not scope.shapes_fit), packed
    if args and isinstance(inner := args[0], ast.BinOp):
        yield BRACKETS, altered(inner, left=altered(node, args=[inner.left, *args[1:]]))
    if function is range and len(args) == 1:
        yield BOUND, altered(node, args=[ast.Constant(1), *args])
    yield from _options(scope, node, function)
