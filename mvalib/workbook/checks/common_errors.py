"""Slips that can happen in any exercise, told from the result of the case that is shown."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from mvalib.workbook.checks import relations, rules, wording
from mvalib.workbook.checks.cases import Case, Close, Outcome
from mvalib.workbook.checks.fingerprints import telling

Results = Sequence[tuple[Case, Outcome]]
_ERRORS = {
    "RecursionError": "The function keeps calling itself. Which input should make it stop?",
    "MemoryError": "Does a broadcast, or a loop, make a far larger array than you meant?",
    "NotPlain": "Return numbers and arrays, as the docstring describes.",
}


def _items(value: Any) -> list[Any] | None:
    """The items of a list or the rows of an array, in a form that can be counted."""
    if not (isinstance(value, list | tuple) or isinstance(value, np.ndarray) and value.ndim):
        return None
    with suppress(*rules.UNFIT):
        if (array := np.asarray(value)).ndim <= 2 and array.dtype.kind in "iufU":
            rows = (np.round(array, 6) if array.dtype.kind == "f" else array).tolist()
            return [tuple(row) if isinstance(row, list) else row for row in rows]
    return None


def _some(items: Counter[Any]) -> str:
    texts = [wording.whole(list(x) if isinstance(x, tuple) else x) or "a long row" for x in items]
    return wording.listed(texts[:3] + [f"{len(texts) - 3} more"] * (len(texts) > 3))


def _extra_or_missing(name: str, got: Any, expected: Any) -> str | None:
    mine, theirs = _items(got), _items(expected)
    if mine is None or theirs is None or len(mine) == len(theirs):
        return None
    if not mine:
        return f"Your {name} is empty. What should put something into it, and does that ever run?"
    extra, missing = Counter(mine) - Counter(theirs), Counter(theirs) - Counter(mine)
    if extra and missing and max(extra.total(), missing.total()) > len(theirs) / 2:
        return None
    if not extra and mine == theirs[: len(mine)]:
        return f"Your {name} starts right, but stops early: it lacks {_some(missing)}."
    if not missing and set(mine) == set(theirs):
        return f"Your {name} holds {_some(extra)} more often than it should."
    parts = [f"lacks {_some(missing)}"] * bool(missing)
    parts += [f"holds {_some(extra)}, which it should not"] * bool(extra)
    return f"Your {name} {' and '.join(parts)}." + " The rest is right." * bool(theirs)


def _shape_slip(name: str, got: Any, expected: Any) -> str | None:
    if not isinstance(got, np.ndarray) or isinstance(expected, list | tuple | dict):
        return _extra_or_missing(name, got, expected)
    have, want = got.shape, np.shape(expected)
    if have == want:
        return None
    if have == want[::-1]:
        return (
            f"The axes of your {name} are the wrong way round: it has the shape of the transpose."
        )
    if got.squeeze().shape == np.squeeze(expected).shape and len(have) != len(want):
        return "Only an axis of length 1 differs. To numpy, (N,) and (N, 1) are different shapes."
    if got.size == np.size(expected) > 2 and relations.near(got.ravel(), np.ravel(expected)).all():
        return f"Your {name} has the right numbers, in the wrong shape."
    if have[1:] == want[1:] and (found := _extra_or_missing(name, got, expected)):
        return found
    if len(have) == len(want) > 1 and got.size and np.size(expected):
        common = tuple(map(slice, np.minimum(have, want)))
        is_varied = len(np.unique(got[common])) > 2
        if is_varied and relations.near(got[common], expected[common]).all():
            return f"Your {name} is right as far as both arrays go. Only where it ends is wrong."
    return None


def _parts(case: Case, value: Any) -> Iterator[tuple[str, Any, Any]]:
    """The name and both sides of each thing that is returned, whatever its shape."""
    if not isinstance(case.expected, tuple):
        yield f"`{case.returns[0]}`" if case.returns else "result", value, case.expected
    elif isinstance(value, tuple) and len(value) == len(case.expected):
        names = [
            *map("`{}`".format, case.returns),
            *(f"result[{at}]" for at in range(len(case.returns), len(value))),
        ]
        yield from zip(names, value, case.expected, strict=False)


def _sizes(case: Case) -> dict[str, float]:
    sizes: dict[str, float] = {}
    for name, value in case.inputs.items():
        if isinstance(value, int | float):
            sizes[f"`{name}`"] = value
        elif isinstance(value, list | tuple | np.ndarray) and np.iterable(value):
            sizes[f"`len({name})`"] = len(value)
        if isinstance(value, np.ndarray) and value.ndim > 1:
            sizes |= {f"`{name}.shape[{at}]`": value.shape[at] for at in range(1, value.ndim)}
            sizes[f"`{name}.size`"] = value.size
    return sizes


def _numbers(case: Case, outcome: Outcome) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    with suppress(*rules.UNFIT):
        pairs = [] if outcome.error else rules.paired(outcome.value, case)
        kind = complex if any("c" in a.dtype.kind + b.dtype.kind for _, a, b in pairs) else float
        return {name: (a.astype(kind), b.astype(kind)) for name, a, b in pairs}
    return {}


def _array_slip(
    name: str, got: np.ndarray, expected: np.ndarray, case: Case, results: Results
) -> str | None:
    if np.isnan(got).any():
        return "NaN comes from 0/0, inf - inf, or the root or logarithm of a negative number."
    if np.isinf(got).any():
        if any(np.isinf(a).any() for c, _ in results for _, a in rules.leaves(c.expected)):
            return None  # some inputs call for infinity, so it may have been returned on purpose
        return "Infinity comes from a division by zero, the logarithm of 0, or an overflow."
    every = [found for pair in results if (found := _numbers(*pair).get(name))]
    if len(every) == len(results) > 1:  # "always" must hold of the cases that pass, too
        mine, theirs = (np.concatenate(side, axis=None) for side in zip(*every, strict=True))
        if len(np.unique(mine)) == 1 and len(np.unique(theirs)) > 2:
            always = wording.number(mine[0].item()) if mine[0] else "zero"
            return (
                f"Your {name} is always {always}, whatever the input. Is it computed, and stored?"
            )
        if words := relations.of_values(mine, theirs):
            return f"In every case, your {name} {words}."
    if words := relations.of_values(got, expected):
        factors = [relations.factor_between(*pair) or np.nan for pair in every]
        sizes = [_sizes(each) for each, _ in results]
        behind = relations.size_behind(factors, sizes) if len(every) == len(results) else ""
        return f"Here your {name} {words}.{behind}"
    if not isinstance(case.rule, Close):  # the expected value is then only one of the right ones
        return None
    words = None
    if case.rule.after is None:
        words = relations.of_layout(got, expected) or relations.of_region(got, expected)
    expecteds = (_numbers(each, Outcome(each.expected)).get(name) for each, _ in results)
    words = words or relations.broken_invariant(got, [pair[1] for pair in expecteds if pair])
    if not words and got.size > 2 and not got.any():
        words = "is all zeros"
    return words and f"Here your {name} {words}."


def _is_sound(name: str, expected: np.ndarray, results: Results) -> bool:
    """Whether a result that agrees in one case does so by more than luck."""
    every = (_numbers(*pair).get(name) for pair in results if not pair[1].error)
    return telling(expected) or all(pair and relations.near(*pair).all() for pair in every)


def _value_slip(case: Case, outcome: Outcome, results: Results) -> str | None:
    numbers = _numbers(case, outcome)
    wrong = [name for name, pair in numbers.items() if not relations.near(*pair).all()]
    slips = (_array_slip(name, *numbers[name], case, results) for name in wrong[:4])
    slip = next(filter(None, slips), None)
    right = [name for name in case.returns if name in numbers and name not in wrong]
    right = [name for name in right if _is_sound(name, numbers[name][1], results)]
    if right and wrong and isinstance(case.rule, Close):
        verb = "is" if len(right) == 1 else "are"
        fine = f"your {wording.listed(right)} {verb} right"
        return (
            f"{slip} In this case {fine}."
            if slip
            else f"Here {fine}, so look at how you compute {wording.listed(wrong[:3])}."
        )
    return slip


def common_error_hint(case: Case, outcome: Outcome, results: Results) -> str | None:
    """What can be seen to be wrong with a failing outcome. `results` are all of its function's."""
    value = outcome.value
    if outcome.error:
        return _ERRORS.get(outcome.error)
    if value is None:
        if any(other.value is not None for _, other in results):
            return "Other inputs get a value. Which `return` should this one reach?"
        if outcome.printed.strip():
            return "A function gives None when it ends without `return`. Printing is not returning."
        return "A function gives None when it ends without `return`, or returns what is None."
    if outcome.changed:
        return f"The caller still needs `{outcome.changed}` as it was. Work on a copy."
    if outcome.unseeded:
        return "Draw from the generator that you are given, not from `np.random`, so runs repeat."
    if isinstance(value, tuple) and len(value) > 1 and rules.fault(value[::-1], case) is None:
        return "The values are right, but returned in the wrong order: see the docstring."
    # A result can be anything, and no hint is worth losing the verdict for.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        if isinstance(case.rule, Close) or not case.rule.any_length:
            slips = (_shape_slip(*part) for part in _parts(case, value))
            if slip := next(filter(None, slips), None):
                return slip
        return _value_slip(case, outcome, results)
    return None
