"""The tables that we add to nbgrader's gradebook."""

from sqlalchemy import Column, DateTime, MetaData, String, Table, Text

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
