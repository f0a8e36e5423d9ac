"""`mva export`."""

from pathlib import Path

import click

from autograder.cli.options import current_course
from autograder.model.course import Course
from mvalib.errors import UserError
from mvalib.workbook.catalogue import Catalogue
from mvalib.workbook.files import write_whole

_MOST_REASONS = 3


def _feedback(course: Course, catalogue: Catalogue, assignments: list[str], to: Path) -> None:
    from autograder.gradebook.connection import open_gradebook
    from autograder.lms.feedback_zip import (
        at_risk_of_misdelivery,
        feedback_files,
        shared_with_a_group,
    )
    from autograder.model.archives import zipped
    from autograder.reports.feedback import feedback_pages

    if len(assignments) != 1:
        raise UserError(
            f"Feedback goes one assignment at a time: add --assignment, with one of "
            f"{', '.join(catalogue.names)}."
        )
    with open_gradebook(course) as gradebook:
        shared = shared_with_a_group(course, assignments[0])
        pages = feedback_pages(course, gradebook, catalogue.assignment(assignments[0]), shared)
    files = list(feedback_files(course, assignments[0], pages))
    if not files:
        raise UserError(f"Nobody has a score in {assignments[0]}: run `mva grade` first.")
    write_whole(to, zipped(files))
    click.echo(f"Wrote {to}, with feedback for the {len(pages)} who have a score.")
    if at_risk := sorted(at_risk_of_misdelivery(course, assignments[0]) & pages.keys()):
        click.echo(
            f"Moodle could hand these students' group pages to others: {', '.join(at_risk)}. "
            "Each member's page is in the zip under their id, for you to send."
        )


def _marks(
    course: Course, catalogue: Catalogue, assignments: list[str], to: Path, form: str, zero: bool
) -> None:
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.marksheet import marksheet
    from autograder.lms import export
    from autograder.reports.summary import printable

    with open_gradebook(course) as gradebook:
        sheet = marksheet(course, gradebook, catalogue, zero).only((), assignments)
    table = {"csv": export.full_table, "moodle": export.moodle_table, "canvas": export.canvas_table}
    write_whole(to, export.as_csv(table[form](sheet)))
    click.echo(f"Wrote {to}." if form == "csv" else f"Wrote {to}, with the final marks only.")
    for name, tally in sheet.tallies.items():
        if tally.has_begun and name in (assignments or sheet.tallies):
            click.echo(f"{name}: {tally.summary}")
            for reason, students in tally.reasons[:_MOST_REASONS]:
                click.echo(printable(f"  {len(students)}: {reason}"))
            if tally.reasons:
                click.echo(f"  `mva status {name}` names the students.")
    if form != "csv" and (unknown := export.unknown_to(form, sheet)):
        raise UserError(
            f"It lacks {', '.join(unknown)}, whom {form.title()} could not find. "
            "Give their ids or email addresses with `mva roster`, or take them out of the "
            "class with `mva remove`, and export again."
        )


@click.command("export")
@click.option(
    "--to",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. By default, grades.csv, moodle.csv, canvas.csv or feedback.zip.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "moodle", "canvas", "feedback"], case_sensitive=False),
    default="csv",
    help="The full table, a platform's import of final marks, or a zip of feedback.",
)
@click.option("--assignment", "names", multiple=True, metavar="A", help="Only this assignment.")
@click.option("--missing-as-zero", is_flag=True, help="Give work never handed in a final 0.")
def command(to: Path | None, form: str, names: tuple[str, ...], missing_as_zero: bool) -> None:
    """Write the marks as CSV, or the feedback as a zip."""
    course, catalogue = current_course()
    assignments = sorted(set(map(course.assignment_name, names)))
    suffix = ".zip" if form == "feedback" else ".csv"
    to = to or Path("grades" if form == "csv" else form).with_suffix(suffix)
    if to.suffix.lower() != suffix:
        raise UserError(f"--format {form} writes a {suffix} file, and {to} is not named so.")
    if form == "feedback":
        _feedback(course, catalogue, assignments, to)
    else:
        _marks(course, catalogue, assignments, to, form, missing_as_zero)
