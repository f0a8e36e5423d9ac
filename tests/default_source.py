"""The course in solutions/, for the tests and benchmarks that are about it."""

from autograder.authoring.assignment import Assignment, load
from autograder.authoring.build import built_catalogue
from autograder.model.source import read_source
from mvalib.workbook.catalogue import AssignmentInfo

SOURCE = read_source()
CATALOGUE = built_catalogue(SOURCE.assignments)
ROOT = SOURCE.root.parent


def written(assignment: str) -> Assignment:
    """The assignment as its author wrote it."""
    return load(SOURCE.assignment(assignment))


def info(assignment: str) -> AssignmentInfo:
    """What students may know of the assignment."""
    return CATALOGUE.assignment(assignment)
