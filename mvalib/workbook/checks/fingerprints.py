"""Tell whether two results could be equal by chance, and stand for a result by a few numbers."""

import warnings
from contextlib import suppress
from typing import Any

import numpy as np

from mvalib.workbook.checks import rules
from mvalib.workbook.checks.cases import Case, Close


def telling(array: np.ndarray) -> bool:
    """Whether these numbers are too particular for two different computations to share them."""
    if array.dtype.kind not in "iufc":
        return False
    finite = array[np.isfinite(array)].ravel()[:500]
    is_round = np.abs(finite * 120 - np.round(finite * 120)) < 1e-4
    return not is_round.all() or len(np.unique(finite)) >= 5


def is_telling(value: Any) -> bool:
    """Whether any array of a result is telling."""
    with suppress(*rules.UNFIT):
        return any(telling(array) for _, array in rules.leaves(value))
    return False


def fingerprint(value: Any, case: Case) -> np.ndarray | None:
    """A few numbers that stand for a telling result: the shape and two sums of each array."""
    with suppress(*rules.UNFIT), warnings.catch_warnings(action="ignore"):
        if isinstance(case.rule, Close) and case.rule.after is not None:
            value = case.rule.after(rules.fitted(value, case))
        if isinstance(value, list) and isinstance(case.expected, np.ndarray):
            value = np.asarray(value)
        numbers: list[float] = []
        for _, array in rules.leaves(value):
            flat = array.real.ravel() * 1.0 + 0.7 * array.imag.ravel()
            weights = 1.5 + np.sin(np.arange(flat.size) ** 2)
            numbers += [*array.shape, flat @ weights, np.abs(flat) @ weights[::-1]]
        if is_telling(value) and np.isfinite(numbers).all():
            return np.array(numbers, dtype=float)
    return None


def same_fingerprint(one: np.ndarray | None, other: np.ndarray | None) -> bool:
    """Whether two results are equal, but for rounding."""
    if one is None or other is None or one.shape != other.shape:
        return False
    return bool(np.all(np.abs(one - other) <= 1e-10 + 1e-7 * np.abs(other)))
