"""`mva report`."""

from pathlib import Path

import click

from autograder.cli.options import current_assignment
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole


@click.command("report")
@click.argument("assignment")
@click.option(
    "--to",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The page to write. By default, reports/ASSIGNMENT.html in the course.",
)
def command(assignment: str, to: Path | None) -> None:
    """Write one HTML page on how the class did."""
    from autograder.gradebook.connection import open_gradebook
    from autograder.reports.class_report import report_page

    course, _, info = current_assignment(assignment)
    assignment = info.name
    to = to or course.root / "reports" / f"{assignment}.html"
    if to.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"The report is a .html file, and {to} is not named so.")
    with open_gradebook(course) as gradebook:
        write_whole(to, report_page(course, gradebook, info))
    click.echo(f"Wrote {to}")
