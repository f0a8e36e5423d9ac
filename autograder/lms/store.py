"""Unpack one student's files, and put them in `submitted/` without losing what was there."""

import hashlib
import itertools
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from autograder.model.arrivals import Arrival, time_in
from autograder.model.course import Course
from autograder.model.file_entries import (
    DAMAGED,
    DEEPEST_ZIP,
    Allowance,
    FileEntry,
    files_below,
    safe_part,
    zip_entries,
)
from autograder.model.submission import (
    LARGEST_TOTAL,
    MOST_FILES,
    RECEIPTS,
    is_wanted,
)
from autograder.model.times import shown
from mvalib.workbook.files import write_whole

_TIMESTAMP = RECEIPTS[0]
_MOST_KEPT = MOST_FILES // 2  # the grader's limit also counts folders


class StoreOutcome(StrEnum):
    """What storing did with a student's files."""

    NEW = "new"
    REPLACED = "replaced"
    UNCHANGED = "unchanged"
    OLDER = "older than what is here"
    SHARED = "covered by a partner's"


def _importance(entry: FileEntry) -> tuple[bool, bool, bool, int]:
    """Where there is not room for everything, a data set must not crowd out the notebook."""
    name = entry.parts[-1].lower()
    return ".ipynb" not in name, not name.endswith((".zip", ".py")), not is_wanted(name), entry.size


@dataclass
class Unpacked:
    """One student's files, read into memory with any zips among them opened.

    `left_out` holds, for each reason, the names of the files that could not be taken.
    """

    files: list[tuple[tuple[str, ...], bytes]] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=dict)
    room: int = LARGEST_TOTAL

    def add(self, entries: list[FileEntry], allowance: Allowance, depth: int = 0) -> None:
        """Read these files, as far as the limits allow."""
        for entry in sorted(entries, key=_importance):
            fault = entry.fault
            if entry.size > self.room or len(self.files) >= _MOST_KEPT:
                fault = f"a student may have {LARGEST_TOTAL // 10**6} MB and {_MOST_KEPT:,} files"
            try:
                content = b"" if fault else entry.read()
            except DAMAGED:
                fault = "it is damaged"
            if fault:
                self.left_out.setdefault(fault, []).append(entry.name)
                continue
            if depth:  # the download's own files were counted before any was read
                allowance.spend([entry])
            if inner := self._inside(entry, content) if depth < DEEPEST_ZIP else []:
                self.add(inner, allowance, depth + 1)
            else:
                self.room -= entry.size
                self.files.append((entry.parts, content))

    def _inside(self, entry: FileEntry, content: bytes) -> list[FileEntry]:
        """Nothing if it is no zip or cannot be opened. It is then kept, for the grader to name."""
        try:
            inner = zip_entries(content) if entry.is_zip else []
        except DAMAGED:
            return []
        if all(found.fault for found in inner):
            return []
        folder = (*entry.parts[:-1], entry.parts[-1][: -len(".zip")])
        return [replace(found, parts=folder + found.parts) for found in inner]

    def write(self, folder: Path) -> None:
        """Write the files, less the folders that hold them all. Two of one name are both kept."""
        folder.mkdir(parents=True, exist_ok=True)
        levels = zip(*(parts[:-1] for parts, _ in self.files), strict=False)
        shared = len(list(itertools.takewhile(lambda names: len({*names}) == 1, levels)))
        # The deepest go first, so that a file never stands where a folder is needed.
        for parts, content in sorted(self.files, key=lambda file: -len(file[0])):
            names = [safe_part(part.lstrip(".")) for part in parts[shared:]]  # a dot would hide it
            if names[0].lower() in RECEIPTS:  # a student does not say when they handed in
                names[0] = f"own-{names[0]}"
            if len("/".join(names).encode()) > 1000:
                names = names[-1:]
            path = next(p for p in _variants(folder.joinpath(*names)) if _is_free(p, content))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _variants(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem} ({number})") for number in itertools.count(2))


def _is_free(path: Path, content: bytes) -> bool:
    return not path.exists() or path.is_file() and path.read_bytes() == content


def digest_of(folder: Path) -> str:
    """A digest of the work in a folder, whenever it was handed in."""
    digest = hashlib.sha256()
    for path in files_below(folder):
        if (name := path.relative_to(folder).as_posix()) not in RECEIPTS:
            digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def keep(course: Course, assignment: str, student: str, folder: Path) -> None:
    """Move a version that does not count to `replaced/`."""
    kept = course.folder("replaced", student, assignment)
    kept.mkdir(parents=True, exist_ok=True)
    folder.rename(kept / f"{datetime.now(UTC):%Y-%m-%d_%H%M%S_%f}")


def _outcome(folder: Path, arrival: Arrival, digest: str, time: datetime | None) -> StoreOutcome:
    """Files are compared with those last collected, since the folder may have been mended."""
    if not folder.exists():
        aside = arrival.set_aside and digest in arrival.digests
        return StoreOutcome.SHARED if aside else StoreOutcome.NEW
    present = time_in(folder)
    if arrival.digests[-1:] == [digest] or digest == digest_of(folder):
        return StoreOutcome.UNCHANGED
    if time and present and time != present:
        return StoreOutcome.OLDER if time < present else StoreOutcome.REPLACED
    if time and present and not arrival.digests:  # collected before any history was kept
        return StoreOutcome.UNCHANGED
    return StoreOutcome.OLDER if digest in arrival.digests else StoreOutcome.REPLACED


def write_time(folder: Path, time: datetime) -> None:
    """Record when the work in a folder was handed in, as nbgrader's exchange does."""
    write_whole(folder / _TIMESTAMP, f"{time:%Y-%m-%d %H:%M:%S.%f} UTC")


def store_submission(
    course: Course,
    assignment: str,
    student: str,
    draft: Path,
    time: datetime | None,
    arrival: Arrival,
) -> StoreOutcome:
    """Move `draft` into place if it is new, and bring `arrival` up to date.

    What it replaces goes to `replaced/`.
    """
    folder, digest = course.folder("submitted", student, assignment), digest_of(draft)
    outcome, present = _outcome(folder, arrival, digest, time), time_in(folder)
    if time:
        write_time(draft, time)
    if outcome == StoreOutcome.OLDER and digest not in arrival.digests:
        keep(course, assignment, student, draft)
        arrival.digests = [digest, *(arrival.digests or [digest_of(folder)])]
    if outcome in (StoreOutcome.OLDER, StoreOutcome.SHARED):
        return outcome
    if outcome != StoreOutcome.UNCHANGED:
        if folder.exists():
            keep(course, assignment, student, folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(folder)
        arrival.accepted, arrival.remark, arrival.set_aside, arrival.time = [], "", False, ""
    elif time and (not present or time < present and str(time) != arrival.time):
        write_time(folder, time)
        arrival.remark = ""
    elif time and present and time > present and str(time) != arrival.time:
        zone = course.settings.late.zone
        arrival.remark = (
            f"The same files were handed in again {shown(time, zone)}, and the first time counts."
        )
    arrival.time = str(time or arrival.time)
    arrival.digests = [*(each for each in arrival.digests if each != digest), digest]
    return outcome
