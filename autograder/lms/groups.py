"""Take groups from a sheet, and recognise their names in a download."""

import html
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from autograder.gradebook.students import Person, Roster, words
from autograder.lms.ownership import Ownership
from autograder.lms.roster import enrol_rows, match_rows, unknown_student
from autograder.lms.sheets import Row, Sheet
from autograder.model.groups import Group, Groups, read_groups, write_groups
from mvalib.errors import UserError

# What Moodle's worksheet has in place of a group's name, in English, French and German.
_IN_SEVERAL = re.compile(r"Member of more than one|Membre de plusieurs|Mitglied in mehreren", re.I)
_IN_NONE = re.compile(
    r"Not a member of any|Membre d.aucun|Nicht Mitglied einer|Kein Mitglied einer", re.I
)
DEFAULT_GROUP = re.compile(r"(Default group|Groupe par défaut|Standard-?gruppe)$", re.I)


def group_names(students: Mapping[Row, str], path: Path) -> dict[str, str]:
    """The name of the group of each row's student, which is empty for one who works alone."""
    spellings: dict[str, str] = {}
    for row in students:
        for name in row.groups:
            spellings.setdefault(name.casefold(), name)
    names = {}
    for row, student in students.items():
        cell = ", ".join(dict.fromkeys(spellings[name.casefold()] for name in row.groups))
        parts = [part.strip().casefold() for part in re.split("[,;]", cell)]
        if _IN_SEVERAL.match(cell) or len(parts) > 1 and spellings.keys() & parts:
            raise UserError(
                f"{path}, line {row.line}: {student} is in more than one group ({cell.rstrip('.')})"
                ". Leave them in one, in the sheet or on the platform."
            )
        names[student] = "" if _IN_NONE.match(cell) or DEFAULT_GROUP.match(cell) else cell
    return names


def _is_somebody_else(person: Person, known: Person) -> bool:
    """Whether a row has the id of a listed student, and nothing of their name or address."""
    ours, theirs = set(words(person.name)), set(words(known.name))
    same_address = person.email and person.email.casefold() == known.email.casefold()
    return bool(known.listed and ours and theirs and ours.isdisjoint(theirs) and not same_address)


def read_group_sheet(roster: Roster, path: Path) -> dict[str, str]:
    """The `group_names` of a CSV file. Its students are enrolled if the class has no roster."""
    sheet = Sheet(path)
    if "group" not in sheet.headings:
        raise UserError(f"{path} has no column `group`: add one, with each student's group.")
    for row, student in match_rows(roster, sheet.rows, path).items():
        if student is None and roster.has_roster:
            raise unknown_student(row, path)
        if student and _is_somebody_else(row.person, known := roster.people[student]):
            raise UserError(
                f"{path}, line {row.line}: {student} is {known.name}, not {row.person.name}. "
                "Mend the id or the name."
            )
    return group_names(enrol_rows(roster, sheet.rows, path), path)


class GroupNames:
    """An index of groups by their names, also as a platform makes those fit for a file."""

    def __init__(self, groups: Groups) -> None:
        self._index: dict[tuple[int, str], list[Group]] = {}
        for group in groups:
            for key in self._keys(group.name):
                self._index.setdefault(key, []).append(group)

    @staticmethod
    def _keys(name: str) -> list[tuple[int, str]]:
        spellings = (name, " ".join(parts := words(name)), "".join(parts))
        return [(looseness, text) for looseness, text in enumerate(spellings) if text]

    def called(self, name: str) -> list[Group]:
        """The groups that a name may stand for."""
        name = html.unescape(re.sub("(?<!&)amp;", "&amp;", name))  # Moodle escapes &, then drops it
        return next(filter(None, map(self._index.get, self._keys(name))), [])


def regroup(ownership: Ownership, groups: Groups) -> Iterator[str]:
    """Store new groups, and say who has moved. What a group sent stays with that group."""
    course, assignment = ownership.course, ownership.assignment
    before, by_name = read_groups(course, assignment), {group.name: group for group in groups}
    for student, name in sorted(before.names.items()):
        if (now := groups.names.get(student, "no group")) != name:
            yield f"{student} was in {name}, and is now in {now}."
    for student, origin in sorted(ownership.origins.items()):
        group = by_name.get(origin.group)
        if group and student in ownership.holders and student not in group.members:
            if heir := next((m for m in group.members if m not in ownership.holders), None):
                ownership.hand_over(student, heir)
                yield f"The work of {group.name} is now filed under {heir}, with its grades."
            else:
                where = ownership.withdraw(student)
                ownership.origins.pop(student)
                ownership.arrivals.pop(student, None)
                yield f"The work of {group.name} was taken from {student}. {where} Collect again."
    ownership.save()
    write_groups(course, assignment, groups)
