"""The variables of a student's function, and what they held in a failing run."""

import ast
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from mvalib.workbook.checks.student_code import names_in
from mvalib.workbook.checks.tracing import Trace

NUMERIC = ("integer", "float", "array")
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def sort_of(value: Any) -> str:
    """The sort of a value, so far as that decides which edits fit it."""
    if isinstance(value, np.ndarray):
        return "array"
    if isinstance(value, bool | np.bool_):
        return "truth"
    if isinstance(value, int | np.integer):
        return "integer"
    if isinstance(value, float | complex | np.number):
        return "float"
    return "sequence" if isinstance(value, list | tuple | set | dict | str | range) else "other"


def shape_of(value: Any) -> tuple[int, ...]:
    """The shape of an array, the length of a list or a tuple, and () for all else."""
    if isinstance(value, np.ndarray):
        return value.shape
    return (len(value),) if isinstance(value, list | tuple) else ()


class Scope:
    """One function in one traced run.

    `born` is the line that first gives each variable a value, which is 0 for an argument, and
    `values` what it last held. If `shapes_fit`, the run's result had the right shapes, so an edit
    that changes a shape is unlikely.
    """

    def __init__(
        self, tree: ast.FunctionDef, trace: Trace, inputs: Mapping[str, Any], shapes_fit: bool
    ) -> None:
        self.tree, self.trace, self.shapes_fit = tree, trace, shapes_fit
        self.values = dict(zip((arg.arg for arg in tree.args.args), inputs.values(), strict=False))
        nodes = list(ast.walk(tree))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        self.read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        self.born = {node.arg: 0 for node in nodes if isinstance(node, ast.arg)}
        self._lives: dict[str, list[tuple[int, float]]] = {n: [(0, math.inf)] for n in self.born}
        inner: dict[ast.AST, tuple[int, float]] = {}
        for node in nodes:
            if isinstance(node, _COMPREHENSIONS):
                targets = (part for loop in node.generators for part in ast.walk(loop.target))
                inner |= dict.fromkeys(targets, (node.lineno, node.end_lineno or math.inf))
            match node:
                case ast.Assign([ast.Name(variable)], value) if value in trace.values:
                    self.values[variable] = trace.values[value]
        for name in sorted(names, key=lambda node: node.lineno):
            if isinstance(name.ctx, ast.Store):
                self.born.setdefault(name.id, name.lineno)
                life = inner.get(name, (name.lineno + 1, math.inf))
                self._lives.setdefault(name.id, []).append(life)
        self.values |= {n.id: trace.values[n] for n in names if n in trace.values}

    def known(self, node: Any) -> list[str]:
        """The variables that exist at a node, the unused ones first."""
        line, every = node.end_lineno, self._lives.items()
        known = (name for name, lives in every if any(a <= line <= b for a, b in lives))
        return sorted((name for name in known if name != "_"), key=self.read.__contains__)

    def created_by(self, statement: ast.stmt) -> set[str]:
        """The variables that first get a value in this statement."""
        stored = names_in(statement, ast.Store)
        return {name for name in stored if self.born.get(name, 0) >= statement.lineno}
