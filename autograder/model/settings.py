"""The settings of a course, from its `mva.toml`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import timedelta, tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from autograder.model.source import DEFAULT_NAME, DESCRIPTION, source_root
from autograder.model.toml_file import Table

SETTINGS = "mva.toml"
_BY_ASSIGNMENT = ("weights", "due", "skip", "given", "optional")


@dataclass(frozen=True)
class LatePolicy:
    """What lateness costs: this share of the maximum for each day begun after the grace."""

    zone: tzinfo | None
    share_per_day: float
    grace: timedelta


@dataclass(frozen=True)
class Settings:
    """The tables of `mva.toml`, each checked when it is first asked for."""

    file: Table

    @classmethod
    def read(cls, root: Path) -> "Settings":
        """The settings of the course in this folder."""
        known = ("source", "grading", "late", "handout", "challenge", *_BY_ASSIGNMENT)
        return cls(Table.read(root / SETTINGS).allowing(known))

    def require_known(self, assignments: Collection[str], ordinary: Collection[str] = ()) -> None:
        """Refuse a line about any other assignment. An `ordinary` one has a weight and a date."""
        for name in _BY_ASSIGNMENT:
            others = ordinary if name in ("weights", "due") else ()
            table, known = self.file.table(name), [*assignments, *others]
            if unknown := sorted(table.values.keys() - set(known)):
                raise table.error(
                    f"names {unknown[0]!r}, which is none of its assignments: {', '.join(known)}."
                    + f" For one of nbgrader's, first put its notebooks in source/{unknown[0]}/."
                    * (name in ("weights", "due"))
                )

    @property
    def names_a_source(self) -> bool:
        """Whether it has a `source` line. Without one, a course has all default assignments."""
        return "source" in self.file.values

    @property
    def source(self) -> Path:
        """The folder of the course's source."""
        root = source_root(self.file.text("source") or DEFAULT_NAME, self.file.path.parent)
        if not (root / DESCRIPTION).is_file():
            raise self.file.error(
                f"the source {root} has no {DESCRIPTION}. If it has moved, run "
                "`mva course . --update --source DIR`."
            )
        return root

    @property
    def weights(self) -> dict[str, float]:
        """What each assignment of the course counts for."""
        table = self.file.table("weights")
        return {name: table.number(name) for name in table.values}

    @property
    def _grading(self) -> Table:
        return self.file.table("grading").allowing(("partial_credit", "further_for_exercises_only"))

    @property
    def partial_credit(self) -> bool:
        """Whether an exercise of several functions earns a share for each that passes."""
        return self._grading.flag("partial_credit")

    @property
    def further_for_exercises_only(self) -> bool:
        """Whether going-further exercises cannot make up for written answers."""
        return self._grading.flag("further_for_exercises_only")

    @property
    def handout_address(self) -> str:
        """The web address of the posted handout, for hosted notebooks. It may be empty."""
        table = self.file.table("handout").allowing(("address",))
        if (address := table.text("address")) and not re.match("(https?|file)://", address):
            raise table.error(f"address is {address!r}: give one that starts with https://.")
        return address

    @property
    def due(self) -> Mapping[str, object]:
        """Each assignment's due date, as it is written."""
        return self.file.table("due").values

    @property
    def late(self) -> LatePolicy:
        """The late policy, and the course's time zone."""
        table = self.file.table("late").allowing(("time_zone", "percent_per_day", "grace_minutes"))
        name = table.values.get("time_zone")
        try:
            zone = None if name is None else ZoneInfo(name)
        except (LookupError, ValueError, TypeError, OSError):
            raise table.error(f'{name!r} is no time zone: write one like "Europe/Paris".') from None
        grace = timedelta(minutes=table.number("grace_minutes", 10**6))
        return LatePolicy(zone, table.number("percent_per_day", 100) / 100, grace)

    @property
    def challenge(self) -> dict[str, Any]:
        """What the source's contests and data functions are given. `folder` is made absolute."""
        values = self.file.table("challenge").values
        if "folder" not in values:
            return values
        folder = self.file.path.parent / Path(str(values["folder"])).expanduser()
        return values | {"folder": str(folder)}
