"""One assignment's rows in the gradebook: record a result, and read a student's marks back."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from nbgrader import api
from sqlalchemy import bindparam, delete, insert, select, update

from autograder.gradebook.schema import graded_cells, notebook_rows
from autograder.gradebook.tables import RECORDS
from autograder.model.cell_ids import cell_key
from autograder.model.results import GradingRecord

_GRADES, _COMMENTS = api.Grade.__table__, api.Comment.__table__
_STUDENTS, _SUBMISSIONS = api.Student.__table__, api.SubmittedAssignment.__table__
_NOTEBOOKS = api.SubmittedNotebook.__table__
_AT: Any = bindparam("at")
_ALL: Any = bindparam("all", expanding=True)
_GRADES_OF = select(_GRADES).where(_GRADES.c.notebook_id.in_(_ALL))
_COMMENTS_OF = select(_COMMENTS).where(_COMMENTS.c.notebook_id.in_(_ALL))
# A submission has one record, which is kept with one of its notebooks.
_RECORD_OF = select(RECORDS).where(RECORDS.c.notebook_id.in_(_ALL))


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
        """The points that count: a manual score goes before the automatic one."""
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
    """The grades, comments and records of one assignment, over all its notebooks."""

    def __init__(self, gradebook: api.Gradebook, assignment: str) -> None:
        notebooks = notebook_rows(gradebook, assignment)
        self.assignment, self._db = assignment, gradebook.db()
        self._assignment_id = notebooks[0].assignment_id
        self._graded: dict[str, tuple[str, float]] = {}
        self._answers: dict[str, str] = {}
        self._cells: dict[str, tuple[list[str], list[str]]] = {}
        for notebook in notebooks:
            graded = graded_cells(assignment, notebook)
            answers = {
                cell.id: cell_key(assignment, notebook.name, cell.name)
                for cell in (*notebook.solution_cells, *notebook.task_cells)
            }
            self._graded |= {cell.id: (key, cell.max_score) for key, cell in graded.items()}
            self._answers |= answers
            self._cells[notebook.id] = [cell.id for cell in graded.values()], list(answers)
        self._rows = (
            select(_SUBMISSIONS, _NOTEBOOKS.c.id.label("at"))
            .join(_NOTEBOOKS, _NOTEBOOKS.c.assignment_id == _SUBMISSIONS.c.id)
            .where(_SUBMISSIONS.c.assignment_id == self._assignment_id)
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
        """What the gradebook holds of a student's submission, if it has one."""
        if not (rows := self._db.execute(self._row_of, {"student": student}).all()):
            return None
        at = {"all": [row.at for row in rows]}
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
        return StoredSubmission(student, record, digest, marks, comments, rows[0].timestamp)

    def _open(self, student: str) -> tuple[str, list[str]]:
        """The ids of a student's submission and notebooks, with their rows made if need be."""
        db = self._db
        if rows := db.execute(self._row_of, {"student": student}).all():
            return rows[0].id, [row.at for row in rows]
        submission, notebooks = api.new_uuid(), []
        db.execute(insert(_STUDENTS).prefix_with("OR IGNORE"), {"id": student})
        owners = {"assignment_id": self._assignment_id, "student_id": student}
        db.execute(insert(_SUBMISSIONS), {"id": submission, **owners})
        for notebook, cell_ids in self._cells.items():
            notebooks.append(at := api.new_uuid())
            parents = {"assignment_id": submission, "notebook_id": notebook}
            db.execute(insert(_NOTEBOOKS), {"id": at, **parents})
            for table, cells in zip((_GRADES, _COMMENTS), cell_ids, strict=True):
                if cells:
                    db.execute(insert(table), [{"cell_id": c, "notebook_id": at} for c in cells])
        return submission, notebooks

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
        submission, notebooks = self._open(student)
        at = {"all": notebooks}
        # Writing first takes SQLite's lock, so the formgrader cannot slip in after the reads below.
        db.execute(
            update(_SUBMISSIONS).where(_SUBMISSIONS.c.id == _AT),
            {"at": submission, "timestamp": timestamp},
        )
        stored = db.execute(_RECORD_OF, at).first()
        earlier = GradingRecord.from_json(stored.record) if stored else None
        before = earlier.answers() if earlier else None
        answers, shares = record.answers(), record.shares()
        changes: list[dict[str, Any]] = []
        for grade in db.execute(_GRADES_OF, at):
            name, most = self._graded[grade.cell_id]
            share = shares.get(name)
            pending = share is None
            if grade.manual_score is not None:
                changed = before is not None and before.get(name) != answers.get(name)
                pending = grade.needs_manual_grade or changed
            score = None if share is None else share * most
            changes.append({"at": grade.id, "auto_score": score, "needs_manual_grade": pending})
        if changes:
            db.execute(update(_GRADES).where(_GRADES.c.id == _AT), changes)
        if record.cause or (earlier and earlier.cause):  # otherwise the flag is the instructor's
            theirs = _NOTEBOOKS.c.id.in_(notebooks)
            db.execute(update(_NOTEBOOKS).where(theirs).values(flagged=bool(record.cause)))
        db.execute(delete(RECORDS).where(RECORDS.c.notebook_id.in_(notebooks)))
        values = (notebooks[0], *digests, record.to_json())
        db.execute(insert(RECORDS), dict(zip(RECORDS.c.keys(), values, strict=True)))
        stored = self.stored(student)
        assert stored is not None
        return stored

    def commit(self) -> None:
        """Make what was entered permanent."""
        self._db.commit()
