"""The slips that are named for every exercise, and the rules behind a verdict."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mvalib.workbook.checks.cases import Case, Close, Holds, MistakeSignature, Outcome, Suite
from mvalib.workbook.checks.running import run_calls
from mvalib.workbook.checks.verdict import MAYBE, judge, passing_functions


def right(X):
    return X**2 + X + 1


def suite_for(reference, rule=None, shape=(3, 4)):
    inputs = [np.random.default_rng(seed).uniform(1, 2, shape) for seed in range(3)]
    cases = [
        Case(f"it is case {n}", {"X": X}, {}, "f", (), rule or Close(), reference(X))
        for n, X in enumerate(inputs)
    ]
    return Suite(cases, [])


def verdict(function, suite=None):
    suite = suite or suite_for(right)
    return judge(suite, run_calls({"f": function}, suite.calls))


def in_place(X):
    answer = right(X)
    X += 1
    return answer


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda X: None, "without `return`"),
        (lambda X: right(X).T, "transpose"),
        (lambda X: right(X)[..., None], "axis of length 1"),
        (lambda X: -right(X), "wrong sign"),
        (lambda X: right(X) / 2, "1/2 times"),
        (lambda X: right(X) + 3, "too large by 3"),
        (lambda X: right(X) ** 2, "square of"),
        (lambda X: right(X).astype(int), "decimals"),
        (lambda X: right(X)[::-1], "reverse order"),
        (lambda X: np.log(-X), "NaN comes from"),
        (lambda X: X / 0, "Infinity comes from"),
        (lambda X: 0 * X, "always zero"),
        (lambda X: np.cumsum(right(X), axis=0), "running sum along axis 0"),
        (lambda X: np.roll(right(X), 1, axis=1), "shifted along axis 1"),
        (lambda X: right(X) * X[:, :1], "factor, which differs from one row"),
        (lambda X: right(X) + X[0], "constant, which differs from one column"),
        (lambda X: right(X) * [1, 1, 1, 0], "only in its last column, where it is 0"),
        (lambda X: right(X).ravel(), "right numbers, in the wrong shape"),
        (lambda X: right(X)[:-1], "stops early"),
        (lambda X: np.sin(9 * X), "the expected one is never negative"),
        (in_place, "Work on a copy"),
        (lambda X: object(), "Return numbers and arrays"),
    ],
)
def test_a_general_slip_is_named(function, words):
    found = verdict(function)
    assert not found.passed and words in found.diagnosis


def test_swapped_results_are_named():
    suite = suite_for(lambda X: (X[0], X.sum()))
    assert "wrong order" in verdict(lambda X: (X.sum(), X[0]), suite).diagnosis


def test_randomness_must_come_from_the_generator_that_is_given():
    anything = Holds(lambda *_: None)
    suite = Suite([Case("", {"rng": np.random.default_rng(0)}, {}, "f", (), anything, 0.5)], [])
    assert verdict(lambda rng: rng.random(), suite).passed and verdict(lambda rng: 1, suite).passed
    assert "Draw from the generator" in verdict(lambda rng: np.random.random(), suite).diagnosis


def test_an_unexplained_failure_gets_no_guess():
    found = verdict(np.exp)
    assert found.diagnosis == "" and "X is 3×4" in found.finding and "expected" in found.finding


def test_lists_and_single_precision_are_as_good_as_arrays():
    assert verdict(lambda X: right(X).tolist()).passed
    assert verdict(lambda X: right(X).astype(np.float32)).passed


@given(st.integers(0, 11), st.sampled_from([np.nan, np.inf, 1e-3, -1e-3]))
def test_one_wrong_entry_fails(at, error):
    assert not verdict(
        lambda X: right(X) + np.where(np.arange(12).reshape(3, 4) == at, error, 0)
    ).passed


def test_nan_does_not_slip_through_a_rule_that_compares():
    rule = Holds(lambda got, expected, X: "too large" if got > expected else None)
    suite = suite_for(np.sum, rule)
    assert verdict(lambda X: 0.0, suite).passed and not verdict(lambda X: np.nan, suite).passed


def test_a_mistake_is_not_diagnosed_if_the_student_passes_a_case_that_it_fails():
    suite = suite_for(right)
    known = {n: Outcome(np.exp(case.inputs["X"])) for n, case in enumerate(suite.cases)}
    suite = replace(suite, signatures=[MistakeSignature("You took exp.", known)])
    assert verdict(np.exp, suite).diagnosis == "You took exp."
    outcomes = [known[0], *(Outcome(case.expected) for case in suite.cases[1:])]
    assert judge(suite, outcomes).diagnosis == ""


def test_a_mistake_that_explains_one_case_exactly_counts_though_a_second_slip_spoils_the_rest():
    suite = suite_for(right)
    known = {n: Outcome(np.exp(case.inputs["X"])) for n, case in enumerate(suite.cases)}
    suite = replace(suite, signatures=[MistakeSignature("You took exp.", known)])
    found = judge(suite, [Outcome(known[0].value + 1), Outcome(known[1].value + 1), known[2]])
    assert (found.diagnosis, found.case, found.settled) == (f"{MAYBE}You took exp.", 2, False)


def test_always_is_said_only_if_no_case_passes():
    cases = [Case(f"it is {n}", {"n": n}, function="f", expected=n) for n in range(1, 9)]
    suite = Suite(cases, [])
    assert (
        "In every case, your result is too large by 1" in verdict(lambda n: n + 1, suite).diagnosis
    )
    assert verdict(lambda n: n + (n > 4), suite).diagnosis == ""
    assert verdict(lambda n: n * (n > 4), suite).diagnosis == ""


def test_a_wrong_integer_over_64_bits_still_gets_a_verdict():
    cases = [Case(f"it is {n}", {"n": n}, function="f", expected=10**n) for n in (30, 40)]
    assert verdict(lambda n: 10**n + 1, Suite(cases, [])).summary == "0 of 2 properties hold"


def test_each_function_passes_or_fails_by_its_own_cases():
    suite = Suite([Case("any", {}, function=name, expected=1) for name in "ffg"], [])
    assert passing_functions(suite, [Outcome(1), Outcome(2), Outcome(1)]) == {"f": False, "g": True}
    assert not any(passing_functions(suite, [Outcome(1, barred="sorted")] * 3).values())
