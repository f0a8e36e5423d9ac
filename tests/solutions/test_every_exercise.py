"""What holds of every exercise, present and future. Select one with `-k its_key`."""

from functools import cache

import numpy as np

from autograder.authoring.audit import false_examples
from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import Outcome
from mvalib.workbook.checks.running import run_call, run_calls
from mvalib.workbook.checks.verdict import judge, problem
from mvalib.workbook.notebook.template import template_of
from tests.default_source import CATALOGUE, info


@cache
def hidden(exercise, seed):
    return exercise.suite(np.random.default_rng([seed, 2027]))


def fails(suite, outcomes):
    """Whether an outcome fails its case. This stops at the first, and looks for no hint."""
    return any(map(problem, suite.cases, outcomes))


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


def test_the_reference_passes_the_public_check_and_20_seeds(exercise):
    found = verdict(CATALOGUE.public_suite(exercise.key), exercise.namespace())
    assert found.passed, found.message("public")
    for seed in range(20):
        suite = hidden(exercise, seed)
        found = judge(suite, [Outcome(case.expected) for case in suite.cases])
        assert found.passed, found.message(f"seed {seed}")


def test_other_correct_answers_pass(exercise):
    assert exercise.check.alternatives
    for number, answer in enumerate(exercise.check.alternatives):
        namespace = exercise.namespace(answer)
        for suite in (
            CATALOGUE.public_suite(exercise.key),
            *(hidden(exercise, seed) for seed in range(3)),
        ):
            found = verdict(suite, namespace)
            assert found.passed, found.message(f"alternative {number}")


def test_the_blank_fails(exercise):
    namespace = exercise.namespace(blank_cells(exercise.assignment.name)[exercise.key])
    assert verdict(hidden(exercise, 0), namespace).blank


def test_zeros_fail(exercise):
    suite = hidden(exercise, 0)
    assert fails(suite, (Outcome(zeros_like(case.expected)) for case in suite.cases))


def test_replaying_the_public_outputs_fails(exercise):
    public, suite = CATALOGUE.public_suite(exercise.key), hidden(exercise, 0)
    remembered = {serialization.encode(case.call): case.expected for case in public.cases}
    in_order = (public.cases[i % len(public.cases)].expected for i in range(len(suite.cases)))
    replayed = [
        Outcome(remembered.get(serialization.encode(case.call), fallback))
        for case, fallback in zip(suite.cases, in_order, strict=True)
    ]
    assert fails(suite, replayed)


def test_each_known_mistake_fails_and_gets_its_own_diagnosis(exercise):
    mistakes = exercise.check.mistakes
    assert len({mistake.diagnosis for mistake in mistakes}) >= 3
    for mistake in mistakes:
        namespace = exercise.namespace(exercise.wrong_answer(mistake))
        assert (
            verdict(CATALOGUE.public_suite(exercise.key), namespace).diagnosis == mistake.diagnosis
        )
        suite = hidden(exercise, 0)
        assert fails(suite, (run_call(namespace, call) for call in suite.calls)), mistake.diagnosis


def test_the_examples_in_the_docstrings_are_true(exercise):
    assert not list(false_examples(exercise))
