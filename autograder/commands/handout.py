"""`mva handout`."""

from pathlib import Path

import click

from autograder.course.folder import Course
from mvalib import catalogue
from mvalib.errors import UserError
from mvalib.files import write_whole

FOLDER = "mva-workbook"


def _require_current(course: Course, assignment: str) -> None:
    """Students must get the very notebook that the course will grade."""
    name = f"{assignment}.ipynb"
    released = course.root / "release" / assignment / name
    if not released.exists() or released.read_bytes() != (catalogue.LABS / name).read_bytes():
        raise UserError(f"The course's {name} is not the current one: run `mva course . --update`.")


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
    from autograder.archives import zipped
    from autograder.handout.contents import handout_files

    course = Course.find()
    if to.suffix.lower() != ".zip":
        raise UserError(f"The handout is a .zip file, and {to} is not named so.")
    solved = sorted(set(map(catalogue.require_assignment, solutions)))
    wanted = {*map(catalogue.require_assignment, names or catalogue.ASSIGNMENTS), *solved}
    # The project imports the student's functions from the labs.
    assignments = [
        name
        for name in catalogue.ASSIGNMENTS
        if {name, "project"} & wanted and catalogue.entries(name)
    ]
    for assignment in assignments:
        _require_current(course, assignment)
    files = handout_files(assignments, solved, course.challenge)
    write_whole(to, zipped((f"{FOLDER}/{name}", content) for name, content in files))
    answers = f", and THE ANSWERS to {', '.join(solved)}" if solved else ""
    click.echo(f"Wrote {to} ({to.stat().st_size / 1e6:.0f} MB): {', '.join(assignments)}{answers}.")
    click.echo(
        "Give students this zip only. The repository and the course folder hold the answers."
    )
