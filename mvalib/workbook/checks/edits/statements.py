"""Edits to whole statements: how one updates a variable, and where it stands."""

import ast
from collections.abc import Iterator
from typing import Any

from mvalib.workbook.checks.edits.kinds import EXIT, OPERATOR, PLACE, SURPLUS, UPDATE, Change, Kind
from mvalib.workbook.checks.edits.scope import Scope
from mvalib.workbook.checks.mutations import altered, variants
from mvalib.workbook.checks.student_code import names_in
from mvalib.workbook.checks.trials import is_tick, located

# The place to show, the kind, and the new block.
Move = tuple[ast.AST, Kind, list[Any]]
_LOOP = ast.For | ast.While


def statement_changes(scope: Scope, node: ast.AST, parent: ast.AST) -> Iterator[Change]:
    """What a statement may have been meant to be."""
    values = scope.trace.values
    match node:
        case ast.AugAssign(target, op, value):
            yield from ((OPERATOR, new) for new in variants(node))
            yield UPDATE, ast.Assign([target], value)
            fresh = ast.BinOp(altered(target, ctx=ast.Load()), op, value)
            yield UPDATE, ast.Assign([target], fresh)
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            if getattr(target, "id", "") not in scope.created_by(node):
                for sign in (ast.Add, ast.Sub):
                    yield UPDATE, ast.AugAssign(target, sign(), value)
            if isinstance(value, ast.Call) and values.get(value, 0) is None:
                yield UPDATE, ast.Expr(value)
        case ast.Expr(value) if values.get(value) is not None:
            yield EXIT, ast.Return(value)
            for name in sorted(names_in(value) & scope.born.keys()):
                yield UPDATE, ast.Assign([ast.Name(name, ast.Store())], value)
        case ast.Break():
            yield EXIT, ast.Continue()
        case ast.Continue() | ast.Pass():
            yield EXIT, ast.Break()
        case ast.If(test, body, []):
            tick = scope.tree.body[0]
            yield PLACE, ast.While(test, [tick, *body], [])


def _restarted(block: list[Any], start: ast.Assign) -> Iterator[tuple[Any, Any]]:
    """Each loop of a block, and a copy in which it, or a loop inside it, begins with `start`."""
    for loop in (part for part in block if isinstance(part, _LOOP)):
        yield loop, altered(loop, body=[loop.body[0], start, *loop.body[1:]])
        for inner, again in _restarted(loop.body, start):
            yield loop, altered(loop, body=[again if part is inner else part for part in loop.body])


def _later(scope: Scope, block: list[Any], at: int, parent: ast.AST) -> Iterator[Move]:
    """The block without one statement, or with that statement further down."""
    before, node, after = block[:at], block[at], block[at + 1 :]
    created = scope.created_by(node) if isinstance(node, ast.Assign) else set()
    if not created and node is not scope.tree.body[-1]:
        yield node, SURPLUS, [*before, located(ast.Pass(), node), *after]
    interacts = after and (isinstance(parent, _LOOP) or names_in(node) & names_in(after[0]))
    if interacts and not created & names_in(after[0], ast.Load):
        yield node, PLACE, [*before, after[0], node, *after[1:]]
    if after[1:] and isinstance(parent, _LOOP) and not created:
        yield node, PLACE, [*before, *after, node]
    if isinstance(node, ast.Assign):
        for loop, again in _restarted(after, node):
            if names_in(node) & names_in(loop):
                yield node, PLACE, [*before, node, *(again if s is loop else s for s in after)]


def _out_of(block: list[Any], at: int, parent: ast.AST) -> Iterator[Move]:
    """The block with a statement taken out of a loop or an `if`."""
    before, node, after = block[:at], block[at], block[at + 1 :]
    own = [part for part in node.body if not is_tick(part)]
    for moved in own if own[1:] else ():
        rest = altered(node, body=[part for part in node.body if part is not moved])
        if moved is own[-1]:
            yield moved, PLACE, [*before, rest, moved, *after]
        counters = names_in(node.target) if isinstance(node, ast.For) else set()
        is_fixed = isinstance(moved, ast.Assign) and not names_in(moved) & counters
        if is_fixed and isinstance(node, _LOOP):
            yield moved, PLACE, [*before, moved, rest, *after]
    match own[-1]:
        case ast.If(orelse=[*_, ast.Return() as leaving]) as choice if isinstance(node, _LOOP):
            body = [*node.body[:-1], altered(choice, orelse=choice.orelse[:-1])]
            yield leaving, PLACE, [*before, altered(node, body=body), leaving, *after]
    if isinstance(node, ast.If):
        yield node.test, SURPLUS, [*before, *node.body, *after]
        if isinstance(parent, _LOOP):
            ended = altered(node, body=[*node.body, located(ast.Break(), node)])
            yield own[-1], EXIT, [*before, ended, *after]


def moves(scope: Scope, block: list[Any], parent: ast.AST) -> Iterator[Move]:
    """The block with one statement dropped or moved."""
    for at, node in enumerate(block):
        if is_tick(node):
            continue
        if scope.trace.counts[node]:
            yield from _later(scope, block, at, parent)
        if at and isinstance(last := block[at - 1], _LOOP | ast.If):
            indented = altered(last, body=[*last.body, node])
            yield node, PLACE, [*block[: at - 1], indented, *block[at + 1 :]]
        if isinstance(node, _LOOP | ast.If) and scope.trace.counts[node]:
            yield from _out_of(block, at, parent)
