"""The project's stand-ins do the work of the lab functions, and are no answers to paste."""

import inspect

import numpy as np
import pytest

from autograder.authoring.shaping import functions_taken
from mvalib import stand_ins
from mvalib.workbook.checks.running import run_call
from mvalib.workbook.checks.verdict import problem
from tests.default_source import CATALOGUE, written

TAKEN = sorted(functions_taken(written("project")))


def cases_of(name, suite):
    return [case for case in suite.cases if case.function == name]


@pytest.mark.parametrize("name", TAKEN)
def test_a_stand_in_passes_the_public_cases_and_fresh_ones(name):
    info = CATALOGUE.defining(name)
    fresh = written(info.assignment).exercise(info.key).suite(np.random.default_rng(1))
    for suite in (CATALOGUE.public_suite(info.key), fresh):
        for case in cases_of(name, suite):
            assert problem(case, run_call(vars(stand_ins), case.call)) is None, case.when


@pytest.mark.parametrize("name", stand_ins.__all__)
def test_a_stand_in_calls_a_library_that_its_exercise_bars(name):
    suite = CATALOGUE.public_suite(CATALOGUE.defining(name).key)
    barred = [each for each in suite.barred if each != "mvalib.stand_ins"]
    assert any(run_call(vars(stand_ins), c.call, barred).barred for c in cases_of(name, suite))


@pytest.mark.parametrize("name", ["non_max_suppression", "mark_hits"])
def test_a_stand_in_that_is_pasted_beside_a_students_own_box_iou_still_calls_that_library(name):
    namespace = dict(vars(stand_ins.detections))
    exec(written("lab3").exercise("non_max_suppression").answer, namespace)
    exec(inspect.getsource(getattr(stand_ins, name)), namespace)
    cases = cases_of(name, CATALOGUE.public_suite(CATALOGUE.defining(name).key))
    assert any(run_call(namespace, case.call, ["sklearn"]).barred for case in cases)
