import random

import pytest

from autograder.course.example_class import example_notebook, saved
from mvalib.workbook.notebook.reading import parse
from mvalib.workbook.notebook.repair import repair_notebook
from mvalib.workbook.notebook.template import template_of
from tests.default_source import CATALOGUE, info, written


@pytest.mark.parametrize("assignment", CATALOGUE.names)
def test_an_undamaged_notebook_needs_no_repair(assignment):
    for seed in range(12):
        cells = parse(
            saved(
                example_notebook(written(assignment), info(assignment), "ada", random.Random(seed))
            ),
            "a.ipynb",
        )
        assert repair_notebook(cells, template_of(info(assignment))).repairs == []
