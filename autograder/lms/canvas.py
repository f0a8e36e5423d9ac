"""The names that Canvas gives the files of a download, and wants for the files of feedback.

A file is `byronada_LATE_456_789_lab1.ipynb`: 456 is the user, and 789 the file.
"""

import re
from dataclasses import replace

from autograder.model.file_entries import FileEntry, safe_part
from autograder.model.origins import CANVAS, Origin

_NAME = re.compile(
    r"(?:(?!(?:LATE|late)_)(\w*?)_)??(LATE_|late_)?(\d+|anon_[A-Za-z0-9]{5})"
    r"_(?:(\d+)_(.+)|((?:text|link)\.html))",
    re.S,
)


def sender_of(entry: FileEntry) -> tuple[Origin, FileEntry] | None:
    """Who sent a file, and the file under the sender's own name for it. None if not Canvas's."""
    if not (found := _NAME.fullmatch(entry.parts[-1])):
        return None
    name, late, user, attachment, file, page = found.groups("")
    if not name and user.isdigit():
        return None
    origin = Origin(CANVAS, user, name, bool(late), attachment and f"{attachment}_{file}")
    return origin, replace(entry, parts=(file or page,))


def feedback_name(origin: Origin) -> str:
    """The name under which Canvas hands a file of feedback to this sender: that of their own."""
    return "_".join(filter(None, (origin.name, origin.key, safe_part(origin.attachment))))
