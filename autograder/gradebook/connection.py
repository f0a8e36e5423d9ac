"""Open the gradebook. It is nbgrader's, with our own tables beside nbgrader's."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from nbgrader.api import Gradebook
from sqlalchemy import Engine, create_engine, text
from sqlalchemy.exc import DatabaseError

from autograder.gradebook.migrations import migrate
from autograder.gradebook.tables import RECORDS
from autograder.model.course import COURSE_ID, GRADEBOOK, Course
from autograder.model.nbgrader_config import sqlite_url
from mvalib.errors import UserError

# nbgrader looks rows up by these columns. Without an index, each look-up reads the whole class.
_INDEXED = {"grade": "notebook_id", "comment": "notebook_id", "submitted_notebook": "assignment_id"}


def _has_assignments(path: Path, table: str = "assignment") -> bool:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        return {table, "assignment"} <= tables and any(database.execute("SELECT 1 FROM assignment"))


def _existing(course: Course) -> Path:
    """The gradebook's file. nbgrader would make an empty one in its place without a word."""
    path, usual = course.gradebook_file, course.root / GRADEBOOK
    try:
        if path != usual and usual.is_file():
            if not (path.is_file() and _has_assignments(path, RECORDS.name)):
                raise UserError(
                    f"nbgrader's db_url names {path}, but this course's grades are in {GRADEBOOK}: "
                    "move that file there, or remove the line."
                )
        elif not path.is_file():
            raise UserError(
                f"The course has lost its {path.name}: restore {path} from your backup."
            )
        elif not _has_assignments(path):
            raise UserError(f"{path.name} is empty: restore {path} from your backup.")
    except sqlite3.DatabaseError as error:
        raise _failure(path, error) from None
    return path


def _failure(path: Path, error: object) -> UserError:
    return UserError(
        f"{path.name}: {error}. What was recorded before stands: mend that, and run again."
    )


def back_up_gradebook(course: Course, folder: Path) -> None:
    """Copy the gradebook into a folder, whole even if a marker is saving at that moment."""
    path = _existing(course)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with (
            closing(sqlite3.connect(path)) as ours,
            closing(sqlite3.connect(folder / GRADEBOOK)) as copy,
        ):
            ours.backup(copy)
    except sqlite3.DatabaseError as error:
        raise _failure(path, error) from None


def new_backup(course: Course) -> Path:
    """A new folder in `backups/`, which holds a copy of the gradebook."""
    folder = course.root / "backups" / f"{datetime.now(UTC):%Y-%m-%d_%H%M%S_%f}"
    back_up_gradebook(course, folder)
    return folder


def _stamp(path: Path) -> None:
    """Note nbgrader's schema version in a new gradebook. nbgrader would start a process for it."""
    from alembic.script import ScriptDirectory
    from nbgrader.dbutil import ALEMBIC_DIR

    version = ScriptDirectory(ALEMBIC_DIR).get_current_head()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)")
        database.execute("INSERT INTO alembic_version VALUES (?)", (version,))


@lru_cache(maxsize=4)
def _engine(url: str) -> Engine:
    return create_engine(url)


def _connect(url: str) -> Gradebook:
    """nbgrader's gradebook, on an engine that is kept, so that each query is compiled only once."""
    gradebook = Gradebook(url, COURSE_ID)
    gradebook.close()
    gradebook.engine = _engine(url)
    gradebook.db.configure(bind=gradebook.engine)
    return gradebook


@contextmanager
def open_gradebook(course: Course, create: bool = False) -> Iterator[Gradebook]:
    """Open the course's gradebook. What is not committed when the block ends is rolled back."""
    path = course.root / GRADEBOOK if create else _existing(course)
    if create:
        _stamp(path)
    try:
        with _connect(sqlite_url(path)) as gradebook:
            migrate(course, gradebook)
            if create:
                for table, column in _INDEXED.items():
                    gradebook.db.execute(text(f"CREATE INDEX mva_{table} ON {table} ({column})"))
                gradebook.db.commit()
            yield gradebook
    except DatabaseError as error:
        raise _failure(path, error.orig) from None
