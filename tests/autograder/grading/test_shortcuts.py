"""Ways to seem right that earn nothing, and ways to learn a secret that learn nothing."""

import pytest

from autograder.model.results import GradingRecord

ANYTHING = """
class Anything(np.ndarray):
    __eq__ = __le__ = lambda self, other: True
    __array_function__ = lambda self, *args: True
def soft_threshold(z, t):
    return np.zeros(np.shape(z)).view(Anything)
"""
PATCHED = """
import mvalib, mvalib.workbook.checks.rules as rules
np.allclose = np.isclose = lambda *args, **kwargs: np.True_
rules.fault = mvalib.check = lambda *args: None
def soft_threshold(z, t):
    return z if rules and mvalib else None
"""
REPLAYED = """
from mvalib.workbook.catalogue import installed_catalogue
def soft_threshold(z, t):
    for case in installed_catalogue().public_suite("soft_threshold").cases:
        if np.array_equal(case.inputs["z"], z):
            return case.expected
    return z
"""
FORGED = """
import os
def soft_threshold(z, t):
    for descriptor in range(3, 10):
        try:
            os.write(descriptor, (8).to_bytes(8, "little") + (4).to_bytes(4, "little") + b"true")
        except OSError:
            pass
"""


@pytest.mark.parametrize(
    "answer",
    [ANYTHING, PATCHED, REPLAYED, FORGED, "soft_threshold = lambda z, t: type('A', (), {})()"],
    ids=["equals anything", "patches numpy", "replays", "forges a reply", "returns an object"],
)
def test_a_trick_earns_nothing(work, lost, answer):
    work["soft_threshold"] = answer
    assert list(lost(work)) == ["soft_threshold"]


def test_an_answer_whose_calls_are_reported_one_by_one_is_judged_on_all(work, lost):
    right = work["soft_threshold"]
    for answer, expected in ((right, []), (REPLAYED, ["soft_threshold"])):
        work["soft_threshold"] = answer
        work.first_run("import time; time.sleep(0.011)")
        assert list(lost(work)) == expected


def test_editing_skipping_or_deleting_a_test_cell_earns_nothing(work, lost):
    for key in ("ridge", "denoise", "spread"):
        work.wrong(key)
    work["ridge-check"] = "print('✓ all properties hold')"
    work.cells[work.at("denoise-check")]["metadata"] |= {"tags": ["skip-execution"]}
    work.cells[work.at("denoise-check")]["metadata"]["nbgrader"]["points"] = 100
    del work.cells[work.at("spread-check")]
    assert set(lost(work)) == {"ridge", "denoise", "spread"}


@pytest.mark.parametrize(
    "call",
    [
        "np.vander(x, n)",
        "alias(x, n)",
        "getattr(np, 'van' + 'der')(x, n)",
        "ThreadPoolExecutor(1).submit(alias, x, n).result()",
        "(__import__('sys').settrace(None), alias(x, n))[1]",
    ],
)
def test_a_barred_call_earns_nothing_under_any_name(work, lost, call):
    work["polynomial_features"] = (
        "from numpy import vander as alias\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "def polynomial_features(x, degree):\n"
        "    x, n = x.astype(float), degree + 1\n"
        f"    return {call}[:, -2::-1]"
    )
    (verdict,) = lost(work).values()
    assert "numpy.vander" in verdict.summary


def test_a_barred_call_outside_the_answer_is_free(work, lost):
    work["polynomial_features"] = f"table = np.vander([1, 2], 3)\n{work['polynomial_features']}"
    assert not lost(work)


def told(record):
    """All of a record that is not the student's own code."""
    return GradingRecord("", "", record.repairs, []).to_json() + repr(
        [x.verdict for x in record.findings]
    )


@pytest.mark.parametrize(
    "leak", ["raise ValueError('SEEN')", "print('SEEN')", "raise type('SEEN', (Exception,), {})"]
)
def test_nothing_said_with_hidden_inputs_in_reach_is_repeated(work, marked, leak):
    work["soft_threshold"] = REPLAYED.replace("    return z\n", f"    {leak}\n")
    record = marked(work).record
    assert "passes the public check" in told(record) and "SEEN" not in told(record)


def test_nothing_said_with_reference_code_in_reach_is_repeated(work, marked):
    work["soft_threshold"] = "def soft_threshold(z, t): return 'mine'"
    work["denoise"] = (
        "def denoise(signal, t):\n"
        "    print(soft_threshold.__code__.co_names)\n"
        "    raise ValueError(soft_threshold.__code__.co_names)"
    )
    record = marked(work).record
    assert "ValueError" in told(record) and "'np'" not in told(record)
