"""Read the files of a submitted folder that grading could use. The folder is never written to."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath

from autograder.model.course import Course
from autograder.model.file_entries import walk
from mvalib.errors import UserError
from mvalib.workbook.notebook.reading import LARGEST_FILE, require_size

MOST_FILES = 2_000
LARGEST_TOTAL = 3 * LARGEST_FILE
# nbgrader's exchange writes these. It needs them beside the feedback to send that back.
RECEIPTS = ("timestamp.txt", "submission_secret.txt")


@dataclass(frozen=True)
class Submission:
    """The files of a student's submitted folder that grading could use, by name.

    `others` are the names of the files left unread. `problem` says why none could be.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    problem: str = ""

    @property
    def digest(self) -> str:
        """A digest that changes when any of the files does."""
        digest = hashlib.sha256(repr((self.others, self.problem)).encode())
        for name, content in self.files.items():
            digest.update(repr((name, len(content))).encode())
            digest.update(content)
        return digest.hexdigest()

    @property
    def receipts(self) -> dict[str, bytes]:
        """The files that nbgrader's exchange added."""
        return {name: self.files[name] for name in RECEIPTS if name in self.files}

    @property
    def timestamp(self) -> datetime | None:
        """When it was handed in, in UTC without a zone, as nbgrader keeps it."""
        from nbgrader.utils import parse_utc

        stamp = self.files.get(RECEIPTS[0], b"").decode("utf-8-sig", "replace").strip()
        try:
            return parse_utc(stamp) if stamp else None
        except (ValueError, OverflowError):
            raise UserError(f"{RECEIPTS[0]} holds {stamp[:40]!r}, not a time: mend it.") from None


def is_wanted(name: str) -> bool:
    """Whether grading may need a file.

    Browsers and mail programs add `.json` or `.txt` to a notebook's name, or drop its ending.
    """
    path = PurePosixPath(name.lower())
    return ".ipynb" in path.name or path.suffix in ("", ".json", ".txt", ".zip", ".py")


def _files(folder: Path) -> Iterator[Path]:
    for count, path in enumerate(walk(folder), 1):
        if count > MOST_FILES or len(path.parts) > len(folder.parts) + 21:
            raise UserError(f"It holds over {MOST_FILES:,} files or 20 levels: keep the notebook.")
        if not path.is_dir():
            yield path


def gather(course: Course, student: str, assignment: str) -> Submission:
    """Read a student's folder in `submitted/`."""
    folder = course.folder("submitted", student, assignment)
    files: dict[str, bytes] = {}
    others = []
    try:
        if stray := course.misplaced(student, assignment):
            raise UserError(
                f"{stray} is out of place: put the notebook in a folder {folder.name}/."
            )
        for path in _files(folder):
            name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            # A link could lead to the solutions, or to a classmate's work.
            if not path.resolve().is_relative_to(folder.resolve()):
                others.append(f"{name} (a link that leads outside the submission)")
            elif not (path.is_file() and is_wanted(name)):
                others.append(name)
            else:
                require_size(name, size := path.stat().st_size)
                if size + sum(map(len, files.values())) > LARGEST_TOTAL:
                    raise UserError(f"It is over {LARGEST_TOTAL // 10**6} MB: keep one notebook.")
                files[name] = path.read_bytes()
    except (UserError, OSError, RuntimeError) as error:  # RuntimeError: links that form a loop
        return Submission(problem=str(error).replace(f"{folder}{os.sep}", ""))
    return Submission(files, others)
