"""How often the report lists innocent pairs, and finds copies: `python -m benchmarks.false_alarms`.

The students are synthetic. Each draws each answer alone, from lab 1's right answers or its known
mistakes, and rewrites it with habits that hold across exercises, as a person's style does.
"""

import ast
import random
from collections.abc import Iterator

import click

from autograder.reports.similarity import similar_pairs
from mvalib.workbook.notebook.template import template_of
from tests.default_source import info, written

LAB, CLASSES = "lab1", 10


def _rewritings(node: ast.AST) -> Iterator[tuple[str, str, list[ast.expr]]]:
    """The name of each habit that applies, the other way to write `node`, and its pieces."""
    match node:
        case ast.BinOp(left, ast.MatMult(), right):
            yield "matmul", "np.matmul({}, {})", [left, right]
        case ast.BinOp(left, ast.Mult(), right):
            yield "order", "({}) * ({})", [right, left]
        case ast.BinOp(left, ast.Sub(), right):
            yield "minus", "-({}) + ({})", [right, left]
        case ast.BinOp(left, ast.Pow(), ast.Constant(2)):
            yield "square", "np.square({})", [left]
        case ast.Attribute(value, "T"):
            yield "transpose", "np.transpose({})", [value]
        case ast.Call(ast.Name("len"), [value]):
            yield "shape", "np.shape({})[0]", [value]
        case ast.Call(ast.Name("range"), [stop]):
            yield "range", "range(0, {})", [stop]
        case ast.Call(ast.Attribute(ast.Name("np"), "sum" | "mean" as name), [value], []):
            yield "method", f"({{}}).{name}()", [value]
        case ast.Compare(left, [ast.Lt()], [right]):
            yield "greater", "({}) > ({})", [right, left]


class _Style(ast.NodeTransformer):
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._habits: dict[str, float] = {}

    def _does(self, habit: str) -> bool:
        return self._rng.random() < self._habits.setdefault(habit, self._rng.choice([0.1, 0.9]))

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if isinstance(node, ast.Return) and node.value and self._does("result"):
            return ast.parse(f"result = {ast.unparse(node.value)}\nreturn result").body
        for habit, form, pieces in _rewritings(node):
            if self._does(habit):
                return ast.parse(form.format(*map(ast.unparse, pieces)), mode="eval").body
        return node

    def written(self, code: str) -> str:
        return ast.unparse(self.generic_visit(ast.parse(code)))


def styled_answers(size: int, wrong_share: float, rng: random.Random) -> dict[str, dict[str, str]]:
    """The code of a class in which nobody copies, by exercise and student."""
    styles = {f"s{number}": _Style(rng) for number in range(size)}
    answers = {}
    for exercise in written(LAB).exercises:
        right = [exercise.answer, *map(exercise.whole_answer, exercise.check.alternatives)]
        wrong = [*map(exercise.wrong_answer, exercise.check.mistakes)]
        answers[exercise.key] = {
            student: style.written(rng.choice(wrong if rng.random() < wrong_share else right))
            for student, style in styles.items()
        }
    return answers


def _measured(size: int, wrong_share: float) -> str:
    given, false, found = template_of(info(LAB)).statements, 0, {1.0: 0, 0.5: 0}
    for rng in map(random.Random, range(CLASSES)):
        answers = styled_answers(size, wrong_share, rng)
        false += len(similar_pairs(answers, given))
        for share in found:
            copied = rng.sample(list(answers), int(share * len(answers)))
            planted = answers | {key: answers[key] | {"s1": answers[key]["s0"]} for key in copied}
            pairs = {(pair.first, pair.second) for pair in similar_pairs(planted, given)}
            found[share] += ("s0", "s1") in pairs
    return (
        f"{size} students, {wrong_share:.0%} of answers wrong: {false} false alarms in "
        f"{CLASSES * size * (size - 1) // 2:,} pairs. Of {CLASSES} copies, it finds "
        f"{found[1]} of the whole lab, and {found[0.5]} of half."
    )


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(2))
def main(sizes: tuple[int, ...]) -> None:
    for size in sizes or (10, 30, 100):
        for wrong_share in (0, 0.3):
            click.echo(_measured(size, wrong_share))


if __name__ == "__main__":
    main()
