"""All the edits of one function, by rank.

A trace of a failing run says which nodes ran and what they held, so only edits that could
matter, and that fit the values, are made.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mvalib.workbook.checks.edits.additions import small_additions, steps, terms
from mvalib.workbook.checks.edits.calls import call_changes
from mvalib.workbook.checks.edits.expressions import replacements
from mvalib.workbook.checks.edits.kinds import Kind
from mvalib.workbook.checks.edits.patterns import filled
from mvalib.workbook.checks.edits.scope import Scope
from mvalib.workbook.checks.edits.statements import moves, statement_changes
from mvalib.workbook.checks.trials import is_tick, located

# By the first rank that needs them. Most searches end before the later ones are made.
_MAKERS = {0: (statement_changes, replacements, call_changes, small_additions), 2: (steps, terms)}


@dataclass(frozen=True, eq=False)
class Edit:
    """An edit to a field of `parent`, in `function`. The student is shown `place`.

    `new` replaces `old`, or else the whole field.
    """

    function: str
    place: ast.AST
    kind: Kind
    parent: ast.AST
    field: str
    old: ast.AST | None
    new: Any

    @cached_property
    def _node(self) -> Any:
        assert self.old is not None
        is_pattern = isinstance(self.new, str)
        return filled(self.new, self.old) if is_pattern else located(self.new, self.old)

    @contextmanager
    def made(self) -> Iterator[None]:
        """Have the tree hold this edit, for the length of the block."""
        before = getattr(self.parent, self.field)
        value = self.new if self.old is None else self._node
        if self.old is not None and isinstance(before, list):
            value = [value if part is self.old else part for part in before]
        setattr(self.parent, self.field, value)
        try:
            yield
        finally:
            setattr(self.parent, self.field, before)


class Candidates:
    """The edits of one function. Ask for them while its tree is as it was traced."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._waiting = scope, dict(_MAKERS)
        self._sites: list[tuple[ast.AST, ast.AST, str]] = []
        self._by_rank: dict[int, list[Edit]] = defaultdict(list)
        self._visit(scope.tree)

    def _add(self, place: ast.AST, kind: Kind, *change: Any) -> None:
        self._by_rank[kind.rank].append(Edit(self._scope.tree.name, place, kind, *change))

    def _visit(self, parent: ast.AST) -> None:
        for field, old in ast.iter_fields(parent):
            parts = old if isinstance(old, list) else [old]
            if parts and isinstance(parts[0], ast.stmt):
                for place, kind, block in moves(self._scope, parts, parent):
                    self._add(place, kind, parent, field, None, block)
            for node in parts:
                if not isinstance(node, ast.AST) or is_tick(node):
                    continue
                if self._scope.trace.counts[node] if isinstance(node, ast.stmt) else node._fields:
                    self._visit(node)
                    self._sites.append((node, parent, field))

    def of_rank(self, rank: int) -> list[Edit]:
        """The edits of one rank."""
        makers = [
            make for first in [*self._waiting] if first <= rank for make in self._waiting.pop(first)
        ]
        for node, parent, field in self._sites if makers else ():
            # A bare number is too small to see, and marking it would give the edit.
            is_bare = isinstance(node, ast.Constant) and isinstance(parent, ast.BinOp)
            for make in makers:
                for kind, new in make(self._scope, node, parent):
                    self._add(parent if is_bare else node, kind, parent, field, node, new)
        return self._by_rank[rank]
