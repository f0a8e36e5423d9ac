"""Read the files of a submitted folder. The folder is never written to."""

import hashlib
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, time
from itertools import accumulate
from pathlib import Path, PurePosixPath

from autograder.model.course import Course
from autograder.model.file_entries import walk
from autograder.model.fingerprints import fingerprint
from autograder.model.times import to_utc
from mvalib.errors import UserError
from mvalib.workbook.notebook.reading import LARGEST_FILE, require_size

MOST_FILES = 2_000
LARGEST_TOTAL = 3 * LARGEST_FILE
# The room for a student's data and pictures, beside what `is_wanted`.
LARGEST_EXTRAS = 48_000_000
# nbgrader's exchange writes these. It needs them beside the feedback to send that back.
RECEIPTS = ("timestamp.txt", "submission_secret.txt")


@dataclass(frozen=True)
class Submission:
    """The files of a student's submitted folder, by name.

    `others` are the names of the files left unread, and `unread` is their fingerprint. `problem`
    says why none but the receipts could be read. `format_1_digest` is set where the digest of
    format 1 differs: that one knew data, pictures and documents by their names alone.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    problem: str = ""
    unread: str = ""
    format_1_digest: str = ""

    def _digest(self, counts: Callable[[str], bool]) -> str:
        digest = hashlib.sha256(repr((self.others, self.problem)).encode())
        for name, content in self.files.items():
            if counts(name):
                digest.update(repr((name, len(content))).encode())
                digest.update(content)
        digest.update(self.unread.encode())
        return digest.hexdigest()

    @property
    def digest(self) -> str:
        """A digest that changes when any of the files does."""
        return self._digest(lambda name: True)

    @property
    def work_digest(self) -> str:
        """A digest of what the student made, whenever it was handed in."""
        return self._digest(lambda name: name not in RECEIPTS)

    @property
    def documents_digest(self) -> str:
        """A digest of the files that a written answer may point to: all but notebooks and code."""
        return self._digest(
            lambda name: name not in RECEIPTS and not name.lower().endswith((".ipynb", ".py"))
        )

    def has_digest(self, digest: str) -> bool:
        """Whether these are the files for which a digest was stored."""
        return digest in (self.digest, self.format_1_digest or None)

    @property
    def receipts(self) -> dict[str, bytes]:
        """The files that nbgrader's exchange added."""
        return {name: self.files[name] for name in RECEIPTS if name in self.files}

    @property
    def timestamp(self) -> datetime | None:
        """When it was handed in, in UTC without a zone, as nbgrader keeps it."""
        return read_timestamp(self.files.get(RECEIPTS[0], b""))


def read_timestamp(content: bytes) -> datetime | None:
    """The time in a `timestamp.txt`. As in nbgrader, it is in UTC unless it says otherwise."""
    stamp = content.decode("utf-8-sig", "replace").strip()
    try:
        return to_utc(stamp, UTC, default=time.min) if stamp else None
    except UserError as error:
        raise UserError(f"In {RECEIPTS[0]}, {error}") from None


def is_wanted(name: str) -> bool:
    """Whether a file may be or hold the notebook or its code, and so is read whatever its size.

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


def extras_that_fit(sizes: Mapping[str, int]) -> set[str]:
    """The names of the files that are read although they are not wanted: the smallest first."""
    chosen, room = set(), LARGEST_EXTRAS
    for name in sorted(sizes, key=sizes.__getitem__):
        if not is_wanted(name) and (room := room - sizes[name]) >= 0:
            chosen.add(name)
    return chosen


def _read(folder: Path) -> Submission:
    paths: dict[str, Path] = {}
    sizes: dict[str, int] = {}
    for path in _files(folder):
        name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        # A link could lead to the solutions, or to a classmate's work.
        if not path.resolve().is_relative_to(folder.resolve()):
            name += " (a link that leads outside the submission)"
        elif path.is_file() and (is_wanted(name) or os.access(path, os.R_OK)):
            sizes[name] = path.stat().st_size
        paths[name] = path
    names = list(filter(is_wanted, sizes))
    for name, total in zip(names, accumulate(map(sizes.__getitem__, names)), strict=True):
        require_size(name, sizes[name])
        if total > LARGEST_TOTAL:
            raise UserError(f"It is over {LARGEST_TOTAL // 10**6} MB: keep one notebook.")
    wanted = {name: paths[name].read_bytes() for name in names}
    plain = Submission(wanted, [name for name in paths if name not in wanted])
    if not plain.others:
        return plain
    files = wanted | {name: paths[name].read_bytes() for name in sorted(extras_that_fit(sizes))}
    others = [name for name in paths if name not in files]
    unread = fingerprint(folder, map(paths.__getitem__, others)) if others else ""
    return Submission(files, others, "", unread, plain.digest)


def _refused(folder: Path, stray: str | None, problem: str) -> Submission:
    """A submission that cannot be read still has its time, and can still be told from the next."""
    receipts, paths = {}, [folder.parent / stray] if stray else []
    with suppress(UserError, OSError, RuntimeError):
        for path in (folder / name for name in RECEIPTS):
            if path.is_file() and not path.is_symlink() and path.stat().st_size < 1_000:
                receipts[path.name] = path.read_bytes()
        top = paths[0] if paths else folder
        paths.extend(path for path in _files(top) if path.name not in RECEIPTS)
    refused = Submission(problem=problem)
    unread = ""
    with suppress(OSError, RuntimeError):
        unread = fingerprint(folder.parent, paths)
    return replace(refused, files=receipts, unread=unread, format_1_digest=refused.digest)


def gather(course: Course, student: str, assignment: str) -> Submission:
    """Read a student's folder in `submitted/`."""
    folder, stray = course.folder("submitted", student, assignment), None
    try:
        if stray := course.misplaced(student, assignment):
            raise UserError(
                f"{stray} is out of place: put the notebook in a folder {folder.name}/."
            )
        return _read(folder)
    except (UserError, OSError, RuntimeError) as error:  # RuntimeError: links that form a loop
        return _refused(folder, stray, str(error).replace(f"{folder}{os.sep}", ""))
