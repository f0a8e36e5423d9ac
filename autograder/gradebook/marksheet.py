"""The marks of the whole class, one line for each student and assignment."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from nbgrader import api

from autograder.gradebook.marks import Mark, Marks
from autograder.gradebook.status import Status
from autograder.gradebook.students import Person, Roster
from autograder.gradebook.tally import Tally
from autograder.model.course import Course
from mvalib.workbook.catalogue import Catalogue


@dataclass(frozen=True)
class Line:
    """One row of the marksheet: a student's scores and mark in one assignment.

    `manual_score` is what people gave: written answers, extra credit and changed scores.
    """

    student_id: str
    assignment: str
    status: Status
    auto_score: float | None
    auto_max: float
    manual_score: float | None
    manual_max: float
    days_late: int | None
    late_penalty: float | None
    mark: float | None
    mark_max: float
    final: bool
    note: str


@dataclass(frozen=True)
class Marksheet:
    """The marks of a class in the whole course.

    `lines` are by student. `totals` hold the course's mark so far, and whether it is final.
    `tallies` are by assignment.
    """

    lines: dict[str, list[Line]]
    totals: dict[str, tuple[float | None, bool]]
    most: float
    people: dict[str, Person]
    doubts: dict[tuple[str, str], tuple[str, ...]]
    tallies: dict[str, Tally]

    def only(self, students: Collection[str], assignments: Collection[str]) -> "Marksheet":
        """The part about these students and assignments, where an empty choice keeps all.

        The totals stay those of the whole course.
        """
        lines = {
            student: [line for line in theirs if not assignments or line.assignment in assignments]
            for student, theirs in self.lines.items()
            if not students or student in students
        }
        return replace(self, lines=lines)


def _line(result: Mark, auto_max: float, manual_max: float) -> Line:
    state = result.state
    auto = manual = days = None
    if state.stored:
        given = [mark.auto for mark in state.exercises if mark.auto is not None]
        auto = sum(given) if given else None
        manual = sum(mark.points for mark in state.stored.marks.values()) - (auto or 0)
        days = None if result.lateness.unknown else result.lateness.days
    return Line(
        state.student,
        state.assignment.name,
        state.status,
        auto,
        auto_max,
        manual,
        manual_max,
        days,
        result.penalty,
        result.mark,
        result.weight,
        result.final,
        result.note,
    )


def _total(lines: list[Line]) -> tuple[float | None, bool]:
    counting = [line for line in lines if line.mark_max]
    marks = [line.mark for line in counting if line.mark is not None]
    if not marks or any(line.status == Status.NEEDS_REVIEW for line in counting):
        return None, False
    return sum(marks), all(line.final for line in counting)


def marksheet(
    course: Course, gradebook: api.Gradebook, catalogue: Catalogue, missing_as_zero: bool = False
) -> Marksheet:
    """The marks of the class. This also copies dates and penalties into nbgrader's columns.

    `missing_as_zero` passes over any assignment that nobody has handed in yet.
    """
    lines: dict[str, list[Line]] = defaultdict(list)
    doubts, tallies = {}, {}
    if not (most := sum(course.settings.weights.values())):
        line = f"{catalogue.names[0]} = 3"
        raise course.settings.file.error(f"nothing counts: put a line like {line} under [weights].")
    with course.locked():
        for assignment in catalogue.assignments:
            auto_max = sum(exercise.points for exercise in assignment.exercises)
            manual_max = sum(question.points for question in assignment.questions)
            zero = missing_as_zero and bool(
                course.submitters(assignment.name)
                or gradebook.find_assignment(assignment.name).num_submissions
            )
            marks = Marks(course, gradebook, assignment, zero)
            tallies[assignment.name] = Tally.of(everyone := list(marks))
            for result in everyone:
                lines[result.state.student].append(_line(result, auto_max, manual_max))
                doubts[result.state.student, assignment.name] = result.doubts
            marks.deadlines.mirror()
        people = Roster(course, gradebook).people
    totals = {student: _total(theirs) for student, theirs in lines.items()}
    return Marksheet(lines, totals, most, people, doubts, tallies)
