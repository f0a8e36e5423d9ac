"""Slips that can happen in any exercise, and how to name them."""

import warnings
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from mvalib.workbook.checks import rules, wording
from mvalib.workbook.checks.cases import Case, Close, Outcome

_LOOSE = Close(rtol=1e-4, atol=1e-9)

_ERRORS = {
    "NameError": "Use only the function's arguments and what you define, and run the cells above.",
    "IndexError": "Compare each index with the shape that it goes into: they start at 0.",
    "RecursionError": "The function calls itself and never stops.",
    "MemoryError": "Look for a broadcast that makes a far larger array than you meant.",
    "NotPlain": "Return numbers and arrays, as the docstring describes.",
    "LinAlgError": "This matrix has no inverse, or the wrong shape: which input makes it so?",
}


def _error_slip(outcome: Outcome) -> str | None:
    if "broadcast" in outcome.detail or "matmul" in outcome.detail:
        return "Two shapes do not fit. Write each array's shape beside that line, and compare."
    if outcome.error in ("IndexError", "TypeError") and "integer" in outcome.detail:
        return "An index or a size must be an integer. `/` always gives a float, and `//` does not."
    if "positional argument" in outcome.detail:
        return "Keep the arguments that the `def` line was given with, in their order."
    return _ERRORS.get(outcome.error)


def _shape_slip(got: Any, expected: Any) -> str | None:
    if isinstance(got, tuple) and isinstance(expected, tuple):
        return next(filter(None, map(_shape_slip, got, expected)), None)
    if not isinstance(got, np.ndarray) or isinstance(expected, list | tuple | dict):
        return None
    want = np.shape(expected)
    if got.shape == want:
        return None
    if got.shape == want[::-1]:
        return "Its axes are the wrong way round: it has the shape of the transpose."
    if got.squeeze().shape == np.squeeze(expected).shape:
        return "Only an axis of length 1 differs. To numpy, (N,) and (N, 1) are different shapes."
    if len(want) == 1 and got.shape == want * 2:
        return "An (N,) array and an (N, 1) array have probably broadcast to (N, N)."
    return None


def _factor(factor: float) -> str:
    simple = Fraction(factor).limit_denominator(12)
    return str(simple) if simple and np.isclose(float(simple), factor) else wording.number(factor)


def _value_slip(name: str, got: np.ndarray, expected: np.ndarray) -> str | None:
    """How the numbers of several cases, laid end to end, relate to the expected ones."""

    def same(a: np.ndarray, b: np.ndarray) -> bool:
        return bool(rules.agree(a, b, _LOOSE).all())

    if np.isnan(got).any():
        return "NaN comes from 0/0, inf - inf, or the root or logarithm of a negative number."
    if np.isinf(got).any():
        return "Infinity comes from a division by zero, the logarithm of 0, or an overflowing exp."
    if np.abs(got).max() <= 1e-12 * np.abs(expected).max():
        return f"Your result for {name} is always zero. Is it computed, and stored, in every case?"
    if len(np.unique(expected[expected != 0])) < 2 or same(got, expected):
        return None
    if same(-got, expected):
        return f"Your result for {name} has the right size and the wrong sign."
    factor = float(np.vdot(expected, got).real / np.vdot(expected, expected).real)
    if same(got, factor * expected):
        return f"Your result for {name} is always {_factor(factor)} times the expected one."
    offset = float(np.mean(got - expected).real)
    if same(got - offset, expected):
        return f"Your result for {name} is always off by {wording.number(offset)}."
    if same(got, expected**2):
        return f"Your result for {name} is the square of the expected one."
    if same(got**2, expected):
        return f"Your result for {name} is the square root of the expected one."
    if same(got, np.trunc(expected.real)):
        return f"Your result for {name} has lost its decimals, in an array of integers."
    return None


def _numbers_slip(failures: Sequence[tuple[Case, Outcome]]) -> str | None:
    """A relation that holds across all the failing cases of one function."""
    wrong: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {}
    for case, outcome in failures:
        rule = case.rule if isinstance(case.rule, Close) else _LOOSE
        got = rules.conform(outcome.value, case.expected, case.returns)
        for name, mine, theirs in rules.differences(got, case.expected, rule, case.returns):
            if theirs.dtype.kind != "U":
                wrong.setdefault(name, []).append((mine * 1.0, theirs * 1.0))
    for name, pairs in wrong.items():
        got, expected = (np.concatenate(side, axis=None) for side in zip(*pairs, strict=True))
        if slip := _value_slip(name, got, expected):
            return slip
        if all(b.ndim == 2 and a.T.shape == b.shape and np.allclose(a.T, b) for a, b in pairs):
            return f"Your result for {name} is the transpose of the expected one."
        if all(a.size > 2 and np.allclose(np.sort(a, None), np.sort(b, None)) for a, b in pairs):
            return f"Your result for {name} has the right numbers in another order."
    return None


def common_error_hint(failures: Sequence[tuple[Case, Outcome]]) -> str | None:
    """A hint that explains the first of these failures, where a common slip does."""
    case, outcome = failures[0]
    value = outcome.value
    if outcome.error:
        return _error_slip(outcome)
    if value is None:
        return "A function gives None when it ends without `return`. Printing is not returning."
    if outcome.changed:
        return "`+=`, `-=` and `a[...] =` write into the caller's array. Work on a copy."
    if outcome.unseeded:
        return "Draw from the generator that you are given, not from `np.random`, so runs repeat."
    if isinstance(value, tuple) and len(value) > 1 and rules.fault(value[::-1], case) is None:
        return "The values are right, but returned in the wrong order: see the docstring."
    if slip := _shape_slip(value, case.expected):
        return slip
    alike = [pair for pair in failures if pair[0].function == case.function and not pair[1].error]
    try:
        with warnings.catch_warnings(action="ignore"):
            return _numbers_slip(alike)
    except (rules.Misfit, *rules.UNUSABLE):
        return None
