"""What a file of checks imports. docs/authors.md shows how to write an exercise."""

from mvalib.checking.cases import Case, Close, Holds
from solutions.authoring.exercise import Cases, Exercise, case
from solutions.authoring.sections import reference

__all__ = ["Case", "Cases", "Close", "Exercise", "Holds", "case", "reference"]
