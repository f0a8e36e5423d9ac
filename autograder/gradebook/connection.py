"""Open the gradebook. It is nbgrader's, with one more table for what our grader found."""

import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader.api import Gradebook
from sqlalchemy import Column, MetaData, String, Table, Text, text
from sqlalchemy.exc import DatabaseError

from autograder.model.course import COURSE_ID, GRADEBOOK, Course
from mvalib.errors import UserError

_METADATA = MetaData()
RECORDS = Table(
    "mva_record",
    _METADATA,
    Column("notebook_id", String(32), primary_key=True),  # of nbgrader's submitted notebook
    Column("submission_digest", String(64), nullable=False),
    Column("exam_digest", String(64), nullable=False),
    Column("record", Text, nullable=False),
)
# nbgrader looks rows up by these columns. Without an index, each look-up reads the whole class.
_INDEXED = {"grade": "notebook_id", "comment": "notebook_id", "submitted_notebook": "assignment_id"}


@contextmanager
def open_gradebook(course: Course, create: bool = False) -> Iterator[Gradebook]:
    """What is not committed when the block ends is rolled back."""
    path = course.root / GRADEBOOK if create else course.required_file(GRADEBOOK)
    if create:  # nbgrader stamps a new gradebook by running `alembic` from PATH
        os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    try:
        with Gradebook(f"sqlite:///{path}", COURSE_ID) as gradebook:
            if create:
                _METADATA.create_all(gradebook.engine)
                for table, column in _INDEXED.items():
                    gradebook.db.execute(text(f"CREATE INDEX mva_{table} ON {table} ({column})"))
                gradebook.db.commit()
            yield gradebook
    except DatabaseError as error:
        raise UserError(
            f"{GRADEBOOK}: {error.orig}. What was recorded before stands: mend that, and run again."
        ) from None
