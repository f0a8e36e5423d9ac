"""Read a TOML file that a person wrote. Each fault is one line with the file and the remedy."""

import math
import re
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
            text = path.read_text(encoding="utf-8-sig")
            return cls(path, "", tomllib.loads(text))
        except UnicodeDecodeError:
            raise UserError(f"{path} is not UTF-8 text: save it as that.") from None
        except (ValueError, RecursionError) as error:
            # The line is quoted, since curly quotes and no-break spaces look right in an editor.
            at = re.search(r"at line (\d+)", str(error))
            line = text.split("\n")[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
            raise UserError(
                f"{path} cannot be read: {error}. Mend {line.strip(' ')[:80]!r}. Each name is set "
                'once, to a value like 2.5, true, "text", ["a", "b"] or 2027-10-15 23:59:00.'
            ) from None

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
            quotes = ", without quotes" * isinstance(value, str)
            raise self.error(f"{key} is {value!r}: give a number {span}{quotes}.")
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
