"""Refuse a bad setting by name, before it turns into a puzzling error deep inside numpy."""

import math
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError


def require_whole(least: int = 1, **settings: object) -> None:
    for name, value in settings.items():
        if not isinstance(value, Integral) or int(value) < least:
            raise UserError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def require_above(bound: float, **settings: object) -> None:
    for name, value in settings.items():
        if not isinstance(value, Real) or not bound < float(value) < math.inf:
            raise UserError(f"{name} must be a finite number above {bound:g}, not {value!r}.")


def require_number(**settings: object) -> None:
    """Infinity passes, since it is a natural way to switch a threshold off."""
    for name, value in settings.items():
        if not isinstance(value, Real) or math.isnan(value):
            raise UserError(f"{name} must be a number, not {value!r}.")


def as_numbers(values: ArrayLike, name: str, above: float = -math.inf) -> np.ndarray:
    """One number or a list of them, as a 1-D array."""
    numbers = np.atleast_1d(np.asarray(values, float))
    if (
        numbers.ndim != 1
        or not numbers.size
        or not (np.isfinite(numbers) & (numbers > above)).all()
    ):
        limit = f" above {above:g}" if above > -math.inf else ""
        raise UserError(f"{name} must be one or more finite numbers{limit}, not {values!r}.")
    return numbers
