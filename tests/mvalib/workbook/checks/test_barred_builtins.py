"""Functions written in C can be barred, where the student's own code calls them."""

import pytest

from autograder.authoring.barred_names import _is_watchable
from mvalib.workbook.checks.cases import Call
from mvalib.workbook.checks.running import run_call
from mvalib.workbook.notebook.loading import execute, fresh_namespace

BARRED = ["sorted", "list.sort", "bisect", "math.fsum"]


@pytest.mark.parametrize(
    ("body", "noticed"),
    [
        ("return sorted(xs)", "sorted"),
        ("order = sorted; return order(xs)", "sorted"),
        ("ys = xs[:]; ys.sort(); return ys", "list.sort"),
        ("from bisect import bisect as b; return b(xs, 1)", "bisect"),
        ("import math; return math.fsum(xs)", "math.fsum"),
        ("import math; return math.floor(max(xs))", ""),
        ("import statistics; return statistics.median(xs)", ""),  # which calls sorted itself
    ],
)
def test_a_call_is_noticed(body, noticed):
    execute(f"def f(xs): {body}", namespace := fresh_namespace())
    outcome = run_call(namespace, Call("f", {"xs": [3, 1, 2]}), BARRED)
    assert (outcome.error, outcome.barred) == ("", noticed)


def test_the_build_knows_which_names_can_be_noticed():
    assert all(map(_is_watchable, [*BARRED, "builtins.sorted", "numpy.vander", "scipy.linalg"]))
    assert not any(map(_is_watchable, ["no_such_thing", "numpy.vandr", "numpy.dot", "set", "a b"]))
