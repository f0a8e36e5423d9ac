"""Unpack one student's files, and put them in `submitted/` without losing what was there."""

import itertools
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from nbgrader import api

from autograder.model.course import Course
from autograder.model.file_entries import (
    DAMAGED,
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
    Submission,
    is_wanted,
)
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole

_TIMESTAMP = RECEIPTS[0]
_DEEPEST_ZIP = 3


class StoreOutcome(StrEnum):
    """What storing did with a student's files."""

    NEW = "new"
    REPLACED = "replaced"
    UNCHANGED = "unchanged"
    OLDER = "older than what is here"


@dataclass
class Unpacked:
    """One student's files, read into memory with any zips among them opened.

    `left_out` holds the name of each file that could not be taken, and why.
    """

    files: list[tuple[tuple[str, ...], bytes]] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    room: int = LARGEST_TOTAL

    def add(self, entries: list[FileEntry], allowance: Allowance, depth: int = 0) -> None:
        """Read these files, as far as the limits allow."""
        # What grading reads comes first, in case there is not room for everything.
        for entry in sorted(entries, key=lambda e: (not is_wanted(e.name), e.size)):
            fault = entry.fault
            if entry.size > self.room or len(self.files) >= MOST_FILES // 2:
                fault = f"a student has {LARGEST_TOTAL // 10**6} MB and {MOST_FILES // 2:,} files"
            try:
                content = b"" if fault else entry.read()
            except DAMAGED:
                fault = "it is damaged"
            if fault:
                self.left_out.append((entry.name, fault))
                continue
            self.room -= entry.size
            if inner := self._inside(entry, content) if depth < _DEEPEST_ZIP else []:
                allowance.spend(inner)
                self.add(inner, allowance, depth + 1)
            else:
                self.files.append((entry.parts, content))

    def _inside(self, entry: FileEntry, content: bytes) -> list[FileEntry]:
        """Nothing if it is no zip or cannot be opened. It is then kept, for the grader to name."""
        try:
            inner = zip_entries(content) if entry.is_zip else []
        except DAMAGED:
            return []
        if len(inner) > MOST_FILES or sum(found.size for found in inner) > self.room:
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
            names = [safe_part(part) for part in parts[shared:]]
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


def _work(folder: Path) -> dict[Path, bytes]:
    names = {path.relative_to(folder): path for path in files_below(folder)}
    return {name: path.read_bytes() for name, path in names.items() if str(name) not in RECEIPTS}


def _time_of(folder: Path) -> datetime | None:
    try:
        return Submission({_TIMESTAMP: (folder / _TIMESTAMP).read_bytes()}).timestamp
    except (FileNotFoundError, UserError):
        return None


def _keep(course: Course, assignment: str, student: str, folder: Path) -> None:
    kept = course.folder("replaced", student, assignment)
    kept.mkdir(parents=True, exist_ok=True)
    folder.rename(kept / f"{datetime.now(UTC):%Y-%m-%d_%H%M%S_%f}")


def withdraw(course: Course, gradebook: api.Gradebook, assignment: str, student: str) -> None:
    """Take from a student what was somebody else's work, with its grades and its feedback."""
    with suppress(api.MissingEntry):
        gradebook.remove_submission(assignment, student)
    for step in ("autograded", "feedback"):
        shutil.rmtree(course.folder(step, student, assignment), ignore_errors=True)
    if (folder := course.folder("submitted", student, assignment)).exists():
        _keep(course, assignment, student, folder)


def store_submission(
    course: Course, assignment: str, student: str, draft: Path, time: datetime | None
) -> StoreOutcome:
    """Move `draft` into place. What it replaces goes to `replaced/`."""
    folder = course.folder("submitted", student, assignment)
    outcome, work = StoreOutcome.NEW, _work(draft) if folder.exists() else {}
    if folder.exists():
        if work and work == _work(folder):
            outcome, draft = StoreOutcome.UNCHANGED, folder
        elif time and (present := _time_of(folder)) and time < present:
            outcome = StoreOutcome.OLDER
        else:
            outcome = StoreOutcome.REPLACED if work or _work(folder) else StoreOutcome.UNCHANGED
    if time and time != _time_of(draft):
        write_whole(draft / _TIMESTAMP, f"{time:%Y-%m-%d %H:%M:%S.%f} UTC")
    if outcome in (StoreOutcome.REPLACED, StoreOutcome.OLDER):
        _keep(course, assignment, student, folder if outcome == StoreOutcome.REPLACED else draft)
    if outcome in (StoreOutcome.NEW, StoreOutcome.REPLACED):
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(folder)
    return outcome
