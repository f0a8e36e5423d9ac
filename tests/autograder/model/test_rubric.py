import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.authoring.sections import read_section
from autograder.model.rubric import split_rubric
from mvalib.errors import UserError

ITEMS = st.tuples(st.sampled_from([0.5, 1, -1]), st.sampled_from(["Says $x$.", "Gives a reason."]))


@given(st.lists(ITEMS, min_size=1), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "# "]))
def test_items_are_read_from_wrapped_lines_and_from_comments(items, ending, comment):
    lines = ["**Rubric**", ""]
    for points, text in items:
        first, rest = text.split(" ", 1)
        lines += [f"- ({points}) {first}", f"  {rest}"]
    model, found = split_rubric(ending.join(["So.", "", *(comment + line for line in lines)]))
    assert model.strip("#\n ") == "So." and [(x.points, x.text) for x in found] == items


@pytest.mark.parametrize("text", ["So.", "**Rubric.** 1 point each.", "**Rubric**\n\nBe kind."])
def test_a_model_answer_without_items_stays_whole(text):
    assert split_rubric(text) == (text, [])


def test_items_must_add_up_to_the_question(tmp_path):
    lines = ["### BEGIN SOLUTION", "**Rubric**", "- (1) One.", "- (one) Two.", "### END SOLUTION"]
    path = tmp_path / "s01_a.py"
    path.write_text('# %% [markdown] question="why" points=2\n# ' + "\n# ".join(lines))
    with pytest.raises(UserError, match="add up to 1, and the question has 2"):
        list(read_section(path))


def test_items_are_read_as_people_type_them():
    _, items = split_rubric("Rubric:\n1. (1 pt) Why.\n2. (0,5 Marks): How.\n- (\u22121) Guesses.")
    assert [(item.points, item.text) for item in items] == [
        (1, "Why."),
        (0.5, "How."),
        (-1, "Guesses."),
    ]
