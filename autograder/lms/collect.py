"""Collect one download. Everything is read and checked before the course is changed."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.deadlines import Deadlines
from autograder.gradebook.students import Roster
from autograder.lms.doubts import grant_extensions, record_statuses
from autograder.lms.downloads import SenderFiles, files_by_sender, with_downloads_opened
from autograder.lms.file_work import Draft, file_drafts
from autograder.lms.groups import group_names, regroup
from autograder.lms.match_students import ANONYMOUS, may_be_called
from autograder.lms.other_assignment import require_its_notebooks, require_its_participants
from autograder.lms.ownership import Ownership
from autograder.lms.senders import Owner, Senders, assigned, identify_senders
from autograder.lms.sheets import Row, read_sheet
from autograder.lms.store import StoreOutcome, Unpacked
from autograder.lms.worksheet import SheetEntry, participants, read_entries, row_students
from autograder.model.course import Course
from autograder.model.file_entries import Allowance, FileEntry, entries_of, safe_part
from autograder.model.groups import Groups, read_groups
from autograder.model.origins import CANVAS, MOODLE, Origin, add_participants
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo

_MOST_NAMED = 10
_UNMASK = (
    "To place an anonymous download, reveal the students' identities on the platform, and download "
    "again: `mva mark` hides names. In Moodle, it is enough to give --sheet a worksheet from "
    "someone who may see the identities."
)


@dataclass
class Collected:
    """What came of collecting: the outcome by student, who is new, and sentences for the user.

    `doubts` says by student why a mark will not be final.
    """

    outcomes: dict[str, StoreOutcome] = field(default_factory=dict)
    enrolled: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)


def _require_its_worksheet(origins: list[Origin], rows: list[Row], sheet: Path) -> None:
    keys = {origin.key for origin in origins if origin.platform == MOODLE}
    numbers = {row.participant for row in rows if row.participant}
    if keys and numbers and not keys & numbers and not any(row.groups for row in rows):
        raise UserError(f"{sheet} is the worksheet of another assignment: download this one's.")


def _unpack(
    entries: list[FileEntry], folder: Path, allowance: Allowance, whose: str
) -> Iterator[str]:
    unpacked = Unpacked()
    unpacked.add(entries, allowance)
    unpacked.write(folder)
    for why, names in unpacked.left_out.items():
        more = f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
        yield f"{whose}{', '.join(names[:_MOST_NAMED])}{more}: {why}."


def _drafts(
    found: list[SenderFiles], senders: Senders, scratch: Path, allowance: Allowance
) -> tuple[list[Draft], list[str]]:
    """Unpack each owner's files, and those that have none. Also returns what was not placed."""
    work: dict[Owner, list[SenderFiles]] = defaultdict(list)
    drafts, unplaced = [], []
    for sent in found:
        if (origin := sent.origin) in senders.owners:
            work[senders.owners[origin]].append(sent)
            continue
        why = senders.refused[origin]
        advice = f" Collect again with --assign '{origin.key}=ID'." * (why != ANONYMOUS)
        unplaced.append(f"{origin.label}: {why}.{advice}")
        folder = scratch / "unplaced" / safe_part(origin.label)
        unplaced += _unpack(sent.entries, folder, allowance, f"{origin.label}, ")
    for number, (owner, theirs) in enumerate(work.items()):
        drafts.append(draft := Draft(owner, theirs[-1].origin, scratch / str(number)))
        entries = [entry for sent in theirs for entry in sent.entries]
        unplaced += _unpack(entries, draft.folder, allowance, f"{draft.name}, ")
    return drafts, unplaced


def _keep_placed(course: Course, assignment: str, draft: Draft, kept: Path) -> None:
    """What was set aside may be an earlier version, so it joins those."""
    earlier = course.folder("replaced", draft.members[0], assignment) / "unplaced"
    shutil.copytree(kept, earlier, dirs_exist_ok=True)
    shutil.rmtree(kept)


def _by_student(
    entries: Mapping[Row, SheetEntry], students: Mapping[Row, str], groups: Groups
) -> dict[str, SheetEntry]:
    """Each student's entry. Under blind marking a row may name only a group, and is for all."""
    members = {group.name: group.members for group in groups}
    shared = {
        member: replace(entry, extension=None)
        for row, entry in entries.items()
        if row not in students and row.groups
        for member in members.get(row.groups[0], ())
    }
    return shared | {student: entries[row] for row, student in students.items()}


def _unaccounted(
    rows: list[Row], students: Mapping[Row, str], origins: list[Origin], sheet: Path
) -> Iterator[str]:
    sent = {origin.key for origin in origins}
    for row in rows:
        if row.submitted and not (row in students or row.participant in sent or row.groups):
            who = row.person.name or f"participant {row.participant}"
            yield f"{sheet}, line {row.line}: {who} handed in, and the download has no files."


