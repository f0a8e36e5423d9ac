"""What a sheet says of each submission: whose it is, its time, its status and any extension."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path

from autograder.gradebook.students import Roster, words
from autograder.lms.roster import enrol_rows, match_rows, unknown_student
from autograder.lms.sheets import Row
from autograder.model.times import NoZone, day_comes_first, to_utc
from mvalib.errors import UserError

# Moodle joins the parts of a status with " - ". The first says how far the student has come.
# Any wording but these is left to a person, so a draft is caught in whatever words.
_SUBMITTED = ("Submitted for grading", "Remis pour évaluation", "Zur Bewertung abgegeben")
# Only an extension has a date in it, after a colon, in every language.
_EXTENSION = re.compile(r":\s*(.*\d{4}.*)")


@dataclass(frozen=True)
class SheetEntry:
    """A row of a sheet with its times read, in UTC.

    `status` is Moodle's wording, and empty for work that was properly handed in.
    """

    row: Row
    time: datetime | None
    due: datetime | None
    extension: datetime | None
    status: str


def read_entries(
    rows: Sequence[Row], path: Path, zone: tzinfo | None
) -> tuple[dict[Row, SheetEntry], str]:
    """The entry of each row, and a warning if the times cannot be read for want of a zone."""
    entries, warning = {}, ""
    order = day_comes_first(text for row in rows for text in (row.submitted, row.due))
    for row in rows:
        first, *others = re.split(" [-\N{EN DASH}] ", row.status)
        extension = next((found[1] for part in others if (found := _EXTENSION.search(part))), "")
        try:
            time = to_utc(row.submitted, zone, order, default=None) if row.submitted else None
            due, until = (to_utc(t, zone, order) if t else None for t in (row.due, extension))
        except NoZone as error:
            warning = warning or f"No time was recorded, since {error} Then collect again."
            time = due = until = None
        except UserError as error:
            raise UserError(f"{path}, line {row.line}: {error}") from None
        status = "" if words(first) in map(words, _SUBMITTED) else first
        entries[row] = SheetEntry(row, time, due, until, status)
    return entries, warning


def participants(roster: Roster, rows: Sequence[Row], path: Path) -> dict[Row, str]:
    """The students of those rows of Moodle's worksheet that say who they are.

    The worksheet lists the class, so whoever is new is enrolled. A site may hide all but names,
    which place nobody, except in a group's download, where nothing else names the members.
    """
    listed = [row for row in rows if row.participant]
    telling = [row for row in listed if row.person.handles or row.groups and row.person.name]
    return enrol_rows(roster, telling, path)


def row_students(
    roster: Roster, rows: Sequence[Row], path: Path, by_participant: Mapping[str, str]
) -> dict[Row, str]:
    """The student of each row that has one. A row with a time, in a sheet of one's own, must."""
    students = {
        row: by_participant[row.participant] for row in rows if row.participant in by_participant
    }
    taken = set(students.values())
    others = [row for row in rows if row not in students and (row.submitted or row.participant)]
    for row, student in match_rows(roster, others, path).items():
        # Canvas's pages call its own number for a student "ID".
        by_canvas = roster.with_canvas_id(row.person.number)
        if student and by_canvas and student != by_canvas:
            raise UserError(
                f"{path}, line {row.line}: {row.person.number} is the id of {student}, and "
                f"Canvas's for {by_canvas}. Head the column `canvas id`, or use email addresses."
            )
        student = student or by_canvas
        if student and student not in taken:
            students[row] = student
            taken.add(student)
        elif student and not row.participant:
            raise UserError(f"{path}, line {row.line} is the second for {student}. Keep one.")
        elif not row.participant:
            raise unknown_student(row, path)
    return students
