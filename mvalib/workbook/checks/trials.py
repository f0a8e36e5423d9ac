"""Run a copy of a student's code, edited or not, within bounds and apart from their notebook."""

import __future__

import ast
import copy
import math
import pickle
import random
import sys
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import Case, Outcome
from mvalib.workbook.checks.running import Excerpt, changed_inputs
from mvalib.workbook.checks.student_code import Definition, Mark, is_own, only_computes, reached

TICK, NUMPY, FILE = "__tick__", "__np__", "<trial>"
ENDLESS = "Endless"
_LARGEST, _DEEPEST = 200_000, 8


class Endless(BaseException):
    """One run took too many steps, or grew a value too far."""


class OutOfBudget(BaseException):
    """The budget of all runs is used up."""


@dataclass
class Budget:
    """The work that trials may do: `steps` of about a microsecond, and processor `seconds`.

    Steps are counted, and not timed, so a search that they end gives the same result every time.
    """

    steps: float = math.inf
    seconds: float = 1.0

    def __post_init__(self) -> None:
        self._start = time.thread_time()

    @property
    def seconds_left(self) -> float:
        """The processor time that remains."""
        return self.seconds - (time.thread_time() - self._start)

    def spend(self, steps: float) -> None:
        """Count some work. Raises OutOfBudget."""
        self.steps -= steps
        if self.steps < 0 or self.seconds_left < 0:
            raise OutOfBudget


