"""What the marking server knows of one assignment between requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from nbgrader import api

from autograder.gradebook.schema import graded_cells, notebook_rows, require_schema
from autograder.marking import changes
from autograder.marking.answers import ClassWork, Work
from autograder.marking.marks import PartMarks
from autograder.marking.parts import Part, parts_of
from autograder.marking.queue import Claims, Order
from autograder.model.cell_ids import cell_key
from autograder.model.course import Course
from autograder.model.groups import read_groups
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo

Json = dict[str, Any]


@dataclass(frozen=True)
class Visitor:
    """Who is asking: the marker's name, an id for their page, and whether it shows names."""

    marker: str
    page: str
    names: bool = False


class MarkingSession:
    """The marking of one assignment. It holds no lock between requests, so grading can go on."""

    def __init__(self, course: Course, gradebook: api.Gradebook, info: AssignmentInfo) -> None:
        require_schema(gradebook, info)
        self.course, self.info, self.parts = course, info, parts_of(course, info)
        self.gradebook, self.db, self.claims = gradebook, gradebook.db, Claims()
        self.orders = {key: Order(part) for key, part in self.parts.items()}
        notebooks = notebook_rows(gradebook, info.name)
        self._class_work = ClassWork(notebooks[0].assignment_id)
        self.cells = {
            key: (cell.id, cell.max_score)
            for notebook in notebooks
            for key, cell in graded_cells(info.name, notebook).items()
        }
        self._comment_ids = {
            cell_key(info.name, notebook.name, cell.name): cell.id
            for notebook in notebooks
            for cell in (*notebook.solution_cells, *notebook.task_cells)
        }

    def submissions(self) -> dict[str, Work]:
        """The submissions as the gradebook now holds them, by their ids in it."""
        return self._class_work.current(self.db)

    def work(self, submission: str) -> Work:
        """The submission that has this id in the gradebook."""
        if not (work := self.submissions().get(submission)):
            raise UserError("The gradebook has no such submission: go back to the overview.")
        return work

    def marks(self, key: str) -> PartMarks:
        """The marks and the rubric of one part."""
        if key not in self.parts:
            raise UserError(f"{self.info.name} has no part {key[:40]!r}: go back to the overview.")
        part, (cell_id, most) = self.parts[key], self.cells[key]
        cell = self.db.get(api.GradeCell, cell_id) or self.db.get(api.TaskCell, cell_id)
        if cell is None or cell.max_score != most:
            raise UserError(f"The points of {part.label} have changed: start `mva mark` again.")
        return PartMarks(self.db, part, cell_id, self._comment_ids.get(part.comment_key), most)

    def name(self, visitor: Visitor, submission: str, student: str) -> str:
        """What a page calls a submission: by its authors, or else by the start of its id."""
        if not visitor.names:
            return f"Submission {submission[:6]}"
        names = []
        for member in read_groups(self.course, self.info.name).members(student):
            row = self.db.get(api.Student, member)
            name = " ".join(filter(None, (row.first_name, row.last_name))) if row else ""
            names.append(f"{name} ({member})" if name else member)
        return ", ".join(names)

    def about(self, part: Part) -> Json:
        """What every screen shows of a part."""
        most = self.cells[part.key][1]
        return {"key": part.key, "label": part.label, "isQuestion": part.is_question, "most": most}

    @contextmanager
    def changing(self, visitor: Visitor, key: str, request: str) -> Iterator[changes.Change | None]:
        """One transaction for a change. It yields None if this request was already carried out."""
        try:
            number, marks = changes.begin(self.db, request, visitor.marker), self.marks(key)
            class_work = self.submissions()
            yield changes.Change(self.db, number, marks, class_work) if number else None
            self.db.commit()
        finally:
            self.db.rollback()
