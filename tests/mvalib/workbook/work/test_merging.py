"""An update brings in the course's new cells, and loses no character of the student's."""

import json
from dataclasses import replace

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mvalib.workbook.work.merging import updated_notebook
from mvalib.workbook.work.versions import digests_of, text_digest, version_of
from tests import default_source
from tests.small_source import info

OLD = info("lab1")
PICTURE = {"a.png": {"image/png": "AAAA"}}


def cells_of(content):
    return [cell | {"source": "".join(cell["source"])} for cell in json.loads(content)["cells"]]


def saved(cells):
    return json.dumps(json.loads(OLD.notebook) | {"cells": cells}).encode()


def lesson(cell):
    return "nbgrader" not in cell["metadata"]


@st.composite
def corrections(draw):
    """The assignment with some lesson cells reworded, removed or added."""
    cells = cells_of(OLD.notebook)
    for number, action in enumerate(draw(st.lists(st.sampled_from("rxa"), max_size=5))):
        at = draw(st.integers(0, len(cells) - 1))
        if action == "a":
            cells.insert(
                at,
                {
                    "cell_type": "markdown",
                    "id": f"n{number}",
                    "metadata": {},
                    "source": f"New {number}",
                },
            )
        elif lesson(cells[at]) and action == "r":
            cells[at]["source"] += f"\n# corrected {number}"
        elif lesson(cells[at]) and cells[at]["cell_type"] == "code":
            del cells[at]
    earlier = tuple(text_digest(cell["source"]) for cell in cells_of(OLD.notebook))
    return replace(OLD, notebook=saved(cells), earlier_cells=earlier)


@st.composite
def begun(draw):
    """A notebook that a student worked in, and those of its cells that hold work of theirs."""
    cells, theirs = cells_of(OLD.notebook), []
    actions = st.sampled_from(["type", "add", "attach", "move", "copy", "delete"])
    for number, action in enumerate(draw(st.lists(actions, max_size=12))):
        at, to = (draw(st.integers(0, len(cells) - 1)) for _ in range(2))
        cell, text = cells[at], f"\nmine {number} {draw(st.text(max_size=8))}"
        if action == "add":
            cells.insert(
                at, cell := {"cell_type": "raw", "id": f"m{number}", "metadata": {}, "source": ""}
            )
        if action == "copy":
            cells.insert(to, cell := cell | {"id": f"c{number}"})
        if action in ("type", "add", "copy"):
            cell["source"] += text
            theirs.append(cell)
        elif action == "attach" and cell["cell_type"] == "markdown":
            cell["attachments"] = PICTURE
            theirs.append(cell)
        elif action == "move":
            cells.insert(to, cells.pop(at))
        elif action == "delete" and not any(cell is each for each in theirs):
            del cells[at]
    theirs = [cell for cell in cells if any(cell is each for each in theirs)]
    if draw(st.booleans()):  # as other editors save
        for number, cell in enumerate(cells):
            cell.update(id=f"other-{number}", metadata={})
    return cells, theirs


def content(cell):
    return cell["cell_type"], cell["source"], cell.get("attachments")


@given(begun(), corrections())
def test_all_work_stays_in_its_order_and_all_corrections_arrive(notebook, new):
    cells, theirs = notebook
    updated = updated_notebook(saved(cells), "lab1.ipynb", new)
    after = cells_of(updated)
    remaining = map(content, after)
    assert all(content(cell) in remaining for cell in theirs)  # consumes: so, in order
    sources = {cell["source"] for cell in after}
    assert all(cell["source"] in sources for cell in cells_of(new.notebook) if lesson(cell))
    assert len({cell["id"] for cell in after}) == len(after)
    nbformat.validate(json.loads(updated))


@given(corrections())
def test_a_blank_notebook_becomes_the_new_blank(new):
    assert cells_of(updated_notebook(OLD.notebook, "a", new)) == cells_of(new.notebook)


@pytest.mark.parametrize("name", ["lab1", "lab2", "lab3", "project"])
def test_a_notebook_of_format_1_becomes_the_present_one_with_its_answers(name):
    old = json.loads(
        (default_source.ROOT / f"tests/autograder/format_1/released/{name}.json").read_bytes()
    )
    new = default_source.info(name)
    expected = cells_of(new.notebook)
    for cell in (*old["cells"], *expected):
        if cell["id"] in (new.exercises[1].key, new.questions[0].key):
            cell["source"] = f"# my answer to {cell['id']}"
    after = cells_of(updated_notebook(json.dumps(old).encode(), "a", new))
    assert [(c["id"], c["source"]) for c in after] == [(c["id"], c["source"]) for c in expected]
    assert version_of(cell["source"] for cell in after)


@pytest.mark.parametrize("code", ["return z", "return (z", "%time x = 1\n    return '\\1'"])
def test_an_answer_gets_the_corrected_docstring_unless_the_student_edited_it(work, code):
    cells = cells_of(OLD.notebook)
    earlier = tuple(digests_of(cell["source"] for cell in cells))
    at = work.at("soft_threshold")
    old = cells[at]["source"]
    cells[at]["source"] = corrected = old.replace('"""', '"""Corrected. ', 1)
    new = replace(OLD, notebook=saved(cells), earlier_cells=earlier)
    annotated = old.replace('"""', '"""My note. ', 1)
    for before, after in ((old, corrected), (annotated, annotated)):
        work["soft_threshold"] = before.replace("raise NotImplementedError()", code)
        updated = cells_of(updated_notebook(work.bytes, "a", new))
        assert updated[at]["source"] == after.replace("raise NotImplementedError()", code)


def test_accents_stay_as_typed_and_half_a_surrogate_pair_survives(work):
    work[work.questions[0]] = text = "Ça dépend \\\ud83d"
    updated = updated_notebook(json.dumps(work.notebook).encode(), "a", OLD)
    assert "Ça dépend".encode() in updated
    assert text in [cell["source"] for cell in cells_of(updated)]
