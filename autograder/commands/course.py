"""`mva course`."""

from pathlib import Path

import click

from autograder.course import creation
from autograder.course.example_class import add_example_class
from autograder.course.folder import Course


@click.command("course")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--example-class",
    type=click.IntRange(1, 10_000),
    metavar="N",
    help="Add N synthetic students, with right, mistaken, unfinished and damaged work.",
)
@click.option("--update", is_flag=True, help="Bring a running course up to date with solutions/.")
def command(folder: Path, example_class: int | None, update: bool) -> None:
    """Make a ready nbgrader course."""
    if update:
        course = Course.find(folder)
        backup = creation.update(course)
        click.echo(f"Updated {course.root}. Its earlier state is in {backup}.")
        click.echo("Run `mva grade` on each assignment whose exercises changed.")
    else:
        course = creation.create(folder)
        click.echo(f"Made the course {course.root}. Keep this folder from students.")
    if example_class:
        add_example_class(course, example_class)
        click.echo(f"Added {example_class} synthetic students. There, try `mva grade lab1`.")
