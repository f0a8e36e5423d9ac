"""The tables that we add to nbgrader's gradebook."""

from nbgrader import api
from sqlalchemy import (
    Column,
    DateTime,
    Float,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    bindparam,
    select,
)

METADATA = MetaData()

# What the grader found in each submitted notebook, with the digests of the files and of the plan.
RECORDS = Table(
    "mva_record",
    METADATA,
    Column("notebook_id", String(32), primary_key=True),  # of nbgrader's submitted notebook
    Column("submission_digest", String(64), nullable=False),
    Column("exam_digest", String(64), nullable=False),
    Column("record", Text, nullable=False),
)

# The digest of the criteria that each grading plan applied.
PLANS = Table(
    "mva_plan",
    METADATA,
    Column("assignment", String(128), primary_key=True),
    Column("digest", String(64), primary_key=True),
    Column("criteria", String(64), nullable=False),
)

# Each student's own due date. nbgrader has no place for one until the student has handed in.
DEADLINES = Table(
    "mva_deadline",
    METADATA,
    Column("assignment", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("until", DateTime, nullable=False),
)
# The row of this "student" holds the due date last copied from mva.toml. Any other date in
# nbgrader's own column was set in the formgrader.
WHOLE_CLASS = ""

# Each question's rubric. `source` holds the model answer's items, as markers last saw them.
RUBRICS = Table(
    "mva_rubric",
    METADATA,
    Column("cell_id", String(32), primary_key=True),
    Column("items", Text, nullable=False),
    Column("source", Text, nullable=False),
)

# The rubric items that each answer met. `share` is the score that was written with them, so any
# other score was set in the formgrader.
SELECTIONS = Table(
    "mva_selection",
    METADATA,
    Column("grade_id", String(32), primary_key=True),
    Column("met", Text, nullable=False),
    Column("adjustment", Float, nullable=False),
    Column("share", Float, nullable=False),
)

# Every change made on the marking page. `request` lets a page repeat a save without harm.
CHANGES = Table(
    "mva_change",
    METADATA,
    Column("id", Integer, primary_key=True),
    Column("request", String(64), nullable=False, unique=True),
    Column("cell_id", String(32), nullable=False, index=True),
    Column("marker", String(128), nullable=False),
    Column("time", DateTime, nullable=False),
    Column("kind", String(16), nullable=False),
    Column("summary", Text, nullable=False),
    Column("before", Text, nullable=False),
    Column("after", Text, nullable=False),
    Column("undoes", Integer),
)

_NOTEBOOKS = api.SubmittedNotebook.__table__
# The ids of the notebooks of the submission whose id is given as the parameter `submission`.
SUBMITTED_NOTEBOOKS = select(_NOTEBOOKS.c.id).where(
    _NOTEBOOKS.c.assignment_id == bindparam("submission")
)
