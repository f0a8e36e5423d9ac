"""Join the rows of a sheet to the class."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from autograder.gradebook.students import Person, Roster, name_key, words
from autograder.lms.sheets import Row
from mvalib.errors import UserError


def _may_be(person: Person, known: Person) -> bool:
    """Whether, apart from their numbers, nothing tells two people apart."""
    ours, theirs = set(words(person.name)), set(words(known.name))
    return (ours <= theirs or theirs <= ours) and not replace(person, number="").differs_from(known)


def _under_another_number(
    roster: Roster, person: Person, padded: Mapping[str, Sequence[str]]
) -> str | None:
    """The student whom a row means although its id is not their number.

    The id may have lost its zeros in a spreadsheet, be the course's own, or have been corrected.
    """
    by_address = roster.identify(replace(person, number=""))
    by_id = [person.number] if person.number in roster.people else []
    for found in (by_id, padded.get(person.number.lstrip("0"), ()), filter(None, [by_address])):
        if len(fitting := [s for s in found if _may_be(person, roster.people[s])]) == 1:
            return fitting[0]
    return None


def unknown_student(row: Row, path: Path) -> UserError:
    """The error for a row that had to mean one student of the class."""
    person = row.person
    who = person.number or person.login or person.email or person.canvas_id or person.name
    return UserError(
        f"{path}, line {row.line}: no student, or more than one, is {who!r}. Mend the row, or add "
        "them with `mva roster`."
    )


def match_rows(roster: Roster, rows: Sequence[Row], path: Path) -> dict[Row, str | None]:
    """Each row's student, or None for somebody new. A name counts only where it is unique."""
    matches = {row: roster.identify(row.person) for row in rows}
    taken = set(matches.values())
    padded = defaultdict(list)
    for key, person in roster.people.items():
        if key not in taken and (number := (person.number or key).lstrip("0")).isdigit():
            padded[number].append(key)
    for row in rows:
        if matches[row] is None and row.person.number:
            matches[row] = _under_another_number(roster, row.person, padded)
    taken = set(matches.values())
    open_rows = [row for row, student in matches.items() if student is None]
    names = Counter(name_key(row.person.name) for row in open_rows)
    for row in open_rows:
        if names[name_key(row.person.name)] == 1:
            found = [student for student in roster.namesakes(row.person) if student not in taken]
            matches[row] = found[0] if len(found) == 1 else None
    lines: dict[str, int] = {}
    for row, student in matches.items():
        if student and lines.setdefault(student, row.line) != row.line:
            raise UserError(
                f"{path}: lines {lines[student]} and {row.line} both mean {student}. Keep one."
            )
    return matches


def _is_a_new_number(number: str, student: str, known: Person) -> bool:
    """Whether a row's id is news, and not the course's own id or the number without its zeros."""
    if number == student:
        from_name = student.startswith(Person.named(known.name).natural_id)
        return not (known.number or student == known.canvas_id or known.name and from_name)
    present = known.number or student
    return number.rjust(len(present), "0") != present


def _news(row: Row, student: str, known: Person, is_roster: bool) -> Person:
    """What a row may change about its student.

    Only a roster corrects a number, since a form's column `ID` counts its answers. Moodle's
    worksheet may correct a listed name or address. What students typed in a form only fills gaps.
    """
    person = row.person
    if known.number and not is_roster or not _is_a_new_number(person.number, student, known):
        person = replace(person, number="")
    if is_roster or not known.listed:
        return person
    # A full name does not show where the last name begins.
    if known.name and (not row.participant or name_key(person.name) == name_key(known.name)):
        person = replace(person, first_name="", last_name="")
    if row.participant:
        return person
    return replace(person, email=known.email or person.email, login=known.login or person.login)


def enrol_rows(
    roster: Roster, rows: Sequence[Row], path: Path, is_roster: bool = False
) -> dict[Row, str]:
    """Add who is new, and bring the others up to date. Nobody's id changes, and nobody leaves."""
    matches = match_rows(roster, rows, path)
    unclaimed = roster.people.keys() - set(matches.values())
    students, before = {}, {key: person.email for key, person in roster.people.items()}
    for row, student in matches.items():
        person = row.person
        if not student and unclaimed and (twins := unclaimed & {*roster.namesakes(person)}):
            raise UserError(
                f"{path}, line {row.line}: there is no telling whether {person.name} is "
                f"{' or '.join(sorted(twins))}. Put the id that is meant in a column `username`."
            )
        if student:
            roster.amend(student, _news(row, student, roster.people[student], is_roster))
        students[row] = student or roster.enrol(person)
    changed = {r: s for r, s in students.items() if roster.people[s].email != before.get(s)}
    _require_own_addresses(roster, changed, path)
    return students


def _require_own_addresses(roster: Roster, students: Mapping[Row, str], path: Path) -> None:
    """Moodle finds students by their addresses, so a shared one would give a mark to another."""
    owners = defaultdict(set)
    for student, person in roster.people.items():
        owners[person.email.casefold()].add(student)
    for row, student in reversed(list(students.items())):
        if row.person.email and (others := owners[row.person.email.casefold()] - {student}):
            raise UserError(
                f"{path}, line {row.line}: {row.person.email} is also the address of "
                f"{min(others)}. Give each student their own, or leave the cell empty."
            )
