"""`mva extend`."""

from datetime import timedelta

import click

from autograder.cli.options import current_assignment
from mvalib.errors import UserError


@click.command("extend")
@click.argument("assignment")
@click.argument("students", metavar="STUDENT...", nargs=-1, required=True)
@click.option("--days", type=click.IntRange(1, 3650), help="This many days after the due date.")
@click.option("--until", metavar="TIME", help='A new due date, such as "2027-10-20 18:00".')
@click.option("--waive", is_flag=True, help="No penalty, however late.")
@click.option("--cancel", is_flag=True, help="Take an extension back.")
def command(
    assignment: str,
    students: tuple[str, ...],
    days: int | None,
    until: str | None,
    waive: bool,
    cancel: bool,
) -> None:
    """Give students or groups more time, before or after they hand in."""
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.deadlines import WAIVED, Deadlines
    from autograder.gradebook.groups import students_named
    from autograder.gradebook.students import Roster
    from autograder.model.groups import read_groups
    from autograder.model.times import local, shown, to_utc

    if sum(map(bool, (days, until, waive, cancel))) != 1:
        raise UserError("Give one of --days, --until, --waive and --cancel.")
    course, _, info = current_assignment(assignment)
    assignment = info.name
    with course.locked(), open_gradebook(course) as gradebook:
        deadlines = Deadlines(course, gradebook, info)
        due, zone = deadlines.require_due(), deadlines.zone
        # Days are added on the wall clock, so that 23:59 stays 23:59 when summer time ends.
        new = None if cancel else WAIVED
        if days or until:
            new = to_utc(local(due, zone) + timedelta(days) if days else until, zone)
            if new <= due:
                raise UserError(f"{assignment} is due {shown(due, zone)}: give a later time.")
        chosen = students_named(
            Roster(course, gradebook), read_groups(course, assignment), students
        )
        for student in chosen:
            deadlines.extend(student, new)
        deadlines.mirror()
    when = "is never late" if waive else f"is due {shown(new or due, zone)}"
    click.echo(f"For {', '.join(chosen)}, {assignment} {when}.")
