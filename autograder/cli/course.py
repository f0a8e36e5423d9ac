"""`mva course`."""

from pathlib import Path

import click

from autograder.authoring.course_content import answers_given, course_catalogue
from autograder.cli.options import chosen_source, report_progress, source_option
from autograder.model.course import Course
from autograder.sandbox.support import NoIsolation, landlock_abi
from mvalib.errors import UserError


@click.command("course")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@source_option
@click.option(
    "--example-class",
    type=click.IntRange(1, 10_000),
    metavar="N",
    help="Add N synthetic students, with right, mistaken, unfinished and damaged work.",
)
@click.option(
    "--update", is_flag=True, help="Bring a course up to date with its source and settings."
)
def command(folder: Path, source: str | None, example_class: int | None, update: bool) -> None:
    """Make a ready nbgrader course."""
    from autograder.course import creation
    from autograder.course.example_class import add_example_class

    try:
        landlock_abi()
    except NoIsolation as refusal:
        click.echo(f"Warning: `mva grade` will refuse to run. {refusal}", err=True)
    if update:
        course = Course.find(folder)
        if source is not None:
            course = creation.with_source(course, chosen_source(source))
        backup = creation.update(course, report_progress)
        click.echo(f"Updated {course.root}. Its earlier state is in {backup}.")
        for assignment in course_catalogue(course).assignments:
            if given := sorted(answers_given(course, assignment)):
                click.echo(
                    f"{assignment.name} gives students THE ANSWERS to {', '.join(given)}: "
                    "they are listed under [given]."
                )
        click.echo("`mva status` says whether anything has to be graded again.")
    else:
        course = creation.create(folder, chosen_source(source), report_progress)
        click.echo(f"Made the course {course.root}. Keep this folder from students.")
    if example_class and not course.assignment_sources:
        raise UserError(
            "Synthetic students need an assignment of the source: add one to [weights]."
        )
    if example_class:
        add_example_class(course, example_class)
        first = course.assignments[0]
        click.echo(f"Added {example_class} synthetic students. There, try `mva grade {first}`.")
