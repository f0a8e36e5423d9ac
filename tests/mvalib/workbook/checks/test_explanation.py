"""Hints that need the student's code: the faulty place, the reading of an error, and the bounds."""

import ast

import numpy as np
import pytest

from mvalib.workbook.checks.cases import EXAMPLE, Case, Suite
from mvalib.workbook.checks.edits.candidates import Candidates
from mvalib.workbook.checks.edits.kinds import UNLIKELY
from mvalib.workbook.checks.edits.scope import Scope
from mvalib.workbook.checks.explanation import brief_hints, explain, needs_hints, with_hints
from mvalib.workbook.checks.running import run_calls
from mvalib.workbook.checks.tracing import trace_run
from mvalib.workbook.checks.trials import ENDLESS, Budget, Trials
from mvalib.workbook.checks.verdict import Verdict, judge
from mvalib.workbook.notebook.loading import execute, fresh_namespace

RIGHT = """def f(X, w):
    out = []
    for row in X:
        total = 0.0
        for j in range(len(w)):
            total += (row[j] - w[j]) ** 2
        out.append(np.sqrt(total) / len(w))
    return np.array(out)
"""
POSITION = "def f(x, seq):\n    return sum(item < x for item in seq)"


def loaded(source):
    namespace = fresh_namespace() | {"np": np}
    execute(source, namespace)
    return namespace


def suite_of(source, inputs):
    right = loaded(source)["f"]
    return Suite(
        [
            Case(f"it is case {n}", each, function="f", expected=right(**each))
            for n, each in enumerate(inputs)
        ],
        [],
    )


rng = np.random.default_rng(0)
ARRAYS = suite_of(
    RIGHT,
    [{"X": rng.normal(size=(n, k)), "w": rng.normal(size=k)} for n, k in ((4, 3), (3, 5), (6, 2))],
)
LISTS = suite_of(
    POSITION, [{"x": x, "seq": seq} for seq in ([1, 4, 6], [2], []) for x in (0, 2, 4, 5, 9)]
)


def explained(source, suite=ARRAYS, steps=2e6):
    namespace = loaded(source) if isinstance(source, str) else source
    return explain(namespace, suite, run_calls(namespace, suite.calls), Budget(steps, seconds=30))


def marked(found):
    return [mark.text for mark in found.marks]


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("row[j] - w[j]", "row[j] + w[j]", "row[j] + w[j]"),
        ("** 2", "* 2", "(row[j] - w[j]) * 2"),
        ("total +=", "total =", "total = (row[j] - w[j]) ** 2"),
        ("range(len(w))", "range(len(w) - 1)", "len(w) - 1"),
        ("/ len(w)", "/ len(X)", "X"),
        ("np.sqrt(total) / len(w)", "np.sqrt(total / len(w))", "np.sqrt(total / len(w))"),
        (
            "    for row in X:\n        total = 0.0",
            "    total = 0.0\n    for row in X:",
            "total = 0.0",
        ),
        ("    return", "        return", "return np.array(out)"),
    ],
)
def test_the_faulty_place_is_marked(old, new, place):
    found = explained(RIGHT.replace(old, new))
    assert marked(found)[0] == place and "pass every case" in found.verdict.pointer
    assert "^" * len(place) in found.verdict.excerpt and not found.verdict.passed


def test_both_places_of_a_double_slip_are_marked():
    found = explained(RIGHT.replace("- w[j]", "+ w[j]").replace("/ len(w)", "* len(w)"))
    assert set(marked(found)) == {"row[j] + w[j]", "np.sqrt(total) * len(w)"}


def test_an_edit_that_passes_only_by_coincidence_is_not_shown():
    few = suite_of("def f(a, b): return a * a", [{"a": 2, "b": 2}, {"a": 3, "b": 3}])
    source = "def f(a, b):\n    return b + b"
    assert "pass every case" in explained(source, few, 2e4).verdict.pointer
    few.spares.extend(suite_of("def f(a, b): return a * a", [{"a": 5, "b": 7}]).cases)
    assert "A small change" not in explained(source, few, 2e4).verdict.pointer


