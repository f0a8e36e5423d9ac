"""Measure how near a wrong result is to the expected one, so that edits can be compared."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from mvalib.workbook.checks import rules
from mvalib.workbook.checks.cases import Case, Close, Outcome
from mvalib.workbook.checks.fingerprints import telling


@dataclass(frozen=True, order=True)
class Progress:
    """How near an outcome is to the expected one. Each field outweighs those after it."""

    runs: bool = False
    fits: bool = False
    right_parts: int = 0
    proportional: int = 0
    right_entries: int = 0
    nearness: float = -np.inf


def progress_of(case: Case, outcome: Outcome) -> Progress:
    """How near an outcome is to what its case expects."""
    if outcome.error or outcome.value is None:
        return Progress()
    parts = proportional = entries = 0
    distance = 0.0
    try:
        for _, got, expected in rules.paired(outcome.value, case):
            got, expected = got.ravel() * 1.0, expected.ravel() * 1.0
            gaps, sizes = np.abs(got - expected), np.abs(expected)
            right = gaps <= 1e-9 + 1e-5 * sizes
            entries += int(np.count_nonzero(right & (sizes > 0)))
            if right.all():
                parts += 1
                continue
            distance += float(gaps.sum() / (sizes.sum() + 1e-12))
            overlap = abs(np.vdot(got, expected)) ** 2
            most = abs(np.vdot(got, got) * np.vdot(expected, expected))
            proportional += bool(got.size > 2 and 0 < most * (1 - 1e-10) < overlap)
    except rules.UNFIT:
        return Progress(True)
    nearness = -round(distance, 9) if np.isfinite(distance) else -np.inf
    return Progress(True, True, parts, proportional, entries, nearness)


def right_parts(case: Case, outcome: Outcome) -> set[str]:
    """The results that are right, among those that no guess would get right."""
    with suppress(*rules.UNFIT):
        pairs = rules.paired(outcome.value, case)
        return {n for n, a, b in pairs if telling(b) and rules.agree(a, b, Close()).all()}
    return set()
