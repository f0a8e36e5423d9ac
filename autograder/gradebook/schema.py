"""The gradebook's schema of an assignment: its cells, and what each is worth."""

import json
from typing import Any

from nbformat import NotebookNode
from nbgrader import api
from sqlalchemy import delete, select

from autograder.model.cell_ids import cell_points
from autograder.model.course import COURSE_ID
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo


def notebook_row(gradebook: api.Gradebook, assignment: str) -> Any:
    try:
        return gradebook.find_notebook(assignment, assignment)
    except api.MissingEntry:
        raise UserError(
            f"The gradebook has no {assignment}: run `mva course . --update`."
        ) from None


def require_schema(gradebook: api.Gradebook, assignment: AssignmentInfo) -> None:
    """Refuse a gradebook whose graded cells are not those of the assignment."""
    cells = notebook_row(gradebook, assignment.name).grade_cells
    if {cell.name: cell.max_score for cell in cells} != cell_points(assignment):
        raise UserError(
            f"The exercises or points of {assignment.name} have changed since the last update: "
            "run `mva course . --update`."
        )


def _new_notebook(gradebook: api.Gradebook, assignment: str, source: NotebookNode) -> Any:
    gradebook.update_or_create_assignment(assignment, course_id=COURSE_ID)
    kernel = json.dumps(source.metadata.kernelspec)
    return gradebook.update_or_create_notebook(assignment, assignment, kernelspec=kernel)


def set_schema(gradebook: api.Gradebook, assignment: str, source: NotebookNode) -> None:
    """Make the cells those of `source`, in one transaction. The grades of cells that stay, stay.

    nbgrader's own way refuses to add or remove a cell once anything is graded.
    """
    db, notebook = gradebook.db, _new_notebook(gradebook, assignment, source)
    submitted = db.scalars(select(api.SubmittedNotebook.id).filter_by(notebook=notebook)).all()
    cells = [(cell, cell.metadata.nbgrader) for cell in source.cells if "nbgrader" in cell.metadata]

    def match(kind: Any, rows: list[Any], wanted: dict[str, dict[str, Any]], marks: Any) -> None:
        for row in rows:
            if row.name not in wanted:
                if marks:
                    db.execute(delete(marks).filter_by(cell_id=row.id))
                db.delete(row)
        existing = {row.name: row for row in rows}
        for name, values in wanted.items():
            if (row := existing.get(name)) is None:
                row = kind(id=api.new_uuid(), name=name, notebook_id=notebook.id, **values)
                db.add(row)
                db.add_all(marks(cell_id=row.id, notebook_id=at) for at in submitted if marks)
            elif marks is api.Grade and row.max_score != values["max_score"]:
                _rescale(db, row, values["max_score"])
            for attribute, value in values.items():
                setattr(row, attribute, value)

    graded = {
        facts.grade_id: {"max_score": float(facts.points), "cell_type": cell.cell_type}
        for cell, facts in cells
        if facts.grade
    }
    sources = {
        facts.grade_id: {
            "cell_type": cell.cell_type,
            "locked": facts.locked,
            "source": cell.source,
            "checksum": facts.checksum,
        }
        for cell, facts in cells
    }
    answers: dict[str, dict[str, Any]] = {
        facts.grade_id: {} for _, facts in cells if facts.solution
    }
    match(api.GradeCell, notebook.grade_cells, graded, api.Grade)
    match(api.SolutionCell, notebook.solution_cells, answers, api.Comment)
    match(api.SourceCell, list(notebook.source_cells), sources, None)
    db.commit()


def _rescale(db: Any, cell: Any, points: float) -> None:
    """Half marks stay half marks when a cell's points change."""
    for grade in db.scalars(select(api.Grade).filter_by(cell_id=cell.id)):
        for score in ("auto_score", "manual_score"):
            if getattr(grade, score) is not None and cell.max_score:
                setattr(grade, score, getattr(grade, score) * points / cell.max_score)
