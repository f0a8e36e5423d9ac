"""A student earns what their functions would earn after Run All, whatever befell the file."""

import codecs
import copy
import io
import json
import random
import socket
import threading
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.course.example_class import example_notebook, saved
from mvalib.workbook.execution import client
from mvalib.workbook.execution.channel import Channel, TimedOut
from mvalib.workbook.notebook.reading import parse
from mvalib.workbook.notebook.repair import repair_notebook
from mvalib.workbook.notebook.template import template_of
from tests.default_source import CATALOGUE, info, written

KEYS = [entry.key for entry in info("lab1").exercises]
ONE_LINE = "def soft_threshold(z, t): return z - np.clip(z, -t, t)"


def strip_metadata(work, key):
    for cell in work.cells:
        cell["metadata"] = {}


def duplicate(work, key):
    work.duplicate(key)


def blank_copy_below(work, key):
    work.insert(work.at(key) + 1, work.blank[key])


def as_markdown(work, key):
    work.cells[work.at(key)]["cell_type"] = "markdown"


def as_raw(work, key):
    work.cells[work.at(key)]["cell_type"] = "raw"


def retype_elsewhere(work, key):
    work.insert(len(work.cells), work[key], work.cells[work.at(key)]["cell_type"])
    work[key] = ""


def move_to_the_end(work, key):
    work.cells.append(work.cells.pop(work.at(key)))


def move_to_the_top(work, key):
    work.cells.insert(0, work.cells.pop(work.at(key)))


def delete_our_code(work, key):
    work.cells[:] = [
        cell
        for cell in work.cells
        if cell["cell_type"] != "code" or cell["id"] in KEYS or cell["id"] not in work.blank
    ]


def another_kernel(work, key):
    work.notebook["metadata"]["kernelspec"]["name"] = "conda-env-vision-py"


def magics(work, key):
    work.insert(2, "%matplotlib inline\n!pip install torch\n%load_ext autoreload\nnp.sum?")


def scratch_cells(work, key):
    for source in ("1 / 0", "this is not python", "while True: pass", "input()", "exit()"):
        work.insert(work.at(key) + 1, source)


def experiments_below_the_answer(work, key):
    work[key] += "\n\nprint('x' * 10**6)\nassert False"


def missing_package(work, key):
    work[key] = f"import a_package_on_my_laptop\n{work[key]}"


def windows_line_ends(work, key):
    work[key] = work[key].replace("\r", "").replace("\n", "\r\n")


EDITS = [
    strip_metadata,
    duplicate,
    blank_copy_below,
    as_markdown,
    as_raw,
    retype_elsewhere,
    move_to_the_end,
    move_to_the_top,
    delete_our_code,
    another_kernel,
    magics,
    scratch_cells,
    experiments_below_the_answer,
    missing_package,
    windows_line_ends,
]


def as_colab(notebook):
    notebook = copy.deepcopy(notebook)
    for cell in notebook["cells"]:
        cell["metadata"] = {"id": cell.pop("id")[::-1]}
        cell["source"] = cell["source"].splitlines(keepends=True)
    return {"Copy of lab1.ipynb": json.dumps(notebook | {"nbformat_minor": 0}).encode()}


def zipped(notebook):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("work/lab1.ipynb", json.dumps(notebook))
        archive.writestr("__MACOSX/work/._lab1.ipynb", b"\x00\x05\x16\x07")
    return {"work.zip": buffer.getvalue()}


SAVINGS = [
    lambda notebook: {"lab1.ipynb": json.dumps(notebook).encode()},
    lambda notebook: {"lab1.ipynb": codecs.BOM_UTF8 + json.dumps(notebook).encode()},
    lambda notebook: {"LAB1.IPYNB": json.dumps(notebook, ensure_ascii=False).encode("utf-16")},
    lambda notebook: {"Zoé's/lab1.ipynb.txt": json.dumps(notebook).encode(), "notes.txt": b"Hi"},
    as_colab,
    zipped,
]


@pytest.fixture(scope="module")
def imperfect(new_work):
    def make():
        work = new_work()
        work.wrong("ridge")
        work["pca"] = work.blank["pca"]
        return work

    return make


