"""Students' text and outputs stay inert in the feedback and in the formgrader."""

import base64
import html
import io
import re
from html.parser import HTMLParser

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbconvert import HTMLExporter
from nbgrader.server_extensions.formgrader import handlers
from PIL import Image

from autograder.model.cell_ids import cell_points
from autograder.model.markdown import inert_html
from autograder.reports import rendering

ACTIVE = [
    "<script>evil()</script>",
    "<img src=x onerror=evil()>",
    "[link](javascript:evil())",
    "![remote](https://example.invalid/evil.png)",
    r"$\text{<script>evil()</script>}$",
    r"$\href{javascript:evil()}{x}$",
    "$$</math><iframe src=evil>$$",
    '```html" onmouseover="evil()\n</code></pre>\n\n<script>evil()</script>\n```',
    "</div>\n\n<svg onload=evil()>",
    '![x](data:image/png;base64,AAAA"onerror="evil())',
]


class Markup(HTMLParser):
    """The tags of a page, with their attributes, and what its scripts say."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.scripts = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.scripts += data * (self.cdata_elem == "script")


def assert_inert(page):
    markup = Markup(page)
    assert "evil" not in markup.scripts
    for tag, attributes in markup.tags:
        assert tag not in ("iframe", "svg")
        for name, value in attributes.items():
            assert "evil" not in name and (name == "class" or "evil" not in (value or "")), tag


def png():
    buffer = io.BytesIO()
    Image.new("RGB", (3, 2), "red").save(buffer, "png")
    return base64.b64encode(buffer.getvalue()).decode()


def formgrader_page(notebook):
    exporter = HTMLExporter(
        template_name="formgrade", extra_template_basedirs=[handlers.template_path]
    )
    notebook = nbformat.reads(notebook, 4)
    nbformat.validate(notebook)
    return exporter.from_notebook_node(notebook, {"index": 0, "total": 1, "base_url": ""})[0]


@given(st.lists(st.sampled_from([*ACTIVE, "$", "`", "\n\n", "\\", "*", "|", "> "]), max_size=8))
def test_any_mix_of_markup_stays_inert(pieces):
    assert_inert(inert_html("".join(pieces)))


def test_mathematics_tables_and_attached_pictures_survive():
    text = "$\\frac{a}{b} < 1$\n\n| a |\n|---|\n| 1 |\n\n![](attachment:my%20plot.png)"
    tags = dict(Markup(inert_html(text, [{"my plot.png": {"image/png": png()}}])).tags)
    assert {"math", "mfrac", "table"} <= tags.keys()
    assert tags["img"]["src"] == f"data:image/png;base64,{png()}"


def test_quoted_code_in_a_message_is_marked_and_stays_text():
    assert rendering._code_spans("at `a < b` <i>") == "at <code>a &lt; b</code> &lt;i&gt;"


@pytest.fixture
def hostile(work):
    everything = "\n\n".join(ACTIVE)
    work[work.questions[0]] = everything
    work.insert(3, everything, "markdown")
    work.insert(3, everything, "raw")
    work["ridge"] = (
        f"def ridge(X, y, lam):\n    print({everything!r})\n    raise OSError({ACTIVE[0]!r})"
    )
    kinds = ("text/html", "application/javascript", "image/svg+xml", "text/markdown", "text/plain")
    work.cells[work.at("ridge")]["outputs"] = [
        *({"output_type": "display_data", "data": {kind: everything}} for kind in kinds),
        {"output_type": "display_data", "data": {"image/png": png()}},
        {"output_type": "display_data", "data": {"image/png": '"><script>evil()</script>'}},
    ]
    return work


def test_the_formgrader_shows_answers_figures_and_rubrics_and_runs_nothing(hostile, marked, plan):
    page = formgrader_page(marked({"<img src=evil>.ipynb": hostile.bytes}).notebook)
    assert_inert(page)
    assert png() in page and "Rubric" in page and hostile[hostile.questions[1]] in page
    boxes = {attributes.get("id") for tag, attributes in Markup(page).tags if tag == "input"}
    assert boxes >= cell_points(plan.assignment).keys()


def test_an_unreadable_submission_can_be_graded_by_hand(marked, plan):
    page = formgrader_page(marked({"lab1.ipynb": b"{"}).notebook)
    assert "cut short" in page and all(
        f'id="{cell}"' in page for cell in cell_points(plan.assignment)
    )


def test_feedback_stands_alone_names_the_mistake_and_shows_no_secret(hostile, course, mva):
    diagnosis = hostile.wrong("lasso")
    hostile[hostile.questions[1]] = r"Since $\lambda > 0$."
    hostile.save(course.folder("submitted", "<b>evil", "lab1"))
    mva("grade", "lab1", cwd=course.root)
    page = course.feedback_page("<b>evil", "lab1").read_text()
    assert_inert(page)
    tags = Markup(page).tags
    assert not [tag for tag, found in tags if tag == "script" or "href" in found]
    assert all(found.get("src", "data:").startswith("data:") for _, found in tags)
    assert "<math" in page and diagnosis in html.unescape(re.sub("</?code>", "`", page))
    assert "Rubric" not in page and course.secret not in page and "HIDDEN" not in page


def test_execute_redraws_the_figures_in_isolation(new_work, marked, tmp_path):
    work = new_work()
    del work.cells[work.at("least_squares") - 2 :]
    work.insert(len(work.cells), f"print(6 * 7)\nopen({str(tmp_path / 'out')!r}, 'w')")
    work.insert(len(work.cells), "import os; os._exit(1)")
    work.insert(len(work.cells), "explore(lambda ax, n: ax.plot([0, n]), n=slider('n', 1, 5, 2))")
    assert "image/png" not in marked(work).notebook
    notebook = marked(work, execute=True).notebook
    assert notebook.count("image/png") == 3
    assert "42" in notebook and "PermissionError" in notebook and "crashed" in notebook
    assert not (tmp_path / "out").exists()
