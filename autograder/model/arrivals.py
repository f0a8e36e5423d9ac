"""What collecting last saw of each student, so that it can tell what is new."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from autograder.model import logbook
from autograder.model.course import Course
from autograder.model.submission import RECEIPTS, read_timestamp
from mvalib.errors import UserError


class Doubt(StrEnum):
    """What a doubt is about. One about the time matters only where late work loses marks."""

    STATUS = "status"
    TIME = "time"
    EXTENSION = "extension"
    MENDING = "mending"


@dataclass
class Arrival:
    """One student's history of collection in one assignment.

    `digests` stand for each version of their files, with the one that counts last. `time` and
    `extension` are as the last sheet gave them. `doubts` are sentences by kind, each of which
    keeps the mark from being final until it is `accepted`. `remark` only goes into the note.
    `set_aside` means that a partner's work counts in place of theirs.
    """

    digests: list[str] = field(default_factory=list)
    time: str = ""
    extension: str = ""
    doubts: dict[str, str] = field(default_factory=dict)
    accepted: list[str] = field(default_factory=list)
    remark: str = ""
    set_aside: bool = False

    def open_doubts(self, time_matters: bool) -> list[str]:
        """The doubts that no person has settled."""
        return [
            sentence
            for kind, sentence in sorted(self.doubts.items())
            if sentence and sentence not in self.accepted
            if time_matters or kind not in (Doubt.TIME, Doubt.EXTENSION)
        ]


def time_in(folder: Path) -> datetime | None:
    """When the work in a submitted folder was handed in, if it says so."""
    try:
        return read_timestamp((folder / RECEIPTS[0]).read_bytes())
    except (OSError, UserError):
        return None


def read_arrivals(course: Course, assignment: str) -> dict[str, Arrival]:
    """Each student's history of collection."""
    stored = logbook.read(course, f"{assignment}-arrivals")
    return {student: Arrival(**fields) for student, fields in stored.items()}


def write_arrivals(course: Course, assignment: str, arrivals: dict[str, Arrival]) -> None:
    """Store each student's history of collection. Call this with the course locked."""
    logbook.write(course, f"{assignment}-arrivals", arrivals)
