"""Patterns: the source of an expression, in which `_` stands for the one that it replaces."""

import ast
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from mvalib.workbook.checks.trials import NUMPY


@cache
def _parsed(pattern: str) -> ast.expr:
    return ast.parse(re.sub(r"\bnp\.", f"{NUMPY}.", pattern), mode="eval").body


def filled(pattern: str, old: ast.AST) -> Any:
    """The tree of a pattern, around the old expression."""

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


@cache
def as_function(pattern: str) -> Callable[[Any], Any]:
    """The function of `_` that a pattern without variables computes."""
    return eval(f"lambda _: {pattern}", {"np": np})
