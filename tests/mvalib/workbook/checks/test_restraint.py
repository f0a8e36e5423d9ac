"""A hint says no more than its evidence supports."""

import numpy as np

from mvalib.workbook.checks.cases import Case, MistakeSignature, PairSignature, Suite
from mvalib.workbook.checks.explanation import explain
from mvalib.workbook.checks.fingerprints import fingerprint
from mvalib.workbook.checks.relations import broken_invariant
from mvalib.workbook.checks.running import run_calls
from mvalib.workbook.checks.trials import Budget
from mvalib.workbook.checks.verdict import problem
from mvalib.workbook.notebook.loading import execute, fresh_namespace

XS = np.random.default_rng(1).normal(size=(3, 5))


def loaded(body, given=""):
    namespace = fresh_namespace() | {"np": np}
    execute(given, namespace)
    execute(f"def f(x, n):\n    {body}", namespace)
    return namespace


def suite_of(body, returns=(), ns=(2, 3, 4)):
    f = loaded(body)["f"]
    cases = [
        Case(f"n is {n}", {"x": x, "n": n}, function="f", returns=returns, expected=f(x, n))
        for x, n in zip(XS, ns, strict=True)
    ]
    return Suite(cases, [])


def list_mistake(suite, diagnosis, body, spot=None):
    outcomes = enumerate(run_calls(loaded(body), suite.calls))
    failing = {i: outcome for i, outcome in outcomes if problem(suite.cases[i], outcome)}
    suite.signatures.append(MistakeSignature(diagnosis, failing, spot))


def list_pair(suite, body):
    case = suite.cases[0]
    suite.pairs.append(
        PairSignature((0, 1), 0, fingerprint(loaded(body)["f"](**case.inputs), case))
    )


def told(suite, body, given="", steps=3e5):
    namespace = loaded(body, given)
    return explain(namespace, suite, run_calls(namespace, suite.calls), Budget(steps, 30)).verdict


def test_beside_a_second_slip_no_result_is_vouched_for():
    suite = suite_of("return x * n, x.sum()", ("w", "b"))
    list_mistake(suite, "Your w is right, but b is a mean.", "return x * n, x.mean()")
    assert told(suite, "return x * n, x.mean()").diagnosis == "Your w is right, but b is a mean."
    both, conceded = "return x / n, x.mean()", "Whether or not your w is right, b is a mean."
    assert told(suite, both, steps=0).diagnosis == conceded
    list_mistake(suite, "You divide.", "return x / n, x.sum()")
    list_pair(suite, both)
    assert f"(1) {conceded} (2) You divide." in told(suite, both, steps=0).diagnosis


def test_a_slip_that_wipes_out_any_other_names_no_pair():
    suite = suite_of("return x * n")
    list_mistake(suite, "One.", "return x + n")
    list_mistake(suite, "Two.", "return x - n")
    list_pair(suite, flat := "return np.full(5, np.sqrt(n))")
    assert "Two slips" not in told(suite, flat, steps=0).diagnosis


def test_a_mistake_met_on_one_case_is_a_question_and_yields_to_an_edit():
    suite = suite_of("return x * n")
    list_mistake(suite, "You ignore n.", "return x")
    assert told(suite, "return x * (n - 1)", steps=0).diagnosis.startswith("Could this be")
    verdict = told(suite, "return x * (n - 1)")
    assert "ignore" not in verdict.diagnosis and verdict.excerpt


def test_a_spot_that_zeros_satisfy_yields_to_an_edit():
    suite = suite_of("return x * n")
    list_mistake(suite, "Uphill.", "return -x * n", lambda got, want, *_: got @ want <= 0)
    assert "Uphill" in told(suite, "return -x * n").diagnosis
    verdict = told(suite, "return x * n if n < 0 else np.zeros(5)")
    assert "Uphill" not in verdict.diagnosis and verdict.excerpt


def test_small_expected_values_make_no_bound():
    got, small = np.array([9.0]), [np.array([value]) for value in (0.1, 0.2, 0.7)]
    assert broken_invariant(got, small) is None
    assert "between 0 and 1" in broken_invariant(got, [*small, np.ones(1)])


def test_what_agrees_by_luck_is_not_called_right():
    suite = suite_of("return x.sum(), n", ("total", "count"))
    assert "right" not in told(suite, "return x.prod(), 2", steps=0).diagnosis
    assert "count is right" in told(suite, "return x.prod(), n", steps=0).diagnosis
    suite = suite_of("return np.append(1, x)[None]")
    assert "right" not in told(suite, "return np.ones((9, 1))", steps=0).diagnosis


def test_the_last_return_is_not_marked_for_being_reached():
    body = "if n > 9:\n        return x\n    return np.sin(x) + n"
    assert not told(suite_of("return x * n"), body, steps=0).excerpt


def test_the_mark_of_an_added_term_admits_that_the_slip_may_lie_elsewhere():
    suite = suite_of("y = np.sin(x)\n    return np.exp(y) + n")
    body = "y = np.sin(x)\n    return np.exp(y)"
    assert "The slip itself may lie" in told(suite, body, steps=2e6).pointer
    list_mistake(suite, "You leave out n.", body)
    assert not told(suite, body, steps=2e6).excerpt


def test_code_of_another_cell_is_not_marked():
    given = "def scaled(x, n):\n    return x * n"
    verdict = told(suite_of("return x * n"), "return scaled(-x, n)", given)
    assert "scaled(-x, n)" in verdict.excerpt and "x * n" not in verdict.excerpt


def test_a_result_that_collapses_to_zeros_names_no_mistake():
    suite = suite_of("return x * n, x.sum() + n", ("w", "b"))
    list_mistake(suite, "You shrink.", "return x * (n - 2), x.sum()")
    assert (
        "shrink" not in told(suite, "return x * (n - 2) * 3, x.sum() * (n - 1)", steps=0).diagnosis
    )


def test_a_known_mistake_is_not_given_several_places():
    suite, body = (
        suite_of("y = x * n\n    return y + 1"),
        "y = -x * n\n    z = y * 1\n    return z + 1",
    )
    assert "any one of" in told(suite, body).pointer
    list_mistake(suite, "The sign.", body)
    assert not told(suite, body).excerpt


def test_names_that_are_unpacked_in_the_right_order_are_not_marked():
    start = "a, b = np.modf(x)\n    "
    verdict = told(suite_of(f"{start}return a - b"), f"{start}return b - a")
    assert "return b - a" in verdict.excerpt and "any one of" not in verdict.pointer


def test_infinity_is_no_overflow_where_some_cases_call_for_it():
    suite = suite_of("return x.sum() if n < 4 else np.inf")
    assert "overflow" not in told(suite, "return np.inf", steps=0).diagnosis
    assert "overflow" in told(suite_of("return x.sum()"), "return np.inf", steps=0).diagnosis


def test_an_edit_that_completes_a_known_mistake_is_not_marked():
    suite = suite_of("return np.append(x * n, np.sin(x) * np.exp(n))", ns=(3, 4, 5))
    list_mistake(suite, "You ignore n.", "return np.append(x, np.sin(x))")
    assert "mends a part" not in told(suite, "return np.append(x * n, np.sin(x))").pointer
