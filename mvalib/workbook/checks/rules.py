"""Decide whether a value is right, and if not, say what is wrong with it."""

import math
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mvalib.workbook.checks import wording
from mvalib.workbook.checks.cases import Case, Close

# A rule uses a value as the docstring promises it, say as indices, so a wrong one can raise these.
UNUSABLE = (ValueError, TypeError, LookupError, ArithmeticError)
_INTEGERS = "iuO"


class Misfit(Exception):
    """A value does not have the form of the expected one."""


UNFIT = (Misfit, *UNUSABLE)


def _part_name(index: int, names: Sequence[str], whole: str) -> str:
    return names[index] if index < len(names) else f"{whole}[{index}]"


def _whole_name(expected: Any, names: Sequence[str]) -> str:
    return names[0] if names and not isinstance(expected, tuple) else "result"


def _conform_array(got: Any, like: np.ndarray, name: str, any_length: bool) -> Any:
    try:
        array = np.asarray(got)
    except ValueError:
        raise Misfit(f"the parts of your {name} differ in shape, expected one array") from None
    if like.dtype.kind == "U" and array.dtype.kind == "U" and array.shape == like.shape:
        return array if like.ndim else array.item()
    if array.dtype.kind == "O" and all(type(item) is int for item in array.flat):  # over 64 bits
        array = array if like.dtype.kind in _INTEGERS else array.astype(float)
    elif array.dtype.kind not in "biufc" or like.dtype.kind == "U":
        raise Misfit(
            f"your {name} is not made of {'text' if like.dtype.kind == 'U' else 'numbers'}"
        )
    if array.dtype.kind == "c" and like.dtype.kind != "c":
        if np.any(np.abs(array.imag) > 1e-9 * (1 + np.abs(array.real))):
            raise Misfit(f"your {name} is complex, expected real numbers")
        array = array.real
    if array.shape == (0,) and like.ndim and (any_length or not len(like)):
        array = array.reshape(0, *like.shape[1:])
    free = int(any_length)
    if array.ndim != like.ndim or array.shape[free:] != like.shape[free:]:
        have, want = (f"shape {x.shape}" if x.ndim else "a single number" for x in (array, like))
        raise Misfit(f"for {name} you return {have}, expected {want}")
    return array if like.ndim else array.item()


def conform(got: Any, like: Any, names: Sequence[str] = (), any_length: bool = False) -> Any:
    """`got` in the structure of `like`. A list serves for an array or a tuple, and the reverse."""

    def walk(got: Any, like: Any, name: str, names: Sequence[str] = ()) -> Any:
        if like is None or got is None:
            if like is not got:
                want = "None" if like is None else "a value"
                raise Misfit(f"your {name} is {'' if got is None else 'not '}None, expected {want}")
            return None
        if isinstance(like, dict):
            if not isinstance(got, dict) or got.keys() != like.keys():
                raise Misfit(f"your {name} should be a dict with the keys {list(like)}")
            return {key: walk(got[key], part, f"{name}[{key!r}]") for key, part in like.items()}
        if not isinstance(like, list | tuple):
            return _conform_array(got, np.asarray(like), name, any_length)
        if not (isinstance(got, list | tuple) or isinstance(got, np.ndarray) and got.ndim):
            raise Misfit(f"for {name} you return a single value, expected {len(like)}")
        if any_length and isinstance(like, list) and like:
            return [walk(part, like[0], f"{name}[{i}]") for i, part in enumerate(got)]
        if len(got) != len(like):
            listed = f" ({', '.join(names)})" if names else ""
            raise Misfit(f"the length of your {name} is {len(got)}, expected {len(like)}{listed}")
        parts = (walk(got[i], part, _part_name(i, names, name)) for i, part in enumerate(like))
        return type(like)(parts)

    return walk(got, like, _whole_name(like, names), names if isinstance(like, tuple) else ())


def leaves(value: Any, names: Sequence[str] = (), name: str = "") -> Iterator[tuple[str, Any]]:
    """Each array in a value, with the name that messages give it."""
    name = name or _whole_name(value, names)
    if isinstance(value, dict):
        for key, part in value.items():
            yield from leaves(part, name=f"{name}[{key!r}]")
    elif isinstance(value, list | tuple):
        for i, part in enumerate(value):
            yield from leaves(part, name=_part_name(i, names if type(value) is tuple else (), name))
    elif value is not None:
        yield name, np.asarray(value)


