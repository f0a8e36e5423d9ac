"""The course in tests/small_course/, for the tests of the machinery.

lab1 has `polynomial_features` (which bars a call), `ridge`, `classify` (two functions),
`soft_threshold`, `denoise` (which calls it), `spread` (going further) and two written questions.
lab2 requires lab1, and has `residuals` (which calls `ridge`), one question and `contest`.
"""

from pathlib import Path

from autograder.authoring.assignment import Assignment, load
from autograder.authoring.build import built_catalogue
from autograder.model.source import read_source
from mvalib.workbook.catalogue import AssignmentInfo

SOURCE = read_source(Path(__file__).with_name("small_course"))
CATALOGUE = built_catalogue(SOURCE.assignments)


def written(assignment: str) -> Assignment:
    """The assignment as its author wrote it."""
    return load(SOURCE.assignment(assignment))


def info(assignment: str) -> AssignmentInfo:
    """What students may know of the assignment."""
    return CATALOGUE.assignment(assignment)
