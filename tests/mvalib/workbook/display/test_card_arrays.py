"""The arrays of a card: small ones as numbers, and large ones as pictures."""

import numpy as np
import pytest

from mvalib.workbook.checks.cases import Case, Outcome
from mvalib.workbook.checks.explanation import Explanation
from mvalib.workbook.checks.verdict import Verdict
from mvalib.workbook.display.card import card


@pytest.mark.parametrize(
    ("shape", "title", "pictures"),
    [((20, 30), "result<", 3), ((2, 9, 9), "result[1, :, :]", 3), ((50,), "result[44:50]", 0)],
)
def test_the_part_with_the_first_wrong_entry_is_shown(shape, title, pictures):
    expected = np.random.default_rng(0).normal(size=shape)
    got = expected.copy()
    got.flat[-1] = np.nan
    found = Explanation(Verdict(False, "wrong"), Outcome(got))
    page = card("A.1", found, Case("any", {}, expected=expected))
    assert f"Your {title}" in page and page.count("<img") == pictures