@contextmanager
def without_side_effects() -> Iterator[None]:
    """Keep what the block prints, warns of and draws at random from showing in the notebook."""
    states, quiet = (random.getstate(), np.random.get_state()), Excerpt()
    try:
        with (
            redirect_stdout(quiet),
            redirect_stderr(quiet),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def copied(value: Any) -> Any:
    """A deep copy. Arrays and numbers, which most inputs are, take a quicker way."""
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return value.copy("K")
    return value if isinstance(value, int | float) else copy.deepcopy(value)


def located(new: Any, old: ast.AST) -> Any:
    """`new`, with the place of `old` for each of its nodes that has none."""
    for node in ast.walk(new):
        if not hasattr(node, "lineno"):
            ast.copy_location(node, old)
    return new


def is_tick(node: ast.AST) -> bool:
    """Whether a node is one that counts steps, and so none of the student's."""
    call = node.value if isinstance(node, ast.Expr) else node
    return isinstance(call, ast.Call) and getattr(call.func, "id", "") == TICK


def _add_ticks(tree: ast.FunctionDef) -> None:
    """Count each call and each pass of a loop. Docstrings and annotations only slow compiling."""
    for node in list(ast.walk(tree)):
        is_statement = ast.Constant(isinstance(node, ast.stmt))
        tick = ast.Call(ast.Name(TICK, ast.Load()), [is_statement], [])
        if isinstance(node, ast.FunctionDef):
            node.returns = None
            node.body = node.body[ast.get_docstring(node) is not None :]
        if isinstance(node, ast.FunctionDef | ast.For | ast.While):
            node.body.insert(0, located(ast.Expr(tick), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, located(tick, node.iter))
        elif isinstance(node, ast.arg):
            node.annotation = None


def _too_large(value: Any) -> bool:
    if (kind := type(value)) is np.ndarray:
        return value.size > 10 * _LARGEST
    if kind is int:
        return value.bit_length() > 5000
    if kind not in (list, tuple, str):
        return False
    for end in (0, -1):  # numpy would never finish reading a list that holds itself twice
        inner, depth = value, 0
        while type(inner) in (list, tuple) and inner and depth < _DEEPEST:
            inner, depth = inner[end], depth + 1
        if depth == _DEEPEST:
            return True
    return len(value) > _LARGEST


class Trials:
    """A student's function, with their functions that it reaches, as `trees` to edit and run."""

    def __init__(self, namespace: Mapping[str, Any], function: str, budget: Budget) -> None:
        self.function, self.budget = function, budget
        self.definitions: dict[str, Definition] = {}
        self.trees: dict[str, ast.FunctionDef] = {}
        self.globals: dict[str, Any] = {}
        self.ticks, self.most_ticks, self.steps_per_tick = 0, 20_000, 1.0
        self._passes = 0
        self._base = {"__name__": "__main__", TICK: self._tick, NUMPY: np}
        self._base["__builtins__"] = namespace.get("__builtins__", __builtins__)
        self._data: dict[str, Any] = {}
        self._sourceless: dict[str, FunctionType] = {}
        self._compiled: dict[str, Any] = {}
        self._sizes: dict[str, int] = {}
        for name in filter(namespace.__contains__, reached(namespace, [function])):
            self._take(name, namespace[name], is_own(namespace[name], namespace))

    @classmethod
    def of(cls, namespace: Mapping[str, Any], function: str, budget: Budget) -> "Trials | None":
        """Trials of a function, unless its source is gone or it may do more than compute."""
        if not only_computes(namespace.get(function)):
            return None
        trials = cls(namespace, function, budget)
        return trials if function in trials.trees else None

    def _take(self, name: str, value: Any, own: bool) -> None:
        found = Definition.of(value.__code__) if own and not value.__closure__ else None
        if found and found.tree.name == name and not found.tree.decorator_list:
            self.definitions[name] = found
            self.trees[name] = tree = pickle.loads(pickle.dumps(found.tree))  # a quick deep copy
            _add_ticks(tree)
            self._sizes[name] = sum(1 for _ in ast.walk(tree))
            self._compiled[name] = self._compile(tree)
        elif own:
            self._sourceless[name] = value
        elif callable(value) or isinstance(value, ModuleType):
            self._base[name] = value
        else:
            self._data[name] = value

    def mark(self, function: str, node: ast.AST) -> Mark:
        """The place of a node of one of the trees."""
        return self.definitions[function].mark(node)

    def _compile(self, tree: ast.FunctionDef) -> Any:
        flags = __future__.annotations.compiler_flag
        return compile(ast.Module([tree], []), f"{FILE}{tree.name}", "exec", flags, True)

    def load(self, trees: Mapping[str, ast.FunctionDef], **extras: Any) -> bool:
        """Start afresh, with these trees in place of the originals. False if they are no code."""
        self.budget.spend(20 + sum(self._sizes[name] for name in trees))
        scope = self.globals = self._base | extras
        try:
            scope |= {name: copied(value) for name, value in self._data.items()}
            for name, old in self._sourceless.items():
                scope[name] = FunctionType(
                    old.__code__, scope, name, old.__defaults__, old.__closure__
                )
            for name, code in self._compiled.items():
                exec(self._compile(trees[name]) if name in trees else code, scope)
        except Exception:
            return False
        return True

    def _tick(self, is_statement: bool) -> bool:
        self.ticks += 1
        if self.ticks > self.most_ticks:
            raise Endless
        # A value that doubles at each pass would fill the memory long before the last tick.
        # Passes of a comprehension are left out, since it cannot see the function's variables.
        self._passes += is_statement
        is_due = is_statement and (self._passes < 30 or not self._passes % 4)
        if is_due and any(map(_too_large, sys._getframe(1).f_locals.values())):
            raise Endless
        if not self.ticks % 64:
            self.budget.spend(0)
        return True

    def call(self, inputs: Mapping[str, Any]) -> Any:
        """What the loaded code returns for these very inputs. Raises what it raises, or Endless."""
        self.ticks = self._passes = 0
        return serialization.plain(self.globals[self.function](*inputs.values()))

    def run(self, case: Case) -> Outcome:
        """What the loaded code gives for a case."""
        inputs = {name: copied(value) for name, value in case.inputs.items()}
        try:
            outcome = Outcome(self.call(inputs), changed=changed_inputs(case.call, inputs))
        except (Exception, SystemExit, Endless) as error:
            outcome = Outcome(error=type(error).__name__)
        self.budget.spend(80 + self.ticks * self.steps_per_tick)
        return outcome

    def weigh(self, case: Case) -> None:
        """Learn how much work a tick stands for, by counting the calls that a case makes."""
        events, before = 0, sys.getprofile()

        def count(*_: Any) -> None:
            nonlocal events
            events += 1

        sys.setprofile(count)
        try:
            self.run(case)
        finally:
            sys.setprofile(before)
        self.steps_per_tick = max(1.0, events / max(self.ticks, 1) / 2)
