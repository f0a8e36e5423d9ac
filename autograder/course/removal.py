"""Take students out of a class: those who have left, or whom a misnamed folder made up."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress

from nbgrader import api
from sqlalchemy import delete

from autograder.gradebook.connection import new_backup
from autograder.gradebook.students import Roster
from autograder.gradebook.tables import DEADLINES
from autograder.lms.ownership import Ownership
from autograder.model.adjustments import read_adjustments, write_adjustments
from autograder.model.course import Course
from autograder.model.groups import Groups, read_groups, write_groups
from autograder.model.origins import PLAIN, Origin


def _pass_to_group(ownership: Ownership, student: str, heir: str) -> None:
    sender, own = ownership.origins.get(student), ownership.origins.get(heir)
    ownership.origins.setdefault(student, Origin(PLAIN, student, student))
    ownership.hand_over(student, heir)
    if not (sender and sender.group):  # or the heir's feedback would be addressed to the sender
        ownership.origins[heir] = own or Origin(PLAIN, heir, heir)


def _leave(ownership: Ownership, students: Collection[str]) -> Iterator[str]:
    """Take the students out of one assignment's logbook. A group keeps its work."""
    course, assignment = ownership.course, ownership.assignment
    groups = read_groups(course, assignment)
    for student in sorted(ownership.holders.intersection(students)):
        staying = [member for member in groups.members(student) if member not in students]
        if staying and ownership.holders.isdisjoint(staying):
            _pass_to_group(ownership, student, staying[0])
            yield (
                f"{assignment}: the work of {groups.names[student]} is now filed under "
                f"{staying[0]}, with its grades."
            )
    names, adjustments = dict(groups.names), read_adjustments(course, assignment)
    for student in students:
        for entries in (names, adjustments, ownership.origins, ownership.arrivals):
            entries.pop(student, None)
    ownership.save()
    write_groups(course, assignment, Groups(names))
    write_adjustments(course, assignment, adjustments)


def remove_students(
    course: Course, gradebook: api.Gradebook, students: Collection[str]
) -> Iterator[str]:
    """Remove students, and say what was done. Call this with the course locked.

    The gradebook loses them last, so that a run which was killed can be repeated.
    """
    backup = new_backup(course)
    if (course.root / "logbook").is_dir():
        shutil.copytree(course.root / "logbook", backup / "logbook")
    for assignment in course.assignments:
        yield from _leave(Ownership(course, gradebook, assignment), students)
    for student in students:
        for step in ("feedback", "autograded", "submitted"):
            if (folder := course.root / step / student).exists():
                (backup / step).mkdir(exist_ok=True)
                shutil.move(folder, backup / step / student)
    gradebook.db.execute(delete(DEADLINES).where(DEADLINES.c.student.in_(students)))
    gradebook.db.commit()
    for student in students:
        with suppress(api.MissingEntry):  # a folder that was never graded
            gradebook.remove_student(student)
    Roster(course, gradebook).save()
    where = backup.relative_to(course.root)
    yield f"Removed {', '.join(students)}. Their work and the earlier gradebook are in {where}."
