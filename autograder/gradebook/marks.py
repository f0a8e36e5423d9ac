"""Each student's mark in an assignment, and whether it is final. All pages and exports ask here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from nbgrader import api
from sqlalchemy import select

from autograder.gradebook.deadlines import Deadlines, Lateness
from autograder.gradebook.groups import Sharing
from autograder.gradebook.plans import Plans
from autograder.gradebook.points import counted
from autograder.gradebook.schema import require_schema
from autograder.gradebook.scores import Scores, StoredSubmission
from autograder.gradebook.status import Status, SubmissionState, state_of
from autograder.gradebook.submitted_files import SubmittedFiles, submitted_files
from autograder.model.adjustments import Adjustment, read_adjustments
from autograder.model.course import Course
from autograder.model.results import AMONG_ANSWERS
from mvalib.workbook.catalogue import AssignmentInfo

_NOTHING = "Nothing was handed in."


@dataclass(frozen=True)
class Mark:
    """One student's mark in one assignment.

    `doubts` say why it is not final. `mark` and `penalty` are out of `weight`, and the `points`
    that count are out of `most`. Work that is missing or needs review has none of the three.
    `mark` includes any personal `adjustment`.
    """

    state: SubmissionState
    weight: float
    doubts: tuple[str, ...]
    mark: float | None = None
    penalty: float | None = None
    lateness: Lateness = Lateness()
    points: float | None = None
    most: float = 0
    adjustment: Adjustment | None = None

    @property
    def final(self) -> bool:
        """Whether nothing about it is in doubt."""
        return not self.doubts

    @property
    def reasons(self) -> tuple[str, ...]:
        """The doubts, without the plain fact that nothing was handed in."""
        return tuple(doubt for doubt in self.doubts if doubt != _NOTHING)

    @property
    def note(self) -> str:
        """What the instructor should know of it: repairs, lateness and doubts."""
        adjusted = self.adjustment.note if self.adjustment else ""
        notes = (self.state.note, self.lateness.note, adjusted)
        return " ".join(filter(None, dict.fromkeys((*notes, *self.reasons))))


class Marks:
    """The marks of a class in one assignment, in the order of the students' ids.

    An assignment that has no weight is marked out of `unweighted`. `plan_digest` is given by the
    run that is about to grade with that plan.
    """

    def __init__(
        self,
        course: Course,
        gradebook: api.Gradebook,
        assignment: AssignmentInfo,
        missing_as_zero: bool = False,
        unweighted: float = 0,
        plan_digest: str | None = None,
    ) -> None:
        require_schema(gradebook, assignment)
        self._course, self._gradebook, self.assignment = course, gradebook, assignment
        self._missing_as_zero = missing_as_zero
        self._has_unplaced = any(course.unplaced(assignment.name).rglob("*.ipynb*"))
        self._weight = course.settings.weights.get(assignment.name) or unweighted
        self._submitters = set(course.submitters(assignment.name))
        self._adjustments = read_adjustments(course, assignment.name)
        self.sharing = Sharing(course, gradebook, assignment.name)
        self.scores = Scores(gradebook, assignment.name)
        self.deadlines = Deadlines(course, gradebook, assignment)
        self._plans = Plans(course, gradebook, assignment, plan_digest)

    def __iter__(self) -> Iterator[Mark]:
        course, enrolled = self._course, self._gradebook.db.scalars(select(api.Student.id))
        others = (student for name in course.assignments for student in course.submitters(name))
        return map(self.of, sorted({*enrolled, *others}))

    def of(self, student: str) -> Mark:
        """A student's mark, from the gradebook and the files as they are now."""
        holder = self.sharing.holder(student)
        has_work = holder in self._submitters
        files = submitted_files(self._course, holder, self.assignment.name) if has_work else None
        return self.judge(student, self.scores.stored(holder), files)

    def judge(
        self, student: str, stored: StoredSubmission | None, files: SubmittedFiles | None
    ) -> Mark:
        """A student's mark, for a caller that has just read their holder's grades and files."""
        held = state_of(self.assignment, self.sharing.holder(student), stored, files)
        state, weight = self.sharing.state(student, held), self._weight
        lateness = self.deadlines.lateness(state.stored, student) if state.stored else Lateness()
        doubts = tuple(self._doubts(state, lateness, files))
        adjustment = self._adjustments.get(student)
        known = Mark(state, weight, doubts, lateness=lateness, adjustment=adjustment)
        if state.stored and state.status != Status.NEEDS_REVIEW:
            points, most = counted(self.assignment, state.stored, self._course.settings)
            earned = points / most if most else 0
            mark = round(weight * max(0, earned - lateness.share), 2)
            penalty = round(round(weight * earned, 2) - mark, 2)
            known = replace(known, penalty=penalty, points=points, most=most)
        elif doubts:
            return known
        else:
            mark = 0
        return replace(known, mark=adjustment.applied(mark, weight) if adjustment else mark)

    def _doubts(
        self, state: SubmissionState, lateness: Lateness, files: SubmittedFiles | None
    ) -> Iterator[str]:
        """Every reason why a mark is not final. This alone decides that."""
        if state.status == Status.MISSING and not self._missing_as_zero:
            yield _NOTHING
        elif state.status == Status.MISSING and self._has_unplaced:
            yield (
                f"A notebook in unplaced/{self.assignment.name}/ may be theirs: move it to its "
                "sender's folder, or delete it."
            )
        if state.status == Status.NEEDS_REVIEW:
            yield state.note
        if (stored := state.stored) is None:
            return
        waiting = [score for score in stored.marks.values() if score.pending and not score.doubt]
        if waiting:
            yield "Manual grading is still to do."
        if any(score.manual is not None or score.auto is not None for score in waiting):
            yield "An answer or its automatic score changed under your points or comment."
        unseen = {key for key, score in stored.marks.items() if score.pending}
        written = stored.record.written if stored.record else []
        for place in sorted(
            {a.elsewhere for a in written if a.key in unseen} - {"", AMONG_ANSWERS}
        ):
            yield f"A written answer is blank, and may be in {place}."
        is_by_hand = all(score.manual is not None for score in stored.marks.values())
        if not is_by_hand and (objection := self._plans.objection(stored.plan_digest)):
            restore = "put it back in submitted/ and " * (files is None)
            yield f"{objection}: {restore}run `mva grade {self.assignment.name}`."
        if lateness.doubt:
            yield lateness.doubt
        if self.deadlines.conflict:
            yield self.deadlines.conflict
        if files and files.time_problem and self.deadlines.penalises:
            yield files.time_problem
