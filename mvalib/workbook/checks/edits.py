"""Small edits to a student's function, of the kinds that undo common slips.

A trace of a failing run says which nodes ran and what they held, so only edits that could
matter, and that fit the values, are made.
"""

import ast
import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from mvalib.workbook.checks.mutations import altered, variants
from mvalib.workbook.checks.tracing import Trace
from mvalib.workbook.checks.trials import NUMPY, is_tick, located


@dataclass(frozen=True)
class Kind:
    """A kind of edit. Lower ranks are tried first. `question` points to it and withholds it."""

    rank: int
    question: str


OPERATOR = Kind(0, "Is it the right operation?")
COMPARISON = Kind(0, "Is it the right condition, also when the two sides are equal?")
CONSTANT = Kind(0, "Is it the right value?")
FUNCTION = Kind(0, "Does it do what you need here?")
ORDER = Kind(0, "Are its parts in the right order?")
BRACKETS = Kind(0, "What is computed first, and what should be?")
PLACE = Kind(0, "Does it run at the right moment, and as often as it should?")
UPDATE = Kind(0, "What should become of the value that was there before?")
VARIABLE = Kind(1, "Is it the right variable?")
OPTIONS = Kind(1, "Are its arguments right, including those that you leave out?")
BOUND = Kind(1, "Is it off by one?")
SURPLUS = Kind(1, "Does all of it belong here?")
EXIT = Kind(1, "What should happen next, once this has run?")
SHAPE = Kind(2, "Does it have the shape and the order that you need?")
STORAGE = Kind(2, "What type of number does it hold, and does another name share it?")
STEP = Kind(2, "Is a step missing here?")
TERM = Kind(3, "Is a term or a factor missing here?")
RANKS = range(4)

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
_MODES = ["same", "valid", "full", "reflect", "constant", "nearest", "mirror", "wrap", "edge"]
_OPTIONS: dict[str, list[Any]] = {
    "axis": [0, 1, -1],
    "keepdims": [True],
    "ddof": [1],
    "dtype": [float],
    "mode": _MODES,
    "kind": ["stable"],
    "indexing": ["ij"],
    "side": ["right"],
    "full_matrices": [False],
    "replace": [False],
    "endpoint": [False],
    "rowvar": [False],
    "bias": [True],
    "reverse": [True],
    "order": [1],
}
# In these patterns, `_` is the old expression.
_OF_INTEGERS = {"_ + 1": BOUND, "_ - 1": BOUND, "-_": STEP, "abs(_)": STEP, "max(_, 0)": STEP}
_OF_INTEGERS |= {"_ // 2": STEP, "2 * _": STEP}
_OF_NUMBERS = dict.fromkeys(("-_", "_ ** 2", "np.sqrt(_)", "abs(_)", "2 * _", "_ / 2"), STEP)
_OF_NUMBERS |= dict.fromkeys(("1 - _", "1 / _", "np.maximum(_, 0)", "_ + 1", "_ - 1"), TERM)
_OF_FLOATS = dict.fromkeys(("int(_)", "round(_)", "int(np.ceil(_))"), STEP)
_OF_ARRAYS = {"_.copy()": STORAGE, "_.astype(float)": STORAGE, "_[::-1]": SHAPE}
_OF_ARRAYS |= dict.fromkeys(("_.sum()", "_.mean()", "_.max()", "_ - _.mean(axis=0)"), TERM)
_OF_VECTORS = dict.fromkeys(("_[:, None]", "np.diag(_)"), SHAPE) | {"_[0]": TERM}
_OF_MATRICES = dict.fromkeys(("_.T", "_.ravel()", "_[:, ::-1]", "_[::-1, ::-1]"), SHAPE)
_OF_MATRICES |= dict.fromkeys(("_.sum(axis=0)", "_.sum(axis=1)", "_.mean(axis=0)"), TERM)
_OF_MATRICES |= dict.fromkeys(("_.swapaxes(0, 1)", "_[..., None]"), SHAPE)
_OF_SEQUENCES = {"_[::-1]": SHAPE, "_[0]": SHAPE, "_[1]": SHAPE, "_[:]": STORAGE, "len(_)": STEP}
_OF_SEQUENCES |= {"np.array(_)": STEP, "_[1:]": TERM, "_[:-1]": TERM, "range(len(_))": TERM}
_OF_MASKS = {"~_": STEP, "_.any()": STEP, "_.all()": STEP, "_.astype(float)": STORAGE}


