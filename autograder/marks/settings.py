"""The numbers in `mva.toml` that marks depend on."""

import math
from collections.abc import Collection
from typing import Any

from autograder.course.folder import SETTINGS, Course
from mvalib.catalogue import ASSIGNMENTS
from mvalib.errors import UserError


def checked_table(course: Course, name: str, keys: Collection[str]) -> dict[str, Any]:
    """A misspelled key would change marks without a word, so it is an error."""
    table = course.table(name)
    if unknown := table.keys() - set(keys):
        raise UserError(
            f"In {SETTINGS}, [{name}] has no setting {min(unknown)!r}: use {', '.join(keys)}."
        )
    return table


def number(table: dict[str, Any], key: str, most: float = math.inf) -> float:
    """0 if it is not set."""
    value = table.get(key, 0)
    if type(value) not in (int, float) or not (0 <= value <= most and math.isfinite(value)):
        span = "of 0 or more" if most == math.inf else f"from 0 to {most:g}"
        raise UserError(f"In {SETTINGS}, {key} is {value!r}: give a number {span}.")
    return value


def weights(course: Course) -> dict[str, float]:
    table = checked_table(course, "weights", ASSIGNMENTS)
    found = {assignment: number(table, assignment) for assignment in ASSIGNMENTS}
    if not any(found.values()):
        raise UserError(f"In {SETTINGS}, nothing counts: put a line like lab1 = 3 under [weights].")
    return found
