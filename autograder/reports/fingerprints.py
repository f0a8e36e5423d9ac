"""Reduce code to what is left when names, comments, layout and documentation change."""

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache

RUN = 10
_IGNORED = (ast.expr_context, ast.Import, ast.ImportFrom, ast.Pass, ast.Assert)
_ANNOTATIONS = {"annotation", "returns"}


def _says_nothing(node: ast.AST) -> bool:
    """A docstring or a `print`."""
    if not isinstance(node, ast.Expr):
        return isinstance(node, _IGNORED)
    called = getattr(getattr(node.value, "func", None), "id", "")
    return isinstance(node.value, ast.Constant) or called == "print"


def _tokens(statement: ast.AST) -> Iterator[object]:
    stack = [statement]
    while stack:
        node = stack.pop()
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.Constant):
            yield "text" if isinstance(node.value, str) else repr(node.value)
            continue
        elif _says_nothing(node):
            continue
        else:
            yield ast.Assign if isinstance(node, ast.AnnAssign) else type(node)
        for field in reversed(node._fields):
            child = getattr(node, field, None)
            if isinstance(child, list):
                stack += [item for item in reversed(child) if isinstance(item, ast.AST)]
            elif isinstance(child, ast.AST) and field not in _ANNOTATIONS:
                stack.append(child)


@lru_cache(maxsize=4096)
def fingerprints(code: str) -> frozenset[int]:
    """A hash of each run of `RUN` nodes of the syntax tree. None if the code does not parse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return frozenset()
    found: set[int] = set()
    for statement in statements:
        tokens = list(_tokens(statement))
        found.update(map(hash, zip(*(tokens[start:] for start in range(RUN)), strict=False)))
    return frozenset(found)
