"""`mva adjust`."""

import click

from autograder.cli.options import current_assignment
from mvalib.errors import UserError


@click.command("adjust")
@click.argument("assignment")
@click.argument("students", metavar="STUDENT...", nargs=-1, required=True)
@click.option("--by", metavar="MARKS", required=True, help="Such as -0.5. With 0, it is undone.")
@click.option("--reason", default="", help="Why. The student reads this in their feedback.")
def command(assignment: str, students: tuple[str, ...], by: str, reason: str) -> None:
    """Change students' own marks, and leave the scores of the work as they are."""
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.groups import students_named
    from autograder.gradebook.students import Roster
    from autograder.model.adjustments import Adjustment, read_adjustments, write_adjustments
    from autograder.model.groups import read_groups

    course, _, info = current_assignment(assignment)
    weight = course.settings.weights.get(info.name, 0)
    try:
        change = float(by.replace(",", "."))
    except ValueError:
        raise UserError(f"--by takes a number such as -0.5, and not {by!r}.") from None
    if not abs(change) <= weight:
        raise UserError(f"{info.name} is marked out of {weight:g}: --by cannot be more than that.")
    if change and not reason.strip():
        raise UserError("Add --reason, which tells the student why.")
    with course.locked(), open_gradebook(course) as gradebook:
        chosen = students_named(Roster(course, gradebook), read_groups(course, info.name), students)
        adjustments = read_adjustments(course, info.name)
        earlier = {student: adjustments[student] for student in chosen if student in adjustments}
        adjustments |= dict.fromkeys(chosen, Adjustment(change, " ".join(reason.split())))
        write_adjustments(course, info.name, {s: a for s, a in adjustments.items() if a.change})
    how = f"is adjusted by {change:+g}" if change else "is not adjusted"
    click.echo(f"For {', '.join(chosen)}, the mark in {info.name} {how}.")
    for student, old in earlier.items():
        click.echo(f"For {student}, this replaces the earlier {old.change:+g} ({old.reason}).")
