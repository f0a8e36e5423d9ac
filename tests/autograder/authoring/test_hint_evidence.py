"""Docstring examples as cases, and two listed mistakes at once."""

import numpy as np

from autograder.authoring.hint_evidence import example_case, example_sources
from mvalib.workbook.checks.cases import Case
from mvalib.workbook.checks.running import run_call, run_calls
from mvalib.workbook.checks.verdict import judge
from tests.small_source import CATALOGUE, written

ANSWER = '''def slope(f, x, h=0.5):
    """The slope of f.

    >>> x = np.array([1.0])
    >>> print(slope(lambda v: v**2, x).round(2))
    [2.5]
    """
    return (f(x + h) - f(x)) / h
'''


def test_the_last_call_of_an_example_becomes_a_case():
    exec(ANSWER, namespace := {"np": np})
    like = Case("any", {}, function="slope")
    case = example_case(example_sources(ANSWER)["slope"], namespace, like)
    assert list(case.inputs) == ["f", "x", "h"]
    assert run_call(namespace, case.call).value == case.expected == [2.5]
    assert example_case("1 / 0", namespace, like) is example_case("", namespace, like) is None


def test_two_listed_mistakes_together_are_both_named():
    task, suite = written("lab1").exercise("ridge"), CATALOGUE.public_suite("ridge")
    answer = task.answer
    for mistake in task.check.mistakes:
        answer = answer.replace(*next(iter(mistake.edits.items())))
    diagnosis = judge(suite, run_calls(task.namespace(answer), suite.calls)).diagnosis
    assert all(mistake.diagnosis in diagnosis for mistake in task.check.mistakes)
