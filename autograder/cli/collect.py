"""`mva collect`."""

from collections import Counter, defaultdict
from pathlib import Path

import click

from autograder.cli.options import current_assignment
from mvalib.errors import UserError


@click.command("collect")
@click.argument("assignment")
@click.argument("source", metavar="FILE", type=click.Path(path_type=Path))
@click.option(
    "--sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Moodle's grading worksheet, or a CSV with the columns id and submitted.",
)
@click.option("--assign", multiple=True, metavar="KEY=ID", help="Say which student a sender is.")
@click.option(
    "--limit",
    type=click.FloatRange(0, min_open=True),
    default=10,
    show_default=True,
    metavar="GB",
    help="The most that it may unpack to.",
)
@click.option("--force", is_flag=True, help="Take it though it looks like another assignment's.")
def command(
    assignment: str,
    source: Path,
    sheet: Path | None,
    assign: tuple[str, ...],
    limit: float,
    force: bool,
) -> None:
    """Take in a zip from Moodle or Canvas, or a folder."""
    from autograder.lms.collect import collect
    from autograder.lms.store import StoreOutcome
    from autograder.reports.summary import printable

    course, _, info = current_assignment(assignment)
    assignment = info.name
    if not all("=" in pair for pair in assign):
        raise UserError("--assign takes a sender's key and a student's id, as in --assign 123=ada.")
    told = [(key, student) for key, _, student in (pair.rpartition("=") for pair in assign)]
    result = collect(course, info, source, sheet, told, limit, force)
    counts = Counter(result.outcomes.values())
    tally = ", ".join(f"{counts[outcome]} {outcome}" for outcome in StoreOutcome if counts[outcome])
    lines = [f"{assignment}: {tally or 'nothing was placed'}."]
    for outcome in (StoreOutcome.REPLACED, StoreOutcome.OLDER):
        if names := sorted(name for name, came in result.outcomes.items() if came == outcome):
            lines.append(f"{outcome.capitalize()}: {', '.join(names)}.")
    if counts[StoreOutcome.REPLACED] or counts[StoreOutcome.OLDER]:
        lines.append("The versions that no longer count are in replaced/.")
    if result.enrolled:
        named = ", ".join(result.enrolled[:10]) + ", ..." * (len(result.enrolled) > 10)
        lines.append(f"{len(result.enrolled)} joined the class: {named}")
    if result.unplaced:
        lines.append(f"Not placed (see unplaced/{assignment}/ for what could be read):")
        lines += [f"  {line}" for line in result.unplaced]
    lines += result.notes
    if result.doubts:
        lines.append(f"Not final until a new download settles it, or `mva accept {assignment} ID`:")
    doubted = defaultdict(list)
    for student, doubt in result.doubts.items():
        doubted[doubt].append(student)
    lines += [f"  {', '.join(students)}: {doubt}" for doubt, students in doubted.items()]
    click.echo("\n".join(map(printable, lines)))
    if not result.outcomes:
        raise SystemExit(1)
