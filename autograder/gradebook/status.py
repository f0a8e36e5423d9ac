"""Where each student stands in an assignment."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from autograder.gradebook.scores import CellScore, StoredSubmission
from autograder.gradebook.submitted_files import SubmittedFiles
from autograder.model.cell_ids import scored_cell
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

    `stored` is None unless the files as they are now have scores: an empty score is never a 0. A
    submission that needs review for some of its exercises keeps the scores of the others. `note`
    names the repairs, or the cause of the review. `is_graded` is false while `mva grade` has yet to
    see the files.
    """

    student: str
    assignment: AssignmentInfo
    status: Status
    note: str = ""
    stored: StoredSubmission | None = None
    is_graded: bool = True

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


def _state_of(assignment: AssignmentInfo, stored: StoredSubmission) -> SubmissionState:
    """The state of a submission that has not changed since it was stored."""
    student, record = stored.student, stored.record
    state = SubmissionState(student, assignment, Status.GRADED, stored=stored)
    if any(mark.auto is None and mark.manual is None for mark in state.exercises):
        cause = record.cause if record else ""
        note = cause or f"Some exercises are not graded yet: run `mva grade {assignment.name}`."
        return SubmissionState(student, assignment, Status.NEEDS_REVIEW, note, None, bool(cause))
    doubted: dict[str, list[str]] = defaultdict(list)
    for exercise in assignment.exercises:
        if doubt := stored.marks[scored_cell(exercise)].doubt:
            doubted[doubt].append(exercise.label)
    if doubted:
        note = " ".join(f"{', '.join(labels)}: {doubt}" for doubt, labels in doubted.items())
        return SubmissionState(student, assignment, Status.NEEDS_REVIEW, note, stored)
    if record is None or not (record.cause or record.repairs):
        return state
    if record.cause and state.pending:
        return SubmissionState(student, assignment, Status.NEEDS_REVIEW, record.cause)
    note = f"Graded by hand. {record.cause}" if record.cause else " ".join(record.repairs)
    return SubmissionState(student, assignment, Status.REPAIRED, note, stored)


def state_of(
    assignment: AssignmentInfo,
    student: str,
    stored: StoredSubmission | None,
    files: SubmittedFiles | None,
) -> SubmissionState:
    """Where a student stands, from what the gradebook holds and what is in `submitted/`."""
    if files is None:  # submissions may be archived once they are graded
        missing = SubmissionState(student, assignment, Status.MISSING)
        return _state_of(assignment, stored) if stored else missing
    if stored is None or (stored.record and stored.submission_digest not in files.digests):
        note = f"This submission is not graded yet: run `mva grade {assignment.name}`."
        return SubmissionState(student, assignment, Status.NEEDS_REVIEW, note, is_graded=False)
    return _state_of(assignment, stored)
