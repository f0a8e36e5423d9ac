import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mvalib.errors import UserError
from mvalib.workbook.notebook.dependencies import Program
from mvalib.workbook.notebook.loading import fresh_namespace, load
from mvalib.workbook.notebook.reading import Unreadable, parse
from mvalib.workbook.notebook.repair import repair_notebook
from mvalib.workbook.notebook.template import template_of
from tests.default_source import info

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


@pytest.mark.parametrize(
    "source", ["%%writefile 'a\n", "%%writefile  \nx", "(" * 500, "x = " + "-" * 50_000 + "1"]
)
def test_a_cell_that_cannot_be_parsed_is_only_broken(source):
    assert list(Program([source, "y = 1"]).broken) == [0]


def test_a_huge_program_is_refused():
    with pytest.raises(UserError, match="statements"):
        Program(["x = 1\n" * 6000])


NAMES = st.sampled_from("abc")
LINES = st.one_of(
    st.builds("{} = [{}]".format, NAMES, st.integers(0, 9)),
    st.builds("{} = {} + {}".format, NAMES, NAMES, NAMES),
    st.builds("{} = {}".format, NAMES, NAMES),
    st.builds("{} += [1]".format, NAMES),
    st.builds("{}.append(len({}))".format, NAMES, NAMES),
    st.builds("{}[0] = 7".format, NAMES),
    st.builds("del {}".format, NAMES),
    st.builds("def f():\n    return list({})".format, NAMES),
    st.builds("def g():\n    global {0}\n    {0} = [5]".format, NAMES),
    st.builds("{} = f()".format, NAMES),
    st.builds("{0} = [{1} for {1} in {2}]".format, NAMES, NAMES, NAMES),
    st.builds("for _ in range(2):\n    {0} = {0} + [2]".format, NAMES),
    st.sampled_from(["g()", "1 / 0", "print(a)"]),
)


@given(st.lists(st.lists(LINES, min_size=1, max_size=3).map("\n".join), max_size=6), NAMES)
@settings(max_examples=600)
def test_the_chosen_statements_give_what_run_all_gives(cells, name):
    cells = ["a = [0]\nb = [1]\nc = [2]", *cells]
    everything = {"print": lambda *_: None}
    for cell in cells:
        with contextlib.suppress(Exception):
            exec(cell, everything)
    chosen = fresh_namespace()
    load(Program(cells, ours=()).steps([name]), chosen)
    assert chosen.get(name) == everything.get(name)
