import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mvalib.errors import UserError
from mvalib.workbook.notebook.reading import MOST_TEXT, Cell, Unreadable, parse, parse_notebook
from mvalib.workbook.notebook.repair import repair_notebook
from mvalib.workbook.notebook.template import template_of
from tests.small_source import info

CELL = {"cell_type": "code", "id": "a", "source": ["x = 'é'\n"], "metadata": {}, "outputs": []}
SMALL = json.dumps({"cells": [CELL, CELL], "nbformat": 4}, ensure_ascii=False).encode()
JSON = st.recursive(
    st.none() | st.integers() | st.text(st.characters(), max_size=5),
    lambda parts: (
        st.lists(parts, max_size=3)
        | st.dictionaries(st.sampled_from(["nbgrader", "grade_id", "id"]), parts)
    ),
    max_leaves=5,
)


def read_or_refused(data):
    try:
        cells = parse(data, "a.ipynb")
    except Unreadable as error:
        assert str(error).startswith("a.ipynb ") and "\n" not in str(error)
    else:
        assert all(type(text) is str for c in cells for text in (c.source, c.id, c.grade_id))


@given(st.integers(0, len(SMALL)), st.binary(max_size=5), st.integers(0, 200))
def test_the_reader_survives_damaged_bytes(at, inserted, removed):
    read_or_refused(SMALL[:at] + inserted + SMALL[at + removed :])


@given(st.sampled_from(list(CELL)), JSON)
def test_the_reader_survives_any_value_in_any_field(key, value):
    read_or_refused(json.dumps({"cells": [CELL | {key: value}]}).encode())


@given(st.lists(st.text("def ridge():\n\t%!?\\'\"`#=;,.\x00\x0c[]", max_size=30), max_size=4))
def test_any_text_can_be_mended(sources):
    cells = [CELL | {"source": source} for source in sources]
    repaired = repair_notebook(
        parse(json.dumps({"cells": cells}).encode(), "a"), template_of(info("lab1"))
    )
    assert len(repaired.code) == len(sources) + 1


def test_endless_code_in_a_text_cell_is_refused():
    cell = Cell("markdown", "def ridge(X, y, lam): pass\n" + "x\n" * MOST_TEXT)
    with pytest.raises(UserError, match="Text cells hold over"):
        repair_notebook([cell], template_of(info("lab1")))


@pytest.mark.parametrize(
    ("metadata", "kernel"), [({"kernelspec": {"name": "conda"}}, "conda"), ({"kernelspec": 1}, "")]
)
def test_the_kernel_is_read_with_the_cells(metadata, kernel):
    content = json.dumps({"cells": [], "metadata": metadata}).encode()
    assert parse_notebook(content, "a.ipynb").kernel == kernel
