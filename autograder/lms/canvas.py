"""The names that Canvas gives the files of a download, and wants for the files of feedback.

A file is `byronada_LATE_456_789_lab1.ipynb`: 456 is the user, and 789 the file. For a group,
the name is the group's, and the user is any one of its members.
"""

import re
from collections.abc import Container
from dataclasses import replace

from autograder.model.file_entries import FileEntry, safe_part
from autograder.model.origins import CANVAS, Origin

_REST = r"(LATE_|late_)?(\d+|anon_[A-Za-z0-9]{5})_(?:(\d+)_(.+)|((?:text|link)\.html))"
# Canvas keeps a name's combining marks, which Python's \w leaves out.
_NAME = re.compile(rf"(?:(?!(?:LATE|late)_)([\w\x80-\U0010ffff]*?)_)??{_REST}", re.S)


def in_file_names(group: str) -> str:
    """A group's name as Canvas writes it in the names of files."""
    return re.sub(r"\W", "", group.lower())


def sender_of(entry: FileEntry, groups: Container[str] = ()) -> tuple[Origin, FileEntry] | None:
    """Who sent a file, and the file under the sender's own name for it. None if not Canvas's.

    The `groups`, as `in_file_names` gives them, tell the number that ends "team_1" from a user's.
    """
    text = entry.parts[-1]
    starts = (text[:at] for at in reversed(range(len(text))) if text[at] == "_")
    matches = (re.fullmatch(f"(.{{{len(s)}}})_{_REST}", text, re.S) for s in starts if s in groups)
    if not (found := next(filter(None, matches), None) or _NAME.fullmatch(text)):
        return None
    name, late, user, attachment, file, page = found.groups("")
    if not name and user.isdigit():
        return None
    origin = Origin(CANVAS, user, name, bool(late), attachment and f"{attachment}_{file}")
    return origin, replace(entry, parts=(file or page,))


def feedback_name(origin: Origin) -> str:
    """The name under which Canvas hands a file of feedback to this sender: that of their own."""
    return "_".join(filter(None, (origin.name, origin.key, safe_part(origin.attachment))))
