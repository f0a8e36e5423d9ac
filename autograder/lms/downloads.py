"""Whose file is this? Read it from the names that platforms give.

Moodle   Ada Byron_123_assignsubmission_file/lab1.ipynb, with a last `_` before version 4.1, or
         with `_` for the `/`. 123 stands for the student in this assignment only.
Canvas   byronada_LATE_456_789_lab1.ipynb: 456 is the user, and 789 the file.
Plain    ada/lab1.ipynb, ada.ipynb or ada_lab1.zip.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from autograder.lms.entries import DAMAGED, Allowance, FileEntry, zip_entries
from autograder.model.origins import CANVAS, MOODLE, PLAIN, Origin

_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?", re.S)
_CANVAS = re.compile(
    r"(?:(?!(?:LATE|late)_)(\w*?)_)??(LATE_|late_)?(\d+|anon_[A-Za-z0-9]{5})"
    r"_(?:(\d+)_(.+)|((?:text|link)\.html))",
    re.S,
)
_WRAPPERS = {"submitted", "submissions"}
_DEEPEST = 3


@dataclass(frozen=True)
class Bundle:
    """One sender's files, under the names that the sender gave them."""

    origin: Origin
    entries: list[FileEntry]


Claim = tuple[Origin, FileEntry]


def _moodle(entry: FileEntry) -> Claim | None:
    for at, part in enumerate(entry.parts):
        if found := _MOODLE.fullmatch(part):
            parts = tuple(filter(None, (found[3], *entry.parts[at + 1 :]))) or (part,)
            return Origin(MOODLE, found[2], found[1]), replace(entry, parts=parts)
    return None


def _canvas(entry: FileEntry) -> Claim | None:
    if not (found := _CANVAS.fullmatch(entry.parts[-1])):
        return None
    name, late, user, attachment, file, page = found.groups("")
    if not name and user.isdigit():
        return None
    origin = Origin(CANVAS, user, name, bool(late), attachment and f"{attachment}_{file}")
    return origin, replace(entry, parts=(file or page,))


def _affix(assignments: Sequence[str]) -> re.Pattern[str]:
    """Matches an assignment's name at the start or the end of a file's name."""
    name = f"(?:{'|'.join(map(re.escape, assignments))})"
    return re.compile(rf"^{name}(?:[ _-]+|$)|[ _-]+{name}$", re.I)


def _plain(entry: FileEntry, assignment: str, assignments: Sequence[str]) -> Claim | None:
    owner, *rest = entry.parts
    if not rest:
        path = PurePosixPath(owner)
        owner = _affix(assignments).sub("", path.stem)
        if not owner or path.suffix.lower() not in (".ipynb", ".zip"):
            return None
        if (named := _affix(assignments).search(path.stem)) and assignment not in named[0].lower():
            return None
        rest = [assignment + path.suffix.lower()]
    elif len(rest) > 1 and rest[0] in assignments and rest[0] != assignment:
        return None
    return Origin(PLAIN, owner, owner), replace(entry, parts=tuple(rest))


def _opened(entries: list[FileEntry], allowance: Allowance, depth: int = 0) -> Iterator[FileEntry]:
    """With any download of a platform that lies among them opened."""
    for entry in entries:
        inner: list[FileEntry] = []
        if entry.is_zip and depth < _DEEPEST and not (_moodle(entry) or _canvas(entry)):
            try:
                inner = zip_entries(entry.read())
            except DAMAGED:
                inner = []
        if any(_moodle(found) or len(found.parts) == 1 and _canvas(found) for found in inner):
            allowance.spend(inner)
            yield from _opened(inner, allowance, depth + 1)
        else:
            yield entry


def _unwrapped(
    entries: list[FileEntry], assignments: Sequence[str], is_student: Callable[[str], bool]
) -> list[FileEntry]:
    """Without the folders that hold the whole class."""
    while len(tops := {entry.parts[0] for entry in entries}) == 1:
        (top,) = tops
        if is_student(top) or any(len(entry.parts) == 1 for entry in entries):
            break
        inside = [replace(entry, parts=entry.parts[1:]) for entry in entries]
        owners = {
            _affix(assignments).sub("", PurePosixPath(entry.parts[0]).stem) for entry in inside
        }
        if top.lower() not in {*_WRAPPERS, *assignments} and ("" in owners or len(owners) < 2):
            break  # one student's folder
        entries = inside
    return entries


def bundles(
    entries: list[FileEntry],
    assignment: str,
    assignments: Sequence[str],
    allowance: Allowance,
    is_student: Callable[[str], bool],
) -> tuple[list[Bundle], list[FileEntry]]:
    """The files by sender, and those whose names show none."""
    entries = list(_opened(entries, allowance))
    claims = [_moodle(entry) for entry in entries]
    if not any(claims):
        claims = [_canvas(entry) for entry in entries]
        folders = {e.parts[:-1] for e, claim in zip(entries, claims, strict=True) if claim}
        # Canvas puts everything in one folder. A student's own names may look like its by chance.
        flat = len(folders) == 1 and not any(map(is_student, *folders))
        if not flat or 2 * sum(map(bool, claims)) < len(claims):
            entries = _unwrapped(entries, assignments, is_student)
            claims = [_plain(entry, assignment, assignments) for entry in entries]
    grouped: dict[str, list[Claim]] = defaultdict(list)
    for claim in filter(None, claims):
        grouped[claim[0].key].append(claim)
    found = []
    for group in grouped.values():
        origin = max((origin for origin, _ in group), key=lambda o: o.attachment.endswith(".ipynb"))
        late = any(origin.late for origin, _ in group)
        found.append(Bundle(replace(origin, late=late), [entry for _, entry in group]))
    return found, [entry for entry, claim in zip(entries, claims, strict=True) if claim is None]
