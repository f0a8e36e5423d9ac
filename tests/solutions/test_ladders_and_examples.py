"""Every exercise helps a student to start: it has a ladder of hints, and examples to trace."""

import ast
import doctest
import inspect
import re

import pytest

from autograder.authoring.sections import BEGIN, END
from tests.default_source import CATALOGUE

CODE = re.compile(r"`|\bnp\.|\w[(\[]|[=@*]")


def test_students_get_a_ladder_of_whole_sentences(exercise):
    ladder = CATALOGUE.public_suite(exercise.key).hints
    assert len(set(ladder)) == len(ladder) >= 3
    assert all(step[0].isupper() and step[-1] in ".?" for step in ladder)


def test_no_ladder_holds_code_or_a_line_of_the_reference(exercise):
    text = " ".join(exercise.check.hint_steps)
    assert not CODE.findall(text)
    solutions = re.findall(f"{BEGIN}(.*?){END}", exercise.cell.source, re.DOTALL)
    lines = [line.strip() for solution in solutions for line in solution.splitlines()]
    # A lone keyword, such as `break`, is an English word too.
    assert not [line for line in lines if " " in line and line in text]


def test_each_function_has_an_example_that_ends_by_calling_it(exercise):
    if exercise.check.contest:
        pytest.skip("a challenge has no single right result")
    namespace = exercise.namespace()
    for name in exercise.check.functions:
        examples = doctest.DocTestParser().get_examples(inspect.getdoc(namespace[name]))
        assert examples and examples[-1].want, name
        nodes = ast.walk(ast.parse(examples[-1].source))
        assert name in [ast.unparse(n.func) for n in nodes if isinstance(n, ast.Call)], name
