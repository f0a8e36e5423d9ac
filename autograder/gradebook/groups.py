"""Give each member of a group the state of its one submission."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from nbgrader import api
from sqlalchemy import select

from autograder.gradebook.status import Status, SubmissionState
from autograder.gradebook.students import Roster
from autograder.model.arrivals import Arrival, read_arrivals
from autograder.model.course import Course
from autograder.model.groups import Group, Groups, read_groups
from mvalib.errors import UserError


def students_with_work(course: Course, gradebook: api.Gradebook, assignment: str) -> set[str]:
    """Those who have a submission, in `submitted/` or in the gradebook."""
    query = select(api.SubmittedAssignment.student_id).join(api.Assignment)
    graded = gradebook.db.scalars(query.where(api.Assignment.name == assignment))
    return {*graded, *course.submitters(assignment)}


def students_named(roster: Roster, groups: Groups, names: Iterable[str]) -> list[str]:
    """The students whom an instructor means by ids, addresses, names, or the names of groups."""
    members = {group.name: group.members for group in groups}
    chosen: list[str] = []
    for name in names:
        group = members.get(name)
        chosen += group if group and not roster.known_as(name) else [roster.named_by(name)]
    return list(dict.fromkeys(chosen))


def holders_named(
    course: Course, roster: Roster, assignment: str, names: Iterable[str]
) -> dict[str, str]:
    """By student, the id under which `submitted/` holds their work: theirs, or a partner's.

    The students are those that `names` mean, or with no names all who have work.
    """
    groups, submitters = read_groups(course, assignment), course.submitters(assignment)
    found = {member: holder for holder in submitters for member in groups.members(holder)}
    found |= {holder: holder for holder in submitters}
    named = [
        student
        for name in names
        for student in ([name] if name in found else students_named(roster, groups, [name]))
    ]
    if idle := set(named) - found.keys():
        raise UserError(f"{min(idle)} has handed in no {assignment}.")
    return {student: found[student] for student in sorted(named or found)}


def rivalry(assignment: str, group: Group, with_work: Collection[str]) -> str:
    """A sentence for the instructor if several members have handed in, and otherwise none."""
    if len(rivals := [member for member in group.members if member in with_work]) < 2:
        return ""
    return (
        f"{' and '.join(rivals)} each handed in for {group.name}: say whose work counts with "
        f"`mva accept {assignment} ID`."
    )


class Sharing:
    """Whose work counts for each student in one assignment: their own, or their group's."""

    def __init__(self, course: Course, gradebook: api.Gradebook, assignment: str) -> None:
        self.groups = read_groups(course, assignment)
        self._arrivals = read_arrivals(course, assignment)
        self._with_work = students_with_work(course, gradebook, assignment)

    def holder(self, student: str) -> str:
        """The student whose folder and grades hold this one's work."""
        members = (student, *self.groups.members(student))
        return next((member for member in members if member in self._with_work), student)

    def state(self, student: str, held: SubmissionState) -> SubmissionState:
        """A student's state, from that of their holder.

        A member's `stored` is that of the holder, whose id it bears. Work that a sheet lists and no
        download held needs review, so that it never becomes a 0.
        """
        assignment, name = held.assignment, held.assignment.name
        group, arrival = self.groups.of(student), self._arrivals.get(held.student, Arrival())
        if group and (doubt := rivalry(name, group, self._with_work)):
            return SubmissionState(student, assignment, Status.NEEDS_REVIEW, doubt)
        if held.status != Status.MISSING:
            whose = f"The work of {group.name}, filed under {held.student}." if group else ""
            note = " ".join(filter(None, (whose, held.note, arrival.remark)))
            return replace(held, student=student, note=note)
        if doubt := " ".join(arrival.open_doubts(time_matters=False)):
            note = f"{doubt} Collect them, or run `mva accept {name} {student}`."
            return SubmissionState(student, assignment, Status.NEEDS_REVIEW, note)
        return held
