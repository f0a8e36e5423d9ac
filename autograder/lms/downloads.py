"""Sort the files of a download by sender, from their names.

The names are Moodle's, Canvas's, or plain ones: `ada/lab1.ipynb`, `ada.ipynb` or `ada_lab1.zip`.
"""

import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from autograder.lms import canvas, moodle
from autograder.model.file_entries import DAMAGED, DEEPEST_ZIP, Allowance, FileEntry, zip_entries
from autograder.model.origins import PLAIN, Origin

_WRAPPERS = {"submitted", "submissions"}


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


def _download_in(entry: FileEntry, copies: ExitStack) -> list[FileEntry]:
    """The files of a zip that is a platform's download, and none for any other file."""
    if not entry.is_zip or moodle.sender_of(entry) or canvas.sender_of(entry):
        return []
    # It may be larger than the memory, and seeking within a zip unpacks it from its start.
    with ExitStack() as stack, suppress(*DAMAGED):
        copy = stack.enter_context(tempfile.TemporaryFile())
        with entry.open() as file:
            shutil.copyfileobj(file, copy)
        inner = zip_entries(copy)
        if any(moodle.sender_of(e) or len(e.parts) == 1 and canvas.sender_of(e) for e in inner):
            copies.push(stack.pop_all())
            return inner
    return []


def with_downloads_opened(
    entries: list[FileEntry], allowance: Allowance, copies: ExitStack, depth: int = 0
) -> Iterator[FileEntry]:
    """The files, with each platform's download among them opened until `copies` is closed."""
    for entry in entries:
        if depth < DEEPEST_ZIP and (inner := _download_in(entry, copies)):
            allowance.spend(inner)
            yield from with_downloads_opened(inner, allowance, copies, depth + 1)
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
    is_student: Callable[[str], bool],
    groups: Collection[str] = (),
) -> tuple[list[SenderFiles], list[FileEntry]]:
    """The files by sender, and those whose names show none."""
    claims = [moodle.sender_of(entry) for entry in entries]
    if not any(claims):
        teams = set(map(canvas.in_file_names, groups))
        claims = [canvas.sender_of(entry, teams) for entry in entries]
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