@dataclass(frozen=True, eq=False)
class Edit:
    """A new `value` for a field of `parent`. The student is shown `place`, in `function`."""

    function: str
    place: ast.AST
    kind: Kind
    parent: ast.AST
    field: str
    value: Any

    @contextmanager
    def made(self) -> Iterator[None]:
        """Have the tree hold this edit, for the length of the block."""
        before = getattr(self.parent, self.field)
        setattr(self.parent, self.field, self.value)
        try:
            yield
        finally:
            setattr(self.parent, self.field, before)


@cache
def _parsed(pattern: str) -> ast.expr:
    return ast.parse(pattern.replace("np.", f"{NUMPY}."), mode="eval").body


def _filled(pattern: str, old: ast.AST) -> Any:
    def build(node: Any) -> Any:
        if isinstance(node, list):
            return [build(part) for part in node]
        if not isinstance(node, ast.AST) or not node._fields:
            return node
        if isinstance(node, ast.Name) and node.id == "_":
            return old
        parts = {name: build(part) for name, part in ast.iter_fields(node)}
        return ast.copy_location(type(node)(**parts), old)

    return build(_parsed(pattern))


def _sort(value: Any) -> str:
    """What a value is, so far as that decides which edits fit it."""
    if isinstance(value, bool | np.bool_):
        return "truth"
    if isinstance(value, int | np.integer):
        return "integer"
    if isinstance(value, float | complex | np.number):
        return "float"
    if isinstance(value, np.ndarray):
        return "array"
    return "sequence" if isinstance(value, list | tuple | set | dict | str | range) else "other"


def _wrappers(value: Any) -> Mapping[str, Kind]:
    match _sort(value):
        case "truth":
            return {"not _": COMPARISON}
        case "integer":
            return _OF_INTEGERS
        case "float":
            return _OF_NUMBERS | _OF_FLOATS
        case "sequence" if isinstance(value, list | tuple):
            return _OF_SEQUENCES
        case "array":
            by_type = _OF_MASKS if value.dtype == bool else _OF_NUMBERS
            return {**by_type, **_OF_ARRAYS, **(_OF_VECTORS if value.ndim < 2 else _OF_MATRICES)}
    return {}


