"""Where each submission came from, so that marks and feedback can go back the same way."""

from dataclasses import dataclass

from autograder.model import logbook
from autograder.model.course import Course

MOODLE, CANVAS, PLAIN = "Moodle", "Canvas", "plain"


@dataclass(frozen=True)
class Origin:
    """The sender of a submission, as the platform named them.

    `key` stands for the sender on the platform. `late` and `attachment` are Canvas's.
    `group` is set if the sender is a whole group, which the platform treats as one.
    """

    platform: str
    key: str
    name: str
    late: bool = False
    attachment: str = ""
    group: str = ""

    @property
    def label(self) -> str:
        """The name that messages give the sender."""
        return self.key if self.platform == PLAIN else f"{self.name} ({self.key})".strip()


def read_origins(course: Course, assignment: str) -> dict[str, Origin]:
    """Where each student's submission of an assignment came from."""
    stored = logbook.read(course, f"{assignment}-origins")
    return {student: Origin(**fields) for student, fields in stored.items()}


def write_origins(course: Course, assignment: str, origins: dict[str, Origin]) -> None:
    """Store where each submission came from. Call this with the course locked."""
    logbook.write(course, f"{assignment}-origins", origins)


def read_participants(course: Course, assignment: str) -> dict[str, str]:
    """The student behind each of Moodle's participant numbers that a worksheet has listed."""
    return logbook.read(course, f"{assignment}-participants")


def add_participants(course: Course, assignment: str, listed: dict[str, str]) -> None:
    """Store the participant numbers of a worksheet. Call this with the course locked."""
    if listed := {number: student for number, student in listed.items() if number}:
        known = read_participants(course, assignment)
        logbook.write(course, f"{assignment}-participants", known | listed)
