"""`mva roster`."""

from pathlib import Path

import click

from autograder.course.folder import Course


@click.command("roster")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path | None) -> None:
    """Add the students of a CSV file to the class. Without a file, list the class."""
    from autograder.collecting.people import Directory
    from autograder.collecting.roster import enrol_rows
    from autograder.collecting.sheets import read_sheet
    from autograder.gradebook.connection import open_gradebook
    from autograder.marks.tables import as_csv

    course = Course.find()
    with course.locked(), open_gradebook(course) as gradebook:
        directory = Directory(course, gradebook)
        if file is None:
            people = sorted(directory.people.items())
            rows = [(key, p.first_name, p.last_name, p.email) for key, p in people]
            click.echo(as_csv([("id", "first_name", "last_name", "email"), *rows]), nl=False)
            return
        before = set(directory.people)
        students = enrol_rows(directory, read_sheet(file), file)
        directory.save()
    listed = set(students.values())
    click.echo(f"{len(listed)} students, of whom {len(listed - before)} are new.")
    for row, student in students.items():
        if row.person.number not in ("", student):
            click.echo(f"{row.person.number!r} has the id {student} in this course.")
    if others := sorted(before - listed):
        named = ", ".join(others[:10]) + ", ..." * (len(others) > 10)
        click.echo(f"{len(others)} others stay in the class: {named}")
