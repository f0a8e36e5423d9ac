"""`mva roster`."""

from pathlib import Path

import click

from autograder.model.course import Course


@click.command("roster")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path | None) -> None:
    """Add the students of a CSV file to the class. Without a file, list the class."""
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.students import Roster
    from autograder.lms.export import as_csv
    from autograder.lms.roster import enrol_rows
    from autograder.lms.sheets import Sheet
    from autograder.reports.summary import printable

    course = Course.find()
    with course.locked(), open_gradebook(course) as gradebook:
        roster = Roster(course, gradebook)
        if file is None:
            people = sorted(roster.people.items())
            rows = [(key, p.first_name, p.last_name, p.email) for key, p in people]
            click.echo(as_csv([("id", "first_name", "last_name", "email"), *rows]), nl=False)
            return
        before, sheet = set(roster.people), Sheet(file)
        students = enrol_rows(roster, sheet.rows, file, is_roster=True)
        roster.save()
    listed = set(students.values())
    click.echo(f"{len(listed)} students, of whom {len(listed - before)} are new.")
    click.echo(printable(f"The columns read were: {', '.join(sheet.headings.values())}."))
    for row, student in students.items():
        if row.person.number not in ("", student):
            click.echo(f"{row.person.number!r} has the id {student} in this course.")
    if any(row.groups for row in students):
        click.echo(f"If its groups hand in together, run `mva groups ASSIGNMENT {file}`.")
    if others := sorted(before - listed):
        named = ", ".join(others[:10]) + ", ..." * (len(others) > 10)
        click.echo(f"{len(others)} others stay in the class: {named}")