@cache
def _parameters(function: Any) -> tuple[str, ...]:
    try:
        return tuple(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return ("axis", "keepdims", "dtype", "replace")  # compiled functions do not say


def _swapped(parts: list[Any]) -> Iterator[list[Any]]:
    for at in range(len(parts) - 1):
        yield [*parts[:at], parts[at + 1], parts[at], *parts[at + 2 :]]
    if len(parts) == 4:  # two pairs, such as the corners of a box
        yield [parts[at] for at in (1, 0, 3, 2)]


def _is_loop(node: ast.AST) -> bool:
    return isinstance(node, ast.For | ast.While)


Change = tuple[Kind, Any]


class _Editor:
    """Makes the edits of one rank for one function."""

    def __init__(self, tree: ast.FunctionDef, trace: Trace, inputs: Mapping[str, Any], rank: int):
        self.tree, self.trace, self.rank = tree, trace, rank
        self.variables: dict[str, Any] = dict(
            zip((arg.arg for arg in tree.args.args), inputs.values(), strict=False)
        )
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        self.born = {arg.arg: 0 for arg in ast.walk(tree) if isinstance(arg, ast.arg)}
        for node in sorted(names, key=lambda node: node.lineno):
            if isinstance(node.ctx, ast.Store):
                self.born.setdefault(node.id, node.lineno)
        self.read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        for node in names:
            if node.id in self.born and node in trace.values:
                self.variables[node.id] = trace.values[node]

    def edits(self, parent: ast.AST) -> Iterator[Edit]:
        for field, old in ast.iter_fields(parent):
            parts = old if isinstance(old, list) else [old]
            if parts and isinstance(parts[0], ast.stmt) and self.rank < 2:
                for place, kind, block in self._block(parts, parent):
                    if kind.rank == self.rank:
                        yield Edit(self.tree.name, place, kind, parent, field, block)
            for at, node in enumerate(parts):
                if not isinstance(node, ast.AST) or is_tick(node) or not node._fields:
                    continue
                if isinstance(node, ast.stmt) and not self.trace.counts[node]:
                    continue
                yield from self.edits(node)
                for kind, new in self._changes(node, parent, field):
                    if kind.rank == self.rank:
                        new = _filled(new, node) if isinstance(new, str) else located(new, node)
                        value = [*old[:at], new, *old[at + 1 :]] if old is parts else new
                        # A bare number is too small to see, and marking it would give the edit.
                        is_bare = isinstance(node, ast.Constant) and isinstance(parent, ast.BinOp)
                        place = parent if is_bare else node
                        yield Edit(self.tree.name, place, kind, parent, field, value)

    def _others(self, node: Any) -> list[str]:
        """The variables that exist by this line, the unused ones first."""
        known = (name for name, line in self.born.items() if line <= node.end_lineno)
        return sorted(known, key=lambda name: name in self.read)

    def _changes(self, node: ast.AST, parent: ast.AST, field: str) -> Iterator[Change]:
        if self.rank < 2:
            if isinstance(node, ast.stmt):
                yield from self._statement(node)
            else:
                yield from self._replacements(node)
            if isinstance(node, ast.Name) and field != "func":
                yield from self._renamings(node)
            if isinstance(node, ast.Call):
                yield from self._call(node)
        if node not in self.trace.values or isinstance(node, ast.Constant | ast.Tuple):
            return
        value = self.trace.values[node]
        is_whole = isinstance(parent, ast.stmt | ast.Tuple | ast.List | ast.Call)
        for pattern, kind in _wrappers(value).items():
            # Elsewhere, these two pass only by making up for a fault in another place.
            if pattern == "np.diag(_)" and not isinstance(parent, ast.BinOp | ast.AugAssign):
                continue
            if pattern in ("_[1:]", "_[:-1]") and not isinstance(parent, ast.For | ast.Call):
                continue
            if kind is not TERM or is_whole:
                yield kind, pattern
        if self.rank == TERM.rank and _sort(value) in ("integer", "float", "array"):
            yield from self._terms(node, is_whole)

    def _terms(self, node: ast.AST, is_whole: bool) -> Iterator[Change]:
        for name in self._others(node):
            other = self.variables.get(name, 0.0)
            if name not in self.read or (is_whole and not isinstance(node, ast.Name)):
                if _sort(other) in ("integer", "float", "array"):
                    yield from ((TERM, f"_ {sign} {name}") for sign in "*/+-")
                if _sort(other) in ("array", "sequence") and name in self.read:
                    yield from ((TERM, f"_ {sign} len({name})") for sign in "/*")
                if np.ndim(other if _sort(other) == "array" else 0) > 1:
                    yield TERM, f"_ / {name}.size"

    def _renamings(self, node: ast.Name) -> Iterator[Change]:
        is_read = isinstance(node.ctx, ast.Load)
        if (
            is_read
            and node.id not in self.born
            and _sort(self.trace.values.get(node, 0)) == "other"
        ):
            return  # a module, or a function
        old = self.trace.values.get(node, self.variables.get(node.id))
        for name in self._others(node):
            new = self.variables.get(name)
            sorts = {_sort(old), _sort(new)}
            fits = old is None or new is None or len(sorts) == 1 or sorts == {"integer", "float"}
            if sorts == {"integer"} and abs(new) > 100 + 10 * abs(old):  # type: ignore[arg-type]
                continue  # as a size, it could fill the memory
            is_loose = "sequence" in sorts or self.trace.error is not None
            if name != node.id and (fits or is_loose):
                yield VARIABLE, altered(node, id=name)

    def _replacements(self, node: ast.AST) -> Iterator[Change]:
        by_type = {ast.Compare: COMPARISON, ast.BoolOp: COMPARISON, ast.Constant: CONSTANT}
        by_type |= {ast.Attribute: FUNCTION}
        if node in self.trace.values or node is self.trace.failed or self.trace.error:
            yield from ((by_type.get(type(node), OPERATOR), new) for new in variants(node))
        match node:
            case ast.BinOp():
                yield from self._arithmetic(node)
            case ast.BoolOp(values=values):
                for at in range(len(values)):
                    rest = values[:at] + values[at + 1 :]
                    yield SURPLUS, altered(node, values=rest) if rest[1:] else rest[0]
            case ast.Compare(ops=[op]):
                others: dict[type, list[type]] = {
                    ast.Lt: [ast.GtE],
                    ast.Gt: [ast.LtE],
                    ast.LtE: [ast.Gt],
                    ast.GtE: [ast.Lt],
                }
                others |= {
                    ast.Eq: [ast.LtE, ast.GtE],
                    ast.Is: [ast.Eq],
                    ast.NotEq: [ast.Lt, ast.Gt],
                }
                for other in others.get(type(op), ()):
                    yield COMPARISON, altered(node, ops=[other()])
            case ast.Constant(str(text)) if text in _MODES:
                yield from ((CONSTANT, ast.Constant(mode)) for mode in _MODES if mode != text)
            case ast.Constant(None):
                yield from ((CONSTANT, pattern) for pattern in ("0", "[]"))
            case ast.Constant(int() | float() as value) if not isinstance(value, bool):
                near = (-value, 0, 1, -1) if isinstance(value, int) else (value / 2, 0.0, 1.0)
                for number in dict.fromkeys(near):
                    if number != value and (number < 0 or abs(number - value) != 1):
                        yield CONSTANT, ast.Constant(number)
                if not value:
                    yield from ((CONSTANT, pattern) for pattern in ("np.inf", "-np.inf"))
                for name in self._others(node):
                    if name not in self.read:
                        yield CONSTANT, name
                    elif self.born[name] == 0 and _sort(self.variables.get(name)) == _sort(value):
                        yield VARIABLE, name
            case ast.Attribute(attr=name):
                for family in (family for family in _FAMILIES if name in family):
                    yield from ((FUNCTION, altered(node, attr=a)) for a in family if a != name)
            case ast.Name(name) if name in _BUILTINS and name not in self.born:
                yield from ((FUNCTION, altered(node, id=other)) for other in _BUILTINS[name])
            case ast.Tuple(parts) | ast.List(parts):
                yield from ((ORDER, altered(node, elts=order)) for order in _swapped(parts))
                if len(parts) == 1:
                    yield SURPLUS, parts[0]
            case ast.Subscript(value=whole, ctx=ast.Load()):
                yield SURPLUS, whole
                if (
                    not isinstance(node.slice, ast.Tuple)
                    and _sort(self.trace.values.get(whole)) == "array"
                ):
                    yield (
                        ORDER,
                        altered(node, slice=ast.Tuple([ast.Slice(), node.slice], ast.Load())),
                    )
            case ast.Slice(lower, upper):
                yield from (
                    (SURPLUS, altered(node, **{end: None}))
                    for end in ("lower", "upper")
                    if getattr(node, end)
                )
                if (lower is None) != (upper is None):
                    yield ORDER, altered(node, lower=upper, upper=lower)
            case ast.IfExp(body=body, orelse=otherwise):
                yield ORDER, altered(node, body=otherwise, orelse=body)

    def _arithmetic(self, node: ast.BinOp) -> Iterator[Change]:
        left, op, right = node.left, node.op, node.right
        others: dict[type, list[type]] = {
            ast.Mult: [ast.MatMult, ast.Add, ast.Sub],
            ast.Sub: [ast.Mult, ast.Div],
            ast.Add: [ast.Mult, ast.Div],
            ast.Div: [ast.FloorDiv, ast.Add, ast.Sub],
            ast.FloorDiv: [ast.Div, ast.Mod],
            ast.BitXor: [ast.Pow],
        }
        exponent = self.trace.values.get(right)
        if _sort(exponent) in ("float", "array") or exponent in range(33):
            others[ast.Mult].append(ast.Pow)
        yield from ((OPERATOR, altered(node, op=other())) for other in others.get(type(op), ()))
        if not isinstance(op, ast.Mult | ast.Pow):
            yield ORDER, altered(node, left=right, right=left)
        yield from ((SURPLUS, left), (SURPLUS, right))
        if isinstance(left, ast.BinOp):
            yield BRACKETS, altered(left, right=altered(node, left=left.right))
        if isinstance(right, ast.BinOp):
            yield BRACKETS, altered(right, left=altered(node, right=right.left))
        match left:
            case ast.Call(args=[first, *rest]):
                yield BRACKETS, altered(left, args=[altered(node, left=first), *rest])
            case ast.Call(ast.Attribute(value=first) as method):
                yield BRACKETS, altered(left, func=altered(method, value=altered(node, left=first)))

    def _call(self, node: ast.Call) -> Iterator[Change]:
        function, args, keywords = self.trace.values.get(node.func), node.args, node.keywords
        if not callable(function) or function is print:
            return
        yield from ((ORDER, altered(node, args=order)) for order in _swapped(args))
        if args:
            yield SURPLUS, args[0]
        if isinstance(node.func, ast.Attribute):
            yield SURPLUS, node.func.value
        if len(args) > 1:
            for at in range(len(args)):
                yield OPTIONS, altered(node, args=args[:at] + args[at + 1 :])
            yield BRACKETS, altered(node, args=[ast.Tuple(args, ast.Load())])
        if args and isinstance(inner := args[0], ast.BinOp):
            yield BRACKETS, altered(inner, left=altered(node, args=[inner.left, *args[1:]]))
        if function is range and len(args) == 1:
            yield BOUND, altered(node, args=[ast.Constant(1), *args])
        for at in range(len(keywords)):
            yield OPTIONS, altered(node, keywords=keywords[:at] + keywords[at + 1 :])
        if self.rank != OPTIONS.rank:
            return
        owner = getattr(function, "__self__", None)
        if isinstance(owner, np.ndarray):
            parameters = _parameters(getattr(np, function.__name__, len))[1:]
        elif isinstance(owner, list | dict | set | str | tuple) or isinstance(function, np.ufunc):
            parameters = ()
        else:
            parameters = _parameters(function) if getattr(function, "__hash__", None) else ()
        for name in parameters[len(args) :]:
            if name in (keyword.arg for keyword in keywords):
                continue
            texts = [getattr(value, "__name__", repr(value)) for value in _OPTIONS.get(name, ())]
            for text in texts + [name] * (name in self.born):
                added = ast.keyword(name, _filled(text, node))
                yield OPTIONS, altered(node, keywords=[*keywords, added])

    def _statement(self, node: ast.stmt) -> Iterator[Change]:
        match node:
            case ast.AugAssign(target, op, value):
                yield from ((OPERATOR, new) for new in variants(node))
                yield UPDATE, ast.Assign([target], value)
                yield (
                    UPDATE,
                    ast.Assign([target], ast.BinOp(altered(target, ctx=ast.Load()), op, value)),
                )
            case ast.Assign([ast.Name() | ast.Subscript() as target], value):
                yield from (
                    (UPDATE, ast.AugAssign(target, op(), value)) for op in (ast.Add, ast.Sub)
                )
                if isinstance(value, ast.Call) and self.trace.values.get(value, 0) is None:
                    yield UPDATE, ast.Expr(value)
            case ast.Expr(value) if self.trace.values.get(value) is not None:
                yield EXIT, ast.Return(value)
                for name in dict.fromkeys(n.id for n in ast.walk(value) if isinstance(n, ast.Name)):
                    if name in self.born:
                        yield UPDATE, ast.Assign([ast.Name(name, ast.Store())], value)
            case ast.Break():
                yield EXIT, ast.Continue()
            case ast.Continue() | ast.Pass():
                yield EXIT, ast.Break()
            case ast.If(test, body, []):
                yield PLACE, ast.While(test, [_tick(self.tree), *body], [])

    def _block(
        self, block: list[Any], parent: ast.AST
    ) -> Iterator[tuple[ast.AST, Kind, list[Any]]]:
        """Edits that drop or move a whole statement."""
        for at, node in enumerate(block):
            if is_tick(node):
                continue
            before, after = block[:at], block[at + 1 :]
            if self.trace.counts[node]:
                yield node, SURPLUS, [*before, located(ast.Pass(), node), *after]
                if after:
                    yield node, PLACE, [*before, after[0], node, *after[1:]]
                if after[1:] and _is_loop(parent):
                    yield node, PLACE, [*before, *after, node]
                if isinstance(node, ast.Assign):
                    for loop, again in _restarted(after, node):
                        yield (
                            node,
                            PLACE,
                            [*before, node, *(again if s is loop else s for s in after)],
                        )
            if before and isinstance(last := before[-1], ast.For | ast.While | ast.If):
                yield node, PLACE, [*before[:-1], altered(last, body=[*last.body, node]), *after]
            if not isinstance(node, ast.For | ast.While | ast.If) or not self.trace.counts[node]:
                continue
            own = [part for part in node.body if not is_tick(part)]
            for moved in own if own[1:] else ():
                rest = altered(node, body=[part for part in node.body if part is not moved])
                if moved is own[-1]:
                    yield moved, PLACE, [*before, rest, moved, *after]
                if isinstance(moved, ast.Assign) and _is_loop(node):
                    yield moved, PLACE, [*before, moved, rest, *after]
            match own[-1]:
                case ast.If(orelse=[*_, ast.Return() as leaving]) as choice if _is_loop(node):
                    body = [*node.body[:-1], altered(choice, orelse=choice.orelse[:-1])]
                    yield leaving, PLACE, [*before, altered(node, body=body), leaving, *after]
            if isinstance(node, ast.If):
                yield node.test, SURPLUS, [*before, *node.body, *after]
                if _is_loop(parent):
                    ended = altered(node, body=[*node.body, located(ast.Break(), node)])
                    yield own[-1], EXIT, [*before, ended, *after]


def _tick(tree: ast.FunctionDef) -> ast.stmt:
    return tree.body[0]


def _restarted(block: list[Any], start: ast.Assign) -> Iterator[tuple[Any, Any]]:
    """Each loop of a block, and a copy in which it, or a loop inside it, begins with `start`."""
    for loop in filter(_is_loop, block):
        yield loop, altered(loop, body=[loop.body[0], start, *loop.body[1:]])
        for inner, again in _restarted(loop.body, start):
            yield loop, altered(loop, body=[again if part is inner else part for part in loop.body])


def edits_of(
    tree: ast.FunctionDef, trace: Trace, inputs: Mapping[str, Any], rank: int
) -> Iterator[Edit]:
    """The edits of one rank to a function that was given these inputs in this trace."""
    return _Editor(tree, trace, inputs, rank).edits(tree)
