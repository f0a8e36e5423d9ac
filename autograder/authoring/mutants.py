"""Small changes to a reference answer: an operator, a comparison, a constant or an axis."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.authoring.sections import BEGIN, END
from mvalib.workbook.checks.mutations import variants


@dataclass(frozen=True)
class Mutant:
    """A reference answer with one change: its whole `source`, the `line`, and the `change` made."""

    source: str
    line: str
    change: str


class _Swap(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def mutants(cell: str) -> Iterator[Mutant]:
    """Each single change to the code between the solution markers of an answer cell."""
    lines = cell.split("\n")
    inside, written = False, set()
    for number, line in enumerate(lines, 1):
        inside = line.strip() == BEGIN or (inside and line.strip() != END)
        if inside:
            written.add(number)
    for at, node in enumerate(ast.walk(ast.parse(cell))):
        if (number := getattr(node, "lineno", 0)) not in written:
            continue
        for variant in variants(node):
            tree = ast.parse(cell)
            source = ast.unparse(_Swap(list(ast.walk(tree))[at], variant).visit(tree))
            change = f"{ast.unparse(node)}  →  {ast.unparse(variant)}"
            yield Mutant(source, lines[number - 1].strip(), change)
