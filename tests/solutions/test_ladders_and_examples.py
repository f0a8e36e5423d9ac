"""Every exercise helps a student to start: it has a ladder of hints, and examples to trace."""

import ast
import doctest
import inspect
import re

import pytest

from autograder.authoring.sections import BEGIN, END
from tests.default_source import CATALOGUE, written

CODE = re.compile(r"`|\bnp\.|\w[(\[]|[=@*]")


@pytest.fixture(params=CATALOGUE.exercises, ids=lambda entry: f"{entry.assignment}-{entry.key}")
def task(request):
    exercises = written(request.param.assignment).exercises
    return next(task for task in exercises if task.key == request.param.key)


def test_students_get_a_ladder_of_whole_sentences(task):
    ladder = CATALOGUE.public_suite(task.key).hints
    assert len(set(ladder)) == len(ladder) >= 3
    assert all(step[0].isupper() and step[-1] in ".?" for step in ladder)


def test_no_ladder_holds_code_or_a_line_of_the_reference(task):
    text = " ".join(task.check.ladder)
    assert not CODE.findall(text)
    solutions = re.findall(f"{BEGIN}(.*?){END}", task.cell.source, re.DOTALL)
    lines = [line.strip() for solution in solutions for line in solution.splitlines()]
    # A lone keyword, such as `break`, is an English word too.
    assert not [line for line in lines if " " in line and line in text]


def test_each_function_has_an_example_that_ends_by_calling_it(task):
    if task.check.contest:
        pytest.skip("a challenge has no single right result")
    namespace = task.namespace()
    for name in task.check.functions:
        examples = doctest.DocTestParser().get_examples(inspect.getdoc(namespace[name]))
        assert examples and examples[-1].want, name
        nodes = ast.walk(ast.parse(examples[-1].source))
        assert name in [ast.unparse(n.func) for n in nodes if isinstance(n, ast.Call)], name
