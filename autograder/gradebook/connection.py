"""Open the gradebook. It is nbgrader's, with our own tables beside nbgrader's."""

import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader.api import Gradebook
from sqlalchemy import text
from sqlalchemy.exc import DatabaseError

from autograder.gradebook.migrations import migrate
from autograder.model.course import COURSE_ID, GRADEBOOK, Course
from mvalib.errors import UserError

# nbgrader looks rows up by these columns. Without an index, each look-up reads the whole class.
_INDEXED = {"grade": "notebook_id", "comment": "notebook_id", "submitted_notebook": "assignment_id"}


@contextmanager
def open_gradebook(course: Course, create: bool = False) -> Iterator[Gradebook]:
    """Open the course's gradebook. What is not committed when the block ends is rolled back."""
    path = course.root / GRADEBOOK if create else course.required_file(GRADEBOOK)
    if create:  # nbgrader stamps a new gradebook by running `alembic` from PATH
        os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    try:
        with Gradebook(f"sqlite:///{path}", COURSE_ID) as gradebook:
            migrate(course, gradebook)
            if create:
                for table, column in _INDEXED.items():
                    gradebook.db.execute(text(f"CREATE INDEX mva_{table} ON {table} ({column})"))
                gradebook.db.commit()
            yield gradebook
    except DatabaseError as error:
        raise UserError(
            f"{GRADEBOOK}: {error.orig}. What was recorded before stands: mend that, and run again."
        ) from None
