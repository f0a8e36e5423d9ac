"""Watch one run of a student's code: the value of each expression, and the statements reached."""

import ast
import copy
import traceback
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mvalib.workbook.checks.cases import Case
from mvalib.workbook.checks.running import changed_inputs
from mvalib.workbook.checks.trials import FILE, Endless, Trials, is_tick, located

_WATCHED_STEPS = 3000


@dataclass
class Trace:
    """One run. `values` holds the last value of each expression, and `counts` how often a node ran.

    `last` is the last statement that each function began, and `owner` the function of each node.
    `changer` is the statement that first wrote into an input. `first_nan` and `first_inf` are the
    expressions that first gave those. `failed` is the node that raised `error`, among `variables`.
    """

    values: dict[ast.AST, Any] = field(default_factory=dict)
    counts: Counter[ast.AST] = field(default_factory=Counter)
    owner: dict[ast.AST, str] = field(default_factory=dict)
    last: dict[str, ast.stmt] = field(default_factory=dict)
    changer: ast.AST | None = None
    first_nan: ast.AST | None = None
    first_inf: ast.AST | None = None
    error: BaseException | None = None
    failed: ast.AST | None = None
    variables: dict[str, Any] = field(default_factory=dict)


def _span(node: Any) -> tuple[int, int, int, int]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def _instrumented(tree: ast.FunctionDef, nodes: list[ast.AST]) -> ast.FunctionDef:
    """A copy that reports each value and statement, by its index in `nodes`."""

    def report(name: str, node: ast.AST, *value: ast.expr) -> ast.expr:
        nodes.append(node)
        parts = ast.Name(name, ast.Load()), ast.Constant(len(nodes) - 1)
        call = ast.Call(parts[0], [parts[1], *value], [])
        return [ast.copy_location(part, node) for part in (call, *parts)][0]

    def walk(node: Any) -> Any:
        if isinstance(node, list):
            made = []
            for part in node:
                if isinstance(part, ast.stmt) and not is_tick(part):
                    made.append(located(ast.Expr(report("__step__", part)), part))
                made.append(walk(part))
            return made
        if not isinstance(node, ast.AST) or not node._fields or is_tick(node):
            return node
        if isinstance(node, ast.JoinedStr | ast.pattern):
            return node
        new = copy.copy(node)
        vars(new).update({name: walk(part) for name, part in ast.iter_fields(node)})
        if not isinstance(node, ast.expr):
            return new
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        parts = node.elts if isinstance(node, ast.Tuple) else [node]
        if not is_read or isinstance(node, ast.Starred) or ast.Slice in map(type, parts):
            nodes.append(node)
            return new
        assert isinstance(new, ast.expr)
        return report("__seen__", node, new)

    return walk(tree)


def _find_failure(trace: Trace, error: BaseException) -> None:
    """Python records the span of the very operation that raised."""
    steps = traceback.walk_tb(error.__traceback__)
    summaries = traceback.extract_tb(error.__traceback__)
    for (frame, _), at in zip(steps, summaries, strict=False):
        if at.filename.startswith(FILE):
            own = [node for node, name in trace.owner.items() if FILE + name == at.filename]
            span = at.lineno, at.end_lineno, at.colno, at.end_colno
            same = [node for node in own if _span(node) == span]
            around = [n for n in own if isinstance(n, ast.stmt) and _span(n)[0] <= (at.lineno or 0)]
            trace.failed = (same or around or [None])[-1]
            trace.variables = dict(frame.f_locals)


def trace_run(trials: Trials, case: Case) -> Trace:
    """Run the trees as they now stand on one case."""
    trace, inputs = Trace(), copy.deepcopy(case.inputs)
    nodes: list[ast.AST] = []
    trees = {}
    for name, tree in trials.trees.items():
        start, trees[name] = len(nodes), _instrumented(tree, nodes)
        trace.owner |= dict.fromkeys(nodes[start:], name)
    current: ast.AST | None = None
    steps = 0

    def note_change() -> None:
        if trace.changer is None and steps < _WATCHED_STEPS and changed_inputs(case.call, inputs):
            trace.changer = current

    def step(index: int) -> None:
        nonlocal current, steps
        note_change()
        current, steps = nodes[index], steps + 1
        assert isinstance(current, ast.stmt)
        trace.last[trace.owner[current]] = current
        trace.counts[current] += 1

    def seen(index: int, value: Any) -> Any:
        node = nodes[index]
        trace.values[node] = value
        trace.counts[node] += 1
        is_computed = isinstance(node, ast.BinOp | ast.Call) and steps < _WATCHED_STEPS
        is_float = isinstance(value, float) or type(value) is np.ndarray and value.dtype.kind == "f"
        if is_computed and is_float and trace.first_nan is None and not np.isfinite(value).all():
            if np.isnan(value).any():
                trace.first_nan = node
            trace.first_inf = trace.first_inf or (node if np.isinf(value).any() else None)
        return value

    if trials.load(trees, __step__=step, __seen__=seen):
        try:
            trials.call(inputs)
        except (Exception, SystemExit, Endless) as error:
            trace.error = error
            _find_failure(trace, error)
        note_change()
    trials.budget.spend(
        10 * len(nodes) + 2 * trace.counts.total() + trials.ticks * trials.steps_per_tick
    )
    return trace
