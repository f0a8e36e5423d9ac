"""Sort the files of a download by sender, from their names.

The names are Moodle's, Canvas's, or plain ones: `ada/lab1.ipynb`, `ada.ipynb` or `ada_lab1.zip`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from autograder.lms import canvas, moodle
from autograder.model.file_entries import DAMAGED, Allowance, FileEntry, zip_entries
from autograder.model.origins import PLAIN, Origin

_WRAPPERS = {"submitted", "submissions"}
_DEEPEST = 3


@dataclass(frozen=True)
class SenderFiles:
    """One sender's files, under the names that the sender gave them."""

    origin: Origin
    entries: list[FileEntry]


Claim = tuple[Origin, FileEntry]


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
        if (named := _affix(assignments).search(path.stem)) and (
            named[0].strip(" _-").lower() != assignment.lower()
        ):
            return None
        rest = [assignment + path.suffix.lower()]
    elif len(rest) > 1 and rest[0] in assignments and rest[0] != assignment:
        return None
    return Origin(PLAIN, owner, owner), replace(entry, parts=tuple(rest))


def _opened(entries: list[FileEntry], allowance: Allowance, depth: int = 0) -> Iterator[FileEntry]:
    """With any download of a platform that lies among them opened."""
    for entry in entries:
        inner: list[FileEntry] = []
        if (
            entry.is_zip
            and depth < _DEEPEST
            and not (moodle.sender_of(entry) or canvas.sender_of(entry))
        ):
            try:
                inner = zip_entries(entry.read())
            except DAMAGED:
                inner = []
        if any(
            moodle.sender_of(found) or len(found.parts) == 1 and canvas.sender_of(found)
            for found in inner
        ):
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
        if top.lower() not in {*_WRAPPERS, *map(str.lower, assignments)} and (
            "" in owners or len(owners) < 2
        ):
            break  # one student's folder
        entries = inside
    return entries


def files_by_sender(
    entries: list[FileEntry],
    assignment: str,
    assignments: Sequence[str],
    allowance: Allowance,
    is_student: Callable[[str], bool],
    groups: Collection[str] = (),
) -> tuple[list[SenderFiles], list[FileEntry]]:
    """The files by sender, and those whose names show none."""
    entries = list(_opened(entries, allowance))
    claims = [moodle.sender_of(entry) for entry in entries]
    if not any(claims):
        claims = [canvas.sender_of(entry, groups) for entry in entries]
        folders = {e.parts[:-1] for e, claim in zip(entries, claims, strict=True) if claim}
        # Canvas puts everything in one folder. A student's own names may look like its by chance.
        flat = len(folders) == 1 and not any(map(is_student, *folders))
        if not flat or 2 * sum(map(bool, claims)) < len(claims):
            entries = _unwrapped(entries, assignments, lambda top: is_student(top) or top in groups)
            claims = [_plain(entry, assignment, assignments) for entry in entries]
    grouped: dict[str, list[Claim]] = defaultdict(list)
    for claim in filter(None, claims):
        grouped[claim[0].key].append(claim)
    found = []
    for group in grouped.values():
        origin = max((origin for origin, _ in group), key=lambda o: o.attachment.endswith(".ipynb"))
        late = any(origin.late for origin, _ in group)
        found.append(SenderFiles(replace(origin, late=late), [entry for _, entry in group]))
    return found, [entry for entry, claim in zip(entries, claims, strict=True) if claim is None]
