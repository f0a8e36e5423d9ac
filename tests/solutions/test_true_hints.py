"""Slips in the real labs that invite a false hint, and get a true one."""

import pytest

from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.display.public_checks import failed_case, public_explanation
from mvalib.workbook.notebook.loading import execute
from tests.default_source import CATALOGUE, written


def exercise(key):
    return written(CATALOGUE.exercise(key).assignment).exercise(CATALOGUE.exercise(key).key)


def said(key, namespace):
    verdict = public_explanation(key, namespace).verdict
    assert not verdict.passed
    return verdict.message(key)


def said_of(key, source):
    return said(key, exercise(key).namespace(source))


def test_a_product_for_a_power_is_not_always_zero():
    source = """def polynomial_features(x, degree):
    return 1.0 * x[:, None] * np.arange(1, degree + 1)"""
    message = said_of("polynomial_features", source)
    assert "always zero" not in message and "^^^" in message


def test_an_infinity_in_another_case_is_not_explained():
    source = """def polynomial_features(x, degree):
    columns = [x * 1.0]
    while len(columns) < degree:
        columns.append(columns[-1] ** 2)
    return np.column_stack(columns)"""
    assert "nfinity" not in said_of("polynomial_features", source)


def test_a_lost_intercept_is_not_a_singular_matrix():
    centred = "least_squares(X - X.mean(axis=0), y - y.mean())"
    message = said_of("ridge", exercise("ridge").answer.replace("least_squares(X, y)", centred))
    assert "invertible" not in message and "your w is right" in message


def test_boxes_for_their_indices_are_not_a_broadcast():
    answer = exercise("non_max_suppression").answer.replace("def non_max_suppression", "def kept")
    answer += "\ndef non_max_suppression(boxes, *rest):\n    return boxes[kept(boxes, *rest)]"
    assert "broadcast" not in said_of("non_max_suppression", answer)


@pytest.mark.parametrize("body", ["raise NotImplementedError()", "return 1.0"])
@pytest.mark.parametrize(
    ("later", "function"),
    [
        ("average_precision", "box_iou"),
        ("train_svm", "svm_objective"),
        ("many_classes", "dual_bias"),
        ("ridge", "least_squares"),
    ],
)
def test_the_earlier_exercise_is_blamed(later, function, body):
    namespace = exercise(later).namespace()
    execute(f"def {function}(*args):\n    {body}", namespace)
    verdict = public_explanation(later, namespace).verdict
    assert verdict.summary == f"waits for exercise {CATALOGUE.defining(function).label}"
    assert function in verdict.diagnosis and not (verdict.finding or verdict.excerpt)
    assert ("not answered" in verdict.diagnosis) == ("raise" in body)


def test_a_time_out_names_the_function_the_input_and_the_loop(monkeypatch):
    monkeypatch.setitem(vars(installed_catalogue().exercise("logistic_newton")), "seconds", 0.3)
    endless = "def logistic_newton(X, y, lam):\n    while lam >= 0:\n        y = -y"
    namespace = exercise("logistic_newton").namespace(endless)
    message = said("logistic_newton", namespace)
    assert "logistic_newton was still running when" in message and "while lam >= 0:" in message
    inputs, _ = eval("failed_case('logistic_newton')", namespace, {"failed_case": failed_case})
    assert len(inputs) == 3 and f"lam = {inputs[2]:g}" in message
