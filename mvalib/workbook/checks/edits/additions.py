"""Edits that add what is missing around an expression: a step, a copy, a term or a factor."""

import ast
import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from mvalib.workbook.checks.edits.kinds import (
    BOUND,
    COMPARISON,
    SHAPE,
    SHARING,
    SIGN,
    STEP,
    STORAGE,
    TERM,
    Change,
    Kind,
)
from mvalib.workbook.checks.edits.patterns import as_function
from mvalib.workbook.checks.edits.scope import NUMERIC, Scope, shape_of, sort_of

_OF_INTEGERS = {"-_": SIGN} | dict.fromkeys(("abs(_)", "max(_, 0)", "_ // 2", "2 * _"), STEP)
_OF_NUMBERS = {"-_": SIGN}
_OF_NUMBERS |= dict.fromkeys(("_ ** 2", "np.sqrt(_)", "abs(_)", "2 * _", "_ / 2"), STEP)
_OF_NUMBERS |= dict.fromkeys(("1 - _", "1 / _", "np.maximum(_, 0)", "_ + 1", "_ - 1"), TERM)
_OF_FLOATS = dict.fromkeys(("int(_)", "round(_)", "int(np.ceil(_))"), STEP)
_OF_ARRAYS = {"_.astype(float)": STORAGE, "_[::-1]": SHAPE}
_OF_ARRAYS |= dict.fromkeys(("_.sum()", "_.mean()", "_.max()", "_ - _.mean(axis=0)"), TERM)
_OF_VECTORS = dict.fromkeys(("_[:, None]", "np.diag(_)"), SHAPE) | {"_[0]": TERM}
_OF_MATRICES = dict.fromkeys(("_.T", "_.ravel()", "_[:, ::-1]", "_[..., None]"), SHAPE)
_OF_MATRICES |= dict.fromkeys(("_.sum(axis=0)", "_.sum(axis=1)", "_.mean(axis=0)"), TERM)
_OF_MATRICES |= {"_[::-1, ::-1]": SHAPE.ranked(3)}
_OF_SEQUENCES = {"_[::-1]": SHAPE, "_[0]": SHAPE, "_[1]": SHAPE, "len(_)": STEP}
_OF_SEQUENCES |= {"np.array(_)": STEP, "_[1:]": TERM, "_[:-1]": TERM, "range(len(_))": TERM}
_OF_MASKS = {"~_": STEP, "_.any()": STEP, "_.all()": STEP}
_FACTORS = ("-_", "2 * _", "_ / 2")
# A factor on one part of a product does the same as one on all of it.
_PRODUCT = ast.Mult | ast.Div | ast.MatMult | ast.USub
_ENDS = ("_[1:]", "_[:-1]")
_WHOLE = ast.stmt | ast.Tuple | ast.List | ast.Call


def _held(scope: Scope, node: ast.AST) -> Any:
    """The value of an expression, if anything can be added to it."""
    return None if isinstance(node, ast.Constant | ast.Tuple) else scope.trace.values.get(node)


def _patterns(value: Any) -> Mapping[str, Kind]:
    match sort_of(value):
        case "integer":
            return _OF_INTEGERS
        case "float":
            return _OF_NUMBERS | _OF_FLOATS
        case "sequence" if isinstance(value, list | tuple):
            return _OF_SEQUENCES
        case "array":
            by_type = _OF_MASKS if value.dtype == bool else _OF_NUMBERS
            by_axes = _OF_VECTORS if value.ndim < 2 else _OF_MATRICES
            swaps = {"_.swapaxes(0, 1)": SHAPE} if value.ndim > 2 else {}
            return by_type | _OF_ARRAYS | by_axes | swaps
    return {}


def _is_operation(node: ast.AST, operators: Any) -> bool:
    return isinstance(node, ast.BinOp | ast.UnaryOp) and isinstance(node.op, operators)


def _is_likely(scope: Scope, node: ast.AST, pattern: str, may_reshape: bool) -> bool:
    """Whether a pattern changes the values that an expression had, and keeps their shape."""
    try:
        for old in scope.trace.samples[node]:
            new = as_function(pattern)(old)
            if shape_of(new) != shape_of(old):
                return may_reshape
            if sort_of(old) == "array":
                if new.dtype != old.dtype or (new != old).any():
                    return True
            elif type(new) is not type(old) or sort_of(old) == "sequence" or new != old:
                return True
    except Exception:
        return False
    return False


def small_additions(scope: Scope, node: ast.AST, parent: ast.AST) -> Iterator[Change]:
    """The likeliest additions: a negation, one more or less, and a copy."""
    value = _held(scope, node)
    if sort_of(value) == "truth":
        yield COMPARISON, "not _"
    elif sort_of(value) == "integer" and not _is_operation(parent, ast.Add):
        yield from ((BOUND, "_ + 1"), (BOUND, "_ - 1"))
    elif isinstance(value, np.ndarray | list) and isinstance(node, ast.Name | ast.Subscript):
        is_kept = isinstance(parent, ast.Assign | ast.Tuple | ast.List | ast.For)
        is_kept |= getattr(getattr(parent, "func", None), "attr", "") == "append"
        if isinstance(parent, _WHOLE):
            yield SHARING.last_unless(is_kept), "_.copy()"


def steps(scope: Scope, node: ast.AST, parent: ast.AST) -> Iterator[Change]:
    """The operations that may have been left out of an expression."""
    is_operand = isinstance(parent, ast.BinOp | ast.AugAssign)
    if getattr(parent, "attr", "") in ("shape", "size", "ndim"):
        return
    for pattern, kind in _patterns(_held(scope, node)).items():
        # Elsewhere, these pass only by making up for a fault in another place.
        if pattern == "np.diag(_)" and not is_operand:
            continue
        if pattern in _ENDS and not isinstance(parent, ast.For | ast.Call):
            continue
        if kind == TERM and not isinstance(parent, _WHOLE):
            continue
        if pattern in _FACTORS and _is_operation(parent, _PRODUCT):
            continue
        may_reshape = not scope.shapes_fit or pattern in _ENDS or is_operand and "None" in pattern
        yield kind.last_unless(_is_likely(scope, node, pattern, may_reshape)), pattern


def _broadcasts(small: tuple[int, ...], large: tuple[int, ...]) -> bool:
    pairs = zip(small[::-1], large[::-1], strict=False)
    return len(small) <= len(large) and all(a in (1, b) for a, b in pairs)


def terms(scope: Scope, node: ast.AST, parent: ast.AST) -> Iterator[Change]:
    """The variables and sizes that an expression may lack, as a term or a factor."""
    if sort_of(value := _held(scope, node)) not in NUMERIC:
        return
    is_whole = isinstance(parent, _WHOLE) and not isinstance(node, ast.Name)
    sizes: set[int] = set()
    for name in scope.known(node):
        other, is_unused = scope.values.get(name, 0.0), name not in scope.read
        if sort_of(other) in NUMERIC and (is_whole or is_unused):
            is_likely = not scope.shapes_fit or _broadcasts(shape_of(other), shape_of(value))
            kind = TERM.ranked(2 if is_unused else 3).last_unless(is_likely)
            signs = "+-" if _is_operation(parent, _PRODUCT) else "*/+-"
            yield from ((kind, f"_ {sign} {name}") for sign in signs)
        if is_whole and (shape := shape_of(other)):
            measures = {math.prod(shape): f"{name}.size"} | {shape[0]: f"len({name})"}
            for size, measure in measures.items():
                kind = TERM.last_unless(size not in sizes)
                yield from ((kind, f"_ {sign} {measure}") for sign in "/*")
            sizes.update(measures)
