"""The notebook that the formgrader shows."""

import nbformat
from nbconvert import HTMLExporter
from nbgrader.server_extensions.formgrader import handlers

from autograder.model.cell_ids import cell_points
from tests.autograder.pages import Markup, assert_inert, png, with_active_markup


def formgrader_page(notebook):
    exporter = HTMLExporter(
        template_name="formgrade", extra_template_basedirs=[handlers.template_path]
    )
    notebook = nbformat.reads(notebook, 4)
    nbformat.validate(notebook)
    return exporter.from_notebook_node(notebook, {"index": 0, "total": 1, "base_url": ""})[0]


def test_the_formgrader_shows_answers_figures_and_rubrics_and_runs_nothing(work, marked, plan):
    hostile = with_active_markup(work)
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
