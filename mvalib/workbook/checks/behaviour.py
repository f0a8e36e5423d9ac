"""What a student's code was seen to do on the failing case, where that points to the fault."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from mvalib.workbook.checks import rules, wording
from mvalib.workbook.checks.cases import Case, Close, Outcome
from mvalib.workbook.checks.exceptions import quoted, read_exception, why_none
from mvalib.workbook.checks.fingerprints import telling
from mvalib.workbook.checks.student_code import Clue, names_in
from mvalib.workbook.checks.tracing import Trace, trace_run
from mvalib.workbook.checks.trials import Trials, is_tick

_LEAVING = ast.Break | ast.Continue | ast.Return | ast.Raise
_RESIZING = ("remove", "pop", "append", "insert", "extend", "clear")


def _written(node: ast.AST) -> set[str]:
    """The variables that a statement assigns to, writes into, or calls a method of."""
    match node:
        case ast.Assign(targets):
            return set().union(*map(_written, targets))
        case ast.Tuple(parts):
            return set().union(*map(_written, parts))
        case ast.Name(name):
            return {name}
        case ast.AugAssign(inner) | ast.Subscript(inner) | ast.Attribute(inner) | ast.For(inner):
            return _written(inner)
        case ast.Expr(ast.Call(ast.Attribute(inner))):
            return _written(inner)
    return set()


def _moving(loop: ast.For | ast.While) -> set[str]:
    """The variables that may differ from one pass of a loop to the next."""
    steps = [node for node in ast.walk(loop) if isinstance(node, ast.stmt) and _written(node)]
    fresh: set[str] = set()  # those that a pass computes anew, from what stays the same
    changed = set().union(*map(_written, steps))
    for step in loop.body:
        is_plain = isinstance(step, ast.Assign) and _written(step) == names_in(step, ast.Store)
        reads = names_in(step, ast.Load)
        is_random = bool({"rng", "random"} & {*re.findall(r"\w+", ast.unparse(step))})
        fresh -= set().union(*map(_written, (n for n in ast.walk(step) if isinstance(n, ast.stmt))))
        if is_plain and not is_random and not reads & (changed - fresh):
            fresh |= _written(step)
        if isinstance(step, ast.If) and isinstance(step.body[-1], _LEAVING):
            break
    return changed - fresh


class Behaviour:
    """The clues in one traced run of a function."""

    def __init__(self, trials: Trials, trace: Trace, case: Case, outcome: Outcome) -> None:
        self.trials, self.trace, self.case, self.outcome = trials, trace, case, outcome
        self.tree = trials.trees[trials.function]
        self.last = trace.last.get(trials.function)
        self.ran = [node for node in ast.walk(self.tree) if trace.counts[node]]

    def _clue(self, text: str, *nodes: ast.AST) -> Clue:
        owners = (self.trace.owner.get(node, self.trials.function) for node in nodes)
        return Clue(text, tuple(map(self.trials.mark, owners, nodes)))

    def cause(self) -> Clue | None:
        """The direct cause of an error, a None, a changed input or a NaN."""
        trace, outcome = self.trace, self.outcome
        if outcome.error:
            same = type(trace.error).__name__ == outcome.error
            text = read_exception(trace) if same else None
            return self._clue(text, trace.failed) if text and trace.failed else None
        if trace.error is not None:
            return None
        if outcome.value is None:
            return self._none()
        if outcome.changed and trace.changer is not None:
            text = f"The marked line changes the caller's own `{outcome.changed}`. Work on a copy."
            return self._clue(text, trace.changer)
        problem = rules.fault(outcome.value, self.case) or ""
        for word, node in (("NaN", trace.first_nan), ("infinite", trace.first_inf)):
            if problem.endswith(f" is {word}") and node is not None:
                what = "NaN" if word == "NaN" else "infinity"
                return self._clue(
                    f"The first {what} comes out of {quoted(node)}.{self._why_not_finite(node)}",
                    node,
                )
        return None

    def _why_not_finite(self, node: ast.AST) -> str:
        match node:
            case ast.BinOp(_, ast.Div(), right) if np.any(self.trace.values.get(right) == 0):
                return f" It divides by {quoted(right)}, which holds a 0 here."
            case ast.Call(args=[argument]):
                value = self.trace.values.get(argument)
                if isinstance(value, float | np.ndarray) and np.size(value) and np.isrealobj(value):
                    low, high = (wording.number(float(end(value))) for end in (np.min, np.max))
                    span = f"is {low}" if low == high else f"goes from {low} to {high}"
                    return f" Its argument {span}."
        return ""

    def _none(self) -> Clue | None:
        last, name = self.last, self.trials.function
        if isinstance(last, ast.Return):
            why = why_none(self.trace, last.value) if last.value else ""
            text = f"This input reaches the marked `return`, which gives None. {why}"
            return self._clue(text.strip(), last)
        if not any(isinstance(node, ast.Return) for node in ast.walk(self.tree)):
            prints = " Printing is not returning." * ("print" in names_in(self.tree, ast.Load))
            return Clue(f"{name} has no `return`, so it gives None.{prints}")
        text = f"On this input, {name} ends without reaching any `return`, so it gives None."
        loops = [node for node in self.ran if isinstance(node, ast.For | ast.While)]
        if not loops:
            return self._clue(text, *[last] if last else [])
        if not self._passes(loops[-1]):
            text += " The body of the marked loop never runs here, so nothing inside it can return."
        else:
            text += " The marked loop runs to its end: what should be returned then?"
        return self._clue(text, loops[-1])

    def _passes(self, loop: ast.For | ast.While) -> int:
        return self.trace.counts[next(part for part in loop.body if not is_tick(part))]

    def suspicions(self, others: Sequence[Case]) -> Iterator[Clue]:
        """Things that the code does and that are seldom meant, the likeliest first.

        `others` are further cases of the function.
        """
        if self.trace.error is None:
            yield from self._unused_arguments()
        yield from self._loops()
        yield from self._broadcasts()
        yield from self._lost_decimals()
        yield from self._indices_from_the_end()
        if self.trace.error is None:
            yield from self._unused_results()
            yield from self._stale_variables()
            yield from self._dead_branches(others)

    def whereabouts(self) -> Clue | None:
        """The part of the code that the wrong result came from, for want of anything better."""
        if self.trace.error is not None:
            return None
        return next(self._source_of_wrong_result(), None) or self._exit()

    def _unused_arguments(self) -> Iterator[Clue]:
        read = names_in(self.tree, ast.Load)
        unused = [arg for arg in self.tree.args.args if arg.arg not in read]
        if unused:
            names = wording.listed([f"`{arg.arg}`" for arg in unused])
            them = "it" if len(unused) == 1 else "they"
            yield self._clue(
                f"{self.tree.name} never uses {names}. Where should {them} come in?", *unused
            )

    def _loops(self) -> Iterator[Clue]:
        for loop in (node for node in self.ran if isinstance(node, ast.For)):
            inside = [
                node for part in loop.body for node in ast.walk(part) if self.trace.counts[node]
            ]
            items = self.trace.values.get(loop.iter)
            for call in (node for node in inside if isinstance(node, ast.Call)):
                method = self.trace.values.get(call.func)
                is_same = isinstance(items, list) and getattr(method, "__self__", None) is items
                if is_same and getattr(method, "__name__", "") in _RESIZING:
                    text = (
                        f"The loop goes through {quoted(loop.iter)} while {quoted(call)} changes "
                        "its length, so it does not meet each item once."
                    )
                    yield self._clue(text, call)
            is_once = (
                self._passes(loop) == 1
                and isinstance(self.last, ast.Return)
                and self.last in inside
            )
            if is_once and _always_returns(loop.body):
                text = (
                    "Every path through the marked loop returns, so it never gets past its first "
                    "item."
                )
                yield self._clue(text, loop)

    def _broadcasts(self) -> Iterator[Clue]:
        for node in (node for node in self.ran if isinstance(node, ast.BinOp | ast.Compare)):
            right = node.right if isinstance(node, ast.BinOp) else node.comparators[0]
            shapes = [
                getattr(self.trace.values.get(part), "shape", ())
                for part in (node.left, right, node)
            ]
            n = shapes[2][0] if shapes[2] else 0
            is_meant = "None" in ast.unparse(node) or "newaxis" in ast.unparse(node)
            if n > 1 and sorted(shapes) == [(n,), (n, 1), (n, n)] and not is_meant:
                text = (
                    f"Shapes {shapes[0]} and {shapes[1]} broadcast to {shapes[2]} here. Is that "
                    "meant?"
                )
                yield self._clue(text, node)

    def _lost_decimals(self) -> Iterator[Clue]:
        for node in self.ran:
            match node:
                case ast.Assign([ast.Subscript(array)], value) | ast.AugAssign(
                    ast.Subscript(array), _, value
                ):
                    into, stored = self.trace.values.get(array), self.trace.values.get(value)
                    is_float = (
                        isinstance(stored, float | np.ndarray)
                        and np.result_type(stored).kind == "f"
                    )
                    if (
                        isinstance(into, np.ndarray)
                        and into.dtype.kind in "iu"
                        and is_float
                        and np.any(np.mod(np.asarray(stored), 1))
                    ):
                        text = (
                            f"{quoted(array)} is an array of integers, so what the marked line "
                            "stores in it loses its decimals."
                        )
                        yield self._clue(text, node)

    def _indices_from_the_end(self) -> Iterator[Clue]:
        """An index that strays below 0, and a slice that ends at minus 0."""
        trace = self.trace
        for node in (node for node in self.ran if isinstance(node, ast.Subscript)):
            for index in getattr(node.slice, "elts", [node.slice]):
                match index:
                    case ast.Slice(upper=ast.UnaryOp(ast.USub()) as end) if (
                        trace.values.get(end) == 0
                    ):
                        text = f"{quoted(end)} is 0 here, and a slice that ends at 0 is empty."
                        yield self._clue(text, end)
                    case ast.BinOp() if index in trace.negative and max(trace.samples[index]) >= 0:
                        text = (
                            f"The index {quoted(index)} goes below 0 here, and then counts from "
                            "the far end. Is that meant?"
                        )
                        yield self._clue(text, index)

    def _unused_results(self) -> Iterator[Clue]:
        read = names_in(self.tree, ast.Load)
        for node in self.ran:
            match node:
                case ast.Assign([ast.Name(name)], ast.BinOp() | ast.Call()) if (
                    name not in read and name != "_"
                ):
                    if self.trace.values.get(node.value) is not None and not isinstance(
                        self.trace.values[node.value], int
                    ):
                        yield self._clue(
                            f"`{name}` is computed, and never used. Should it be?", node
                        )
                case ast.Expr(ast.BinOp() | ast.Compare()):
                    yield self._clue("The marked value is computed, and stored nowhere.", node)
                case ast.Expr(ast.Call() as call) if self._makes_new_array(call):
                    text = "The marked call returns a new array, and that is stored nowhere."
                    yield self._clue(text, node)

    def _makes_new_array(self, call: ast.Call) -> bool:
        """Whether a call is one of numpy's, and gave an array that was not passed to it."""
        values = self.trace.values
        function, result = values.get(call.func), values.get(call)
        owner = getattr(function, "__self__", function)
        given = (*call.args, *(keyword.value for keyword in call.keywords))
        is_new = isinstance(result, np.ndarray) and all(values.get(a) is not result for a in given)
        return is_new and type(owner).__module__.partition(".")[0] == "numpy"

    def _stale_variables(self) -> Iterator[Clue]:
        """A loop with a `break` whose test reads nothing that the loop changes."""
        for loop in (node for node in self.ran if isinstance(node, ast.For | ast.While)):
            moving = _moving(loop)
            for choice in (node for node in loop.body if isinstance(node, ast.If)):
                leaves = isinstance(choice.body[-1], ast.Break | ast.Return)
                if (
                    leaves
                    and self._passes(loop) > 2
                    and not names_in(choice.test, ast.Load) & moving
                ):
                    text = (
                        "The marked test is computed from variables that the loop never updates. "
                        "Which of them should change from one pass to the next?"
                    )
                    yield self._clue(text, choice.test)

    def _dead_branches(self, others: Sequence[Case]) -> Iterator[Clue]:
        def is_entered(node: ast.If | ast.While, trace: Trace) -> bool:
            return any(trace.counts[part] for part in node.body)

        tests = (node for node in self.ran if isinstance(node, ast.If | ast.While))
        often = (n for n in tests if isinstance(n, ast.While) or self.trace.counts[n] > 1)
        dead = [
            n
            for n in often
            if not isinstance(n.body[-1], _LEAVING) and not is_entered(n, self.trace)
        ]
        for case in others:
            if dead:
                trace = trace_run(self.trials, case)
                dead = [node for node in dead if not is_entered(node, trace)]
        for node in dead:
            text = (
                "In no case is the marked condition ever true. When should the lines under it run?"
            )
            yield self._clue(text, node.test)

    def _source_of_wrong_result(self) -> Iterator[Clue]:
        """The lines that feed the wrong results, and none of the right ones."""
        returned = getattr(self.last, "value", None)
        if not (isinstance(returned, ast.Tuple) and isinstance(self.case.rule, Close)):
            return
        with suppress(*rules.UNFIT):
            pairs = rules.paired(self.outcome.value, self.case)
            parts = dict(zip(returned.elts, pairs, strict=True))
            wrong = [
                e for e, (_, a, b) in parts.items() if not rules.agree(a, b, self.case.rule).all()
            ]
            right = [e for e, (_, _, b) in parts.items() if e not in wrong and telling(b)]
            if wrong and right:
                sound = {line for part in right for line in self._feeding(part)}
                lines = [line for line in self._feeding(wrong[0]) if line not in sound]
                lines += [wrong[0]] * (not isinstance(wrong[0], ast.Name))
                if 0 < len(lines) <= 3:
                    name = parts[wrong[0]][0]
                    text = f"The marked code feeds {name}, which is wrong. Is the fault there?"
                    yield self._clue(text, *lines)

    def _feeding(self, result: ast.AST) -> list[ast.AST]:
        """The statements that ran, and that this expression's variables depend on."""
        steps = [n for n in self.ran if isinstance(n, ast.Assign | ast.AugAssign | ast.Expr)]
        needed: set[str] = names_in(result, ast.Load)
        while True:
            found: list[ast.AST] = [step for step in steps if _written(step) & needed]
            more = needed.union(*(names_in(step, ast.Load) for step in found))
            if more == needed:
                return found
            needed = more

    def _exit(self) -> Clue | None:
        """Which of several `return`s gave the wrong result, and the condition that led there."""
        returns = [node for node in ast.walk(self.tree) if isinstance(node, ast.Return)]
        if len(returns) < 2 or self.last not in returns:
            return None
        if self.last is self.tree.body[-1]:
            return None  # reaching the function's end says nothing about where the fault is
        assert self.last is not None
        text = "On this input, the result comes from the marked `return`"
        for node in self.ran:
            if isinstance(node, ast.If) and self.last in node.body + node.orelse:
                read = (n for n in ast.walk(node.test) if isinstance(n, ast.Name | ast.Subscript))
                scalars = [
                    n for n in read if isinstance(self.trace.values.get(n), int | float | np.number)
                ]
                facts = dict.fromkeys(
                    f"{quoted(n)} = {wording.whole(self.trace.values[n])}" for n in scalars
                )
                truth = "true" if self.last in node.body else "false"
                text += f", since {quoted(node.test)} is {truth}"
                text += f" with {wording.listed(list(facts)[:4])}" * bool(facts)
        return self._clue(
            f"{text}. Should it get there, and is that the value to return?", self.last
        )


def _always_returns(block: list[ast.stmt]) -> bool:
    for node in block:
        if isinstance(node, ast.Return):
            return True
        if isinstance(node, ast.If) and _always_returns(node.body) and _always_returns(node.orelse):
            return True
        if any(isinstance(part, ast.Continue) for part in ast.walk(node)):
            return False
    return False
