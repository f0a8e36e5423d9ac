"""`mva groups`."""

from pathlib import Path

import click

from autograder.cli.options import current_assignment


@click.command("groups")
@click.argument("assignment")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def command(assignment: str, file: Path | None) -> None:
    """Set who hands in together, from a CSV file with a column `group`. Without one, list them."""
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.groups import rivalry
    from autograder.gradebook.students import Roster
    from autograder.lms.export import as_csv
    from autograder.lms.groups import read_group_sheet, regroup
    from autograder.lms.ownership import Ownership
    from autograder.model.groups import Groups, read_groups
    from autograder.reports.summary import printable

    course, _, info = current_assignment(assignment)
    with course.locked(), open_gradebook(course) as gradebook:
        roster, groups = Roster(course, gradebook), read_groups(course, info.name)
        if file is None:
            listed = [(s, groups.names.get(s, "")) for s in sorted(roster.people)]
            click.echo(as_csv([("id", "group"), *listed]), nl=False)
            return
        groups = Groups(groups.names | read_group_sheet(roster, file))
        roster.save()
        ownership = Ownership(course, gradebook, info.name)
        lines = list(regroup(ownership, groups))
    lines += filter(None, (rivalry(info.name, group, ownership.holders) for group in groups))
    alone = len(roster.people) - len(groups.names)
    count = len(list(groups))
    tally = (
        f"{info.name}: {len(groups.names)} in {count} group{'s' * (count != 1)}, and {alone} alone."
    )
    click.echo("\n".join(map(printable, [tally, *lines])))
