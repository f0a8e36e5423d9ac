"""Due dates, extensions and the late penalty. They are read afresh, so no regrading is needed."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from nbgrader import api
from sqlalchemy import delete, insert, select, update

from autograder.gradebook.points import counted
from autograder.gradebook.schema import notebook_rows
from autograder.gradebook.scores import Scores, StoredSubmission
from autograder.gradebook.tables import DEADLINES, WHOLE_CLASS
from autograder.model.arrivals import Arrival, Doubt, read_arrivals, time_in
from autograder.model.course import Course
from autograder.model.origins import read_origins
from autograder.model.settings import SETTINGS
from autograder.model.times import days_begun, shown, to_utc
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo

WAIVED = datetime(3000, 1, 1)
_SUBMISSIONS, _NOTEBOOKS = api.SubmittedAssignment.__table__, api.SubmittedNotebook.__table__


@dataclass(frozen=True)
class Lateness:
    """How late a submission is, and what that costs.

    `share` of the assignment's maximum is lost. `unknown` means: late, but by how much?
    `doubt` tells the instructor why a mark cannot be final, for how or when it was handed in.
    """

    days: int = 0
    share: float = 0
    note: str = ""
    unknown: bool = False
    doubt: str = ""


class Deadlines:
    """The due date, the extensions and the late policy of one assignment.

    The gradebook stores the dates. A due date in `mva.toml` replaces one that was set earlier in
    the formgrader. One that is set there later is kept, and marks wait until the two agree. An
    extension from `mva extend` goes before one set in the formgrader.
    """

    def __init__(self, course: Course, gradebook: api.Gradebook, info: AssignmentInfo) -> None:
        self._gradebook, self._info, self._settings = gradebook, info, course.settings
        self._assignment = assignment = info.name
        self._row = notebook_rows(gradebook, assignment)[0].assignment
        late = course.settings.late
        self.zone, self._per_day, self._grace = late.zone, late.share_per_day, late.grace
        rows = gradebook.db.execute(select(DEADLINES).filter_by(assignment=assignment))
        self._ours = {row.student: row.until for row in rows}
        copied = self._ours.pop(WHOLE_CLASS, None)
        self._stated = course.settings.due.get(assignment)
        self.due: datetime | None = self._row.duedate
        if self._stated is not None:
            try:
                self.due = to_utc(self._stated, self.zone)
            except UserError as error:
                raise UserError(f"The due date of {assignment}: {error}") from None
        elif self.due == copied:  # it was since taken out of the settings
            self.due = None
        is_edited = self._stated is not None and self.due == copied != self._row.duedate
        self._edited_due: datetime | None = self._row.duedate if is_edited else None
        self._theirs = {row.student_id: row.extension for row in self._submissions()}
        origins = read_origins(course, assignment)
        self._marked_late = {student for student, origin in origins.items() if origin.late}
        self._course, self._arrivals = course, read_arrivals(course, assignment)

    def _submissions(self) -> list:
        query = select(_SUBMISSIONS).where(_SUBMISSIONS.c.assignment_id == self._row.id)
        return self._gradebook.db.execute(query).all()

    @property
    def penalises(self) -> bool:
        """Whether late work loses anything."""
        return bool(self.due and self._per_day)

    @property
    def conflict(self) -> str:
        """A sentence if the formgrader's due date was changed, and that may change a mark."""
        if not (self._edited_due and self.due and self.penalises):
            return ""
        return (
            f"It is due {shown(self._edited_due, self.zone)} in the formgrader, and "
            f"{shown(self.due, self.zone)} in {SETTINGS}: change one of the two."
        )

    def due_for(self, student: str) -> datetime | None:
        """A student's own due date, with any extension."""
        if self.due is None:
            return None
        granted = self.due + (self._theirs.get(student) or timedelta())
        return max(self.due, self._ours.get(student, granted))

    def _days(self, student: str, time: datetime | None) -> int:
        due = self.due_for(student)
        return days_begun(due + self._grace, time, self.zone) if due and time else 0

    def _time(self, student: str, recorded: datetime | None) -> datetime | None:
        """The grader records no time for files that it could not read."""
        return recorded or time_in(self._course.folder("submitted", student, self._assignment))

    def _time_matters(self, student: str) -> bool:
        return self.penalises and self.due_for(student) != WAIVED

    def _is_late_by_unknown(self, holder: str, student: str, time: datetime | None) -> bool:
        return not time and holder in self._marked_late and self._time_matters(student)

    def doubt(self, holder: str, student: str = "") -> str:
        """Why collecting cannot vouch for the work of `holder`, as the work of `student`."""
        student = student or holder
        work, own = (self._arrivals.get(who, Arrival()) for who in (holder, student))
        in_force = own.extension == str(self.due_for(student))
        extension = {Doubt.EXTENSION: own.doubts.get(Doubt.EXTENSION, "") if in_force else ""}
        both = Arrival(doubts=work.doubts | extension, accepted=work.accepted + own.accepted)
        return " ".join(both.open_doubts(self._time_matters(student)))

    def needs_time(self, student: str) -> bool:
        """Whether Canvas calls a student's work late, and its penalty waits for the time."""
        return self._is_late_by_unknown(student, student, self._time(student, None))

    def lateness(self, stored: StoredSubmission, student: str = "") -> Lateness:
        """How late a submission is for a `student` of its group, by default its holder."""
        student = student or stored.student
        due, time = self.due_for(student), self._time(stored.student, stored.timestamp)
        if doubt := self.doubt(stored.student, student):
            doubt += f" If it counts as it is, run `mva accept {self._assignment} {student}`."
        if self._is_late_by_unknown(stored.student, student, time):
            note = "Canvas calls it late, and the penalty waits for the time of submission."
            return Lateness(note=note, unknown=True, doubt=doubt or "Give the time with --sheet.")
        if not (due and time and (days := self._days(student, time))):
            return Lateness(doubt=doubt)
        share = min(1, days * self._per_day)
        note = f"Handed in {shown(time, self.zone)}, and due {shown(due, self.zone)}: "
        note += f"{days} day{'s' * (days > 1)} late"
        note += f", which costs {100 * share:g}% of the maximum." if share else "."
        return Lateness(days, share, note, doubt=doubt)

    def require_due(self) -> datetime:
        """The class's due date, which must be set."""
        if self.due is None:
            raise UserError(
                f"{self._assignment} has no due date: set it under [due] in {SETTINGS}."
            )
        return self.due

    def extend(self, student: str, until: datetime | None) -> None:
        """Give a student a new due date, or with None take it back. `mirror` stores that."""
        self._theirs.pop(student, None)
        self._ours.pop(student, None)
        if until:
            self._ours[student] = until

    def mirror(self) -> None:
        """Store the dates and the penalties where nbgrader reads them, with the course locked."""
        db, scores = self._gradebook.db, Scores(self._gradebook, self._assignment)
        copied = {} if self._stated is None else {WHOLE_CLASS: self.due}
        db.execute(delete(DEADLINES).filter_by(assignment=self._assignment))
        for student, until in (self._ours | copied).items():
            db.execute(
                insert(DEADLINES).values(assignment=self._assignment, student=student, until=until)
            )
        self._row.duedate = self._edited_due or self.due
        rows = self._submissions()
        notebooks = [notebook.id for notebook in notebook_rows(self._gradebook, self._assignment)]
        every = _NOTEBOOKS.c.notebook_id.in_(notebooks)
        db.execute(update(_NOTEBOOKS).where(every).values(late_submission_penalty=None))
        ours = _NOTEBOOKS.c.notebook_id == notebooks[0]  # nbgrader adds up its notebooks' penalties
        for row in rows:
            due = self.due_for(row.student_id)
            extension = (due - self.due or None) if due and self.due else None
            if extension != row.extension:
                this = _SUBMISSIONS.c.id == row.id
                db.execute(update(_SUBMISSIONS).where(this).values(extension=extension))
            if self._days(row.student_id, self._time(row.student_id, row.timestamp)) and (
                stored := scores.stored(row.student_id)
            ):
                points, most = counted(self._info, stored, self._settings)
                penalty = min(points, self.lateness(stored).share * most)
                this = ours & (_NOTEBOOKS.c.assignment_id == row.id)
                db.execute(update(_NOTEBOOKS).where(this).values(late_submission_penalty=penalty))
        db.commit()
