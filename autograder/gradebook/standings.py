"""Where each student stands in an assignment. Export, report and the grader's summary read this."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from nbgrader import api
from sqlalchemy import select

from autograder.build.naming import check_id
from autograder.course.folder import Course
from autograder.gradebook.ledger import Filed, Ledger, Mark
from autograder.grading.submission import gather
from mvalib import catalogue


class Status(StrEnum):
    GRADED = "graded"
    REPAIRED = "repaired"
    NEEDS_REVIEW = "needs_review"
    MISSING = "missing"


@dataclass(frozen=True)
class Standing:
    """`filed` is None unless the status is graded or repaired: an empty score is never a 0.

    `note` names the repairs, or the cause of the review.
    """

    student: str
    assignment: str
    status: Status
    note: str = ""
    filed: Filed | None = None

    def _marks(self, checks: bool) -> list[Mark]:
        names = {check_id(entry.key) for entry in catalogue.entries(self.assignment)}
        marks = self.filed.marks if self.filed else {}
        return [mark for name, mark in marks.items() if (name in names) == checks]

    @property
    def exercises(self) -> list[Mark]:
        return self._marks(checks=True)

    @property
    def questions(self) -> list[Mark]:
        return self._marks(checks=False)

    @property
    def pending(self) -> bool:
        """Whether some manual grading is still to do."""
        return any(mark.pending for mark in self.exercises + self.questions)


def standing_of(assignment: str, filed: Filed) -> Standing:
    """The standing of a submission that has not changed since it was filed."""
    student, record = filed.student, filed.record
    standing = Standing(student, assignment, Status.GRADED, filed=filed)
    if any(mark.auto is None and mark.manual is None for mark in standing.exercises):
        cause = record.cause if record else ""
        cause = cause or f"Some exercises are not graded yet: run `mva grade {assignment}`."
        return Standing(student, assignment, Status.NEEDS_REVIEW, cause)
    if record is None or not (record.cause or record.repairs):
        return standing
    if record.cause and standing.pending:
        return Standing(student, assignment, Status.NEEDS_REVIEW, record.cause)
    note = f"Graded by hand. {record.cause}" if record.cause else " ".join(record.repairs)
    return Standing(student, assignment, Status.REPAIRED, note, filed)


def standings(course: Course, gradebook: api.Gradebook, assignment: str) -> Iterator[Standing]:
    """One for each student in the gradebook or in `submitted/`, in the order of their ids."""
    ledger = Ledger(gradebook, assignment)
    submitters = set(course.submitters(assignment))
    others = (student for name in catalogue.ASSIGNMENTS for student in course.submitters(name))
    for student in sorted({*gradebook.db.scalars(select(api.Student.id)), *others}):
        filed = ledger.filed(student)
        if student not in submitters:
            # Submissions may be archived once they are graded.
            missing = Standing(student, assignment, Status.MISSING)
            yield standing_of(assignment, filed) if filed else missing
        elif filed is None or filed.submission_digest not in (
            "",
            gather(course.folder("submitted", student, assignment)).digest,
        ):
            note = f"This submission is not graded yet: run `mva grade {assignment}`."
            yield Standing(student, assignment, Status.NEEDS_REVIEW, note)
        else:
            yield standing_of(assignment, filed)