@given(
    edits=st.lists(st.tuples(st.sampled_from(EDITS), st.sampled_from(KEYS)), max_size=6),
    save=st.sampled_from(SAVINGS),
)
def test_no_mix_of_harmless_edits_changes_a_score(imperfect, lost, edits, save):
    work = imperfect()
    for edit, key in edits:
        edit(work, key)
    assert set(lost(save(work.notebook))) == {"ridge", "pca"}


@pytest.mark.parametrize("edit", EDITS)
def test_each_harmless_edit_keeps_every_point_and_written_answer(work, marked, edit):
    edit(work, "lasso")
    record = marked(work).record
    assert [finding.share for finding in record.findings] == [1] * len(KEYS)
    assert [answer.text for answer in record.written] == [work[key] for key in work.questions]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (strip_metadata, "metadata"),
        (duplicate, "twice"),
        (blank_copy_below, "blank copy of lasso"),
        (as_markdown, "markdown cell"),
        (move_to_the_end, "moved"),
        (delete_our_code, "deleted"),
        (another_kernel, "conda-env-vision-py"),
    ],
)
def test_each_repair_is_named(work, marked, edit, words):
    assert marked(work).record.repairs == []
    edit(work, "lasso")
    assert words in " ".join(marked(work).record.repairs)


@pytest.mark.parametrize(
    "cells",
    [
        ["def shrink(z, t):\n    return z - np.clip(z, -t, t)", "soft_threshold = shrink"],
        ["def soft_threshold(z, t):\n    return z - clip(z, -t, t)", "from numpy import clip"],
        ["def other(): return 1", f"    {ONE_LINE}"],
        ["def other(): return 1\n1 / 0", f" # mine\n{ONE_LINE}"],
        [
            'def soft_threshold(z, t):\n    """Shrink',
            "each entry.",
            '    """\n    return z - cut(z, t)\n\ndef cut(z, t): return np.clip(z, -t, t)',
        ],
        ["def soft_threshold(z, t):\n    a = -t", "    b = t", "    return z - np.clip(z, a, b)"],
        [f"import asyncio\nawait asyncio.sleep(0)\n{ONE_LINE}"],
        [f"from google.colab import drive\ndrive.mount('/content/drive')\n{ONE_LINE}"],
        ["import a_package_on_my_laptop as mine", f"mine.set_theme()\n{ONE_LINE}"],
        [f"timed = %timeit -o 1\nprint(timed.average)\n{ONE_LINE}"],
        [f"from IPython import get_ipython\nget_ipython().run_line_magic('who', '')\n{ONE_LINE}"],
        ["S = {}\ndef put(to): to[0] = 1", "put(to=S)", f"{ONE_LINE} * S[0]"],
        ["%pylab inline", "soft_threshold = lambda z, t: z - clip(z, -t, t)"],
        ["from numpy import *", "soft_threshold = lambda z, t: z - clip(z, -t, t)"],
        ["def soft_threshold(z, t):\n    cut = np.clip(z, -t, t)", "    return z - cut"],
        ["%%time\ndef soft_threshold(z, t):\n    return z - np.clip(z, -t, t)"],
        ["%%capture\n%time S = 1\ndef soft_threshold(z, t): return S * z - np.clip(z, -t, t)"],
        ["n = int(input('n? '))\nprint(n)\ndef soft_threshold(z, t): return z - np.clip(z, -t, t)"],
        ["S = []", "S.append(1)", "def soft_threshold(z, t): return z - S[0] * np.clip(z, -t, t)"],
        [
            "S = 0",
            "S += 1",
            "1 / 0\nS = 5",
            "soft_threshold = lambda z, t: z - S * np.clip(z, -t, t)",
        ],
        [
            "def setup():\n    global S\n    S = 1",
            "setup()",
            "def soft_threshold(z, t): return z - S * np.clip(z, -t, t)",
        ],
        [
            "%%writefile mine.py\nimport numpy\ndef f(z, t): return z - numpy.clip(z, -t, t)",
            "from mine import f as soft_threshold",
        ],
        [
            "class Shrinker:\n    def __call__(self, z, t): return z - np.clip(z, -t, t)",
            "soft_threshold = Shrinker()",
        ],
        ["def soft_threshold(z, t): return z - np.clip(z, -t, t) * (len(x_train) > 0)"],
        [
            "def soft_threshold(z, t): return z - np.clip(z, -t, t)",
            "raise ValueError\ndef soft_threshold(z, t): return z",
        ],
    ],
)
def test_an_answer_may_be_spread_over_cells(work, lost, cells):
    work["soft_threshold"] = ""
    for source in cells:
        work.insert(work.at("soft_threshold"), source)
    assert not lost(work)


