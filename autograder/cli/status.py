"""`mva status`."""

import click

from autograder.cli.options import chosen_assignments

_MOST_NAMED = 10


@click.command("status")
@click.argument("assignment", required=False)
def command(assignment: str | None) -> None:
    """Say which marks are final, and who waits for what."""
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.marks import Marks
    from autograder.gradebook.students import Roster
    from autograder.gradebook.tally import Tally
    from autograder.reports.summary import printable

    def named(students: list[str]) -> str:
        more = len(students) - _MOST_NAMED
        if assignment or more <= 0:
            return ", ".join(students)
        return f"{', '.join(students[:_MOST_NAMED])} and {more} more"

    course, chosen = chosen_assignments(assignment)
    lines = []
    with open_gradebook(course) as gradebook:
        for info in chosen:
            tally = Tally.of(Marks(course, gradebook, info))
            lines.append(f"{info.name}: {tally.summary}")
            if not course.settings.weights.get(info.name):
                lines.append("  It has no weight in mva.toml, so it counts for nothing.")
            for reason, students in tally.reasons:
                lines += [f"  {reason}", f"    {named(students)}"]
            if tally.has_begun and tally.missing:
                lines += ["  Nothing was handed in.", f"    {named(tally.missing)}"]
        roster = Roster(course, gradebook)
    unlisted = sorted(student for student, person in roster.people.items() if not person.listed)
    if roster.has_roster and unlisted:
        lines.append(f"In no roster: {named(unlisted)}. If that is a slip, see `mva remove`.")
    click.echo("\n".join(map(printable, lines)))
