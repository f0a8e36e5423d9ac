"""Collect one download. Everything is read and unpacked before the course is changed."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.deadlines import Deadlines
from autograder.gradebook.students import Roster
from autograder.lms.downloads import SenderFiles, files_by_sender
from autograder.lms.match_students import place
from autograder.lms.roster import enrol_rows, match_rows
from autograder.lms.sheets import Row, read_sheet
from autograder.lms.store import StoreOutcome, Unpacked, store_submission, withdraw
from autograder.model.course import Course
from autograder.model.file_entries import Allowance, FileEntry, entries_of, safe_part
from autograder.model.origins import MOODLE, Origin, read_origins, write_origins
from autograder.model.times import NoZone, to_utc
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo


@dataclass
class Collected:
    """What came of collecting: the outcome by student, who is new, and sentences for the user."""

    outcomes: dict[str, StoreOutcome] = field(default_factory=dict)
    enrolled: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _participants(roster: Roster, rows: list[Row], sheet: Path) -> dict[str, str]:
    """Moodle's worksheet lists the class. A site may hide all but names, which place nobody."""
    telling = [row for row in rows if row.participant and row.person.handles]
    return {row.participant: who for row, who in enrol_rows(roster, telling, sheet).items()}


def _row_students(
    roster: Roster, rows: list[Row], sheet: Path, placed: Mapping[Origin, str]
) -> dict[Row, str]:
    by_key = {origin.key: who for origin, who in placed.items() if origin.platform == MOODLE}
    students = {row: by_key[row.participant] for row in rows if row.participant in by_key}
    others = [row for row in rows if row.submitted and not (row.participant and by_key)]
    for row, student in match_rows(roster, others, sheet).items():
        if student is None:
            raise UserError(
                f"{sheet}, line {row.line}: no student, or more than one, is "
                f"{row.person.natural_id}. Mend the row, or add them with `mva roster`."
            )
        students[row] = student
    return students


def _times(
    course: Course, rows: Mapping[Row, str], sheet: Path, result: Collected
) -> dict[str, datetime]:
    zone, times = course.settings.late.zone, {}
    for row, student in rows.items():
        try:
            if row.submitted:
                times[student] = to_utc(row.submitted, zone)
        except NoZone as error:
            result.notes.append(f"No time was recorded, since {error} Then collect again.")
            return {}
        except UserError as error:
            raise UserError(f"{sheet}, line {row.line}: {error}") from None
    return times


def _assigned(
    assign: Mapping[str, str], found: list[SenderFiles], roster: Roster
) -> dict[str, str]:
    told = {}
    for key, wanted in assign.items():
        if key not in {sent.origin.key for sent in found}:
            raise UserError(f"No sender in this download is {key!r}: use the key that is listed.")
        if len(students := roster.known_as(wanted)) != 1:
            raise UserError(f"There is no student {wanted!r}: add them with `mva roster`.")
        told[key] = students[0]
    return told


def _require_same_assignment(found: list[SenderFiles], rows: list[Row], sheet: Path) -> None:
    keys = {sent.origin.key for sent in found if sent.origin.platform == MOODLE}
    participants = {row.participant for row in rows if row.participant}
    if keys and participants and not keys & participants:
        raise UserError(f"{sheet} is the worksheet of another assignment: download this one's.")


def _unpack(
    entries: list[FileEntry], folder: Path, allowance: Allowance, whose: str
) -> Iterator[str]:
    unpacked = Unpacked()
    unpacked.add(entries, allowance)
    unpacked.write(folder)
    yield from (f"{whose}{name}: {why}." for name, why in unpacked.left_out)


