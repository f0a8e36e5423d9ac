"""Each student's mark in each assignment, and in the course."""

from collections.abc import Iterator
from dataclasses import dataclass

from nbgrader import api

from autograder.gradebook.deadlines import Deadlines, Lateness
from autograder.gradebook.points import counted
from autograder.gradebook.schema import require_schema
from autograder.gradebook.status import Status, SubmissionState, states
from autograder.model.course import Course
from mvalib.workbook.catalogue import AssignmentInfo


@dataclass(frozen=True)
class Mark:
    """One student's mark in one assignment.

    `mark` and `penalty` are out of `weight`. A mark that is not `final` may still change.
    """

    state: SubmissionState
    weight: float
    mark: float | None = None
    penalty: float | None = None
    lateness: Lateness = Lateness()
    final: bool = False

    @property
    def note(self) -> str:
        """What the instructor should know of it: repairs, lateness and unfinished grading."""
        pending = "Manual grading is still to do." * self.state.pending
        return " ".join(filter(None, (self.state.note, self.lateness.note, pending)))


def _mark(
    course: Course, state: SubmissionState, weight: float, deadlines: Deadlines, zero: bool
) -> Mark:
    if state.stored is None:
        settled = zero and state.status == Status.MISSING
        return Mark(state, weight, 0 if settled else None, final=settled)
    points, most = counted(state.assignment, state.stored, course.settings)
    lateness, earned = deadlines.lateness(state.stored), points / most if most else 0
    mark = round(weight * max(0, earned - lateness.share), 2)
    penalty = round(round(weight * earned, 2) - mark, 2)
    final = not (state.pending or lateness.unknown)
    return Mark(state, weight, mark, penalty, lateness, final)


def results(
    course: Course,
    gradebook: api.Gradebook,
    assignment: AssignmentInfo,
    missing_as_zero: bool = False,
    unweighted: float = 0,
) -> Iterator[Mark]:
    """The mark of each student, in the order of their ids. Call this with the course locked.

    An assignment that has no weight is marked out of `unweighted`.
    """
    require_schema(gradebook, assignment)
    weight = course.settings.weights.get(assignment.name) or unweighted
    deadlines = Deadlines(course, gradebook, assignment)
    for state in states(course, gradebook, assignment):
        yield _mark(course, state, weight, deadlines, missing_as_zero)
