"""Changes to one student's mark that leave the scores of the work as they are."""

from dataclasses import dataclass

from autograder.model import logbook
from autograder.model.course import Course


@dataclass(frozen=True)
class Adjustment:
    """A `change` to a mark, in the mark's own unit, with the `reason` that the student is given."""

    change: float
    reason: str

    @property
    def note(self) -> str:
        """The sentence for the student and the instructor."""
        return f"Personal adjustment of {self.change:+g}: {self.reason.rstrip('.')}."

    def applied(self, mark: float, weight: float) -> float:
        """The mark after it, which stays between 0 and the assignment's weight."""
        return round(min(weight, max(0, mark + self.change)), 2)


def read_adjustments(course: Course, assignment: str) -> dict[str, Adjustment]:
    """The adjustments of an assignment, by student."""
    stored = logbook.read(course, f"{assignment}-adjustments")
    return {student: Adjustment(**fields) for student, fields in stored.items()}


def write_adjustments(course: Course, assignment: str, adjustments: dict[str, Adjustment]) -> None:
    """Store the adjustments of an assignment. Call this with the course locked."""
    logbook.write(course, f"{assignment}-adjustments", adjustments)
