"""Edits that replace an operator, a constant, a variable or a function, or move brackets."""

import ast
from collections.abc import Iterator
from typing import Any

from mvalib.workbook.checks.edits.kinds import (
    BRACKETS,
    COMPARISON,
    CONSTANT,
    FUNCTION,
    OPERATOR,
    ORDER,
    SURPLUS,
    VARIABLE,
    Change,
)
from mvalib.workbook.checks.edits.scope import Scope, shape_of, sort_of
from mvalib.workbook.checks.mutations import altered, variants

_FAMILIES = [
    family.split()
    for family in (
        "sum mean max min prod",
        "mean median",
        "sum cumsum",
        "std var",
        "max argmax maximum",
        "min argmin minimum",
        "sort argsort",
        "floor ceil round",
        "zeros ones",
        "zeros_like ones_like",
        "empty zeros",
        "ones eye",
        "log log2 log10 log1p exp",
        "sqrt square abs",
        "dot outer multiply",
        "hstack vstack column_stack concatenate",
        "repeat tile",
        "real imag",
        "real abs angle",
        "convolve correlate",
        "convolve1d correlate1d",
        "convolve2d correlate2d",
        "eig eigh",
        "inv pinv",
        "triu tril",
        "append extend",
        "pop remove",
        "deg2rad rad2deg",
        "rand randn",
    )
]
_BUILTINS = {"min": ["max"], "max": ["min"], "any": ["all"], "all": ["any"], "int": ["round"]}
_BUILTINS |= {"round": ["int"], "sum": ["len"], "len": ["sum"]}
# These make sense of an array of any shape.
_MEASURES = ("shape", "size", "sum", "mean", "std", "var", "min", "max")
MODES = ["same", "valid", "full", "reflect", "constant", "nearest", "mirror", "wrap", "edge"]
_KINDS = {ast.Compare: COMPARISON, ast.BoolOp: COMPARISON, ast.Constant: CONSTANT}
_KINDS |= {ast.Attribute: FUNCTION}
# These add to the nearest ones, which `variants` gives.
_OPERATORS: dict[type, list[type]] = {
    ast.Mult: [ast.MatMult, ast.Add, ast.Sub, ast.Pow],
    ast.Sub: [ast.Mult, ast.Div],
    ast.Add: [ast.Mult, ast.Div],
    ast.Div: [ast.FloorDiv, ast.Add, ast.Sub],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.BitXor: [ast.Pow],
    ast.Lt: [ast.GtE],
    ast.Gt: [ast.LtE],
    ast.LtE: [ast.Gt],
    ast.GtE: [ast.Lt],
    ast.Eq: [ast.LtE, ast.GtE],
    ast.Is: [ast.Eq],
    ast.NotEq: [ast.Lt, ast.Gt],
}


def swapped(parts: list[Any]) -> Iterator[list[Any]]:
    """The list in each order that a slip of the pen gives."""
    for at in range(len(parts) - 1):
        yield [*parts[:at], parts[at + 1], parts[at], *parts[at + 2 :]]
    if len(parts) == 4:  # two pairs, such as the corners of a box
        yield [parts[at] for at in (1, 0, 3, 2)]


def _variables(scope: Scope, node: ast.Name, parent: ast.AST) -> Iterator[Change]:
    old = scope.trace.values.get(node, scope.values.get(node.id))
    is_read = isinstance(node.ctx, ast.Load)
    if is_read and node.id not in scope.born and old is not None and sort_of(old) == "other":
        return  # a module, or a function
    is_measured = getattr(parent, "attr", "") in _MEASURES
    is_measured |= getattr(getattr(parent, "func", None), "id", "") == "len"
    for name in scope.known(node):
        new: Any = scope.values.get(name)
        sorts = {sort_of(old), sort_of(new)}
        is_unknown = old is None or new is None
        is_alike = is_unknown or len(sorts) == 1 or sorts == {"integer", "float"}
        if name == node.id or not (is_alike or "sequence" in sorts or scope.trace.error):
            continue
        if old is not None and sorts == {"integer"} and abs(new) > 100 + 10 * abs(old):
            continue  # as a size, it could fill the memory
        if isinstance(new, list) and isinstance(parent, ast.List | ast.ListComp | ast.GeneratorExp):
            continue  # a list could come to hold itself, and numpy would never finish reading it
        is_same_shape = is_alike and shape_of(old) == shape_of(new)
        is_likely = is_unknown or is_same_shape or not scope.shapes_fit
        is_likely |= is_measured and bool(shape_of(new))
        yield VARIABLE.last_unless(is_read and is_likely), altered(node, id=name)


