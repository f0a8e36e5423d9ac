"""File each sender's unpacked work under one student, and say what that changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from autograder.gradebook.groups import rivalry
from autograder.lms.ownership import Ownership
from autograder.lms.senders import Owner
from autograder.lms.store import StoreOutcome, digest_of, store_submission, write_time
from autograder.lms.worksheet import SheetEntry
from autograder.model.arrivals import Arrival, Doubt, time_in
from autograder.model.groups import Group, Groups
from autograder.model.origins import CANVAS, MOODLE, Origin

_NO_TIME = "The time of submission is not known: a fresh --sheet would give it."
_OVERWRITTEN = "It replaced files that you may have mended, which are in replaced/."


@dataclass(frozen=True)
class Draft:
    """The files of one student or group, unpacked in `folder` and not yet filed."""

    owner: Owner
    origin: Origin
    folder: Path

    @property
    def members(self) -> tuple[str, ...]:
        """The students whom the sender stands for."""
        return self.owner.members if isinstance(self.owner, Group) else (self.owner,)

    @property
    def name(self) -> str:
        """The id of the student, or the name of the group."""
        return self.owner.name if isinstance(self.owner, Group) else self.owner


def _withdraw_misplaced(ownership: Ownership, drafts: Sequence[Draft]) -> Iterator[str]:
    """Take from a student the work of a sender who now turns out to be somebody else."""
    senders = {(draft.origin.platform, draft.origin.key): draft for draft in drafts}
    for student, origin in sorted(ownership.origins.items()):
        draft = senders.get((origin.platform, origin.key))
        if not draft or student in draft.members:
            continue
        if (origin.group or isinstance(draft.owner, Group)) and origin.name != draft.origin.name:
            continue  # a group and a participant may have the same number
        if student in ownership.holders:
            where = ownership.withdraw(student)
            yield f"The work of {origin.label} was taken from {student}. {where}"
        del ownership.origins[student]
        ownership.arrivals.pop(student, None)


def _file(
    ownership: Ownership, draft: Draft, student: str, time: datetime | None, is_listed: bool
) -> tuple[StoreOutcome, str]:
    course, assignment = ownership.course, ownership.assignment
    arrival = ownership.arrivals.setdefault(student, Arrival())
    folder = course.folder("submitted", student, assignment)
    last, remark, before = arrival.digests[-1:], arrival.remark, time_in(folder)
    mended = folder.exists() and last not in ([], [digest_of(folder)])
    outcome = store_submission(course, assignment, student, draft.folder, time, arrival)
    if outcome in (StoreOutcome.OLDER, StoreOutcome.SHARED):
        return outcome, ""
    note = arrival.remark if arrival.remark != remark else ""
    # Canvas flags what is late, and a plain folder that never had a time is on time.
    platform = draft.origin.platform
    timed = is_listed or platform == MOODLE or before and platform != CANVAS
    if outcome != StoreOutcome.UNCHANGED:
        stale = time and time == before
        arrival.doubts[Doubt.TIME] = _NO_TIME if stale or timed and not time else ""
        unrecorded = outcome == StoreOutcome.REPLACED and not last and not (time and before)
        arrival.doubts[Doubt.MENDING] = _OVERWRITTEN if unrecorded else ""
        note = "The files that you had mended are in replaced/." if mended else ""
    else:
        if time and before and time > before and arrival.doubts.get(Doubt.TIME):
            # The time here was a stale sheet's, so the later one is the first that is known.
            write_time(folder, time)
            note = arrival.remark = ""
        if time and time != before:
            arrival.doubts[Doubt.TIME] = ""
        elif timed and not (time or before):
            arrival.doubts[Doubt.TIME] = _NO_TIME
        note = note or ("Your changes to the files are kept." if mended else "")
    ownership.holders.add(student)
    return outcome, note


def file_drafts(
    ownership: Ownership,
    drafts: Sequence[Draft],
    entries: Mapping[str, SheetEntry],
    groups: Groups,
) -> tuple[dict[str, StoreOutcome], list[str]]:
    """File the drafts. Returns the outcome for each student or group, and sentences for the user.

    A group's work goes to the member who holds it already, and a partner's copy is not filed.
    """
    notes, outcomes = list(_withdraw_misplaced(ownership, drafts)), {}
    holders, origins, arrivals = ownership.holders, ownership.origins, ownership.arrivals

    def time_of(draft: Draft) -> datetime | None:
        times = (entries[member].time for member in draft.members if member in entries)
        return max(filter(None, times), default=None)

    def turn(draft: Draft) -> tuple[bool, datetime, str]:
        return holders.isdisjoint(draft.members), time_of(draft) or datetime.max, draft.name

    places = []
    for draft in sorted(drafts, key=turn):
        student = min(draft.members, key=lambda member: member not in holders)
        origin = replace(draft.origin, group=draft.name * isinstance(draft.owner, Group))
        origins.setdefault(student, origin)
        places.append((draft, student, origin))
    ownership.save()
    for draft, student, origin in places:
        partners = () if student in holders else holders.intersection(groups.members(student))
        seen = {digest for p in partners if p in arrivals for digest in arrivals[p].digests}
        if seen and digest_of(draft.folder) in seen:
            outcome, note = StoreOutcome.SHARED, ""
        else:
            is_listed = student in entries and bool(entries[student].row.submitted)
            outcome, note = _file(ownership, draft, student, time_of(draft), is_listed)
        if outcome != StoreOutcome.OLDER:
            origins[student] = origin
        outcomes[draft.name] = outcome
        notes += [f"{draft.name}: {note}"] * bool(note)
    for student, entry in entries.items():
        # A member who sent nothing is still sent feedback, under their own number.
        if groups.of(student) and entry.row.participant and not entry.row.groups:
            origins.setdefault(
                student, Origin(MOODLE, entry.row.participant, entry.row.person.name)
            )
    notes += filter(None, (rivalry(ownership.assignment, group, holders) for group in groups))
    return outcomes, notes
