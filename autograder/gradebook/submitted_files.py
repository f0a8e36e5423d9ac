"""What a mark needs to know of the files in `submitted/`, without reading them again and again."""

import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from autograder.model.course import Course
from autograder.model.file_entries import walk
from autograder.model.submission import MOST_FILES, Submission, gather
from mvalib.errors import UserError

# A file system's clock is coarse, so a file that is younger than this may yet change unseen.
SETTLING_SECONDS = 3


@dataclass(frozen=True)
class SubmittedFiles:
    """A submission without its content: its digests, and why its time cannot be read, if so."""

    digests: frozenset[str]
    time_problem: str

    @classmethod
    def of(cls, submission: Submission) -> "SubmittedFiles":
        """The facts about a submission that has been read."""
        digests = frozenset(filter(None, (submission.digest, submission.format_1_digest)))
        try:
            _ = submission.timestamp
        except UserError as error:
            return cls(digests, str(error))
        return cls(digests, "")


_known: dict[Path, tuple[int, SubmittedFiles]] = {}


def _version(folder: Path) -> int | None:
    """A number that changes whenever anything in a folder does, or None if that is not certain."""
    with suppress(OSError):
        entries = [path.stat() for path in (folder, *islice(walk(folder), MOST_FILES + 1))]
        if max(max(e.st_ctime, e.st_mtime) for e in entries) < time.time() - SETTLING_SECONDS:
            return hash(tuple((e.st_ino, e.st_size, e.st_mtime_ns, e.st_ctime_ns) for e in entries))
    return None


def submitted_files(course: Course, student: str, assignment: str) -> SubmittedFiles:
    """The facts about a student's folder. A server reads it again only once it has changed."""
    folder = course.folder("submitted", student, assignment)
    version, known = _version(folder), _known.get(folder)
    if known and known[0] == version:
        return known[1]
    files = SubmittedFiles.of(gather(course, student, assignment))
    if version is not None:
        _known[folder] = version, files
    return files
