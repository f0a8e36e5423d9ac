"""One assignment's rows in the gradebook: record a result, and read a student's marks back."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from nbgrader import api
from sqlalchemy import bindparam, delete, insert, select, update

from autograder.gradebook.schema import notebook_row
from autograder.gradebook.tables import RECORDS
from autograder.model.results import GradingRecord

_GRADES, _COMMENTS = api.Grade.__table__, api.Comment.__table__
_STUDENTS, _SUBMISSIONS = api.Student.__table__, api.SubmittedAssignment.__table__
_NOTEBOOKS = api.SubmittedNotebook.__table__
_AT: Any = bindparam("at")
_GRADES_OF = select(_GRADES).where(_GRADES.c.notebook_id == _AT)
_COMMENTS_OF = select(_COMMENTS).where(_COMMENTS.c.notebook_id == _AT)
_RECORD_OF = select(RECORDS).where(RECORDS.c.notebook_id == _AT)


@dataclass(frozen=True)
class CellScore:
    """The points of one graded cell. `pending` means that it waits for the instructor."""

    most: float
    auto: float | None
    manual: float | None
    extra: float
    pending: bool

    @property
    def points(self) -> float:
        return (self.auto or 0 if self.manual is None else self.manual) + self.extra


@dataclass(frozen=True)
class StoredSubmission:
    """What the gradebook holds of a submission. `marks` and `comments` are by cell.

    `record` is None if something other than our grader stored it. Times are UTC, as in nbgrader.
    """

    student: str
    record: GradingRecord | None
    submission_digest: str
    marks: Mapping[str, CellScore]
    comments: Mapping[str, str]
    timestamp: datetime | None


class Scores:
    def __init__(self, gradebook: api.Gradebook, assignment: str) -> None:
        notebook = notebook_row(gradebook, assignment)
        self.assignment, self._db = assignment, gradebook.db()
        self._notebook_id, self._assignment_id = notebook.id, notebook.assignment_id
        self._graded = {cell.id: (cell.name, cell.max_score) for cell in notebook.grade_cells}
        self._answers = {cell.id: cell.name for cell in notebook.solution_cells}
        self._rows = (
            select(_SUBMISSIONS, _NOTEBOOKS.c.id.label("at"))
            .join(_NOTEBOOKS, _NOTEBOOKS.c.assignment_id == _SUBMISSIONS.c.id)
            .where(_SUBMISSIONS.c.assignment_id == self._assignment_id)
            .where(_NOTEBOOKS.c.notebook_id == self._notebook_id)
        )
        self._row_of = self._rows.where(_SUBMISSIONS.c.student_id == bindparam("student"))

    def digests(self) -> dict[str, tuple[str, str]]:
        """For each student, the digests of the submission and of the plan that were last graded."""
        query = self._rows.join(RECORDS, RECORDS.c.notebook_id == _NOTEBOOKS.c.id)
        rows = self._db.execute(
            query.add_columns(RECORDS.c.submission_digest, RECORDS.c.exam_digest)
        )
        return {row.student_id: (row.submission_digest, row.exam_digest) for row in rows}

    def stored(self, student: str) -> StoredSubmission | None:
        row = self._db.execute(self._row_of, {"student": student}).first()
        if row is None:
            return None
        at = {"at": row.at}
        marks = {}
        for grade in self._db.execute(_GRADES_OF, at):
            name, most = self._graded[grade.cell_id]
            scores = (grade.auto_score, grade.manual_score, grade.extra_credit or 0)
            marks[name] = CellScore(most, *scores, grade.needs_manual_grade)
        comments = {
            self._answers[comment.cell_id]: comment.manual_comment
            for comment in self._db.execute(_COMMENTS_OF, at)
            if comment.manual_comment
        }
        stored = self._db.execute(_RECORD_OF, at).first()
        record = GradingRecord.from_json(stored.record) if stored else None
        digest = stored.submission_digest if stored else ""
        return StoredSubmission(student, record, digest, marks, comments, row.timestamp)

    def _open(self, student: str) -> tuple[str, str]:
        """The ids of a student's submission and notebook, with their rows made if need be."""
        db = self._db
        if row := db.execute(self._row_of, {"student": student}).first():
            return row.id, row.at
        submission, at = api.new_uuid(), api.new_uuid()
        db.execute(insert(_STUDENTS).prefix_with("OR IGNORE"), {"id": student})
        owners = {"assignment_id": self._assignment_id, "student_id": student}
        db.execute(insert(_SUBMISSIONS), {"id": submission, **owners})
        parents = {"assignment_id": submission, "notebook_id": self._notebook_id}
        db.execute(insert(_NOTEBOOKS), {"id": at, **parents})
        for table, cells in ((_GRADES, self._graded), (_COMMENTS, self._answers)):
            db.execute(insert(table), [{"cell_id": cell, "notebook_id": at} for cell in cells])
        return submission, at

    def enter(
        self,
        student: str,
        record: GradingRecord,
        digests: tuple[str, str],
        timestamp: datetime | None,
    ) -> StoredSubmission:
        """Record a result, and return the marks as they then stand. Follow it with `commit`.

        Manual grades and comments are never touched. A manual grade is flagged for another look
        only if the answer that it was given for has changed.
        """
        db = self._db
        submission, at = self._open(student)
        # Writing first takes SQLite's lock, so the formgrader cannot slip in after the reads below.
        db.execute(
            update(_SUBMISSIONS).where(_SUBMISSIONS.c.id == _AT),
            {"at": submission, "timestamp": timestamp},
        )
        stored = db.execute(_RECORD_OF, {"at": at}).first()
        earlier = GradingRecord.from_json(stored.record) if stored else None
        before = earlier.answers() if earlier else None
        answers, shares = record.answers(), record.shares()
        changes: list[dict[str, Any]] = []
        for grade in db.execute(_GRADES_OF, {"at": at}):
            name, most = self._graded[grade.cell_id]
            share = shares.get(name)
            pending = share is None
            if grade.manual_score is not None:
                changed = before is not None and before.get(name) != answers.get(name)
                pending = grade.needs_manual_grade or changed
            score = None if share is None else share * most
            changes.append({"at": grade.id, "auto_score": score, "needs_manual_grade": pending})
        db.execute(update(_GRADES).where(_GRADES.c.id == _AT), changes)
        if record.cause or (earlier and earlier.cause):  # otherwise the flag is the instructor's
            flag = {"at": at, "flagged": bool(record.cause)}
            db.execute(update(_NOTEBOOKS).where(_NOTEBOOKS.c.id == _AT), flag)
        db.execute(delete(RECORDS).where(RECORDS.c.notebook_id == _AT), {"at": at})
        values = (at, *digests, record.to_json())
        db.execute(insert(RECORDS), dict(zip(RECORDS.c.keys(), values, strict=True)))
        stored = self.stored(student)
        assert stored is not None
        return stored

    def commit(self) -> None:
        self._db.commit()
