"""A course folder, which is nbgrader's own with two more files: the settings and the secret."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import click
from filelock import FileLock, Timeout

from autograder.model.nbgrader_config import configured_gradebook
from autograder.model.settings import SETTINGS, Settings
from autograder.model.source import AssignmentSource, CourseSource, read_source
from mvalib.errors import UserError
from mvalib.workbook.catalogue import choose_name

SECRET, GRADEBOOK = "mva.secret", "gradebook.db"
COURSE_ID = "mvalib"


@cache
def _is_an_id(name: str) -> bool:
    """The gradebook cannot hold a name that is not text. Each is reported once."""
    if (text := name.encode(errors="replace").decode()) != name:
        click.echo(f"submitted/{text} is left out, as its name is not UTF-8: rename it.", err=True)
    return text == name


@cache
def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def enclosing_course(start: Path) -> Path | None:
    """The folder of the course that holds `start`, if any."""
    folders = (start.resolve(), *start.resolve().parents)
    return next((folder for folder in folders if (folder / SETTINGS).is_file()), None)


@dataclass(frozen=True)
class Course:
    """The course in the folder `root`. It reads its settings and its source once."""

    root: Path

    @classmethod
    def find(cls, start: Path = Path()) -> "Course":
        """The course that holds `start`, by default the current folder."""
        if root := enclosing_course(start):
            return cls(root)
        raise UserError(
            f"{start.resolve()} is not in a course: go to one, or make one with `mva course DIR`."
        )

    @cached_property
    def settings(self) -> Settings:
        """Its `mva.toml`."""
        return Settings.read(self.root)

    @cached_property
    def source(self) -> CourseSource:
        """The source that it takes its assignments from."""
        return read_source(self.settings.source)

    @cached_property
    def ordinary_assignments(self) -> list[str]:
        """The names of the folders of notebooks that the instructor put in `source/`."""
        names = {path.parent.name for path in self.root.glob("source/[!.]*/[!.]*.ipynb")}
        # What an earlier source of the course left there has its versions.
        return sorted(n for n in names - set(self.source.names) if not self.versions(n).exists())

    @cached_property
    def assignment_sources(self) -> list[AssignmentSource]:
        """The assignments under `[weights]`, and those that they require."""
        self.settings.require_known(self.source.names, self.ordinary_assignments)
        names = [name for name in self.settings.weights if name in self.source.names]
        if not self.settings.names_a_source:
            names += [name for name in self.source.names if self.released_notebook(name).exists()]
        if not (names or self.ordinary_assignments):
            first = self.source.names[0]
            raise self.settings.file.error(f"nothing counts: put {first} = 1 under [weights].")
        return self.source.with_required(names)

    @property
    def assignments(self) -> list[str]:
        """The names of its assignments in order, with the ordinary ones last."""
        return [*(each.name for each in self.assignment_sources), *self.ordinary_assignments]

    def assignment_name(self, name: str) -> str:
        """The assignment that a user means by `name`."""
        if name.lower() in set(self.source.names) - set(map(str.lower, self.assignments)):
            raise UserError(
                f"{name} is not in this course: add {name.lower()} = 1 under [weights] in "
                f"{SETTINGS}, and run `mva course . --update`."
            )
        return choose_name(name, self.assignments)

    def source_notebook(self, assignment: str) -> Path:
        """Where nbgrader keeps the notebook with the answers."""
        return self.root / "source" / assignment / f"{assignment}.ipynb"

    def released_notebook(self, assignment: str) -> Path:
        """Where nbgrader keeps the blank notebook that students get."""
        return self.root / "release" / assignment / f"{assignment}.ipynb"

    def versions(self, assignment: str) -> Path:
        """The folder that keeps each blank notebook that the course ever released."""
        return self.root / "versions" / assignment

    def released_versions(self, assignment: str) -> tuple[bytes, ...]:
        """Each blank notebook that the course ever released. Format 1 kept them in its backups."""
        backed_up = self.root.glob(f"backups/*/release/{assignment}/{assignment}.ipynb")
        paths = sorted([*self.versions(assignment).glob("[!.]*.ipynb"), *backed_up])
        return tuple(dict.fromkeys(path.read_bytes() for path in paths))

    def folder(self, step: str, student: str, assignment: str) -> Path:
        """A student's folder at one `step`: `submitted`, `autograded`, `feedback` or `replaced`."""
        return self.root / step / student / assignment

    def unplaced(self, assignment: str) -> Path:
        """The folder of collected files whose sender is not known."""
        return self.root / "unplaced" / assignment

    def feedback_page(self, student: str, assignment: str, notebook: str = "") -> Path:
        """The page that a student gets back."""
        return self.folder("feedback", student, assignment) / f"{notebook or assignment}.html"

    def review_notebook(self, student: str, assignment: str, notebook: str = "") -> Path:
        """The notebook that the formgrader shows."""
        return self.folder("autograded", student, assignment) / f"{notebook or assignment}.ipynb"

    def _stray(self, names: list[str], assignment: str) -> str | None:
        """The first of the names in a student's folder that may be their work for `assignment`."""
        for name in sorted(names):
            plain = _plain(name)
            loose = name.lower().endswith((".ipynb", ".zip")) and all(
                other == assignment or _plain(other) not in plain for other in self.assignments
            )
            if name[0] != "." and (plain == _plain(assignment) or loose):
                return name.encode(errors="replace").decode()
        return None

    def misplaced(self, student: str, assignment: str) -> str | None:
        """The name of something that may be the submission, if its own folder is missing."""
        folder = self.folder("submitted", student, assignment)
        return None if folder.is_dir() else self._stray(os.listdir(folder.parent), assignment)

    def submitters(self, assignment: str) -> list[str]:
        """The students with work for this assignment in `submitted/`, even if it is misplaced."""

        def may_have_work(folder: os.DirEntry[str]) -> bool:
            try:
                return folder.is_dir() and bool(self._stray(os.listdir(folder), assignment))
            except OSError:  # grading names the cause
                return True

        if not (self.root / "submitted").is_dir():
            return []
        folders = (f for f in os.scandir(self.root / "submitted") if f.name[0] != ".")
        return sorted(filter(_is_an_id, (f.name for f in folders if may_have_work(f))))

    def required_file(self, name: str) -> Path:
        """A file that every course has, and that nothing can make again."""
        if not (self.root / name).is_file():
            raise UserError(f"The course has lost its {name}: restore it from your backup.")
        return self.root / name

    @cached_property
    def secret(self) -> str:
        """The random text that its hidden cases are drawn from."""
        secret = self.required_file(SECRET).read_text(encoding="utf-8", errors="replace").strip()
        if not secret.strip("\0\ufeff"):  # a crash can leave a file of zeros
            raise UserError(
                f"{SECRET} is empty, so anyone could work out the hidden cases: restore it from "
                "your backup, or write a long random text in it."
            )
        return secret

    @cached_property
    def gradebook_file(self) -> Path:
        """The gradebook: `gradebook.db`, unless nbgrader's configuration has a `db_url`."""
        return configured_gradebook(self.root) or self.root / GRADEBOOK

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
