"""Bring a gradebook of an earlier format up to date, when it is opened."""

from datetime import datetime

from nbgrader.api import Gradebook
from sqlalchemy import insert

from autograder.gradebook.tables import DEADLINES, METADATA, WHOLE_CLASS
from autograder.model import logbook
from autograder.model.course import Course


def migrate(course: Course, gradebook: Gradebook) -> None:
    """Add the tables that are missing, and fill them. After a kill, it can simply be repeated."""
    METADATA.create_all(gradebook.engine)
    # Format 1 kept the extensions in the logbook.
    for path in sorted(course.root.glob("logbook/*-deadlines.json")):
        stored, assignment = logbook.read(course, path.stem), path.stem.removesuffix("-deadlines")
        for student, until in {**stored["until"], WHOLE_CLASS: stored["mirrored"]}.items():
            if until:
                row = {"assignment": assignment, "student": student}
                statement = insert(DEADLINES).prefix_with("OR IGNORE")
                gradebook.db.execute(statement, row | {"until": datetime.fromisoformat(until)})
        gradebook.db.commit()
        (backup := course.root / "backups" / "logbook").mkdir(parents=True, exist_ok=True)
        path.replace(backup / path.name)