def test_the_example_is_the_case_shown_and_never_decides_a_pass():
    suite = suite_of(POSITION, [{"x": 5, "seq": [1, 4, 6]}])
    suite.examples.append(Case(EXAMPLE, {"x": 1, "seq": [0, 1, 2, 3]}, function="f", expected=1))
    assert explained(POSITION.replace("<", "<="), suite).verdict.passed
    assert explained(POSITION.replace("<", "!="), suite).verdict.when == EXAMPLE


@pytest.mark.parametrize(
    ("line", "true", "false"),
    [
        ("np.linalg.solve(X) @ w", "arguments of `np.linalg.solve`: missing", "`def` line"),
        ("np.max(0, 1 - w)", "second argument of `np.max` is an axis", "`/`"),
        ("np.min(w, 0.2)", "second argument of `np.min` is an axis", "`/`"),
        ("np.eye(X.shape)", "`X.shape` is a tuple of 2 items", "`/`"),
        ("X[len(X) / 2]", "`/` always gives a float", "shape"),
        ("X @ X", "`X` has shape (6, 2)", "Broadcasting"),
        ("X[0, len(w)]", "last index on axis 1 is 1, and `len(w)` is 2", "float"),
        ("X.sum(1) / (0 * len(w))", "first infinity comes out of", "NaN"),
        ("np.log(-np.abs(X.sum(1)))", "first NaN comes out of `np.log", "infinity"),
        ("w if w > 0 else X", "a condition needs one True or False", "index"),
        ("W", "Do you mean `w`?", "cell"),
        ("list(w).sort()", "in place, and returns None", "Printing"),
        ("X.sum(1) / np.outer(X[:, 0], X[:, 1])", "", "broadcast"),
    ],
)
def test_a_failure_is_read_from_the_operation_behind_it(line, true, false):
    verdict = explained(f"def f(X, w):\n    return {line}", steps=0).verdict
    assert (
        verdict.when
        and true in verdict.diagnosis
        and false not in verdict.diagnosis + verdict.pointer
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 0 if x <= seq[0] else sum(v < x for v in seq)", "`seq` is an empty list"),
        (
            "for i, v in enumerate(seq):\n        if x <= v:\n            return i",
            "loop runs to its end",
        ),
        ("seq.append(x)\n    return sorted(seq).index(x)", "changes the caller's own `seq`"),
    ],
)
def test_plain_python_gets_hints_about_lists(body, words):
    assert words in explained(f"def f(x, seq):\n    {body}", LISTS, steps=0).verdict.diagnosis


def test_an_unused_argument_is_named():
    found = explained("def f(X, w):\n    return np.hypot(X[:, 0], X[:, 1])", steps=0)
    assert "never uses `w`" in found.verdict.pointer and marked(found) == ["w"]


def test_the_search_leaves_the_notebook_as_it_was(capsys):
    source = RIGHT.replace("    out = []", "    out = []; log.append(np.random.rand()); print(1)")
    namespace = loaded("log = []\n" + source.replace("- w", "+ w"))
    outcomes, before = run_calls(namespace, ARRAYS.calls), dict(namespace)
    state = np.random.get_state()[1:3]
    assert explain(namespace, ARRAYS, outcomes, Budget(seconds=30)).marks
    assert namespace == before and len(namespace["log"]) == len(outcomes)
    assert all(map(np.array_equal, state, np.random.get_state()[1:3]))
    assert capsys.readouterr().out == ""


def test_code_that_writes_files_is_not_run_again(tmp_path):
    path = tmp_path / "calls"
    noting = f"from pathlib import Path\ndef note():\n    Path({str(path)!r}).touch()\n"
    namespace = loaded(noting + RIGHT.replace("out = []", "out = []; note()").replace("- w", "+ w"))
    outcomes = run_calls(namespace, ARRAYS.calls)
    path.unlink()
    assert not explain(namespace, ARRAYS, outcomes, Budget()).marks and not path.exists()


def test_edits_that_never_end_or_grow_without_bound_are_survived():
    source = """def f(x, seq):
    rows, i, n = [], 0, 3
    while i < len(seq) + 3:
        rows.append([i])
        i, n = i + 1, n * 2
    return np.array(rows).size % 2 + 40"""
    assert explained(source, LISTS, steps=4e5).verdict.summary == "0 of 15 properties hold"