def agree(got: np.ndarray, expected: np.ndarray, rule: Close) -> np.ndarray:
    """For each entry, whether the two arrays agree within the rule's tolerance."""
    if expected.dtype.kind == "U":
        return got == expected
    if expected.dtype.kind in _INTEGERS and (rule.rtol, rule.atol) == (Close.rtol, Close.atol):
        # The default tolerance is for rounding, and must not let a large count be off by one.
        if got.dtype.kind in _INTEGERS:
            return np.asarray(got == expected)
        return agree(got, expected.astype(float), rule) & (np.abs(got - expected) < 0.5)
    if "O" in (got.dtype.kind, expected.dtype.kind):
        got, expected = got.astype(float), expected.astype(float)
    with np.errstate(all="ignore"):
        gaps = np.abs(got - expected * 1.0)
        # `isclose` takes three times as long, and differs only at NaN and infinity.
        if math.isfinite(gaps.sum()):
            return gaps <= rule.atol + rule.rtol * np.abs(expected * 1.0)
        return np.isclose(got, expected, rule.rtol, rule.atol, equal_nan=True)


def differences(
    got: Any, expected: Any, rule: Close, names: Sequence[str] = ()
) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """The name and both sides of each array in which two conforming values differ."""
    if rule.after is not None:
        got, expected = rule.after(got), rule.after(expected)
        got = conform(got, expected, names)
    for (name, mine), (_, theirs) in zip(leaves(got, names), leaves(expected), strict=True):
        if not agree(mine, theirs, rule).all():
            yield name, mine, theirs


def paired(value: Any, case: Case) -> list[tuple[str, np.ndarray, np.ndarray]]:
    """The name and both sides of each array of numbers in a result. Raises Misfit."""
    got, expected = conform(value, case.expected, case.returns), case.expected
    if isinstance(case.rule, Close) and case.rule.after is not None:
        expected = case.rule.after(expected)
        got = conform(case.rule.after(got), expected, case.returns)
    elif _is_list_of_numbers(expected):
        got, expected = np.asarray(got), np.asarray(expected)
    pairs = zip(leaves(got, case.returns), leaves(expected), strict=True)
    return [(name, mine, theirs) for (name, mine), (_, theirs) in pairs if theirs.dtype.kind != "U"]


def _is_list_of_numbers(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, int | float) for item in value)


def _not_close(got: Any, case: Case, rule: Close) -> str | None:
    for name, mine, theirs in differences(got, case.expected, rule, case.returns):
        wrong = np.argwhere(~agree(mine, theirs, rule))
        first = tuple(wrong[0])
        have, want = wording.two_numbers(mine.item(first), theirs.item(first))
        if not mine.ndim:
            return f"your {name} is {have}, expected {want}"
        count = f"{len(wrong)} of {mine.size} entries differ{'s' if len(wrong) == 1 else ''}"
        if rule.after is not None:
            return f"in your {name}, {have} stands where {want} is expected ({count})"
        return f"your {name}[{', '.join(map(str, first))}] is {have}, expected {want} ({count})"
    return None


def _not_finite(got: Any, case: Case) -> str | None:
    def finite(array: np.ndarray) -> bool:
        return array.dtype.kind not in "fc" or bool(np.isfinite(array).all())

    for name, array in leaves(got, case.returns):
        if not finite(array) and all(finite(part) for _, part in leaves(case.expected)):
            what = "NaN" if np.isnan(array).any() else "infinite"
            return f"{'some of ' * (array.size > 1)}your {name} is {what}"
    return None


def fitted(value: Any, case: Case) -> Any:
    """`value` as the case's rule receives it. Raises Misfit."""
    any_length = not isinstance(case.rule, Close) and case.rule.any_length
    return conform(value, case.expected, case.returns, any_length)


def fault(value: Any, case: Case) -> str | None:
    """What is wrong with `value` as an answer to `case`, or None."""
    try:
        got = fitted(value, case)
        if isinstance(case.rule, Close) and case.rule.after is None:
            problem = _not_close(got, case, case.rule)
            return problem and (_not_finite(got, case) or problem)
        with warnings.catch_warnings(action="ignore"):
            if problem := _not_finite(got, case):
                return problem
            if isinstance(case.rule, Close):
                return _not_close(got, case, case.rule)
            return case.rule.test(got, case.expected, *case.inputs.values(), **case.truth)
    except Misfit as misfit:
        return str(misfit)
    except UNUSABLE:
        return "your result cannot be used in the way that the docstring describes"
