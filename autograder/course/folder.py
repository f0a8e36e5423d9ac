"""A course folder, which is nbgrader's own with two more files: the settings and the secret."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import click
from filelock import FileLock, Timeout

from mvalib.catalogue import ASSIGNMENTS
from mvalib.errors import UserError

SETTINGS, SECRET, GRADEBOOK = "mva.toml", "mva.secret", "gradebook.db"
COURSE_ID = "mvalib"


def misplaced(folder: Path) -> str | None:
    """The name of something beside a submission's missing `folder` that may be the submission."""
    for path in sorted(folder.parent.iterdir()):
        plain = re.sub(r"[\W_]", "", path.name.lower())
        named = [assignment for assignment in ASSIGNMENTS if assignment in plain]
        loose = path.suffix.lower() in (".ipynb", ".zip")
        if path.name[0] != "." and (
            plain == folder.name or (loose and named in ([], [folder.name]))
        ):
            return path.name.encode(errors="replace").decode()
    return None


@cache
def _is_an_id(name: str) -> bool:
    """The gradebook cannot hold a name that is not text. Each is reported once."""
    if (text := name.encode(errors="replace").decode()) != name:
        click.echo(f"submitted/{text} is left out, as its name is not UTF-8: rename it.", err=True)
    return text == name


def _may_hold_work(folder: Path) -> bool:
    try:
        return folder.is_dir() or misplaced(folder) is not None
    except OSError:  # grading names the cause
        return True


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def find(cls, start: Path | None = None) -> "Course":
        """The course that holds `start`, by default the current folder."""
        start = (start or Path()).resolve()
        for folder in (start, *start.parents):
            if (folder / SETTINGS).is_file():
                return cls(folder)
        raise UserError(
            f"{start} is not in a course: go to one, or make one with `mva course DIR`."
        )

    def folder(self, step: str, student: str, assignment: str) -> Path:
        """`step` is `submitted`, `autograded` or `feedback`."""
        return self.root / step / student / assignment

    def feedback_page(self, student: str, assignment: str) -> Path:
        return self.folder("feedback", student, assignment) / f"{assignment}.html"

    def review_notebook(self, student: str, assignment: str) -> Path:
        return self.folder("autograded", student, assignment) / f"{assignment}.ipynb"

    def submitters(self, assignment: str) -> list[str]:
        """The students with work for this assignment in `submitted/`, even if it is misplaced."""
        folders = (path for path in (self.root / "submitted").glob("[!.]*") if path.is_dir())
        names = (path.name for path in folders if _may_hold_work(path / assignment))
        return sorted(filter(_is_an_id, names))

    def stored(self, name: str) -> Path:
        """A file that every course has, and that nothing can make again."""
        if not (self.root / name).is_file():
            raise UserError(f"The course has lost its {name}: restore it from your backup.")
        return self.root / name

    @cached_property
    def secret(self) -> str:
        return self.stored(SECRET).read_text(encoding="utf-8").strip()

    @cached_property
    def settings(self) -> dict[str, Any]:
        try:
            return tomllib.loads((self.root / SETTINGS).read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise UserError(f"{SETTINGS} cannot be read: {error}. Mend that line.") from None

    def table(self, name: str) -> dict[str, Any]:
        """One `[table]` of the settings, empty if it is not there."""
        table = self.settings.get(name, {})
        if not isinstance(table, dict):
            raise UserError(
                f"In {SETTINGS}, {name} must be a table: write [{name}] above its keys."
            )
        return table

    @property
    def challenge(self) -> dict[str, Any]:
        """The settings of the project's challenge, with its folder made absolute."""
        table = self.table("challenge")
        if "folder" not in table:
            return table
        return table | {"folder": str(self.root / Path(str(table["folder"])).expanduser())}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep out every other `mva` command that writes to this course."""
        lock = FileLock(self.root / ".mva.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            click.echo("Another mva command is at work on this course. Waiting for it.", err=True)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
