"""`mva remove`."""

import click

from autograder.model.course import Course


@click.command("remove")
@click.argument("students", metavar="STUDENT...", nargs=-1, required=True)
def command(students: tuple[str, ...]) -> None:
    """Take students out of the class. Their work and grades go to backups/."""
    from autograder.course.removal import remove_students
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.students import Roster
    from autograder.reports.summary import printable

    course = Course.find()
    with course.locked(), open_gradebook(course) as gradebook:
        chosen = sorted(set(map(Roster(course, gradebook).named_by, students)))
        for line in remove_students(course, gradebook, chosen):
            click.echo(printable(line))
