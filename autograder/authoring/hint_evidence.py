"""What a public suite holds for its hints alone: docstring examples, and pairs of mistakes."""

import ast
import copy
import doctest
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from autograder.authoring.exercise import Mistake
from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import EXAMPLE, Case, PairSignature, ShippedFunction, Suite
from mvalib.workbook.checks.fingerprints import fingerprint, same_fingerprint
from mvalib.workbook.checks.running import Excerpt, run_call
from mvalib.workbook.checks.timeout import TooSlow, time_limit

_MOST_PAIRS = 120


def example_sources(answer: str) -> dict[str, str]:
    """The `>>>` statements in the docstring of each function of an answer cell."""
    functions = (node for node in ast.parse(answer).body if isinstance(node, ast.FunctionDef))
    sources = {}
    for node in functions:
        with suppress(ValueError):  # a docstring that doctest cannot read has no example
            examples = doctest.DocTestParser().get_examples(ast.get_docstring(node) or "")
            sources[node.name] = "".join(example.source for example in examples)
    return sources


def _shipped(function: Callable[..., Any], source: str) -> ShippedFunction:
    """A function that an example defines. Raises ValueError if it cannot be told which."""
    nodes = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Lambda | ast.FunctionDef))
    (node,) = (node for node in nodes if node.lineno == function.__code__.co_firstlineno)
    if isinstance(node, ast.Lambda):
        return ShippedFunction(f"function = {ast.unparse(node)}", "function")
    return ShippedFunction(ast.unparse(node), node.name)


def example_case(source: str, namespace: Mapping[str, Any], like: Case) -> Case | None:
    """The last call that an example makes of its function, as a case with the rule of `like`."""
    function, calls = namespace[like.function], []

    def recorded(*args: Any, **keywords: Any) -> Any:
        bound = inspect.signature(function).bind(*args, **keywords)
        bound.apply_defaults()
        inputs = copy.deepcopy(dict(bound.arguments))
        calls.append((inputs, result := function(*args, **keywords)))
        return result

    try:
        with redirect_stdout(Excerpt()):
            exec(source, {"np": np, **namespace, like.function: recorded})
        inputs, result = calls[-1]
        inputs |= {
            name: _shipped(value, source) for name, value in inputs.items() if callable(value)
        }
        case = replace(like, when=EXAMPLE, inputs=inputs, expected=serialization.plain(result))
        serialization.encode(case)
    except Exception:  # an example is there to be read, and need not serve as a case
        return None
    return None if like.truth else case


def _together(answer: str, first: Mistake, second: Mistake) -> str | None:
    """The answer with both mistakes made, unless they edit the same piece."""
    for old, new in (*first.edits.items(), *second.edits.items()):
        if answer.count(old) != 1:
            return None
        answer = answer.replace(old, new)
    return answer


def pair_signatures(
    suite: Suite, answer: str, mistakes: Sequence[Mistake], load: Callable[[str], Mapping[str, Any]]
) -> Iterator[PairSignature]:
    """A signature for each two mistakes that spoil one case, and together give something new."""
    single = [
        {
            index: fingerprint(outcome.value, suite.cases[index])
            for index, outcome in each.outcomes.items()
            if index < len(suite.cases)
        }
        for each in suite.signatures
    ]
    usable = [at for at, mistake in enumerate(mistakes) if mistake.edits and not mistake.spot]
    found: list[PairSignature] = []
    for a, b in combinations(usable, 2):
        shared = [
            i for i, mark in single[a].items() if mark is not None and single[b].get(i) is not None
        ]
        source = _together(answer, mistakes[a], mistakes[b])
        if not (shared and source) or mistakes[a].diagnosis == mistakes[b].diagnosis:
            continue
        case = suite.cases[index := shared[0]]
        with suppress(SyntaxError, TooSlow), time_limit(0.5):
            mark = fingerprint(run_call(load(source), case.call).value, case)
            others = [fingerprint(case.expected, case), *(each.get(index) for each in single)]
            if mark is not None and not any(same_fingerprint(mark, other) for other in others):
                found.append(PairSignature((a, b), index, mark))
    for pair in found[:_MOST_PAIRS]:
        twins = (p for p in found if p.case == pair.case and p is not pair)
        if not any(same_fingerprint(pair.fingerprint, twin.fingerprint) for twin in twins):
            yield pair
