"""The course's assignments and exercises, as `mva build` froze them."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from mvalib.checking import wire
from mvalib.checking.cases import Suite
from mvalib.errors import UserError

ASSIGNMENTS = ("lab1", "lab2", "lab3", "project")
FROZEN = Path(__file__).parent / "frozen"
LABS = Path(__file__).parent.parent / "labs"


@dataclass(frozen=True)
class Entry:
    """What a student may know of an exercise."""

    assignment: str
    key: str
    number: str
    title: str
    points: float
    further: bool
    functions: list[str]
    seconds: float

    @property
    def label(self) -> str:
        return f"{self.number} {self.title}"


def require_assignment(name: str) -> str:
    """The assignment that a user means by `name`, such as `Lab1` or `lab1/`."""
    assignment = name.lower().rstrip("/\\")
    if assignment not in ASSIGNMENTS:
        raise UserError(f"There is no assignment {name!r}: choose from {', '.join(ASSIGNMENTS)}.")
    return assignment


@cache
def entries(assignment: str | None = None) -> tuple[Entry, ...]:
    """The exercises of one assignment, or of all those installed, in the order of the course."""
    if assignment is None:
        return tuple(found for name in ASSIGNMENTS for found in entries(name))
    index = FROZEN / assignment / "index.json"
    rows = json.loads(index.read_text(encoding="utf-8")) if index.exists() else []
    return tuple(Entry(**row) for row in rows)


def installed() -> list[str]:
    """The assignments that are here. A handout may hold only some."""
    return [name for name in ASSIGNMENTS if entries(name)]


def labs_behind(assignment: str) -> tuple[str, ...]:
    """The labs whose functions this assignment imports."""
    return ASSIGNMENTS[:-1] if assignment == "project" else ()


def entry(key: str) -> Entry:
    for candidate in entries():
        if key in (candidate.key, candidate.number):
            return candidate
    raise UserError(f"There is no exercise {key!r}: restore the cell from a fresh notebook.")


def defining(function: str) -> Entry | None:
    """The exercise that asks for this function."""
    return next((found for found in entries() if function in found.functions), None)


def suite_path(assignment: str, key: str) -> Path:
    return FROZEN / assignment / f"{key}.check.bin"


def target_path(assignment: str, name: str) -> Path:
    return FROZEN / assignment / f"{name}.target.bin"


def thaw(path: Path) -> Any:
    """The value in a frozen file."""
    return wire.decode(gzip.decompress(path.read_bytes()), trusted=True)["value"]


@cache
def public_suite(key: str) -> Suite:
    found = entry(key)
    return thaw(suite_path(found.assignment, found.key))


def target(name: str) -> Any:
    """What the reference answers give for the picture of this name."""
    for assignment in ASSIGNMENTS:
        if (path := target_path(assignment, name)).exists():
            return thaw(path)
    raise UserError(f"There is no picture {name!r}: restore the cell from a fresh notebook.")
