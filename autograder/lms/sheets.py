"""Read a list of students from CSV, as spreadsheets, Moodle and Canvas save it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from autograder.gradebook.students import Person, words
from autograder.lms.csv_file import DELIMITERS, Line, lines_of, read_text, value_of
from mvalib.errors import UserError

_MOODLES_TIME = (
    "last modified (submission), dernière modification (travail remis), zuletzt geändert (abgabe)"
)
# What each column may be called. Where a sheet has two of a kind, the earlier name wins.
_HEADINGS = {
    "number": "student id, id number, student number, sis user id, numéro d'identification, "
    "numéro étudiant, numéro d'étudiant, n° étudiant, matricule, student no, id-nummer, "
    "matrikelnummer, matrikel-nr, sid, id, number",
    "login": "username, login, login id, sis login id, netid, user id, nom d'utilisateur, "
    "anmeldename",
    "email": "email, email address, mail, adresse de courriel, courriel, adresse mail, "
    "e-mail-adresse",
    "first_name": "first name, given name, forename, first, prénom, vorname",
    "last_name": "last name, surname, family name, last, nom de famille, nachname",
    "name": "full name, name, student name, student, nom complet, nom, étudiant, "
    "vollständiger name",
    "canvas_id": "canvas id, canvas user id, lms user id",
    "identifier": "identifier, identifiant",
    "submitted": f"{_MOODLES_TIME}, submitted, submitted at, submission time, timestamp",
    "status": "status, statut",
    "due": "due date, date de remise, date limite de remise, fälligkeitsdatum, abgabetermin",
    "group": "group name, group, team, team name, groupe, équipe, gruppe, groups, groupes, gruppen",
}
_HANDLES = {"number", "login", "email", "canvas_id", "identifier"}
_NOT_STUDENTS = {"points possible", "student test", "test student", "total", ""}
_PARTICIPANT = re.compile(r"(?:Participant|Teilnehmer)\D{0,5}(\d+)", re.I)
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.I)
_DATE = re.compile(r"\d{4}\D+\d\d?:\d\d")
# What people, spreadsheets and scripts write where there is no value. Nan and Null are names, too.
_NO_NAME = re.compile(r"[-\N{EN DASH}\N{EM DASH}?.]*|#(N/A|NV|REF!|VALUE!|NAME\?)")
_NO_VALUE = re.compile(rf"{_NO_NAME.pattern}|(?i:n/a|none|tbd)|NA|NaN|NULL")
# The header is looked for in this many rows and characters.
_MOST_TITLE_ROWS, _TOP = 30, 200_000
_LONGEST_CELL = 5_000


@dataclass(frozen=True)
class Row:
    """One row of a sheet: a student, and the other cells as they are written.

    `participant` is Moodle's number for this student in one assignment, and marks a row of its
    grading worksheet. A student who is listed with several `groups` has them all.
    """

    line: int
    person: Person
    participant: str = ""
    submitted: str = ""
    status: str = ""
    due: str = ""
    groups: tuple[str, ...] = ()


def _plain(heading: str) -> str:
    return "".join(words(heading[:100].replace("#", " number")))


_NAMES = {kind: list(map(_plain, names.split(", "))) for kind, names in _HEADINGS.items()}


def _columns(cells: list[str]) -> dict[str, int]:
    headings = list(map(_plain, cells))
    columns = {}
    if {"id", "section"} <= {*headings} and {"student", "sisloginid"} & {*headings}:
        columns["canvas_id"] = headings.index("id")  # in Canvas's gradebook, ID is Canvas's own
        headings[columns["canvas_id"]] = ""
    elif {*map(_plain, _MOODLES_TIME.split(", "))} & {*headings} and "id" in headings:
        headings[headings.index("id")] = "identifier"  # as Moodle's worksheet heads it in German
    for kind, names in _NAMES.items():
        if found := [name for name in names if name in headings]:
            columns[kind] = headings.index(found[0])
    if "first_name" in columns and "last_name" not in columns and "name" in columns:
        columns["last_name"] = columns.pop("name")
    return columns


def _table(path: Path, timed: bool) -> tuple[list[str], Iterator[Line]]:
    """The header, which is the row with most known headings under any delimiter, and the rest."""
    text = read_text(path)
    headers = [
        (len(columns), -at, delimiter, cells)
        for delimiter in DELIMITERS
        for at, (_, cells) in enumerate(islice(lines_of(text[:_TOP], delimiter), _MOST_TITLE_ROWS))
        if (columns := _columns(cells)).keys() & {*_HANDLES, "name", "last_name"}
    ]
    _, at, delimiter, header = max(headers, key=lambda h: h[:2], default=(0, 0, "", []))
    if timed and "submitted" not in _columns(header):
        raise UserError(
            f"{path} has no header with a column for the student and one named `submitted`. If it "
            "is Moodle's worksheet, set your language there to English, French or German, and "
            "download it again."
        )
    if not header:
        raise UserError(
            f"{path} has no header that names a column id, email, username or name, within its "
            f"first {_MOST_TITLE_ROWS} rows."
        )
    return header, islice(lines_of(text, delimiter), 1 - at, None)


def _facts(cells: list[str], columns: dict[str, int]) -> dict[str, str]:
    """The values of a row by kind, without those that say that there is none."""
    facts = {kind: value_of(cells[at]) for kind, at in columns.items() if at < len(cells)}
    return {
        kind: fact
        for kind, fact in facts.items()
        if not (_NO_NAME if kind.endswith("name") else _NO_VALUE).fullmatch(fact)
    }


def _rows(path: Path, header: list[str], lines: Iterable[Line]) -> Iterator[Row]:
    columns = _columns(header)
    if "identifier" in columns and "status" in columns and "due" not in columns:
        # Whatever a site calls them, overrides add three dates after the status: from, due, until.
        at, lines = columns["status"] + 2, list(lines)
        if at < columns.get("submitted", 0) and any(
            _DATE.search("".join(c[at : at + 1])) for _, c in lines
        ):
            columns["due"] = at
    headings = _facts(header, columns)
    for line, cells in lines:
        where = f"{path}, line {line}"
        if any(len(cells[at]) > _LONGEST_CELL for at in columns.values() if at < len(cells)):
            raise UserError(
                f"{where} has a cell of over {_LONGEST_CELL:,} characters: close its quote, or "
                "shorten it."
            )
        facts = _facts(cells, columns)
        names = " ".join(facts.get(kind, "") for kind in ("name", "last_name", "first_name"))
        label = " ".join(words(names) or words(" ".join(facts.values())))
        if facts == headings or label in _NOT_STUDENTS:
            continue
        if any(map(value_of, cells[len(header) :])):
            raise UserError(f"{where} has more cells than the header: quote any that has a comma.")
        if any(re.search(r"\n.*[,;|@\d]", fact) for fact in facts.values()):
            raise UserError(f"{where} has a cell that holds other rows: close its quote.")
        facts = {kind: fact.replace("\n", " ") for kind, fact in facts.items()}
        if _ROUNDED.fullmatch(facts.get("number", "")):
            raise UserError(
                f"{where}: the spreadsheet rounded the id to {facts['number']}. "
                "Format that column as text, and enter the ids again."
            )
        if columns.keys() & _HANDLES and not facts.keys() & _HANDLES:
            raise UserError(f"{where} has no id and no email address: add one, or delete the row.")
        submitted, name = facts.pop("submitted", ""), facts.pop("name", "")
        status, due, group = (facts.pop(kind, "") for kind in ("status", "due", "group"))
        participant = _PARTICIPANT.fullmatch(identifier := facts.pop("identifier", ""))
        if not participant and identifier:
            facts.setdefault("login", identifier)
        named = Person() if "last_name" in facts else Person.named(name)
        person = replace(named, listed=True, **facts)
        groups = (group,) if group else ()
        if participant:
            yield Row(line, person, participant[1], submitted, status, due, groups)
        else:
            yield Row(line, person, submitted=submitted, groups=groups)


class Sheet:
    """A CSV file of students, which if it is `timed` must say when they handed in.

    `headings` holds, by kind such as `email` or `group`, the heading of each column that is read.
    """

    def __init__(self, path: Path, timed: bool = False) -> None:
        header, lines = _table(path, timed)
        self.headings = {kind: value_of(header[at]) for kind, at in _columns(header).items()}
        self.rows = _distinct(_rows(path, header, lines), path)


def read_sheet(path: Path, timed: bool = False) -> list[Row]:
    """The rows of a `Sheet`."""
    return Sheet(path, timed).rows


def _distinct(found: Iterator[Row], path: Path) -> list[Row]:
    """A row that is there twice counts once. Two different rows with one id are an error."""
    rows: dict[object, Row] = {}
    for row in found:
        surest = next(iter(row.person.handles.items()), None)
        if (earlier := rows.setdefault(key := surest or row.participant or row.line, row)) is row:
            continue
        rows[key] = replace(earlier, groups=tuple(dict.fromkeys(earlier.groups + row.groups)))
        if replace(earlier, line=row.line, groups=row.groups) != row:
            raise UserError(
                f"{path}: lines {earlier.line} and {row.line} are both "
                f"{surest[1] if surest else row.participant!r}, and differ. Keep one."
            )
    if not rows:
        raise UserError(f"{path} has a header and no students: add them below it.")
    return list(rows.values())
