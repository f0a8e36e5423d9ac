"""What nbgrader's gradebook has no place for, kept as JSON in the course's `logbook/`."""

import json
from typing import Any

from autograder.model.course import Course
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole


def read(course: Course, name: str) -> dict[str, Any]:
    """The logbook's file of this name, or an empty dict if there is none."""
    path = course.root / "logbook" / f"{name}.json"
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError):
        raise UserError(f"{path} is damaged: restore it from your backup.") from None


def write(course: Course, name: str, content: dict[str, Any]) -> None:
    """Replace the logbook's file of this name. Call this with the course locked."""
    text = json.dumps(content, sort_keys=True, default=vars)  # indenting would leave json's C code
    write_whole(course.root / "logbook" / f"{name}.json", text)
