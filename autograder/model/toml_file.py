"""Read a TOML file that a person wrote. Each fault is one line with the file and the remedy."""

import math
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mvalib.errors import UserError


@dataclass(frozen=True)
class Table:
    """One table of a TOML file. `name` is its dotted name, which is empty for the whole file."""

    path: Path
    name: str
    values: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> "Table":
        """The top level of this file."""
        try:
            return cls(path, "", tomllib.loads(path.read_text(encoding="utf-8-sig")))
        except (ValueError, RecursionError) as error:
            raise UserError(f"{path} cannot be read: {error}. Mend that line.") from None

    def error(self, problem: str) -> UserError:
        """An error that says where the problem is."""
        return UserError(f"In {self.path}, {f'[{self.name}] ' if self.name else ''}{problem}")

    def allowing(self, keys: Collection[str]) -> "Table":
        """This table, if it has no other keys. A misspelled one would be ignored without a word."""
        if unknown := self.values.keys() - set(keys):
            subject = "has" if self.name else "there is"
            raise self.error(f"{subject} no setting {min(unknown)!r}: use {', '.join(keys)}.")
        return self

    def table(self, key: str) -> "Table":
        """The table under this key, empty if it is not there."""
        name, values = f"{self.name}.{key}".lstrip("."), self.values.get(key, {})
        if not isinstance(values, dict):
            raise self.error(f"{key} must be a table: write [{name}] above its keys.")
        return Table(self.path, name, values)

    def number(self, key: str, most: float = math.inf) -> float:
        """The number under this key, 0 if it is not there."""
        value = self.values.get(key, 0)
        if type(value) not in (int, float) or not (0 <= value <= most and math.isfinite(value)):
            span = "of 0 or more" if most == math.inf else f"from 0 to {most:g}"
            raise self.error(f"{key} is {value!r}: give a number {span}.")
        return value

    def flag(self, key: str) -> bool:
        """The truth value under this key, false if it is not there."""
        if not isinstance(value := self.values.get(key, False), bool):
            raise self.error(f"{key} is {value!r}: write true or false, without quotes.")
        return value

    def text(self, key: str) -> str:
        """The string under this key, empty if it is not there."""
        if not isinstance(value := self.values.get(key, ""), str):
            raise self.error(f"{key} is {value!r}: give text, in quotes.")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        """The list of strings under this key, empty if it is not there. One string serves too."""
        value = self.values.get(key, [])
        value = [value] if isinstance(value, str) else value
        if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
            raise self.error(f'{key} is {value!r}: give a list of names in quotes, as ["a", "b"].')
        return tuple(value)
