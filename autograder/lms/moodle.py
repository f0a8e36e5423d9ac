"""The names that Moodle gives the files of a download, and wants for the files of feedback.

A file is `Ada Byron_123_assignsubmission_file/lab1.ipynb`, with a last `_` before version 4.1, or
with `_` for the `/`. 123 stands for the student in this assignment only. Since 4.1, a
group's file has the group's name and number instead, and the default group's has no number.
Before, each member had a copy, under `Team A-Ada Byron_123`.
"""

import re
from dataclasses import replace

from autograder.model.file_entries import FileEntry, safe_part
from autograder.model.origins import MOODLE, Origin

_NAME = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?", re.S)


def sender_of(entry: FileEntry) -> tuple[Origin, FileEntry] | None:
    """Who sent a file, and the file under the sender's own name for it. None if not Moodle's."""
    for at, part in enumerate(entry.parts):
        if found := _NAME.fullmatch(part):
            parts = tuple(filter(None, (found[3], *entry.parts[at + 1 :]))) or (part,)
            return Origin(MOODLE, found[2] or found[1], found[1]), replace(entry, parts=parts)
    return None


def feedback_name(origin: Origin, name: str) -> str:
    """The name under which Moodle hands a file of feedback to this sender."""
    sender = safe_part(origin.name).replace("_", " ").lstrip(".~")
    return f"{sender}_{origin.key}_assignsubmission_file_{name}"
