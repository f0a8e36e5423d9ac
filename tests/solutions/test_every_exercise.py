"""What holds of every exercise, present and future. Select one with `-k its_key`."""

import inspect
import pkgutil
from functools import cache

import numpy as np
import pytest

from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.barred import covers
from mvalib.workbook.checks.cases import Outcome
from mvalib.workbook.checks.running import run_calls
from mvalib.workbook.checks.verdict import judge
from mvalib.workbook.notebook.template import template_of
from tests.default_source import CATALOGUE, info, written

ENTRIES = CATALOGUE.exercises


@pytest.fixture(params=ENTRIES, ids=lambda entry: f"{entry.assignment}-{entry.key}")
def task(request):
    return next(
        task
        for task in written(request.param.assignment).exercises
        if task.key == request.param.key
    )


_hidden = {}


def hidden(task, seed=0):
    if (task.key, seed) not in _hidden:
        _hidden[task.key, seed] = task.suite(np.random.default_rng([seed, 2027]))
    return _hidden[task.key, seed]


def verdict(suite, namespace):
    return judge(suite, run_calls(namespace, suite.calls, suite.barred))


@cache
def blank_cells(assignment):
    return {cell.id: cell.source for cell in template_of(info(assignment)).cells}


def zeros_like(value):
    if isinstance(value, list | tuple):
        return type(value)(map(zeros_like, value))
    if isinstance(value, dict):
        return {key: zeros_like(part) for key, part in value.items()}
    return np.zeros_like(value)


def test_the_reference_passes_the_public_check_and_20_seeds(task):
    found = verdict(CATALOGUE.public_suite(task.key), task.namespace())
    assert found.passed, found.message("public")
    for seed in range(20):
        suite = hidden(task, seed)
        found = judge(suite, [Outcome(case.expected) for case in suite.cases])
        assert found.passed, found.message(f"seed {seed}")


def test_other_correct_answers_pass(task):
    assert task.check.alternatives
    for number, answer in enumerate(task.check.alternatives):
        namespace = task.namespace(answer)
        for suite in (CATALOGUE.public_suite(task.key), *(hidden(task, seed) for seed in range(3))):
            found = verdict(suite, namespace)
            assert found.passed, found.message(f"alternative {number}")


def test_the_blank_fails(task):
    namespace = task.namespace(blank_cells(task.assignment.name)[task.key])
    assert verdict(hidden(task), namespace).blank


def test_zeros_fail(task):
    suite = hidden(task)
    assert not judge(suite, [Outcome(zeros_like(case.expected)) for case in suite.cases]).passed


def test_replaying_the_public_outputs_fails(task):
    public, suite = CATALOGUE.public_suite(task.key), hidden(task)
    remembered = {serialization.encode(case.call): case.expected for case in public.cases}
    in_order = (public.cases[i % len(public.cases)].expected for i in range(len(suite.cases)))
    replayed = [
        Outcome(remembered.get(serialization.encode(case.call), fallback))
        for case, fallback in zip(suite.cases, in_order, strict=True)
    ]
    assert not judge(suite, replayed).passed


def test_each_known_mistake_fails_and_gets_its_own_diagnosis(task):
    mistakes = task.check.mistakes
    assert len({mistake.diagnosis for mistake in mistakes}) >= 3
    for mistake in mistakes:
        namespace = task.namespace(task.wrong_answer(mistake))
        assert verdict(CATALOGUE.public_suite(task.key), namespace).diagnosis == mistake.diagnosis
        assert not verdict(hidden(task), namespace).passed, mistake.diagnosis


def test_each_barred_name_is_one_that_the_watch_can_see(task):
    for name in task.check.barred:
        target = pkgutil.resolve_name(name)
        if not inspect.ismodule(target):
            function = inspect.unwrap(target.__init__ if inspect.isclass(target) else target)
            assert covers(name, function.__globals__["__name__"], function.__code__.co_qualname)


def test_the_examples_in_the_docstrings_are_true(task):
    import doctest

    namespace = task.namespace()
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for name in task.check.functions:
        text = inspect.getdoc(namespace[name])
        examples = doctest.DocTestParser().get_doctest(text, {"np": np} | namespace, name, name, 0)
        assert not runner.run(examples).failed
