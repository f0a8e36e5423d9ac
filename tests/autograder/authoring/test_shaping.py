"""`mva.toml` chooses the assignments, and skips parts of them or makes them optional."""

from functools import cache
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.authoring.notebooks import solved_notebook, source_notebook
from autograder.authoring.shaping import needed_answers, shaped_info
from autograder.model.toml_file import Table
from mvalib.workbook.notebook.dependencies import Program
from tests.default_source import CATALOGUE, info, written

RIGHT = "def standardise(X): return (X - X.mean(0)) / X.std(0)"


def shape(author, table, names):
    others = author.read("demo/mva.toml").replace(f"\n[{table}]\n", "\n")
    author.write("demo/mva.toml", f"{others}\n[{table}]\nexample = {names}\n")


def test_the_weights_say_which_assignments_a_course_has(second):
    second.edit("mine/course.toml", "weight = 2\n", "")
    second.course()
    assert "second = 1 under [weights]" in second.refusal("grade", "second", cwd="demo")
    assert "labs/second.ipynb" not in second.handout()

    second.edit("demo/mva.toml", "# second = 1", "second = 4")
    assert "--update" in second.refusal("handout", cwd="demo")
    second.update()
    second.hand_in("ada", "second")
    assert "labs/second.ipynb" in second.handout()
    assert second.marks("second")["ada"]["course_max"] == "5"

    second.edit("demo/mva.toml", "example = 1\n", "")  # it is required, and now counts for nothing
    assert "labs/example.ipynb" in second.handout() and second.marks()["ada"]["mark_max"] == "0"


@pytest.mark.parametrize("name", ["ridge", "1.7", " Ridge"])
def test_an_exercise_is_named_by_its_key_or_its_number(name):
    table = Table(Path("mva.toml"), "", {"skip": {"lab1": [name]}})
    assert [exercise.key for exercise in shaped_info(info("lab1"), table).skipped] == ["ridge"]


def test_a_skipped_exercise_leaves_the_maximum_the_notebook_and_the_handout(author):
    author.course()
    shape(author, "skip", [" x.2", "why_scale"])
    assert "THE ANSWERS" not in author.update()
    notebook = author.handout()["labs/example.ipynb"].decode()
    assert "most_similar(" not in notebook and "which feature decides" not in notebook
    author.hand_in("ada", standardise=RIGHT)
    author.grade()
    row = author.marks()["ada"]
    assert (row["auto_max"], row["manual_max"], row["mark"], row["final"]) == ("2", "0", "1", "yes")


def test_an_answer_that_later_work_calls_is_handed_out_only_when_it_is_given(author):
    author.course()
    before = author.files("demo/re*/*/*")
    shape(author, "skip", ["standardise"])
    message = author.refusal("course", ".", "--update", cwd="demo")
    assert 'example = ["standardise"] under [given]' in message
    assert author.files("demo/re*/*/*") == before
    shape(author, "given", ["X.1"])
    assert "THE ANSWERS to standardise" in author.update()
    notebook = author.handout()["labs/example.ipynb"].decode()
    assert "X.std(axis=0)" in notebook and "np.argmin(distances)" not in notebook
    answer = (
        "def most_similar(X, i):\n Z = standardise(X)\n return ((Z - Z[i])**2).sum(1).argsort()[1]"
    )
    author.hand_in("ada", most_similar=answer)
    author.grade()
    assert author.marks()["ada"]["auto_score"] == author.marks()["ada"]["auto_max"] == "3"


def test_a_given_answer_does_not_bring_out_a_skipped_one_that_it_calls(author):
    author.course()
    shape(author, "given", ["why_scale"])
    assert "written question" in author.refusal("course", ".", "--update", cwd="demo")
    author.edit("demo/mva.toml", "['why_scale']", "['most_similar']")
    shape(author, "skip", ["standardise"])
    message = author.refusal("course", ".", "--update", cwd="demo")
    assert 'example = ["most_similar", "standardise"] under [given]' in message


def test_a_function_that_a_later_assignment_imports_must_be_given(second):
    second.course()
    shape(second, "skip", ["standardise", "most_similar"])
    assert "takes standardise out" in second.refusal("course", ".", "--update", cwd="demo")
    shape(second, "given", ["standardise"])
    assert "THE ANSWERS to standardise:" in second.update()


def test_what_is_optional_leaves_the_maximum_and_keeps_its_points(author):
    author.course()
    author.hand_in("ada", standardise=RIGHT)
    author.grade()
    assert author.marks()["ada"]["mark"] == "0.29"  # 2 of 7
    shape(author, "optional", ["standardise", "why_scale"])
    author.update()
    assert author.marks()["ada"]["mark"] == "0.67"  # 2 of 3
    assert author.handout()["labs/example.ipynb"].decode().count("going further") == 2


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["nearest"], "nothing named 'nearest'"),
        ([1.1], "in quotes"),
        (["scaling"], "nothing required"),
    ],
)
def test_a_wrong_name_is_refused_and_changes_nothing(author, names, words):
    author.course()
    before = author.files("demo/re*/*/*")
    shape(author, "skip", names)
    message = author.refusal("course", ".", "--update", cwd="demo")
    assert words in message and "mva.toml" in message and author.files("demo/re*/*/*") == before


def undefined(notebook):
    """The names that a notebook's code reads, and that nothing in it defines by then."""
    program = Program([cell.source for cell in notebook.cells if cell.cell_type == "code"])
    everywhere = {name for _, statement in program.statements for name in statement.writes}
    defined, missing = set(), set()
    for _, statement in program.statements:
        defined |= statement.writes
        missing |= (statement.reads - defined) | (statement.later_reads - everywhere)
    return missing


def shaped_notebook(name, skipped):
    table = Table(Path("mva.toml"), "", {"skip": {name: skipped}})
    shaped = shaped_info(info(name), table)
    return solved_notebook(
        source_notebook(written(name), shaped, needed_answers(written(name), shaped, set()))
    )


@cache
def undefined_in_whole(name):
    return undefined(shaped_notebook(name, []))


@pytest.mark.parametrize("name", CATALOGUE.names)
@settings(max_examples=8)
@given(data=st.data())
def test_whatever_is_skipped_no_remaining_cell_lacks_a_name(name, data):
    choices = [*info(name).sections, *(item.key for item in info(name).graded)]
    skipped = data.draw(st.lists(st.sampled_from(choices), min_size=1, max_size=4))
    notebook = shaped_notebook(name, skipped)
    nbformat.validate(notebook)
    assert undefined(notebook) <= undefined_in_whole(name)
    assert not {cell.id for cell in notebook.cells} & set(skipped)


def test_a_lab_with_skipped_parts_runs_from_top_to_bottom(tmp_path):
    from nbclient import NotebookClient

    notebook = shaped_notebook("lab1", ["s08_lasso", "s04_logistic", "ridge", "1.2"])
    assert not any("## " in cell.source and "asso" in cell.source[:40] for cell in notebook.cells)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
