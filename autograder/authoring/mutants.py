"""Small changes to a reference answer: an operator, a comparison, a constant or an axis."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.authoring.sections import BEGIN, END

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


@dataclass(frozen=True)
class Mutant:
    """A reference answer with one change: its whole `source`, the `line`, and the `change` made."""

    source: str
    line: str
    change: str


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (_with(node, op=other()) for other in _OPERATORS.get(type(op), ()))
        case ast.Compare(ops=ops):
            for at, comparison in enumerate(ops):
                for other in _OPERATORS.get(type(comparison), ()):
                    yield _with(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.UnaryOp(operand=operand) | ast.Attribute(value=operand, attr="T"):
            yield operand
        case ast.Attribute(attr=name) if name in _OPPOSITES:
            yield _with(node, attr=_OPPOSITES[name])
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):  # axis=0 and axis=1 change places
            yield from (ast.Constant(other) for other in (value + 1, value - 1) if other >= 0)
        case ast.Constant(float(value)):
            yield ast.Constant(2 * value or 1.0)


class _Swap(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def mutants(cell: str) -> Iterator[Mutant]:
    """Each single change to the code between the solution markers of an answer cell."""
    lines = cell.split("\n")
    inside, written = False, set()
    for number, line in enumerate(lines, 1):
        inside = line.strip() == BEGIN or (inside and line.strip() != END)
        if inside:
            written.add(number)
    for at, node in enumerate(ast.walk(ast.parse(cell))):
        if (number := getattr(node, "lineno", 0)) not in written:
            continue
        for variant in _variants(node):
            tree = ast.parse(cell)
            source = ast.unparse(_Swap(list(ast.walk(tree))[at], variant).visit(tree))
            change = f"{ast.unparse(node)}  →  {ast.unparse(variant)}"
            yield Mutant(source, lines[number - 1].strip(), change)
