"""`mva handout`."""

from pathlib import Path

import click

from autograder.authoring.course_content import course_catalogue
from autograder.cli.options import report_progress
from autograder.model.course import Course
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole

FOLDER = "mva-workbook"


@click.command("handout")
@click.option(
    "--to",
    type=click.Path(dir_okay=False, path_type=Path),
    default="handout.zip",
    show_default=True,
    help="The zip to write.",
)
@click.option("--assignment", "names", multiple=True, metavar="A", help="Only this assignment.")
@click.option(
    "--solutions",
    multiple=True,
    metavar="A",
    help="Add the answers and rubrics of this past assignment.",
)
def command(to: Path, names: tuple[str, ...], solutions: tuple[str, ...]) -> None:
    """Make the zip that students get."""
    from autograder.handout.contents import handout_files
    from autograder.model.archives import zipped

    course = Course.find()
    catalogue = course_catalogue(course, report_progress)
    for name in map(course.assignment_name, (*names, *solutions) or course.assignments[:1]):
        if name in course.ordinary_assignments:
            raise UserError(
                f"{name} is an ordinary nbgrader assignment, which no handout holds: run "
                f"`nbgrader generate_assignment {name}`, and give students release/{name}/."
            )
    if to.suffix.lower() != ".zip":
        raise UserError(f"The handout is a .zip file, and {to} is not named so.")
    solved = sorted(set(map(course.assignment_name, solutions)))
    chosen = catalogue.with_required(
        [*map(course.assignment_name, names or catalogue.names), *solved]
    )
    files = handout_files(course, chosen, solved)
    write_whole(to, zipped((f"{FOLDER}/{name}", content) for name, content in files.items()))
    answers = f", and THE ANSWERS to {', '.join(solved)}" if solved else ""
    click.echo(
        f"Wrote {to} ({to.stat().st_size / 1e6:.1f} MB): {', '.join(chosen.names)}{answers}."
    )
    click.echo("Give students this zip only. The source and the course folder hold the answers.")
