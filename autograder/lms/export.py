"""A marksheet as CSV: in full, and in the forms that Moodle and Canvas import."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields

from autograder.gradebook.marksheet import Line, Marksheet
from autograder.gradebook.status import Status
from autograder.gradebook.students import Person
from mvalib.errors import UserError

Rows = Iterator[Sequence[object]]
# Where a spreadsheet would see a formula begin. In much of Europe it splits cells at `;`, and
# in East Asia it takes the full-width signs too.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_NO_GRADE = "-"


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{round(value, 4) + 0:.10g}"
    if value is None or value == _NO_GRADE:
        return value or ""
    return _FORMULA.sub(r"\1'", str(value).replace("\0", ""))


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Rows as the bytes of a CSV file, in which no text can run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def full_table(sheet: Marksheet) -> Rows:
    """The rows of `grades.csv`: one for each student and assignment."""
    *columns, note = (column.name for column in fields(Line))
    yield [*columns, "course_mark", "course_max", "course_final", "name", "email", note]
    for student, lines in sheet.lines.items():
        (total, final), person = sheet.totals[student], sheet.people[student]
        for line in lines:
            values = [getattr(line, column) for column in columns]
            yield [*values, total, sheet.most, final, person.name, person.email, line.note]


def _final_marks(sheet: Marksheet) -> tuple[dict[str, float], dict[str, list[float | None]]]:
    """The maximum of each column, and each student's marks. Only what is final is in them."""
    columns = {
        line.assignment: line.mark_max
        for lines in sheet.lines.values()
        for line in lines
        if line.final and line.mark_max
    }
    if not columns:
        raise UserError(
            "No mark is final yet: grade, and mark the written answers with `mva mark`. "
            "`mva export` without --format shows what is left."
        )
    columns = dict(sorted(columns.items()))
    marks = {}
    for student, lines in sheet.lines.items():
        final = {line.assignment: line.mark for line in lines if line.final}
        if final.keys() & columns.keys():  # an empty row would wipe what the platform has
            marks[student] = [final.get(assignment) for assignment in columns]
    return columns, marks


def moodle_key(sheet: Marksheet) -> tuple[str, str]:
    """The heading and the field by which the most students can be found in Moodle."""
    keys = (("Email address", "email"), ("ID number", "number"), ("Username", "login"))
    people = [sheet.people[student] for student in sheet.lines]
    return max(keys, key=lambda key: sum(bool(getattr(person, key[1])) for person in people))


def _is_in_canvas(person: Person) -> bool:
    return bool(person.canvas_id or person.number or person.login)


def unknown_to(platform: str, sheet: Marksheet) -> list[str]:
    """The students who have a final mark, and nothing by which the platform could find them."""
    field = moodle_key(sheet)[1]
    people = ((student, sheet.people[student]) for student in _final_marks(sheet)[1])
    if platform == "moodle":
        return [student for student, person in people if not getattr(person, field)]
    return [student for student, person in people if not _is_in_canvas(person)]


def moodle_table(sheet: Marksheet) -> Rows:
    """The rows for Moodle's Grades > Import.

    Moodle gives a row without a key to the student of the row above, so none is written.
    """
    (columns, marks), (heading, field) = _final_marks(sheet), moodle_key(sheet)
    yield [heading, "Full name", *columns]
    for student, theirs in marks.items():
        if key := getattr(person := sheet.people[student], field):
            yield [key, person.name, *(_NO_GRADE if mark is None else mark for mark in theirs)]


def canvas_table(sheet: Marksheet) -> Rows:
    """The rows for Canvas's Grades > Import, which wants these five columns first."""
    columns, marks = _final_marks(sheet)
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *columns]
    yield ["Points Possible", "", "", "", "", *columns.values()]
    for student, theirs in marks.items():
        if _is_in_canvas(person := sheet.people[student]):
            name = ", ".join(filter(None, (person.last_name, person.first_name))) or student
            yield [name, person.canvas_id, person.number, person.login, "", *theirs]


def open_matters(sheet: Marksheet) -> Iterator[str]:
    """For each assignment that anyone has handed in, how many marks are final, and why not."""
    assignments = {line.assignment for lines in sheet.lines.values() for line in lines}
    for assignment in sorted(assignments):
        lines = [x for theirs in sheet.lines.values() for x in theirs if x.assignment == assignment]
        waiting = [line for line in lines if not line.final]
        counts = {
            "final": len(lines) - len(waiting),
            "not final": sum(line.mark is not None for line in waiting),
            "in need of review": sum(line.status == Status.NEEDS_REVIEW for line in waiting),
            "missing": sum(line.status == Status.MISSING for line in waiting),
        }
        if counts["missing"] < len(lines):
            yield f"{assignment}: {', '.join(f'{n} {what}' for what, n in counts.items() if n)}."
            held = (line for line in waiting if line.status != Status.MISSING or line.note)
            why = Counter(doubt for x in held for doubt in sheet.doubts[x.student_id, assignment])
            yield from (f"  {count}: {doubt}" for doubt, count in why.most_common(3))
