"""Exercises in plain Python: large integers, sets, and numbers at the limits of floats."""

import itertools
import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mvalib.workbook.checks import rules, serialization, wording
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


def test_the_rounding_error_in_a_complex_number_is_not_shown():
    assert wording.number(-9e-21 + 4.9e-05j) == "0+4.9e-05j"
    assert wording.number(1e-6 + 2j) == "1e-06+2j"


def test_arrays_agree_where_numpy_calls_them_close():
    edges = [0, 1e-7, 1.1e-7, 1, 1 + 1e-5, 1 + 1.02e-5, -1, 1e308, -1e308, np.inf, -np.inf, np.nan]
    for got, expected in itertools.product(np.array(edges)[:, None], repeat=2):
        with np.errstate(all="ignore"):
            close = np.isclose(got, expected, Close.rtol, Close.atol, equal_nan=True)
        assert rules.agree(got, expected, Close()) == close
