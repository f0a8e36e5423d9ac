"""Where each student stands in an assignment. Export, report and the grader's summary read this."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from nbgrader import api
from sqlalchemy import select

from autograder.gradebook.scores import CellScore, Scores, StoredSubmission
from autograder.model.cell_ids import scored_cell
from autograder.model.course import Course
from autograder.model.submission import gather
from mvalib.workbook.catalogue import AssignmentInfo


class Status(StrEnum):
    """How far the grading of a submission has come."""

    GRADED = "graded"
    REPAIRED = "repaired"
    NEEDS_REVIEW = "needs_review"
    MISSING = "missing"


@dataclass(frozen=True)
class SubmissionState:
    """Where one student stands in one assignment.

    `stored` is None unless the status is graded or repaired: an empty score is never a 0.
    `note` names the repairs, or the cause of the review.
    """

    student: str
    assignment: AssignmentInfo
    status: Status
    note: str = ""
    stored: StoredSubmission | None = None

    def _marks(self, checks: bool) -> list[CellScore]:
        names = {scored_cell(exercise) for exercise in self.assignment.exercises}
        marks = self.stored.marks if self.stored else {}
        return [mark for name, mark in marks.items() if (name in names) == checks]

    @property
    def exercises(self) -> list[CellScore]:
        """The scores of the cells that are graded automatically."""
        return self._marks(checks=True)

    @property
    def questions(self) -> list[CellScore]:
        """The scores of the cells that a person grades."""
        return self._marks(checks=False)

    @property
    def pending(self) -> bool:
        """Whether some manual grading is still to do."""
        return any(mark.pending for mark in self.exercises + self.questions)


def state_of(assignment: AssignmentInfo, stored: StoredSubmission) -> SubmissionState:
    """The state of a submission that has not changed since it was stored."""
    student, record = stored.student, stored.record
    state = SubmissionState(student, assignment, Status.GRADED, stored=stored)
    if any(mark.auto is None and mark.manual is None for mark in state.exercises):
        cause = record.cause if record else ""
        cause = cause or f"Some exercises are not graded yet: run `mva grade {assignment.name}`."
        return SubmissionState(student, assignment, Status.NEEDS_REVIEW, cause)
    if record is None or not (record.cause or record.repairs):
        return state
    if record.cause and state.pending:
        return SubmissionState(student, assignment, Status.NEEDS_REVIEW, record.cause)
    note = f"Graded by hand. {record.cause}" if record.cause else " ".join(record.repairs)
    return SubmissionState(student, assignment, Status.REPAIRED, note, stored)


def states(
    course: Course, gradebook: api.Gradebook, assignment: AssignmentInfo
) -> Iterator[SubmissionState]:
    """The state of each student in the gradebook or in `submitted/`, in the order of their ids."""
    scores = Scores(gradebook, assignment.name)
    submitters = set(course.submitters(assignment.name))
    others = (student for name in course.assignments for student in course.submitters(name))
    for student in sorted({*gradebook.db.scalars(select(api.Student.id)), *others}):
        stored = scores.stored(student)
        if student not in submitters:
            # Submissions may be archived once they are graded.
            missing = SubmissionState(student, assignment, Status.MISSING)
            yield state_of(assignment, stored) if stored else missing
        elif stored is None or stored.submission_digest not in (
            "",
            gather(course, student, assignment.name).digest,
        ):
            note = f"This submission is not graded yet: run `mva grade {assignment.name}`."
            yield SubmissionState(student, assignment, Status.NEEDS_REVIEW, note)
        else:
            yield state_of(assignment, stored)