def _numbers(scope: Scope, node: ast.AST, value: float, parent: ast.AST) -> Iterator[Change]:
    near = (-value, 0, 1, -1) if isinstance(value, int) else (value / 2, 0.0, 1.0)
    for number in dict.fromkeys(near):
        if number != value and (number < 0 or abs(number - value) != 1):
            yield CONSTANT, ast.Constant(number)
    if isinstance(value, float) and value:
        yield from ((CONSTANT.ranked(1), ast.Constant(value * by)) for by in (10, 0.1))
    indexing = (parent, *getattr(parent, "elts", ()))
    is_index = any(isinstance(part, ast.Subscript | ast.Slice) for part in indexing)
    if not value and not is_index and getattr(parent, "arg", "") != "axis":
        yield from ((CONSTANT, pattern) for pattern in ("np.inf", "-np.inf"))
    for name in scope.known(node):
        if name not in scope.read:
            yield CONSTANT, name
        elif scope.born[name] == 0 and sort_of(scope.values.get(name)) == sort_of(value):
            yield VARIABLE, name


def _arithmetic(scope: Scope, node: ast.BinOp) -> Iterator[Change]:
    left, op, right = node.left, node.op, node.right
    first, second = (scope.trace.values.get(part) for part in (left, right))
    is_small = sort_of(second) in ("float", "array") or second in range(33)
    fits: dict[type, object] = {
        ast.Pow: is_small,
        ast.MatMult: shape_of(first) and shape_of(second),
    }
    others = (other for other in _OPERATORS.get(type(op), ()) if fits.get(other, True))
    yield from ((OPERATOR, altered(node, op=other())) for other in others)
    commutes = isinstance(op, ast.Mult | ast.Add) and sort_of(first) != "sequence"
    if not commutes and not isinstance(op, ast.Pow):
        yield ORDER, altered(node, left=right, right=left)
    yield from ((SURPLUS, left), (SURPLUS, right))
    if isinstance(left, ast.BinOp):
        yield BRACKETS, altered(left, right=altered(node, left=left.right))
    if isinstance(right, ast.BinOp):
        yield BRACKETS, altered(right, left=altered(node, right=right.left))
    match left:
        case ast.Call(args=[inner, *rest]):
            yield BRACKETS, altered(left, args=[altered(node, left=inner), *rest])
        case ast.Call(ast.Attribute(value=inner) as method):
            yield BRACKETS, altered(left, func=altered(method, value=altered(node, left=inner)))


def _indexing(scope: Scope, node: ast.Subscript) -> Iterator[Change]:
    whole = scope.trace.values.get(node.value)
    yield SURPLUS, node.value
    if not isinstance(node.slice, ast.Tuple) and len(shape_of(whole)) > 1:
        yield ORDER, altered(node, slice=ast.Tuple([ast.Slice(), node.slice], ast.Load()))


def replacements(scope: Scope, node: ast.AST, parent: ast.AST) -> Iterator[Change]:
    """What an expression may have been meant to be."""
    trace = scope.trace
    if isinstance(node, ast.stmt):
        return
    if node in trace.values or trace.error:
        yield from ((_KINDS.get(type(node), OPERATOR), new) for new in variants(node))
    match node:
        case ast.BinOp():
            yield from _arithmetic(scope, node)
        case ast.BoolOp(values=values):
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield SURPLUS, altered(node, values=rest) if rest[1:] else rest[0]
        case ast.Compare(ops=[op]):
            for other in _OPERATORS.get(type(op), ()):
                yield COMPARISON, altered(node, ops=[other()])
        case ast.Constant(str(text)) if text in MODES:
            yield from ((CONSTANT, ast.Constant(mode)) for mode in MODES if mode != text)
        case ast.Constant(None):
            is_axis = isinstance(parent, ast.Tuple) and ast.Slice in map(type, parent.elts)
            yield from ((CONSTANT.last_unless(not is_axis), pattern) for pattern in ("0", "[]"))
        case ast.Constant(int() | float() as value) if not isinstance(value, bool):
            yield from _numbers(scope, node, value, parent)
        case ast.Attribute(attr=name):
            for family in (family for family in _FAMILIES if name in family):
                yield from ((FUNCTION, altered(node, attr=a)) for a in family if a != name)
        case ast.Name(name) if name in _BUILTINS and name not in scope.born:
            yield from ((FUNCTION, altered(node, id=other)) for other in _BUILTINS[name])
        case ast.Name() if node is not getattr(parent, "func", None):
            yield from _variables(scope, node, parent)
        case ast.Tuple(parts, use) | ast.List(parts, use):
            # Swapping two names where they are unpacked makes up for a slip where they are used.
            kind = ORDER.ranked(2) if isinstance(use, ast.Store) else ORDER
            yield from ((kind, altered(node, elts=order)) for order in swapped(parts))
            if len(parts) == 1:
                yield SURPLUS, parts[0]
        case ast.Subscript(ctx=ast.Load()):
            yield from _indexing(scope, node)
        case ast.Slice(lower, upper):
            ends = (end for end in ("lower", "upper") if getattr(node, end))
            yield from ((SURPLUS, altered(node, **{end: None})) for end in ends)
            if (lower is None) != (upper is None):
                yield ORDER, altered(node, lower=upper, upper=lower)
        case ast.IfExp(body=body, orelse=otherwise):
            yield ORDER, altered(node, body=otherwise, orelse=body)