def test_an_answer_may_import_a_file_beside_the_notebook(work, lost):
    files = {"mine.py": f"import numpy as np\n{work['soft_threshold']}".encode()}
    work["soft_threshold"] = "from mine import soft_threshold"
    assert not lost(files | {"lab1.ipynb": work.bytes})


@pytest.mark.parametrize(
    "code",
    [
        "import sys, warnings; warnings.warn('careful'); print('oops', file=sys.stderr)",
        "print('x' * 1000)",
        "import os; os.write(1, b'x' * 1000)",
        "input('press enter')",
        "display(args)",
        "np.float64(1) / 0",
        "open('log.txt', 'w').write('called')",
        "from concurrent.futures import ThreadPoolExecutor as P; P(1).submit(int).result()",
    ],
)
def test_noise_inside_a_right_answer_costs_nothing(work, lost, code):
    work.first_run(code)
    assert not lost(work)


def test_an_answer_may_draw_and_use_the_libraries(work, lost):
    work.first_run(
        "plt.plot([1, 2]); plt.title('$x^2$'); plt.savefig('mine.png'); plt.show(); plt.close()\n"
        "import scipy.stats, skimage.filters\n"
        "from sklearn.cluster import KMeans; KMeans(2).fit(np.eye(3))",
        key="bias_variance",
    )
    assert not lost(work)


@pytest.fixture
def hasty(plan, monkeypatch):
    monkeypatch.setattr(client, "DEFAULT_SECONDS", 2)
    return replace(
        plan,
        exercises=[replace(tests, info=replace(tests.info, seconds=2)) for tests in plan.exercises],
    )


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("return (", "does not compile"),
        ("while True: pass", "did not finish"),
        ("import time; time.sleep(1000)", "did not finish"),
        ("import ctypes; ctypes.string_at(0)", "crashed"),
        ("import os; os._exit(0)", "crashed"),
        ("raise KeyboardInterrupt", "crashed"),
        ("exit()", "SystemExit"),
        ("np.ones(10**10)", "MemoryError"),
        ("return soft_threshold(*args)", "RecursionError"),
        ("return np.zeros(10**6)", "far more data"),
    ],
)
def test_a_disaster_costs_that_exercise_alone(work, lost, hasty, code, words):
    work.first_run(code)  # lasso calls this function
    failed = lost(work, plan=hasty)
    assert list(failed) == ["soft_threshold"]
    assert words in failed["soft_threshold"].message("")


@pytest.mark.parametrize("code", ["while True: pass", "import os; os.abort()"])
def test_a_line_that_hangs_or_crashes_above_an_answer_is_skipped(work, marked, hasty, code):
    work["soft_threshold"] = f"{code}\n{work['soft_threshold']}"
    record = marked(work, plan=hasty).record
    assert all(finding.share == 1 for finding in record.findings)
    assert "was skipped" in record.repairs[0]


def test_waiting_for_a_processor_is_not_held_against_an_answer():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        channel = Channel(ours, queued=lambda: 2.0)
        channel.allow(0.5)
        threading.Timer(0.7, Channel(theirs).send, ["late"]).start()
        assert channel.receive(100) == "late"
        with pytest.raises(TimedOut):
            channel.receive(100)


def test_an_error_above_the_definition_leaves_it_undefined_and_says_so(work, lost):
    work["ridge"] = f"1 / 0\n{work['ridge']}"
    assert "ZeroDivisionError" in lost(work)["ridge"].diagnosis


