import random

import pytest

from autograder.course.example_class import example_notebook, saved
from mvalib.workbook.notebook.reading import parse
from mvalib.workbook.notebook.repair import repair_notebook
from mvalib.workbook.notebook.template import template_of
from tests import default_source, small_source


@pytest.mark.parametrize(
    "source, assignment",
    [(each, name) for each in (small_source, default_source) for name in each.CATALOGUE.names],
)
def test_an_undamaged_notebook_needs_no_repair(source, assignment):
    written, info = source.written(assignment), source.info(assignment)
    for seed in range(12):
        cells = parse(
            saved(example_notebook(written, info, "ada", random.Random(seed))),
            "a.ipynb",
        )
        assert repair_notebook(cells, template_of(info)).repairs == []
