"""Due dates, extensions and the late penalty. They are read afresh, so no regrading is needed."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from nbgrader import api
from sqlalchemy import select, update

from autograder.gradebook.points import counted
from autograder.gradebook.schema import notebook_row
from autograder.gradebook.scores import Scores, StoredSubmission
from autograder.model import logbook
from autograder.model.course import Course
from autograder.model.origins import read_origins
from autograder.model.settings import SETTINGS
from autograder.model.times import shown, to_utc
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo

WAIVED = datetime(3000, 1, 1)
_SUBMISSIONS, _NOTEBOOKS = api.SubmittedAssignment.__table__, api.SubmittedNotebook.__table__


@dataclass(frozen=True)
class Lateness:
    """`share` of the assignment's maximum is lost. `unknown` means: late, but by how much?"""

    days: int = 0
    share: float = 0
    note: str = ""
    unknown: bool = False


class Deadlines:
    """Of one assignment. What the formgrader set holds, unless `mva.toml` or `mva extend` says."""

    def __init__(self, course: Course, gradebook: api.Gradebook, info: AssignmentInfo) -> None:
        self._course, self._gradebook, self._info = course, gradebook, info
        self._assignment = assignment = info.name
        self._row = notebook_row(gradebook, assignment).assignment
        late = course.settings.late
        self.zone, self._per_day, self._grace = late.zone, late.share_per_day, late.grace
        self._log = logbook.read(course, f"{assignment}-deadlines")
        self._stated = course.settings.due.get(assignment)
        self.due: datetime | None = self._row.duedate
        if self._stated is not None:
            try:
                self.due = to_utc(self._stated, self.zone)
            except UserError as error:
                raise UserError(f"The due date of {assignment}: {error}") from None
        elif str(self.due) == self._log.get("mirrored"):  # it was since taken out of the settings
            self.due = None
        self._ours = {s: datetime.fromisoformat(t) for s, t in self._log.get("until", {}).items()}
        self._theirs = {row.student_id: row.extension for row in self._submissions()}
        origins = read_origins(course, assignment)
        self._marked_late = {student for student, origin in origins.items() if origin.late}

    def _submissions(self) -> list:
        query = select(_SUBMISSIONS).where(_SUBMISSIONS.c.assignment_id == self._row.id)
        return self._gradebook.db.execute(query).all()

    @property
    def penalises(self) -> bool:
        return bool(self.due and self._per_day)

    def due_for(self, student: str) -> datetime | None:
        if self.due is None:
            return None
        granted = self.due + (self._theirs.get(student) or timedelta())
        return max(self.due, self._ours.get(student, granted))

    def _days(self, student: str, time: datetime | None) -> int:
        due = self.due_for(student)
        return max(0, math.ceil((time - due - self._grace) / timedelta(1))) if due and time else 0

    def lateness(self, stored: StoredSubmission) -> Lateness:
        due, time = self.due_for(stored.student), stored.timestamp
        if not time and self.penalises and due != WAIVED and stored.student in self._marked_late:
            note = "Canvas calls it late, and the penalty waits for the time of submission."
            return Lateness(note=note, unknown=True)
        if not (due and time and (days := self._days(stored.student, time))):
            return Lateness()
        share = min(1, days * self._per_day)
        note = f"Handed in {shown(time, self.zone)}, and due {shown(due, self.zone)}: "
        note += f"{days} day{'s' * (days > 1)} late"
        note += f", which costs {100 * share:g}% of the maximum." if share else "."
        return Lateness(days, share, note)

    def require_due(self) -> datetime:
        if self.due is None:
            raise UserError(
                f"{self._assignment} has no due date: set it under [due] in {SETTINGS}."
            )
        return self.due

    def extend(self, student: str, until: datetime | None) -> None:
        """None takes an extension back. Follow it with `mirror`."""
        self._theirs.pop(student, None)
        self._ours.pop(student, None)
        if until:
            self._ours[student] = until

    def mirror(self) -> None:
        """Store it all where nbgrader reads it. Call this with the course locked."""
        db, scores = self._gradebook.db, Scores(self._gradebook, self._assignment)
        log: dict[str, object] = {"until": {s: str(until) for s, until in self._ours.items()}}
        log["mirrored"] = None if self._stated is None else str(self.due)
        self._row.duedate = self.due
        rows = self._submissions()
        ours = _NOTEBOOKS.c.notebook_id == notebook_row(self._gradebook, self._assignment).id
        db.execute(update(_NOTEBOOKS).where(ours).values(late_submission_penalty=None))
        for row in rows:
            due = self.due_for(row.student_id)
            extension = (due - self.due or None) if due and self.due else None
            if extension != row.extension:
                this = _SUBMISSIONS.c.id == row.id
                db.execute(update(_SUBMISSIONS).where(this).values(extension=extension))
            if self._days(row.student_id, row.timestamp) and (
                stored := scores.stored(row.student_id)
            ):
                points, most = counted(self._info, stored)
                penalty = min(points, self.lateness(stored).share * most)
                this = ours & (_NOTEBOOKS.c.assignment_id == row.id)
                db.execute(update(_NOTEBOOKS).where(this).values(late_submission_penalty=penalty))
        db.commit()
        if log != (self._log or {"until": {}, "mirrored": None}):
            logbook.write(self._course, f"{self._assignment}-deadlines", log)
            self._log = log
