"""`mva viva`."""

from contextlib import closing

import click
from rich.console import Console
from rich.progress import track

from autograder.cli.options import current_assignment, students_option
from autograder.model.ordinary import OrdinaryAssignment
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole


@click.command("viva")
@click.argument("assignment")
@students_option
def command(assignment: str, students: tuple[str, ...]) -> None:
    """Write a sheet of questions on each student's own code, and a key."""
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.groups import holders_named
    from autograder.gradebook.students import Roster
    from autograder.grading.launching import Launcher, Options
    from autograder.grading.plan import prepare
    from autograder.marking.viva.sheets import asked_functions, make_sheets
    from autograder.reports.rendering import render
    from autograder.reports.summary import printable

    course, catalogue, info = current_assignment(assignment)
    if isinstance(info, OrdinaryAssignment):
        raise UserError(
            f"{info.name} is an ordinary nbgrader assignment, which names no functions to ask "
            "about: choose an assignment of the course's source."
        )
    with open_gradebook(course) as gradebook:
        roster = Roster(course, gradebook)
    if not (chosen := holders_named(course, roster, info.name, students)):
        raise UserError(f"Nothing is in submitted/<student>/{info.name}/ yet: see `mva collect`.")
    functions = asked_functions(course, info)
    console = Console(stderr=True)
    with closing(Launcher(prepare(course, catalogue, info.name), Options())) as launcher:
        made = make_sheets(course, launcher, functions, chosen, roster.people)
        quiet = not console.is_terminal
        sheets = list(track(made, "Making sheets", len(chosen), console=console, disable=quiet))
    stem = f"{info.name}-viva{'-chosen' * bool(students)}"
    for name, template in ((stem, "viva.html"), (f"{stem}-key", "viva_key.html")):
        path = course.root / "reports" / f"{name}.html"
        write_whole(path, render(template, assignment=info.name, sheets=sheets))
        click.echo(f"Wrote {path}")
    short: dict[str, list[str]] = {}
    for sheet in (sheet for sheet in sheets if sheet.note):
        short.setdefault(sheet.note, []).append(f"{sheet.student} ({len(sheet.questions)})")
    for note, theirs in short.items():
        click.echo(printable(f"Fewer questions for {', '.join(theirs)}. {note}"))
