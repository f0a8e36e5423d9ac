"""Join the rows of a sheet to the class."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from autograder.gradebook.students import Roster, name_key
from autograder.lms.sheets import Row
from mvalib.errors import UserError


def match_rows(roster: Roster, rows: Sequence[Row], path: Path) -> dict[Row, str | None]:
    """Each row's student, or None for somebody new. A name counts only where it is unique."""
    matches = {row: roster.identify(row.person) for row in rows}
    taken = set(matches.values())
    open_rows = [row for row, student in matches.items() if student is None]
    names = Counter(name_key(row.person.name) for row in open_rows)
    for row in open_rows:
        found = [student for student in roster.namesakes(row.person) if student not in taken]
        if len(found) == 1 and names[name_key(row.person.name)] == 1:
            matches[row] = found[0]
    lines: dict[str, int] = {}
    for row, student in matches.items():
        if student and lines.setdefault(student, row.line) != row.line:
            raise UserError(
                f"{path}: lines {lines[student]} and {row.line} both mean {student}. Keep one."
            )
    return matches


def enrol_rows(roster: Roster, rows: Sequence[Row], path: Path) -> dict[Row, str]:
    """Add who is new, and bring the others up to date. Nobody's id changes, and nobody leaves."""
    matches = match_rows(roster, rows, path)
    unclaimed = roster.people.keys() - set(matches.values())
    students = {}
    for row, student in matches.items():
        if student is None and (twins := unclaimed.intersection(roster.namesakes(row.person))):
            raise UserError(
                f"{path}, line {row.line}: there is no telling whether {row.person.name} is "
                f"{' or '.join(sorted(twins))}. Put the id that is meant in a column `username`."
            )
        students[row] = student or roster.enrol(row.person)
        roster.amend(students[row], row.person)
    return students
