"""Exercises in plain Python: large integers, and sets."""

import math

from hypothesis import given
from hypothesis import strategies as st

from mvalib.workbook.checks import rules, serialization
from mvalib.workbook.checks.cases import Case, Close


@given(st.integers(-(10**40), 10**40), st.integers(1, 3))
def test_an_integer_of_any_size_must_be_equal(number, error):
    case = Case("any", {}, expected=[number, 0])
    assert rules.fault([number, 0], case) is None
    assert str(number + error) in rules.fault([number + error, 0], case)


def test_a_float_may_stand_for_an_integer_and_an_author_may_allow_more():
    count = math.factorial(15)
    assert rules.fault(count + 1e-3, Case("any", {}, expected=count)) is None
    assert rules.fault(count + 1.0, Case("any", {}, expected=count))
    assert rules.fault(count + 1, Case("any", {}, rule=Close(atol=1), expected=count)) is None
    assert rules.fault(10**30, Case("any", {}, expected=1e30)) is None


@given(st.sets(st.integers() | st.text()))
def test_a_set_is_an_input_and_is_returned_in_one_order(items):
    assert serialization.decode(serialization.encode(items), trusted=True) == items
    assert serialization.plain(items) == serialization.plain(frozenset(list(items)[::-1]))