def _possible_groups(drafts: list[Draft], roster: Roster, groups: Groups) -> Iterator[str]:
    """Canvas sends a group's work under one member's number, and only its name differs."""
    for draft in drafts:
        student, origin = draft.owner, draft.origin
        if isinstance(student, str) and origin.platform == CANVAS and not groups.of(student):
            person = roster.people[student]
            if not (student in roster.called(origin.name) or may_be_called(origin, person.name)):
                yield (
                    f"{origin.label} was given to {student}, {person.name}, alone. If it is a "
                    "group's, name the members with `mva groups`, and collect again."
                )


def collect(
    course: Course,
    info: AssignmentInfo,
    source: Path,
    sheet: Path | None = None,
    assign: Sequence[tuple[str, str]] = (),
    gigabytes: float = 10,
    force: bool = False,
) -> Collected:
    """Put the files of a download into `submitted/`.

    `sheet` says who handed in when, `assign` pairs a sender's key with a student, and `gigabytes`
    limits what may be unpacked. `force` takes a download that looks like another assignment's.
    """
    if course.root.is_relative_to(source.resolve()):
        raise UserError(f"{source} holds the course itself: name the folder of the submissions.")
    result, allowance, assignment = Collected(), Allowance(gigabytes), info.name
    files = entries_of(source)
    allowance.spend(files)
    rows, path = read_sheet(sheet, timed=True) if sheet else [], sheet or Path()
    entries, no_zone = read_entries(rows, path, course.settings.late.zone)
    with (
        course.locked(),
        open_gradebook(course) as gradebook,
        tempfile.TemporaryDirectory(prefix=".mva-", dir=course.root) as scratch,
        ExitStack() as copies,
    ):
        roster, ownership = Roster(course, gradebook), Ownership(course, gradebook, assignment)
        deadlines, before = Deadlines(course, gradebook, info), set(roster.people)
        students, groups = participants(roster, rows, path), read_groups(course, assignment)
        if any(row.groups for row in students):
            groups = Groups(groups.names | group_names(students, path))
        found, strays = files_by_sender(
            list(with_downloads_opened(files, allowance, copies)),
            assignment,
            course.assignments,
            lambda name: bool(roster.known_as(name)),
            set(groups.names.values()),
        )
        if not found:
            held = ", ".join(repr(entry.name) for entry in strays[:3]) or "no file"
            raise UserError(
                f"{source} holds {held}, and nothing named after a student. Give the zip as "
                "Moodle or Canvas made it, or a folder with one folder for each student."
            )
        origins, earlier = [sent.origin for sent in found], ownership.origins
        listed = {row.participant: student for row, student in students.items()}
        _require_its_worksheet(origins, rows, path)
        told = assigned(assign, origins, roster)
        if force:  # Moodle's earlier numbers may mean nothing now
            keys = {origin.key for origin in origins}
            earlier = {student: o for student, o in earlier.items() if o.key in keys}
        senders = identify_senders(origins, roster, groups, earlier, rows, listed, told)
        numbered = {
            origin.key: owner
            for origin, owner in senders.owners.items()
            if origin.platform == MOODLE and isinstance(owner, str)
        }
        placed = set(numbered.values())
        listed = {key: s for key, s in listed.items() if s not in placed} | numbered
        students = row_students(roster, rows, path, listed)
        by_student = _by_student(entries, students, groups)

        drafts, result.unplaced = _drafts(found, senders, Path(scratch), allowance)
        result.unplaced += [
            f"{entry.name}: its name shows no sender of {assignment}."
            for entry in strays
            if not entry.fault
        ]
        aside = Path(scratch, "unplaced")
        result.unplaced += _unpack(strays, aside, allowance, "") if strays else ()
        result.unplaced += _unaccounted(rows, students, origins, path)
        if not force:
            folders = [*(draft.folder for draft in drafts), *aside.glob("*/")]
            require_its_notebooks(course, assignment, folders, bool(ownership.holders))
            require_its_participants(assignment, origins, earlier, listed)

        # Who is who comes first, so that a run that is killed can simply be repeated.
        roster.save()
        add_participants(course, assignment, listed)
        result.notes += regroup(ownership, groups)
        result.outcomes, notes = file_drafts(ownership, drafts, by_student, groups)
        result.notes += [*notes, *_possible_groups(drafts, roster, groups)]
        record_statuses(ownership, by_student, groups)
        if not no_zone:
            result.notes += grant_extensions(ownership, by_student, deadlines)
        deadlines.mirror()
        ownership.save()
        for draft in drafts:  # their files no longer wait for an owner
            if (kept := course.unplaced(assignment) / safe_part(draft.origin.label)).is_dir():
                _keep_placed(course, assignment, draft, kept)
        if aside.exists():
            shutil.copytree(aside, course.unplaced(assignment), dirs_exist_ok=True)
        deadlines = Deadlines(course, gradebook, info)
        for student in sorted(ownership.arrivals):
            if doubt := deadlines.doubt(student):
                result.doubts[student] = doubt
        if untimed := sum(map(deadlines.needs_time, ownership.holders)):
            result.notes.append(
                f"Canvas calls {untimed} late, and the penalty needs the time: collect again with "
                "--sheet."
            )
    result.enrolled = sorted(roster.people.keys() - before)
    result.notes += filter(None, (no_zone, _UNMASK * (ANONYMOUS in senders.refused.values())))
    return result
