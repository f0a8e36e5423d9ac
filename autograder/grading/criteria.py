"""A digest of what an assignment is graded against, which is quick enough for every export."""

import json
from collections.abc import Iterator
from pathlib import Path

from autograder.authoring.assignment import load
from autograder.authoring.build import checks_digest
from autograder.authoring.digests import digest_of
from autograder.model.cell_ids import cell_points
from autograder.model.course import Course
from autograder.model.file_entries import files_below
from autograder.model.fingerprints import fingerprint
from autograder.model.ordinary import OrdinaryAssignment
from mvalib.workbook.catalogue import AssignmentInfo


def _of_ordinary(assignment: OrdinaryAssignment) -> Iterator[str]:
    for cell in (cell for template in assignment.templates for cell in template.cells if cell.key):
        yield repr((cell.key, cell.kind, cell.source, cell.points, cell.is_test, cell.is_answer))
    yield fingerprint(assignment.folder, sorted(assignment.supplementary))
    yield repr((assignment.notebook_names, assignment.seconds, assignment.editable))


def _of_source(course: Course, assignment: AssignmentInfo) -> Iterator[str]:
    yield from map(checks_digest, course.source.with_required([assignment.name]))
    yield json.dumps([cell_points(assignment), course.settings.partial_credit])
    if challenge := dict(course.settings.challenge):
        exercises = load(course.source.assignment(assignment.name)).exercises
        if any(exercise.check.contest for exercise in exercises):
            if folder := challenge.pop("folder", None):
                yield fingerprint(Path(folder), files_below(Path(folder)))
            yield json.dumps(challenge, sort_keys=True, default=str)


def criteria_digest(course: Course, assignment: AssignmentInfo) -> str:
    """A digest of the checks, references, points, data and settings. The grader is left out."""
    if isinstance(assignment, OrdinaryAssignment):
        return digest_of(_of_ordinary(assignment))
    return digest_of(_of_source(course, assignment))
