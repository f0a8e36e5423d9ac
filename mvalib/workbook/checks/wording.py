"""Short descriptions of values, for the messages of a check."""

from collections.abc import Mapping
from typing import Any

import numpy as np

_SHOWN_WHOLE = 6


def number(value: Any, digits: int = 4) -> str:
    """A number as messages show it. Adding 0 turns -0.0 into 0.0."""
    return f"{value + 0:.{digits}g}" if isinstance(value, float | complex) else repr(value)


def two_numbers(got: Any, expected: Any) -> tuple[str, str]:
    """Both numbers, with enough digits to tell them apart."""
    digits = next((n for n in range(4, 17) if number(got, n) != number(expected, n)), 4)
    return number(got, digits), number(expected, digits)


def _whole(value: Any) -> str:
    return f"[{', '.join(map(_whole, value))}]" if isinstance(value, list) else number(value)


def _input(name: str, value: Any) -> str:
    if isinstance(value, np.ndarray):
        if 0 < value.size <= _SHOWN_WHOLE:
            return f"{name} = {_whole(value.tolist())}"
        if value.ndim == 1:
            return f"{name} has {len(value)} entries"
        return f"{name} is {'×'.join(map(str, value.shape))}"
    if isinstance(value, list | tuple):
        if len(value) <= _SHOWN_WHOLE and all(np.isscalar(item) for item in value):
            return f"{name} = {_whole(list(value))}"
        return f"{name} has {len(value)} items"
    if value is None or isinstance(value, int | float | complex | str):
        return f"{name} = {number(value)}"
    return ""


def inputs(values: Mapping[str, Any]) -> str:
    """A short description of a case's inputs, such as `X is 30×4, lam = 5`."""
    return ", ".join(filter(None, (_input(name, value) for name, value in values.items())))
