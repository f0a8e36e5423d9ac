"""Give each member of a group the state of its one submission."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from nbgrader import api
from sqlalchemy import select

from autograder.gradebook.status import Status, SubmissionState, states
from autograder.model.arrivals import Arrival, read_arrivals
from autograder.model.course import Course
from autograder.model.groups import Group, read_groups
from mvalib.workbook.catalogue import AssignmentInfo


def students_with_work(course: Course, gradebook: api.Gradebook, assignment: str) -> set[str]:
    """Those who have a submission, in `submitted/` or in the gradebook."""
    query = select(api.SubmittedAssignment.student_id).join(api.Assignment)
    graded = gradebook.db.scalars(query.where(api.Assignment.name == assignment))
    return {*graded, *course.submitters(assignment)}


def rivalry(assignment: str, group: Group, with_work: Collection[str]) -> str:
    """A sentence for the instructor if several members have handed in, and otherwise none."""
    if len(rivals := [member for member in group.members if member in with_work]) < 2:
        return ""
    return (
        f"{' and '.join(rivals)} each handed in for {group.name}: say whose work counts with "
        f"`mva accept {assignment} ID`."
    )


def shared_states(
    course: Course, gradebook: api.Gradebook, assignment: AssignmentInfo
) -> Iterator[SubmissionState]:
    """The state of each student, with their group's work if they have a group.

    A member's `stored` is that of the holder, whose id it bears. Work that a sheet lists and no
    download held needs review, so that it never becomes a 0.
    """
    name = assignment.name
    groups, arrivals = read_groups(course, name), read_arrivals(course, name)
    own = {state.student: state for state in states(course, gradebook, assignment)}
    with_work = {student for student, state in own.items() if state.status != Status.MISSING}
    for student, state in own.items():
        group = groups.of(student)
        holder = next((member for member in groups.members(student) if member in with_work), None)
        arrival = arrivals.get(holder or student, Arrival())
        if group and (doubt := rivalry(name, group, with_work)):
            yield SubmissionState(student, assignment, Status.NEEDS_REVIEW, doubt)
        elif holder:
            whose = f"The work of {group.name}, filed under {holder}." if group else ""
            note = " ".join(filter(None, (whose, own[holder].note, arrival.remark)))
            yield replace(own[holder], student=student, note=note)
        elif doubt := " ".join(arrival.open_doubts(time_matters=False)):
            note = f"{doubt} Collect them, or run `mva accept {name} {student}`."
            yield SubmissionState(student, assignment, Status.NEEDS_REVIEW, note)
        else:
            yield state
