"""Hold each row of a sheet against what was collected. What does not agree is left to a person."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from autograder.gradebook.deadlines import Deadlines
from autograder.lms.groups import DEFAULT_GROUP
from autograder.lms.ownership import Ownership
from autograder.lms.worksheet import SheetEntry
from autograder.model.arrivals import Arrival, Doubt
from autograder.model.groups import Groups
from autograder.model.times import shown


def _status(entry: SheetEntry, arrival: Arrival, has_work: bool) -> str:
    row, last = entry.row, arrival.time and datetime.fromisoformat(arrival.time)
    if not (has_work or arrival.digests):
        lacking = row.submitted and not entry.status
        return "The sheet shows a submission, and no files were collected." if lacking else ""
    if not row.participant:
        return ""
    if entry.status or not row.submitted:
        said = entry.status or "No submission"
        return f'Moodle\'s worksheet says "{said}": the work may be a draft, or withdrawn.'
    if last and entry.time and entry.time > last:
        return f"Moodle's worksheet shows a later submission than was collected: {row.submitted}."
    if any(map(DEFAULT_GROUP.match, row.groups)):
        return "It is the work of Moodle's default group, which all who have no group share."
    return ""


def record_statuses(
    ownership: Ownership, entries: Mapping[str, SheetEntry], groups: Groups
) -> None:
    """Note each student of whom the sheet says something other than the download."""
    for student, entry in entries.items():
        arrival = ownership.arrivals.setdefault(student, Arrival())
        has_work = student in ownership.holders
        covered = not has_work and ownership.holders.intersection(groups.members(student))
        arrival.doubts[Doubt.STATUS] = "" if covered else _status(entry, arrival, has_work)


def grant_extensions(
    ownership: Ownership, entries: Mapping[str, SheetEntry], deadlines: Deadlines
) -> Iterator[str]:
    """Take over each extension or later due date that is new since the last sheet, and name it."""
    usual = deadlines.due or min(filter(None, (e.due for e in entries.values())), default=None)
    for student, entry in sorted(entries.items()):
        arrival = ownership.arrivals.setdefault(student, Arrival())
        dates = (entry.extension, entry.due)
        until = max(
            (date for date in dates if date and not (usual and date <= usual)), default=None
        )
        last = datetime.fromisoformat(arrival.extension) if arrival.extension else None
        arrival.doubts[Doubt.EXTENSION] = ""
        if until and not (last and until <= last):
            arrival.extension = str(until)
            if until > (deadlines.due_for(student) or datetime.min):
                deadlines.extend(student, until)
                yield f"{student} has until {shown(until, deadlines.zone)}, as in Moodle."
        elif last and until != last and entry.row.participant:
            # Either it was taken back, or this worksheet is the older one.
            arrival.doubts[Doubt.EXTENSION] = (
                f"Moodle's worksheet no longer shows the extension to {shown(last, deadlines.zone)}"
                ", which still counts."
            )
