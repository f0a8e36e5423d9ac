"""A student earns what their functions would earn after Run All, whatever befell the file."""

import codecs
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.small_source import info
from tests.work import as_colab

KEYS = [entry.key for entry in info("lab1").exercises]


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
        work["spread"] = work.blank["spread"]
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
    assert set(lost(save(work.notebook))) == {"ridge", "spread"}


@pytest.mark.parametrize("edit", EDITS)
def test_each_harmless_edit_keeps_every_point_and_written_answer(work, marked, edit):
    edit(work, "denoise")
    record = marked(work).record
    assert [finding.share for finding in record.findings] == [1] * len(KEYS)
    assert [answer.text for answer in record.written] == [work[key] for key in work.questions]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (strip_metadata, "metadata"),
        (duplicate, "twice"),
        (blank_copy_below, "blank copy of denoise"),
        (as_markdown, "markdown cell"),
        (move_to_the_end, "moved"),
        (delete_our_code, "deleted"),
        (another_kernel, "conda-env-vision-py"),
    ],
)
def test_each_repair_is_named(work, marked, edit, words):
    assert marked(work).record.repairs == []
    edit(work, "denoise")
    assert words in " ".join(marked(work).record.repairs)


def test_a_blank_notebook_earns_nothing(new_work, marked):
    record = marked(new_work(solved=False)).record
    assert all(finding.verdict.blank for finding in record.findings)
    assert set(record.shares().values()) == {0} and not record.repairs