def collect(
    course: Course,
    info: AssignmentInfo,
    source: Path,
    sheet: Path | None = None,
    assign: Mapping[str, str] | None = None,
    gigabytes: float = 10,
) -> Collected:
    """Put the files of a download into `submitted/`.

    `sheet` says who handed in when, `assign` maps a sender's key to a student, and `gigabytes`
    limits what may be unpacked.
    """
    if course.root.is_relative_to(source.resolve()):
        raise UserError(f"{source} holds the course itself: name the folder of the submissions.")
    result, allowance, assignment = Collected(), Allowance(gigabytes), info.name
    entries = entries_of(source)
    allowance.spend(entries)
    with (
        course.locked(),
        open_gradebook(course) as gradebook,
        tempfile.TemporaryDirectory(prefix=".mva-", dir=course.root) as scratch,
    ):
        roster, origins = Roster(course, gradebook), read_origins(course, assignment)
        deadlines, before = Deadlines(course, gradebook, info), set(roster.people)
        found, strays = files_by_sender(
            entries,
            assignment,
            course.assignments,
            allowance,
            lambda name: bool(roster.known_as(name)),
        )
        if not found:
            held = ", ".join(repr(entry.name) for entry in strays[:3]) or "no file"
            raise UserError(
                f"{source} holds {held}, and nothing named after a student. Give the zip as "
                "Moodle or Canvas made it, or a folder with one folder for each student."
            )
        rows, told, times = read_sheet(sheet) if sheet else [], {}, {}
        by_moodle = found[0].origin.platform == MOODLE
        if sheet and by_moodle:
            _require_same_assignment(found, rows, sheet)
            told = _participants(roster, rows, sheet)
        told |= _assigned(assign or {}, found, roster)
        placed, refused = place([sent.origin for sent in found], roster, origins, told)
        if sheet:
            times = _times(course, _row_students(roster, rows, sheet, placed), sheet, result)

        drafts, aside = Path(scratch, "drafts"), Path(scratch, "unplaced")
        work: dict[str, list[FileEntry]] = defaultdict(list)
        senders: dict[str, Origin] = {}
        for sent in found:
            origin = sent.origin
            if origin in placed:
                work[placed[origin]] += sent.entries
                senders[placed[origin]] = origin
                continue
            advice = f"Collect again with --assign '{origin.key}=ID'."
            result.unplaced.append(f"{origin.label}: {refused[origin]}. {advice}")
            folder = aside / safe_part(origin.label)
            result.unplaced += _unpack(sent.entries, folder, allowance, f"{origin.label}, ")
        for student, theirs in work.items():
            result.unplaced += _unpack(theirs, drafts / student, allowance, f"{student}, ")
        result.unplaced += [
            f"{entry.name}: its name shows no sender of {assignment}."
            for entry in strays
            if not entry.fault
        ]
        result.unplaced += _unpack(strays, aside, allowance, "") if strays else ()

        # Who is who comes first, so that a run that is killed can simply be repeated.
        roster.save()
        for student in _misplaced(origins, senders):
            withdraw(course, gradebook, assignment, student)
            label = origins.pop(student).label
            result.notes.append(f"The work of {label} was taken from {student}, with its grades.")
        write_origins(course, assignment, origins | senders)
        for student in sorted(work):
            draft, time = drafts / student, times.get(student)
            result.outcomes[student] = store_submission(course, assignment, student, draft, time)
        if aside.exists():
            shutil.copytree(aside, course.root / "unplaced" / assignment, dirs_exist_ok=True)
    result.enrolled = sorted(roster.people.keys() - before)
    untimed = [s for s, o in senders.items() if s not in times and (o.late or by_moodle)]
    if deadlines.penalises and untimed:
        result.notes.append(
            f"The download does not say when {len(untimed)} handed in, and the late penalty needs "
            "that: collect again with --sheet."
        )
    return result


def _misplaced(before: Mapping[str, Origin], senders: Mapping[str, Origin]) -> list[str]:
    """The students who hold the work of a sender who now turns out to be somebody else."""
    owners = {(origin.platform, origin.key): student for student, origin in senders.items()}
    return [s for s, origin in before.items() if owners.get((origin.platform, origin.key), s) != s]
