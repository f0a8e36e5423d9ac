"""Watch one run of a student's code: the value of each expression, and the statements reached."""

import ast
import traceback
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mvalib.workbook.checks.cases import Case
from mvalib.workbook.checks.mutations import altered
from mvalib.workbook.checks.running import changed_inputs
from mvalib.workbook.checks.trials import FILE, Endless, Trials, copied, is_tick, located

_WATCHED_STEPS = 3000


@dataclass
class Trace:
    """One run. `values` holds the last value of each expression, and `counts` how often a node ran.

    `samples` holds copies of the first, second, fourth, eighth... value of each expression.
    `negative` holds the calculations that ever gave a negative integer.
    `last` is the last statement that each function began, and `owner` the function of each node.
    `changer` is the statement that first wrote into an input. `first_nan` and `first_inf` are the
    expressions that first gave those. `failed` is the node that raised `error`, among `variables`.
    """

    values: dict[ast.AST, Any] = field(default_factory=dict)
    samples: dict[ast.AST, list[Any]] = field(default_factory=lambda: defaultdict(list))
    counts: Counter[ast.AST] = field(default_factory=Counter)
    negative: set[ast.AST] = field(default_factory=set)
    owner: dict[ast.AST, str] = field(default_factory=dict)
    last: dict[str, ast.stmt] = field(default_factory=dict)
    changer: ast.AST | None = None
    first_nan: ast.AST | None = None
    first_inf: ast.AST | None = None
    result: Any = None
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
        new = altered(node, **{name: walk(part) for name, part in ast.iter_fields(node)})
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
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    depths = [at for at, frame in enumerate(frames) if frame.f_code.co_filename.startswith(FILE)]
    if depths:
        at = traceback.extract_tb(error.__traceback__, depths[-1] - len(frames))[0]
        own = [node for node, name in trace.owner.items() if FILE + name == at.filename]
        span = at.lineno, at.end_lineno, at.colno, at.end_colno
        same = [node for node in own if _span(node) == span]
        around = [n for n in own if isinstance(n, ast.stmt) and _span(n)[0] <= (at.lineno or 0)]
        trace.failed = (same or around or [None])[-1]
        trace.variables = dict(frames[depths[-1]].f_locals)


def trace_run(trials: Trials, case: Case, origins: bool = False) -> Trace:
    """Run the trees as they now stand on one case.

    With `origins`, also note where changed inputs, NaN, infinity and negative integers arise.
    """
    trace, inputs = Trace(), {name: copied(value) for name, value in case.inputs.items()}
    nodes: list[ast.AST] = []
    trees = {}
    for name, tree in trials.trees.items():
        start, trees[name] = len(nodes), _instrumented(tree, nodes)
        trace.owner |= dict.fromkeys(nodes[start:], name)
    current: ast.AST | None = None
    steps, watched = 0, _WATCHED_STEPS if origins else 0

    def note_change() -> None:
        if trace.changer is None and steps < watched and changed_inputs(case.call, inputs):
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
        trace.counts[node] = count = trace.counts.get(node, 0) + 1
        if count.bit_count() == 1:
            is_mutable = type(value) in (np.ndarray, list)
            trace.samples[node].append(value.copy() if is_mutable else value)
        if steps >= watched or not isinstance(node, ast.BinOp | ast.Call):
            return value
        if isinstance(value, int | np.integer) and value < 0:
            trace.negative.add(node)
        is_float = isinstance(value, float) or type(value) is np.ndarray and value.dtype.kind == "f"
        if is_float and trace.first_nan is None and not np.isfinite(value).all():
            if np.isnan(value).any():
                trace.first_nan = node
            trace.first_inf = trace.first_inf or (node if np.isinf(value).any() else None)
        return value

    if trials.load(trees, __step__=step, __seen__=seen):
        try:
            trace.result = trials.call(inputs)
        except (Exception, SystemExit, Endless) as error:
            trace.error = error
            _find_failure(trace, error)
        note_change()
    trials.budget.spend(
        10 * len(nodes) + 2 * trace.counts.total() + trials.ticks * trials.steps_per_tick
    )
    return trace
