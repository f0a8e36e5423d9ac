"""Reduce code to what is left when names, comments, layout and documentation change."""

import ast
import warnings
from array import array
from functools import cache

RUN = 10
_IGNORED = (ast.Import, ast.ImportFrom, ast.Pass, ast.Assert)
_IGNORED_FIELDS = {"annotation", "returns", "ctx", "id", "attr"}


def _says_nothing(node: ast.AST) -> bool:
    """Whether a statement is an import, an assertion, a docstring, a `print` or a `pass`."""
    if not isinstance(node, ast.Expr):
        return isinstance(node, _IGNORED)
    called = getattr(getattr(node.value, "func", None), "id", "")
    return isinstance(node.value, ast.Constant) or called == "print"


@cache
def _children(fields: tuple[str, ...]) -> list[str]:
    return [field for field in reversed(fields) if field not in _IGNORED_FIELDS]


def _tokens(statement: ast.AST) -> list[object]:
    """One token for each node that counts, in the order of the code."""
    tokens: list[object] = []
    stack: list[object] = [statement]
    while stack:
        node = stack.pop()
        if not isinstance(node, ast.AST) or (isinstance(node, ast.stmt) and _says_nothing(node)):
            continue
        if type(node) is ast.Constant:
            tokens.append("text" if isinstance(node.value, str) else repr(node.value))
            continue
        kind = ast.Assign if type(node) is ast.AnnAssign else type(node)
        tokens.append(node.attr if type(node) is ast.Attribute else kind)
        for field in _children(node._fields):
            child = getattr(node, field, None)
            if type(child) is list:
                stack += reversed(child)
            else:
                stack.append(child)
    return tokens


@cache  # a report asks three times for each answer, and an array takes a tenth of a set's memory
def _packed(code: str) -> "array[int]":
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        statements = []
    hashes = array("q")
    for tokens in map(_tokens, statements):
        hashes.extend(map(hash, zip(*(tokens[start:] for start in range(RUN)), strict=False)))
    return hashes


def fingerprints(code: str) -> frozenset[int]:
    """A hash of each run of `RUN` nodes of the syntax tree. Code that does not parse has none."""
    return frozenset(_packed(code))
