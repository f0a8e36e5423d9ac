"""One assignment's rows in the gradebook: record a result, and read a student's marks back."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from nbgrader import api
from sqlalchemy import bindparam, delete, insert, select, update

from autograder.gradebook.revisions import Revision
from autograder.gradebook.rubrics import AppliedRubric, applied_rubrics
from autograder.gradebook.schema import graded_cells, notebook_rows
from autograder.gradebook.tables import RECORDS, SUBMITTED_NOTEBOOKS
from autograder.model.cell_ids import cell_key
from autograder.model.results import GradingRecord

_GRADES, _COMMENTS = api.Grade.__table__, api.Comment.__table__
_STUDENTS, _SUBMISSIONS = api.Student.__table__, api.SubmittedAssignment.__table__
_NOTEBOOKS = api.SubmittedNotebook.__table__
_AT: Any = bindparam("at")
_GRADES_OF = select(
    *_GRADES.c["id", "cell_id", "auto_score", "manual_score", "extra_credit", "needs_manual_grade"]
).where(_GRADES.c.notebook_id.in_(SUBMITTED_NOTEBOOKS))
_COMMENTS_OF = select(*_COMMENTS.c["cell_id", "manual_comment"]).where(
    _COMMENTS.c.notebook_id.in_(SUBMITTED_NOTEBOOKS), _COMMENTS.c.manual_comment != ""
)
# A submission has one record, which is kept with one of its notebooks.
_RECORD_OF = select(RECORDS).where(RECORDS.c.notebook_id.in_(SUBMITTED_NOTEBOOKS))


@dataclass(frozen=True)
class CellScore:
    """The points of one graded cell.

    `pending` means that it waits for the instructor. `doubt` says why the automatic score may be
    too low, for as long as nobody has scored the cell.
    """

    most: float
    auto: float | None
    manual: float | None
    extra: float
    pending: bool
    doubt: str = ""

    @property
    def points(self) -> float:
        """The points that count: a manual score goes before the automatic one."""
        return (self.auto or 0 if self.manual is None else self.manual) + self.extra


@dataclass(frozen=True)
class StoredSubmission:
    """What the gradebook holds of a submission. `marks` and `comments` are by cell.

    `record` is None if something other than our grader stored it. Times are UTC, as in nbgrader.
    `rubrics` hold the items behind each score that was given by a rubric.
    """

    student: str
    record: GradingRecord | None
    submission_digest: str
    marks: Mapping[str, CellScore]
    comments: Mapping[str, str]
    timestamp: datetime | None
    plan_digest: str | None = None
    rubrics: Mapping[str, AppliedRubric] = field(default_factory=dict)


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

    def stored(self, student: str) -> StoredSubmission | None:
        """What the gradebook holds of a student's submission, if it has one."""
        if not (rows := self._db.execute(self._row_of, {"student": student}).all()):
            return None
        at = {"submission": rows[0].id}
        stored = self._db.execute(_RECORD_OF, at).first()
        record = GradingRecord.from_json(stored.record) if stored else None
        marks, doubts = {}, record.doubts() if record else {}
        for _, cell_id, auto, manual, extra, flagged in self._db.execute(_GRADES_OF, at).all():
            name, most = self._graded[cell_id]
            doubt = doubts.get(name, "") if manual is None else ""
            pending = bool(flagged or doubt or (auto is None and manual is None))
            marks[name] = CellScore(most, auto, manual, extra or 0, pending, doubt)
        return StoredSubmission(
            student,
            record,
            stored.submission_digest if stored else "",
            marks,
            self._comments(at),
            rows[0].timestamp,
            stored.exam_digest if stored else None,
            applied_rubrics(self._db, rows[0].id, self._graded),
        )

    def _comments(self, at: Mapping[str, str]) -> dict[str, str]:
        rows = self._db.execute(_COMMENTS_OF, at)
        return {self._answers[cell_id]: comment for cell_id, comment in rows}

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
        answers: Mapping[str, Sequence[str]] | None = None,
        same_files: bool = False,
    ) -> StoredSubmission:
        """Record a result, and return the marks as they then stand. Follow it with `commit`.

        Manual grades and comments are never touched. They are flagged for another look if the
        answer under them has changed, or the automatic score that was overridden. `answers` are the
        assignment's `answer_cells`. `same_files` says that an older digest was of these very files.
        """
        db = self._db
        submission, notebooks = self._open(student)
        at = {"submission": submission}
        # Writing first takes SQLite's lock, so the formgrader cannot slip in after the reads below.
        db.execute(
            update(_SUBMISSIONS).where(_SUBMISSIONS.c.id == _AT),
            {"at": submission, "timestamp": timestamp},
        )
        stored = db.execute(_RECORD_OF, at).first()
        earlier = GradingRecord.from_json(stored.record) if stored else None
        revision = None
        if stored and earlier:
            same = same_files or stored.submission_digest == digests[0]
            revision = Revision(earlier, record, same or "" != earlier.work == record.work)
            record = revision.record()
        shares, doubts, comments = record.shares(), record.doubts(), self._comments(at)
        doubted = earlier.doubts() if earlier else {}
        changes: list[dict[str, Any]] = []
        for grade in db.execute(_GRADES_OF, at):
            name, most = self._graded[grade.cell_id]
            score = shares[name] * most if name in shares else None
            changed = revision is not None and revision.has_changed(name)
            if grade.manual_score is not None:
                # What overrode a failure must not go on to cost the points of a pass.
                moved = None not in (score, grade.auto_score) and not any(
                    math.isclose(score or 0, old) for old in (grade.auto_score, grade.manual_score)
                )
                pending = grade.needs_manual_grade or changed or moved
            else:
                pending = score is None or name in doubts
                if grade.extra_credit or comments.keys() & (answers or {}).get(name, [name]):
                    was_settled = grade.auto_score is not None and name not in doubted
                    pending |= changed or (was_settled and grade.needs_manual_grade)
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
