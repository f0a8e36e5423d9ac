"""Say how a wrong array relates to the expected one: a factor, a shift, a border, an invariant.

Each function states only what it has verified, on numbers enough to rule out chance.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

import numpy as np

from mvalib.workbook.checks import wording
from mvalib.workbook.checks.fingerprints import telling

Array = np.ndarray


def near(a: Array, b: Array) -> Array:
    """For each entry, whether two arrays agree but for rounding."""
    return np.abs(a - b) <= 1e-9 + 1e-5 * np.abs(b)


def _same(a: Array, b: Array) -> bool:
    return np.shape(a) == np.shape(b) and bool(near(a, b).all())


def _variety(array: Array) -> int:
    return len(np.unique(np.round(array[np.abs(array) > 1e-9], 9)))


def factor_between(got: Array, expected: Array) -> float | None:
    """The number that the expected array must be multiplied by to give the other, if any."""
    factor = float(np.vdot(expected, got).real / np.vdot(expected, expected).real)
    return factor if abs(factor) > 1e-12 and _same(got / factor, expected) else None


def _fraction(number: float) -> Fraction | None:
    simple = Fraction(number).limit_denominator(40)
    is_exact = simple and abs(simple.numerator) < 200 and abs(simple / number - 1) < 1e-9
    return simple if is_exact else None


def of_values(got: Array, expected: Array) -> str | None:
    """A relation that holds entry by entry. It completes "Your result ..."."""
    variety, particular = _variety(expected), telling(expected)
    if _same(got, expected) or not (particular or variety >= 3):
        return None
    simple = {
        "has the right size and the wrong sign": -expected,
        "is the square of the expected one": expected**2,
        "is the square root of the expected one": np.sqrt(expected),
        "is 1 minus the expected one": 1 - expected,
        "is 1 divided by the expected one": 1 / expected,
        "is the complex conjugate of the expected one": np.conj(expected),
        "is in degrees, where radians are expected": expected * 180 / np.pi,
        "is in radians, where degrees are expected": expected * np.pi / 180,
    }
    if variety >= 2:
        simple |= {
            "is the absolute value of the expected one": np.abs(expected),
            "has only the real part of the expected one": expected.real,
            "is the expected one without its decimals": np.trunc(expected.real),
        }
    for words, value in simple.items():
        if _same(got, value) and got.any():
            return words
    if variety >= 2 and _same(np.abs(got), np.abs(expected)):
        return "has the right sizes, and some wrong signs"
    factor = factor_between(got, expected)
    if factor and (variety >= 2 or _fraction(factor)):
        return f"is {_fraction(factor) or wording.number(factor)} times the expected one"
    offset = float(np.mean(got - expected).real)
    if _same(got - offset, expected) and (variety >= 2 or abs(offset - round(offset)) < 1e-9):
        return f"is too {'large' if offset > 0 else 'small'} by {wording.number(abs(offset))}"
    return None


def _axis_name(array: Array, axis: int) -> str:
    if array.ndim == 1:
        return "entry"
    return ("row", "column")[axis] if array.ndim == 2 else f"slice along axis {axis}"


def of_layout(got: Array, expected: Array) -> str | None:
    """A relation between the places of the entries, or one that holds row by row."""
    if _variety(expected) < 3 or not got.any():
        return None
    if expected.ndim == 2 and _same(got.T, expected):
        return "is the transpose of the expected one"
    for axis in range(expected.ndim):
        part, length = _axis_name(expected, axis), expected.shape[axis]
        along = f" along axis {axis}" * (expected.ndim > 1)
        if _same(np.flip(got, axis), expected):
            return f"is the expected one in reverse order{along}"
        if _same(got, np.cumsum(expected, axis)):
            return f"is a running sum{along}: each {part} still holds those before it"
        mine, theirs = np.moveaxis(got, axis, 0), np.moveaxis(expected, axis, 0)
        for by in range(1, min(length - 1, 4)):
            for a, b, way in (
                (mine[by:], theirs[:-by], "later"),
                (mine[:-by], theirs[by:], "earlier"),
            ):
                if _same(a, b) and _variety(b) >= 3:
                    places = wording.counted(by, "place")
                    return f"is shifted{along}: each value comes {places} {way} than it should"
    if _same(np.sort(got, None), np.sort(expected, None)):
        return "has the right numbers in another order"
    for axis in range(expected.ndim if expected.ndim > 1 and telling(expected) else 0):
        rows = [np.moveaxis(a, axis, 0).reshape(a.shape[axis], -1) for a in (got, expected)]
        pairs = [(a, b) for a, b in zip(*rows, strict=True) if not _same(a, b)]
        if pairs and len(rows[0]) > 1 and all(_variety(b) >= 2 for _, b in pairs):
            part = _axis_name(expected, axis)
            if all(factor_between(a, b) for a, b in pairs):
                return f"is right but for a factor, which differs from one {part} to the next"
            if all(_same(a - np.mean(a - b), b) for a, b in pairs):
                return (
                    f"is right but for an added constant, which differs from one {part} to the next"
                )
    return None


def _regions(shape: tuple[int, ...], like: Array) -> Iterator[tuple[str, Array]]:
    places = np.indices(shape)
    for axis, length in enumerate(shape):
        if length > 2:
            yield f"in its last {_axis_name(like, axis)}", places[axis] == length - 1
            yield f"in its first {_axis_name(like, axis)}", places[axis] == 0
    if len(shape) == 2 and shape[0] == shape[1] > 2:
        yield "on its diagonal", places[0] == places[1]
        yield "above its diagonal", places[0] < places[1]
        yield "below its diagonal", places[0] > places[1]
        yield "off its diagonal", places[0] != places[1]
    if len(shape) >= 2 and min(shape[:2]) > 2:
        to_end = np.minimum(shape[0] - 1 - places[0], shape[1] - 1 - places[1])
        yield "in its last row and its last column", to_end == 0
        for width in range(1, (min(shape[:2]) + 1) // 2):
            yield "near its border", np.minimum(to_end, np.minimum(*places[:2])) < width
    for axis, length in enumerate(shape):
        if length > 2:
            yield f"after its first {_axis_name(like, axis)}", places[axis] > 0


def of_region(got: Array, expected: Array) -> str | None:
    """Where the wrong entries lie, if they fill a region with a name."""
    wrong = ~near(got, expected)
    if not expected.ndim or not telling(expected[~wrong]):
        return None
    for where, region in _regions(expected.shape, expected):
        if not wrong[~region].any() and wrong[region].mean() > 0.6:
            unfilled = ", where it is 0" * (not got[wrong].any())
            return f"is wrong only {where}{unfilled}"
    if wrong.sum() >= 2:
        for what, chosen in (("negative", expected.real < 0), ("0", expected == 0)):
            if np.array_equal(wrong, chosen):
                return f"is wrong exactly where the expected value is {what}"
    return None


def broken_invariant(got: Array, every_expected: Sequence[Array]) -> str | None:
    """Something true of all the expected arrays, and not of this one."""
    known = [array for array in every_expected if array.size]
    pooled = np.concatenate(known, axis=None) if known else np.zeros(0)
    if len(known) < 3 or _variety(pooled) < 3 or np.iscomplexobj(pooled) or np.iscomplexobj(got):
        return None

    def symmetric(a: Array) -> bool:
        return a.ndim == 2 and _same(a, a.T)

    if all(map(symmetric, known)) and not symmetric(got) and max(map(len, known)) > 1:
        return "is not symmetric, and the expected one always is"
    for words, measure in (
        ("sum to 1", lambda a: a.sum(axis=-1)),
        ("have length 1", lambda a: np.linalg.norm(a, axis=-1)),
    ):
        holds = [bool(a.ndim) and np.allclose(measure(a), 1) for a in (got, *known)]
        if all(holds[1:]) and not holds[0]:
            along = " along its last axis" * (got.ndim > 1)
            return f"does not {words}{along}, and the expected one always does"
    low, high = (wording.number(float(end)) for end in (got.min(), got.max()))
    # Values that merely stay below 1 may come from small inputs. A true bound is met.
    if pooled.min() >= 0 and abs(pooled.max() - 1) < 1e-9 and got.max() > 1 + 1e-6:
        return f"reaches {high}, and in this check's cases the expected one lies between 0 and 1"
    if pooled.min() >= 0 and got.min() < -1e-6:
        return f"goes down to {low}, and in this check's cases the expected one is never negative"
    return None


def size_behind(factors: Sequence[float], sizes: Sequence[Mapping[str, float]]) -> str:
    """A sentence that names the size or the input that each case's factor equals, if one does."""
    for name in sizes[0] if len({round(factor, 6) for factor in factors}) > 1 else ():
        values = np.array([each.get(name, np.nan) for each in sizes], dtype=float)
        for words, guess in ((name, values), (f"1 over {name}", 1 / values)):
            if _same(np.array(factors), guess):
                return f" In every case, that factor is {words}."
    return ""
