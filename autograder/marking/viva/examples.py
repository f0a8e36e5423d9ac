"""Tiny calls of each function, which can be traced on paper. Only the author's code runs here."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.authoring.assignment import ExerciseSource
from autograder.authoring.hint_evidence import example_case, example_sources
from mvalib.workbook.checks.cases import Case
from mvalib.workbook.checks.timeout import TooSlow, time_limit
from mvalib.workbook.notebook.statements import split

MOST_NUMBERS = 12
_MOST_VARIANTS, _MOST_INPUT_NUMBERS = 24, 30


@dataclass(frozen=True)
class Example:
    """A call as the sheet prints it, and as a `case` with what the reference returns."""

    text: str
    case: Case


def numbers_in(value: Any) -> list[float] | None:
    """The numbers in a small result. None if it holds anything else, or too much for a sheet."""
    if isinstance(value, tuple | list) and len(value) <= MOST_NUMBERS:
        parts = [numbers_in(part) for part in value]
        found = None if None in parts else [number for part in parts for number in part or ()]
    elif isinstance(value, np.ndarray | np.generic | int | float):
        array = np.asarray(value)
        is_plain = array.dtype.kind in "biuf" and array.size <= MOST_NUMBERS
        found = array.astype(float).ravel().tolist() if is_plain else None
    else:
        found = None
    return found if found and len(found) <= MOST_NUMBERS and np.isfinite(found).all() else None


def is_round(value: Any) -> bool:
    """Whether a result is small, and needs no calculator: two decimals at most."""
    found = numbers_in(value)
    return found is not None and all(abs(x - round(x, 2)) < 1e-9 and abs(x) < 1e4 for x in found)


def written_out(value: Any) -> str:
    """A small result as a person would write it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple | list):
        inside = ", ".join(map(written_out, value))
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    return f"{round(value, 4) + 0:g}" if isinstance(value, float) else str(value)


def _bare_call(source: str, function: str) -> ast.Module | None:
    """An example's last call of the function, after the statements that set up its inputs."""
    statements = ast.parse(source).body
    for at, statement in reversed(list(enumerate(statements))):
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == function:
                setup = [each for each in statements[:at] if not isinstance(each, ast.Expr)]
                return ast.Module([*setup, ast.Expr(node)], [])
    return None


def _variants(call: ast.Module) -> Iterator[str]:
    """The call with one number changed. Numbers below 2 stay: they are often labels or shares."""
    constants = (node for node in ast.walk(call) if isinstance(node, ast.Constant))
    numbers: list[Any] = [c for c in constants if isinstance(c.value, int | float) and c.value >= 2]
    for step in (2, 1, 4, 3):
        for node in numbers:
            node.value += step
            text = ast.unparse(call)
            node.value -= step
            yield text


def _from_docstring(exercise: ExerciseSource, function: str, source: str) -> list[Example]:
    if not (call := _bare_call(source, function)) or "np.random." in ast.unparse(call):
        return []  # nobody can trace a generator's draws on paper
    # The example's own X is not the lesson's, which may take minutes to compute.
    statements = split(ast.unparse(call))[1]
    used = {name for each in statements for name in each.reads | each.later_reads}
    used -= {name for each in statements for name in each.binds}
    namespace, like = exercise.assignment.run(used), Case("", {}, function=function)
    found = []
    for text in [ast.unparse(call), *list(_variants(call))[:_MOST_VARIANTS]]:
        with suppress(TooSlow), time_limit(2), np.errstate(all="ignore"):
            if (case := example_case(text, namespace, like)) and numbers_in(case.expected):
                found.append(Example(text, case))
    if not found:
        return []
    # The docstring prints its own result, so another call is better, if it is as easy.
    printed = written_out(found[0].case.expected)
    others = [
        x for x in found if is_round(x.case.expected) and written_out(x.case.expected) != printed
    ]
    return others or found[:1]


def _from_cases(cases: list[Case]) -> list[Example]:
    found = []
    for case in cases:
        inputs = [numbers_in(value) for value in case.inputs.values()]
        is_tiny = all(map(is_round, case.inputs.values())) and numbers_in(case.expected)
        if is_tiny and sum(len(each or ()) for each in inputs) <= _MOST_INPUT_NUMBERS:
            shown = (
                f"np.array({value.tolist()})" if isinstance(value, np.ndarray) else str(value)
                for value in case.inputs.values()
            )
            found.append(Example(f"{case.function}({', '.join(shown)})", case))
    return found


def examples_of(exercise: ExerciseSource, public: list[Case]) -> dict[str, list[Example]]:
    """By function, calls like its docstring's example, or else its tiny `public` cases."""
    sources = example_sources(exercise.answer)
    found = {
        function: _from_docstring(exercise, function, sources.get(function, ""))
        or _from_cases([case for case in public if case.function == function])
        for function in exercise.check.functions
    }
    return {function: examples for function, examples in found.items() if examples}
