import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mvalib.errors import UserError
from mvalib.workbook.notebook.dependencies import Program
from mvalib.workbook.notebook.loading import fresh_namespace, load


@pytest.mark.parametrize(
    "source", ["%%writefile 'a\n", "%%writefile  \nx", "(" * 500, "x = " + "-" * 50_000 + "1"]
)
def test_a_cell_that_cannot_be_parsed_is_only_broken(source):
    assert list(Program([source, "y = 1"]).broken) == [0]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["x = 1\n" * 6000], "5,000 statements"),
        (["x = 1\n" * 100] * 60, "5,000 statements"),
        (["%ls\n" * 600], "too many lines like `%ls`"),
    ],
)
def test_a_huge_program_is_refused(cells, cause):
    with pytest.raises(UserError, match=cause):
        Program(cells)


def test_a_function_named_top_has_locals_like_any_other():
    ((_, top),) = Program(["def top(n):\n    global y\n    x = y = n + z\n    return x"]).statements
    assert (top.later_reads, top.later_writes) == ({"y", "z"}, {"y"})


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
