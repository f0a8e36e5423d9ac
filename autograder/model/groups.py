"""Who works with whom in an assignment."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from autograder.model import logbook
from autograder.model.course import Course


@dataclass(frozen=True)
class Group:
    """Students who hand in one submission. It lies in the folder of one of them, its holder."""

    name: str
    members: tuple[str, ...]


class Groups:
    """The groups of one assignment, from each member's id and the name of their group."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = {student: name for student, name in names.items() if name}
        members: dict[str, list[str]] = {}
        for student, name in sorted(self.names.items()):
            members.setdefault(name, []).append(student)
        self._groups = {name: Group(name, tuple(found)) for name, found in sorted(members.items())}

    def __iter__(self) -> Iterator[Group]:
        return iter(self._groups.values())

    def of(self, student: str) -> Group | None:
        """A student's group, or None if they work alone."""
        return self._groups.get(self.names.get(student, ""))

    def members(self, student: str) -> tuple[str, ...]:
        """A student and those who work with them."""
        return group.members if (group := self.of(student)) else (student,)

    def together(self, one: str, other: str) -> bool:
        """Whether two students hand in together."""
        return other in self.members(one)


def read_groups(course: Course, assignment: str) -> Groups:
    """The groups of an assignment."""
    return Groups(logbook.read(course, f"{assignment}-groups"))


def write_groups(course: Course, assignment: str, groups: Groups) -> None:
    """Store the groups of an assignment. Call this with the course locked."""
    logbook.write(course, f"{assignment}-groups", groups.names)