@pytest.mark.parametrize(
    ("old", "new"), [("+=", "-="), *((old, new) for old in ("-", "**", "/") for new in "+*")]
)
def test_a_workers_hints_repeat_and_keep_the_verdict(old, new):
    namespace = loaded(RIGHT.replace(f" {old} ", f" {new} "))
    verdict = judge(ARRAYS, run_calls(namespace, ARRAYS.calls))
    hinted = with_hints(verdict, brief_hints(namespace, ARRAYS))
    assert needs_hints(verdict) and hinted.excerpt
    assert (hinted.passed, hinted.summary) == (False, verdict.summary)
    assert hinted == with_hints(verdict, brief_hints(namespace, ARRAYS))


@pytest.mark.parametrize("reply", [None, [], {"when": 1}, {"passed": True, "summary": "fine"}])
def test_a_reply_of_another_form_changes_nothing(reply):
    verdict = Verdict(False, "0 of 1 properties hold", "it rains")
    assert with_hints(verdict, reply) == verdict


@pytest.mark.parametrize(
    ("body", "words", "place"),
    [
        (
            "n = 0\n    for v in seq:\n        if v > v + x:\n            n += 1\n    return n",
            "ever true",
            "v > v + x",
        ),
        (
            "rest = seq[:]\n    for v in rest:\n        rest.remove(v)\n    return x",
            "changes its length",
            "rest.remove(v)",
        ),
        (
            "for i in range(5):\n        gap = x - len(seq)\n        if gap > 50:\n"
            "            break\n    return i",
            "never updates",
            "gap > 50",
        ),
    ],
)
def test_a_loop_that_cannot_do_its_job_is_marked(body, words, place):
    suite = suite_of(POSITION, [{"x": 5, "seq": [1, 4, 6]}, {"x": 3, "seq": [1, 4, 6, 8]}])
    found = explained(f"def f(x, seq):\n    {body}", suite, steps=0)
    assert words in found.verdict.pointer and marked(found) == [place]


def test_no_edit_makes_a_list_that_holds_itself():
    source = """def f(x, seq):
    out = []
    for _ in range(2):
        out += [item for item in seq]
    return out"""
    trials = Trials(loaded(source), "f", Budget())
    case = LISTS.cases[0]
    edits = Candidates(Scope(trials.trees["f"], trace_run(trials, case), case.inputs, False))
    made = []
    for edit in (edit for rank in range(UNLIKELY + 1) for edit in edits.of_rank(rank)):
        with edit.made():
            made.append(ast.unparse(trials.trees["f"]))
    assert any("[x for item" in code for code in made)
    assert not any("[out for item" in code for code in made)


def test_a_list_that_holds_itself_is_stopped_between_long_comprehensions():
    source = """def f(x, seq):
    out = [n for n in range(40)][:0]
    for _ in range(2):
        out.append(out)
    return 0"""
    trials = Trials(loaded(source), "f", Budget())
    trials.load({})
    assert trials.run(LISTS.cases[0]).error == ENDLESS


@pytest.mark.parametrize(
    ("body", "words", "place"),
    [
        ("return np.array([w[j - 1] for j in range(len(X[0]))])", "from the far end", "j - 1"),
        ("n = 0 * len(w)\n    return X[n:-n, 0]", "ends at 0 is empty", "-n"),
        ("X.dot(w)\n    return X[:, 0]", "stored nowhere", "X.dot(w)"),
        ("np.abs(a := X @ w, out=a)\n    return a", "", None),
        ("return X[:, 0] + w[len(w) - 1] + w[0 - 1]", "", None),
    ],
)
def test_a_slip_with_arrays_is_seen_without_a_search(body, words, place):
    found = explained(f"def f(X, w):\n    {body}", steps=0)
    assert words in found.verdict.pointer and marked(found) == [place] * bool(place)


def test_the_lines_that_feed_only_the_wrong_result_are_marked():
    source = """def f(X, w):
    r = X @ w
    loss = r @ r
    slope = 2 * X.T @ r
    return loss, slope"""
    suite = suite_of(source, [case.inputs for case in ARRAYS.cases])
    found = explained(source.replace("2 * X.T @ r", "np.sin(w)"), suite, steps=0)
    assert marked(found) == ["slope = np.sin(w)"]
