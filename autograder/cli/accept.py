"""`mva accept`."""

import click

from autograder.cli.options import current_assignment
from mvalib.errors import UserError


@click.command("accept")
@click.argument("assignment")
@click.argument("students", metavar="STUDENT...", nargs=-1, required=True)
def command(assignment: str, students: tuple[str, ...]) -> None:
    """Let what was collected count: a draft, or one member's work for their group."""
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.students import Roster
    from autograder.lms.ownership import Ownership
    from autograder.model.groups import read_groups
    from autograder.reports.summary import printable

    course, _, info = current_assignment(assignment)
    with course.locked(), open_gradebook(course) as gradebook:
        chosen = sorted(set(map(Roster(course, gradebook).named_by, students)))
        ownership, groups = Ownership(course, gradebook, info.name), read_groups(course, info.name)
        for student in chosen:
            rivals = ownership.holders.intersection(groups.members(student))
            if len(rivals) > 1 and len(rivals.intersection(chosen)) != 1:
                raise UserError(f"Name one of {', '.join(sorted(rivals))}, whose work is to count.")
        for student in chosen:
            for line in ownership.accept(student, groups.members(student), chosen):
                click.echo(printable(line))
        ownership.save()
