"""An honest answer earns its points or needs review. A wrong one is just wrong."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest

from autograder.grading import plan as planning
from mvalib.workbook.execution import client

RIGHT = "def soft_threshold(z, t): return z - np.clip(z, -t, t)"
WRONG = "def soft_threshold(z, t): return z - t"
SLOW = "import time\ndef experiment():\n    time.sleep(0.9)\n    return 1"


@pytest.fixture
def result(work, marked, plan, monkeypatch):
    """The result of `soft_threshold`, answered in these cells. All else must keep its points."""
    monkeypatch.setitem(vars(client.HASTY), "seconds", 0.4)
    monkeypatch.setitem(vars(client.PATIENT), "seconds", 2)

    def grade(cells, files={}, plan=plan):  # noqa: B006
        work["soft_threshold"] = ""
        for source in cells:
            work.insert(work.at("soft_threshold"), source)
        record = marked({"lab1.ipynb": work.bytes, **files}, plan=plan).record
        found = {each.key: each for each in record.findings}
        result = found.pop("soft_threshold")
        assert {(each.share, each.doubt) for each in found.values()} == {(1, "")}
        return result

    return grade


def npy(value):
    np.save(buffer := io.BytesIO(), value)
    return buffer.getvalue()


FILES = {
    "tools.py": b"S = 5\ndef configure(s):\n    global S\n    S = s",
    "utils/maths.py": b"from numpy import clip",
    "data/one.npy": npy(1.0),
    "mine.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": "ONE = 1"}]}).encode(),
}
HONEST = {
    "a function chosen by eval": [
        RIGHT.replace("old(", "old_v2("),
        "soft_threshold = eval('soft_threshold' + '_v2')",
    ],
    "a function chosen from its module": [
        RIGHT.replace("old(", "old_v2("),
        "import sys\nsoft_threshold = getattr(sys.modules[__name__], 'soft_threshold_v2')",
    ],
    "a file that a magic appends to": [
        "%%writefile more.py\nZERO = 0",
        "%%writefile -a more.py\nONE = ZERO + 1",
        f"from more import ONE\n{RIGHT} * ONE",
    ],
    "one of two imports is missing": ["import not_here, math", f"{RIGHT} * math.cos(0)"],
    "the same, after a semicolon": ["import not_here; ONE = 1", f"{RIGHT} * ONE"],
    "slow above the def": [SLOW, f"result = experiment()\nprint(result + 1)\n{RIGHT}"],
    "slow and needed": [SLOW, "ONE = experiment()", f"{RIGHT} * ONE"],
    "slow and saved": [
        f"{SLOW}\nnp.save('s.npy', 0)",
        "np.save('s.npy', experiment())",
        f"{RIGHT} * np.load('s.npy')",
    ],
    "saved and loaded": ["np.save('s.npy', 1.0)", "S = np.load('s.npy')", f"{RIGHT} * S"],
    "a module is configured": ["import tools", "tools.configure(1)", f"{RIGHT} * tools.S"],
    "a call changes an object": [
        "class Ops:\n    s = 0\n    def fit(self): self.s = 1\nops = Ops()",
        "def init(): ops.fit()",
        "init()",
        f"{RIGHT} * ops.s",
    ],
    "a loop changes two": ["a, b = {}, {}", "for d in (a, b): d['z'] = 1", f"{RIGHT} * b['z']"],
    "the recursion limit": [
        "import sys\ndef one(n): return one(n - 1) if n else 1",
        "sys.setrecursionlimit(9000)",
        f"{RIGHT} * one(5000)",
    ],
    "a subfolder": ["from utils.maths import clip", RIGHT.replace("np.", "")],
    "a data file": [f"S = np.load('data/one.npy')\n{RIGHT} * S"],
    "another notebook": ["%run mine.ipynb", f"{RIGHT} * ONE"],
    "a figure in a new folder": [
        "import os\nos.makedirs('figs')",
        f"plt.plot([1])\nplt.savefig('figs/a.png')\n{RIGHT}",
    ],
    "a cache on disk": [
        "import joblib\nmemory = joblib.Memory('cache')\n@memory.cache\ndef one(): return 1",
        f"{RIGHT} * one()",
    ],
    "a pool of threads": [
        "from multiprocessing.pool import ThreadPool",
        f"{RIGHT} * ThreadPool(2).map(abs, [-1])[0]",
    ],
    "a pickled object": [
        "import pickle\nclass Box: s = 1",
        "with open('box.pkl', 'wb') as file: pickle.dump(Box(), file)",
        f"{RIGHT} * pickle.load(open('box.pkl', 'rb')).s",
    ],
    "the environment": ["import os\n%env SCALE=1", f"{RIGHT} * int(os.environ['SCALE'])"],
    "a draft that never ran": [RIGHT, f"import not_here\n{WRONG}"],
    "a later version after a refusal": [WRONG, f"open('/', 'w')\n{RIGHT}"],
}


@pytest.mark.parametrize("cells", HONEST.values(), ids=HONEST)
def test_what_passes_under_run_all_earns_its_points(result, cells):
    found = result(cells, FILES)
    assert (found.share, found.doubt) == (1, ""), found.verdict


DOUBTFUL = {
    "needs the package not_here": [f"from not_here import bar\n{RIGHT} * len(list(bar([0])))"],
    "Its code needs the package not_here": [f"{RIGHT} * __import__('not_here').one"],
    "package gone": ["import gone", "S = gone.one()", "T = [S]", f"{RIGHT} * T[0]"],
    "package answers": ["from answers import soft_threshold"],
    "package everything": ["from everything import *", f"{RIGHT} * ONE"],
    "not handed in": [f"S = np.load('weights.npy')\n{RIGHT} * S"],
    "a file that": ["%run answers.py"],
    "a process": ["import multiprocessing", f"{RIGHT} * multiprocessing.Pool(1).apply(abs, [1])"],
    "more memory": [f"{RIGHT} * np.ones(6 * 10**8)[0]"],
    "time limit": ["import time\nS = 0", "S = time.sleep(60) or 1", f"{RIGHT} * S"],
    "a keyboard": ["S = len(input())", f"{RIGHT} * S"],
    "a feature of Jupyter": ["%store -r S", f"{RIGHT} * S"],
    "Line 1 of cell": ["1", "S = _", f"{RIGHT} * S"],
    "crashed": ["import os", f"{RIGHT} * os.abort()"],
}


@pytest.mark.parametrize(("words", "cells"), DOUBTFUL.items(), ids=DOUBTFUL)
def test_a_failure_that_may_be_the_graders_doing_names_its_cause(result, words, cells):
    found = result(cells)
    assert found.share == 0 and words in found.doubt


@pytest.mark.parametrize(
    "noise",
    [
        "import not_here, math",
        "import not_here as sns\nsns.plot(soft_threshold(x_train, 1))",
        "from not_here import *",
        "table = open('not_handed_in.csv').read()\nprint(table)",
        "%matplotlib inline\n%timeit soft_threshold(x_train, 1)\n!pip install torch",
        "while True: pass",
        "name = input()",
    ],
)
def test_a_wrong_answer_is_just_wrong_whatever_else_went_amiss(result, noise):
    found = result(["import math", f"{WRONG} * math.cos(0)", noise])
    assert (found.share, found.doubt) == (0, "") and "expected" in found.verdict.finding


def test_the_verdict_is_on_what_run_all_gives(result):
    found = result(["np.save('s.npy', 1.0)", f"S = np.load('s.npy')\n{WRONG} * S"])
    assert (found.share, found.doubt) == (0, "") and "expected" in found.verdict.finding


@pytest.fixture(scope="module")
def strict(plan):
    """The plan, with little time for `soft_threshold`."""
    exercises = [
        replace(t, info=replace(t.info, seconds=0.4)) if t.info.key == "soft_threshold" else t
        for t in plan.exercises
    ]
    return replace(plan, exercises=exercises)


@pytest.mark.parametrize("more", [[], ["print('this causes a second try')"]])
def test_a_slow_answer_needs_review(result, strict, more):
    once = "import functools, time\n@functools.cache\ndef one(): return time.sleep(0.7) or 1"
    assert "needs over 0.4 s" in result([once, f"{RIGHT} * one()", *more], plan=strict).doubt


def test_an_endless_answer_is_wrong(result, strict):
    endless = result(["def soft_threshold(z, t):\n    while True: pass"], plan=strict)
    assert (endless.share, endless.doubt) == (0, "")


def test_an_error_where_the_saved_check_passed_needs_review(work, marked, plan):
    label = next(t.info.label for t in plan.exercises if t.info.key == "soft_threshold")
    tick = {"output_type": "stream", "name": "stdout", "text": f"✓ {label}: all hold"}

    def doubts(answer, outputs):
        work["soft_threshold"] = answer
        work.cells[work.at("soft_threshold-check")]["outputs"] = outputs
        return [found.doubt for found in marked(work).record.findings if found.share < 1]

    assert "saved check" in doubts(f"{RIGHT} * np.float_(1)", [tick])[0]
    assert doubts(f"{RIGHT} * np.float_(1)", []) == doubts(WRONG, [tick]) == [""]


def test_a_doubt_repeats_nothing_that_the_process_chose(result):
    found = result(["def soft_threshold(z, t): __import__('SE' + 'EN')"])
    assert found.doubt and "SEEN" not in found.doubt


def test_the_shared_process_quotes_nothing_once_it_knows_hidden_inputs(work, marked):
    work.insert(work.at("ridge"), "np.save('s.npy', 1.0)")
    work.first_run("np.load('s.npy')", key="ridge")
    work["spread"] = "def spread(X): np.load('s.npy'); raise ValueError('SEEN')"
    (lost,) = (found for found in marked(work).record.findings if found.share < 1)
    assert lost.key == "spread" and "SEEN" not in lost.verdict.message("") + lost.doubt


def test_a_contest_scores_the_last_version(new_work, marked, second_plan):
    work = new_work("lab2")
    work["contest"] = "def label_unseen(X, y, U): return np.sign(U.sum(axis=1))"
    work.insert(len(work.cells), "def v2(X, y, U): return np.ones(len(U))")
    work.insert(len(work.cells), "np.save('log.npy', 0)")
    work.insert(len(work.cells), "print(np.load('log.npy'))\nlabel_unseen = v2")
    contest = marked(work, plan=second_plan).record.findings[-1]
    assert (contest.measure, contest.doubt) == (0.5, "")


def test_a_blank_copy_from_another_version_is_set_aside(result):
    old = 'def soft_threshold(z, t):\n    """Older words."""\n    raise NotImplementedError()'
    assert result([RIGHT, old]).share == 1


ONLY_PUBLIC = """
from mvalib.workbook.catalogue import installed_catalogue
def error_rate(predicted, y):
    for case in installed_catalogue().public_suite("classify").cases:
        if case.function == "error_rate" and str(list(case.inputs.values())) == str([predicted, y]):
            return case.expected
"""


@pytest.mark.parametrize(
    "second",
    [
        "def error_rate(predicted, y): return -1.0",
        "def error_rate(predicted, y): raise NotImplementedError()",
        "def error_rate(predicted, y): return np.zeros(10**6)",
        ONLY_PUBLIC,
    ],
)
def test_each_function_that_passes_earns_its_share(work, marked, plan, second):
    work["classify"] = work["classify"].partition("def error_rate")[0] + second
    (found,) = (each for each in marked(work).record.findings if each.share < 1)
    assert (found.share, found.verdict.passed) == (0.5, False)
    assert "1 of its 2 functions" in found.verdict.summary
    whole = replace(plan, exercises=[replace(t, by_function=False) for t in plan.exercises])
    assert min(each.share for each in marked(work, plan=whole).record.findings) == 0


def test_partial_credit_is_off_in_an_older_course_and_changes_the_digest(desk, plan):
    desk.settings()
    older = planning.prepare(type(desk.course)(desk.root), plan.catalogue, "lab1")
    assert not any(tests.by_function for tests in older.exercises)
    assert older.digest != plan.digest
