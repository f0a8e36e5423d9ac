"""Read a list of students from CSV, as spreadsheets, Moodle and Canvas save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from bs4 import UnicodeDammit

from autograder.gradebook.students import Person, words
from mvalib.errors import UserError

_MOODLES_TIME = (
    "last modified (submission), dernière modification (travail remis), zuletzt geändert (abgabe)"
)
# What each column may be called. Where a sheet has two of a kind, the earlier name wins.
_HEADINGS = {
    "number": "student id, id number, student number, sis user id, numéro d'identification, "
    "numéro étudiant, numéro d'étudiant, n° étudiant, matricule, student no, id-nummer, "
    "matrikelnummer, id, number",
    "login": "username, login, login id, sis login id, user id, nom d'utilisateur, anmeldename",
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
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_DATE = re.compile(r"\d{4}\D+\d\d?:\d\d")
_MOST_TITLE_ROWS = 30

Lines = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Row:
    """One student of a sheet, with its other cells as they are written.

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
    return "".join(words(heading))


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


def _tidy(cell: str) -> str:
    """Spreadsheets keep leading zeros with ="007" or '007, and pandas writes 12 as 12.0."""
    cell = _CONTROLS.sub("", unicodedata.normalize("NFC", cell))
    cell = re.sub(r"[^\S\n]+", " ", cell).strip()
    return re.sub(r"""^="(.*)"$|^'(\d+)$|^(\d+)\.0$""", r"\1\2\3", "" if cell == "-" else cell)


def _lines(text: str, delimiter: str) -> Lines:
    reader = csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True)
    lines, first = [], 1
    for cells in reader:
        lines.append((first, list(map(_tidy, cells))))
        first = reader.line_num + 1
    return [(number, cells) for number, cells in lines if any(cells)]


def _table(path: Path, timed: bool) -> tuple[list[str], Lines]:
    """The header is the row, under any delimiter, in which the most headings are known."""
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UserError(f"{path} is a workbook or a zip: save the sheet as CSV.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # Moodle's online text is a cell
    try:
        readings = [_lines(text, delimiter) for delimiter in ",;\t|"]
    except csv.Error as error:
        raise UserError(f"{path} cannot be read as CSV ({error}): save it again.") from None
    headers = [
        (len(columns), -at, lines)
        for lines in readings
        for at, (_, cells) in enumerate(lines[:_MOST_TITLE_ROWS])
        if (columns := _columns(cells)).keys() & {*_HANDLES, "name", "last_name"}
    ]
    _, at, lines = max(headers, key=lambda header: header[:2], default=(0, 0, []))
    if timed and not (lines and "submitted" in _columns(lines[-at][1])):
        raise UserError(
            f"{path} has no header with a column for the student and one named `submitted`. If it "
            "is Moodle's worksheet, set your language there to English, French or German, and "
            "download it again."
        )
    if not lines:
        raise UserError(f"{path} has no header that names a column id, email, username or name.")
    return lines[-at][1], lines[1 - at :]


def _rows(path: Path, timed: bool) -> Iterator[Row]:
    header, lines = _table(path, timed)
    columns = _columns(header)
    if "identifier" in columns and "status" in columns and "due" not in columns:
        # Whatever a site calls them, overrides add three dates after the status: from, due, until.
        at = columns["status"] + 2
        if at < columns.get("submitted", 0) and any(
            _DATE.search("".join(c[at : at + 1])) for _, c in lines
        ):
            columns["due"] = at
    for line, cells in lines:
        facts = {kind: cells[at] for kind, at in columns.items() if at < len(cells) and cells[at]}
        names = " ".join(facts.get(kind, "") for kind in ("name", "last_name", "first_name"))
        label = " ".join(words(names) or words(" ".join(facts.values())))
        if cells == header or label in _NOT_STUDENTS:
            continue
        where = f"{path}, line {line}"
        if any(cells[len(header) :]):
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


def has_column(path: Path, kind: str) -> bool:
    """Whether a sheet has a column of this kind, such as `group`, even an empty one."""
    return kind in _columns(_table(path, timed=False)[0])


def read_sheet(path: Path, timed: bool = False) -> list[Row]:
    """The students of a sheet, which if it is `timed` must say when they handed in.

    A row that is there twice counts once. Two different rows with one id are an error.
    """
    rows: dict[object, Row] = {}
    for row in _rows(path, timed):
        surest = next(iter(row.person.handles.items()), None)
        earlier = rows.setdefault(key := surest or row.participant or row.line, row)
        rows[key] = replace(earlier, groups=tuple(dict.fromkeys(earlier.groups + row.groups)))
        if replace(earlier, line=row.line, groups=row.groups) != row:
            raise UserError(
                f"{path}: lines {earlier.line} and {row.line} are both "
                f"{surest[1] if surest else row.participant!r}, and differ. Keep one."
            )
    if not rows:
        raise UserError(f"{path} has a header and no students: add them below it.")
    return list(rows.values())
