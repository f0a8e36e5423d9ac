"""An ordinary nbgrader assignment: notebooks with assert-style test cells, in `source/<name>/`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mvalib.workbook.catalogue import AssignmentInfo, ExerciseInfo


@dataclass(frozen=True)
class TestCellInfo(ExerciseInfo):
    """The description of a test cell, which counts as one exercise. `key` is that of the cell."""


@dataclass(frozen=True)
class TemplateCell:
    """One cell of the instructor's notebook, without its solution.

    `source` has the hidden tests and the mark scheme. `released` holds the texts that students may
    have been given, the current one first. `key` is empty unless the cell has a grade id.
    """

    key: str
    id: str
    kind: str
    source: str
    released: tuple[str, ...]
    solution: str
    nbgrader: dict[str, Any] = field(compare=False)

    @property
    def is_answer(self) -> bool:
        """Whether the student writes in it."""
        return bool(self.nbgrader.get("solution"))

    @property
    def is_test(self) -> bool:
        """Whether running it earns points."""
        return bool(self.nbgrader.get("grade")) and self.kind == "code" and not self.is_answer

    @property
    def is_manual(self) -> bool:
        """Whether a person gives its points."""
        return bool(self.nbgrader.get("grade") or self.nbgrader.get("task")) and not self.is_test

    @property
    def is_locked(self) -> bool:
        """Whether the instructor's text replaces the student's."""
        return bool(self.key) and not self.is_answer

    @property
    def has_hidden_part(self) -> bool:
        """Whether it holds text that students were not given."""
        return self.source.split() != self.released[0].split()

    @property
    def points(self) -> float:
        """What it is worth."""
        return float(self.nbgrader.get("points", 0))

    def is_unchanged(self, text: str) -> bool:
        """Whether a student's text is what they were given, but for white space."""
        return any(text.split() == released.split() for released in self.released)


@dataclass(frozen=True)
class TemplateNotebook:
    """One of the instructor's notebooks. `node` is the form that the gradebook keeps."""

    name: str
    cells: tuple[TemplateCell, ...]
    node: Any = field(compare=False, repr=False)

    @property
    def file_name(self) -> str:
        """The name of its file."""
        return f"{self.name}.ipynb"


@dataclass(frozen=True)
class OrdinaryAssignment(AssignmentInfo):
    """The description of an ordinary assignment. It holds the answers, so it is never handed out.

    Its exercises are the test cells, and its questions the manual and task cells. A cell may run
    for `seconds`. The student's own copy counts of the `editable` among the `supplementary` files.
    """

    templates: tuple[TemplateNotebook, ...] = field(repr=False)
    supplementary: tuple[Path, ...]
    editable: tuple[str, ...]
    seconds: float

    @property
    def notebook_names(self) -> tuple[str, ...]:
        """The names that the gradebook knows its notebooks by."""
        return tuple(template.name for template in self.templates)
