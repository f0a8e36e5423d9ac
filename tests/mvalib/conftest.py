from contextlib import chdir

import pytest

from mvalib.workbook.catalogue import installed_catalogue
from tests.small_source import SOURCE


@pytest.fixture
def small_catalogue():
    """Have `check`, `needs` and their like answer for the small course, in this process."""
    installed_catalogue.cache_clear()
    with chdir(SOURCE.root):
        catalogue = installed_catalogue()
    yield catalogue
    installed_catalogue.cache_clear()
