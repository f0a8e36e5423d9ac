"""Short descriptions of values, for the messages of a check."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

_MOST_ENTRIES, _LONGEST = 40, 72


def number(value: Any, digits: int = 4) -> str:
    """A number as messages show it. Adding 0 turns -0.0 into 0.0."""
    if isinstance(value, complex):  # a part that is only the other's rounding error is shown as 0
        parts = (value.real, value.imag)
        value = complex(*(0 if abs(part) < 1e-14 * abs(value) else part for part in parts))
    return f"{value + 0:.{digits}g}" if isinstance(value, float | complex) else repr(value)


def two_numbers(got: Any, expected: Any) -> tuple[str, str]:
    """Both numbers, with enough digits to tell them apart."""
    digits = next((n for n in range(4, 17) if number(got, n) != number(expected, n)), 4)
    return number(got, digits), number(expected, digits)


def _written(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        if value.size > _MOST_ENTRIES or (value.ndim > 1 and not value.size):
            raise OverflowError
        value = value.tolist()
    if isinstance(value, list | tuple):
        if len(value) > _MOST_ENTRIES:
            raise OverflowError
        inside = ", ".join(map(_written, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    if value is None or isinstance(value, int | float | complex | str | dict | set):
        return number(value)
    raise OverflowError


def whole(value: Any, longest: int = _LONGEST) -> str:
    """A value written out, or "" if that is too long to read."""
    try:
        text = _written(value)
    except (OverflowError, ValueError):
        return ""
    return text if len(text) <= longest else ""


def described(name: str, value: Any) -> str:
    """A value in full if it is short, and else by its size, as in `X is 30×4`."""
    if text := whole(value):
        return f"{name} = {text}"
    if isinstance(value, np.ndarray):
        if value.ndim == 1:
            return f"{name} has {len(value)} entries"
        return f"{name} is {'×'.join(map(str, value.shape))}"
    return f"{name} has {len(value)} items" if isinstance(value, list | tuple | set | dict) else ""


def inputs(values: Mapping[str, Any]) -> str:
    """A short description of a case's inputs, such as `X is 30×4, lam = 5`."""
    return ", ".join(filter(None, (described(name, value) for name, value in values.items())))


def listed(parts: Sequence[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def counted(count: int, thing: str) -> str:
    """`1 item`, or `3 items`."""
    return f"{count} {thing}{'s' * (count != 1)}"
