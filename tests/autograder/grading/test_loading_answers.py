"""An answer is the code that Run All would give its name, wherever that is written."""

import pytest

ONE_LINE = "def soft_threshold(z, t): return z - np.clip(z, -t, t)"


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