def test_the_later_of_two_definitions_counts(work, lost):
    work.duplicate("ridge")
    work["twin"] = "def ridge(X, y, lam): return X[0], 0.0"
    assert list(lost(work)) == ["ridge"]


@pytest.mark.parametrize(
    "reuse",
    [
        "soft_threshold = soft_threshold(2.0, 1.0)",
        "for soft_threshold in ([1], [2]): soft_threshold.copy()",
    ],
)
def test_an_answer_outlives_the_reuse_of_its_name(work, marked, lost, reuse):
    work.insert(len(work.cells), reuse)
    assert not lost(work)
    assert "reuses the name soft_threshold" in marked(work).record.repairs[0]
    work.insert(len(work.cells), "soft_threshold = lambda z, t: z")
    assert list(lost(work)) == ["soft_threshold"]


@pytest.mark.parametrize("name", ["h", "trends"])
def test_our_later_cells_do_not_overwrite_what_an_answer_uses(work, marked, name):
    work["soft_threshold"] = f"{name} = 1\n{ONE_LINE} * {name}"
    record = marked(work).record
    assert all(finding.share == 1 for finding in record.findings)
    assert f"reuses the name {name}" in record.repairs[0]


def test_an_old_draft_in_a_raw_cell_does_not_undo_an_answer(work, lost):
    draft = work["classify"] + "\n\ndef predict_labels(X, w, b): return X"
    work["classify"] = work["classify"].partition("def error_rate")[0]
    work.insert(len(work.cells), draft, "raw")
    assert not lost(work)


def test_a_wrong_early_answer_costs_once_and_a_second_mistake_is_still_named(work, marked, lost):
    first = work.wrong("soft_threshold")
    findings = {finding.key: finding for finding in marked(work).record.findings}
    assert findings["soft_threshold"].verdict.diagnosis == first
    assert (findings["lasso"].share, findings["lasso"].stood_in) == (1, ["soft_threshold"])
    second = work.wrong("lasso")
    assert lost(work)["lasso"].diagnosis == second


@pytest.mark.parametrize("assignment", CATALOGUE.names)
def test_an_undamaged_notebook_needs_no_repair(assignment):
    for seed in range(12):
        cells = parse(
            saved(
                example_notebook(written(assignment), info(assignment), "ada", random.Random(seed))
            ),
            "a.ipynb",
        )
        assert repair_notebook(cells, template_of(info(assignment))).repairs == []


def test_a_blank_notebook_earns_nothing(new_work, marked):
    record = marked(new_work(solved=False)).record
    assert all(finding.verdict.blank for finding in record.findings)
    assert set(record.shares().values()) == {0} and not record.repairs


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("place", ["in it", "below", "in the question", "as code", "in quotes"])
def test_a_written_answer_is_found_where_students_put_it(work, marked, place, ids):
    key, text = work.questions[1], "It's the bias, I think."
    at = work.at(key)
    work[key] = text if place in ("in it", "as code") else "YOUR ANSWER HERE"
    if place == "below":
        work.insert(at + 1, text, "markdown")
    elif place == "in quotes":
        work.insert(at + 1, text := f'"""{text}"""')
    elif place == "in the question":
        work.cells[at - 2]["source"] += f"\n\n{text}"
    elif place == "as code":
        work.cells[at]["cell_type"] = "code"
    answer = marked(work if ids else as_colab(work.notebook)).record.written[1]
    assert answer.text == text


@pytest.mark.parametrize("place", ["new cell", "comment", "lesson", "report"])
def test_a_blank_is_left_to_a_person_if_the_answer_may_be_elsewhere(work, marked, place):
    key = work.questions[0]
    work[key] = "YOUR ANSWER HERE"
    assert marked(work).record.shares()[key] == 0
    text, files = "# My answer to question 1: it overfits.", {}
    if place == "lesson":
        work.cells[work.at(key) + 1]["source"] += f"\n\n{text}"
    elif place == "report":
        files["answers.txt"] = text.encode()
    else:
        work.insert(len(work.cells), text, "code" if place == "comment" else "markdown")
    assert key not in marked(files | {"lab1.ipynb": work.bytes}).record.shares()
