"""What a file of checks imports, and the build and the audit of a source. See docs/authors.md."""

from autograder.authoring.assignment import reference
from autograder.authoring.exercise import Cases, Exercise, case
from mvalib.workbook.checks.cases import Case, Close, Holds

__all__ = ["Case", "Cases", "Close", "Exercise", "Holds", "case", "reference"]
