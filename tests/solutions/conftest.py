import pytest

from tests.default_source import CATALOGUE, written


@pytest.fixture(params=CATALOGUE.exercises, ids=lambda info: f"{info.assignment}-{info.key}")
def exercise(request):
    """Each exercise of the course, as its author wrote it."""
    return written(request.param.assignment).exercise(request.param.key)
