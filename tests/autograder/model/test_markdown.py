"""Students' Markdown keeps its meaning and stays inert."""

import base64
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.model.markdown import comment_html, inert_html, raster
from tests.autograder.pages import ACTIVE, Markup, assert_inert, png

HTML = [
    '<a href="javascript:evil()">',
    '<td style="background:url(evil)" onclick="evil()">',
    '<p title="$x$ evil">',
    '<img src="attachment:a" width="1 onload=evil()">',
    "<table><tr>",
    "<code>",
    "</section></div>",
    "<!--",
    "\ue0000\ue001",
]


@given(
    st.lists(st.sampled_from([*ACTIVE, "$", "`", "\n\n", "\\", "*", "|", "> ", *HTML]), max_size=8)
)
def test_any_mix_of_markup_stays_inert(pieces):
    page = inert_html("".join(pieces), [{"a": {"image/png": png()}}])
    assert_inert(page)
    assert "href=" not in str(Markup(page).tags) and page.count("<div") == page.count("</div>")


def test_mathematics_tables_and_attached_pictures_survive():
    text = "$\\frac{a}{b} < 1$\n\n| a |\n|---|\n| 1 |\n\n![](attachment:my%20plot.png)"
    tags = dict(Markup(inert_html(text, [{"my plot.png": {"image/png": png()}}])).tags)
    assert {"math", "mfrac", "table"} <= tags.keys()
    assert tags["img"]["src"] == f"data:image/png;base64,{png()}"


def shown(page):
    return re.sub(r"<[^>]*>|\s", "", page)


@pytest.mark.parametrize(
    ("text", "tag", "reads"),
    [
        ("$$\\begin{aligned}a &= b \\\\\n- c &= d\\end{aligned}$$", "mtable", "a=b−c=d"),
        ("So\n\\begin{equation}\na_1 * b_2 *\n\\label{x}\\end{equation}", "msub", "Soa1*b2*"),
        (r"$\arg\min_w f$", "msub", "argminwf"),
        (r"$\text{a<b} \in \mathbb R$", "mtext", "a&lt;b∈ℝ"),
        (r"$\mathcal L(\boldsymbol\theta)$", "mi", "ℒ(𝜽)"),
        (r"\\(x^2\\)", "msup", "x2"),
        (r"$\unknown{x}$", "code", r"\unknown{x}"),
        (r"`$a$` costs \$1 or \$2", "code", "$a$costs$1or$2"),
        ("    $a$", "pre", "$a$"),
        ("a<br>b", "br", "ab"),
        ("w<sub>1</sub>", "sub", "w1"),
        ("if x<y and y>z", "p", "ifx&lt;yandy&gt;z"),
        ("Norms:\n| a | b |\n|:-:|---|\n| $|w|$ | 2 |", "td", "Norms:ab|w|2"),
        ("<table><tr><td>$x$</td></tr></table>", "math", "x"),
        ("[my plot](https://a.test/p)", "p", "myplot(https://a.test/p)"),
    ],
)
def test_an_answer_reads_as_it_did_in_jupyterlab(text, tag, reads):
    page = inert_html(text)
    assert tag in dict(Markup(page).tags) and shown(page) == reads


@pytest.mark.parametrize(
    "text",
    [
        '<img src="attachment:a.png" width="300">',
        "<center><IMG SRC='figs/proof.png'/></center>",
        "![](figs/proof.png)",
        "![proof](./figs/Proof.PNG)",
        "![](../figs/proof.png)",
        f"![](data:image/png;base64,{png()})",
    ],
)
def test_a_picture_that_was_handed_in_is_shown(text):
    files = {"work/figs/proof.png": base64.b64decode(png())}
    page = inert_html(text, [{"a.png": {"image/png": png()}}], files, "work/lab1.ipynb")
    assert dict(Markup(page).tags)["img"]["src"] == f"data:image/png;base64,{png()}"


def test_a_file_that_is_no_picture_is_named_and_not_shown():
    page = inert_html("![](a.png)", files={"a.png": b"<svg onload=evil()>"})
    assert "a.png" in page and "<img" not in page


def test_an_instructors_links_work():
    page = comment_html(
        "[Notes](https://a.test/n), https://a.test/?a=1&b=2. [x](javascript:evil())"
    )
    links = [found["href"] for tag, found in Markup(page).tags if tag == "a"]
    assert links == ["https://a.test/n", "https://a.test/?a=1&b=2"]


@pytest.mark.parametrize(
    ("saved", "kept"),
    [(["AAAA\n", "BB==\n"], "AAAABB=="), ('AA"><AAé', "AAAA"), ("AAA", None), ("A=AA", None)],
)
def test_only_base64_is_kept_of_a_picture(saved, kept):
    assert raster({"image/png": saved}) == (kept and ("image/png", kept))
