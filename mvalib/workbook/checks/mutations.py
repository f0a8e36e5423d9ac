"""The smallest changes to an expression: an operator, a comparison, a constant or an axis."""

import ast
from collections.abc import Iterator
from typing import Any

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_PAIRS = [("min", "max"), ("argmin", "argmax"), ("minimum", "maximum"), ("sum", "mean")]
_PAIRS += [("sin", "cos"), ("any", "all"), ("floor", "ceil")]
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


def altered(node: Any, **fields: object) -> Any:
    """A copy of a node, with these fields changed."""
    changed = ast.AST.__new__(type(node))  # `copy.copy` takes five times as long
    vars(changed).update(vars(node), **fields)
    return changed


def variants(node: ast.AST) -> Iterator[ast.AST]:
    """Each node that differs from this one by one such change."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (altered(node, op=other()) for other in _OPERATORS.get(type(op), ()))
        case ast.Compare(ops=ops):
            for at, comparison in enumerate(ops):
                for other in _OPERATORS.get(type(comparison), ()):
                    yield altered(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.UnaryOp(operand=operand) | ast.Attribute(value=operand, attr="T"):
            yield operand
        case ast.Attribute(attr=name) if name in _OPPOSITES:
            yield altered(node, attr=_OPPOSITES[name])
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):  # axis=0 and axis=1 change places
            yield from (ast.Constant(other) for other in (value + 1, value - 1) if other >= 0)
        case ast.Constant(float(value)):
            yield ast.Constant(2 * value or 1.0)
