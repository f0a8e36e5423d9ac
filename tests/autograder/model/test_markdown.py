"""Students' Markdown keeps its meaning and stays inert."""

from hypothesis import given
from hypothesis import strategies as st

from autograder.model.markdown import inert_html
from tests.autograder.pages import ACTIVE, Markup, assert_inert, png


@given(st.lists(st.sampled_from([*ACTIVE, "$", "`", "\n\n", "\\", "*", "|", "> "]), max_size=8))
def test_any_mix_of_markup_stays_inert(pieces):
    assert_inert(inert_html("".join(pieces)))


def test_mathematics_tables_and_attached_pictures_survive():
    text = "$\\frac{a}{b} < 1$\n\n| a |\n|---|\n| 1 |\n\n![](attachment:my%20plot.png)"
    tags = dict(Markup(inert_html(text, [{"my plot.png": {"image/png": png()}}])).tags)
    assert {"math", "mfrac", "table"} <= tags.keys()
    assert tags["img"]["src"] == f"data:image/png;base64,{png()}"
