"""The gradebook's schema of an assignment: its cells, and what each is worth."""

import json
from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode
from nbgrader import api
from nbgrader.utils import is_locked
from sqlalchemy import delete, select

from autograder.authoring.build import Report, silently
from autograder.model.cell_ids import cell_key, cell_points
from autograder.model.course import COURSE_ID
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo

Notebooks = Mapping[str, NotebookNode]
# For each of nbgrader's kinds of cell, the tables in which each submission has a row for it.
_MARKS: dict[Any, tuple[Any, ...]] = {
    api.GradeCell: (api.Grade,),
    api.TaskCell: (api.Grade, api.Comment),
    api.SolutionCell: (api.Comment,),
    api.SourceCell: (),
}


def _stored_notebooks(gradebook: api.Gradebook, assignment: str) -> list[Any]:
    query = select(api.Notebook).join(api.Assignment).where(api.Assignment.name == assignment)
    return list(gradebook.db.scalars(query.order_by(api.Notebook.name)))


def notebook_rows(gradebook: api.Gradebook, assignment: str) -> list[Any]:
    """The gradebook's rows for an assignment's notebooks, of which there is at least one."""
    if not (rows := _stored_notebooks(gradebook, assignment)):
        raise UserError(f"The gradebook has no {assignment}: run `mva course . --update`.")
    return rows


def graded_cells(assignment: str, notebook: Any) -> dict[str, Any]:
    """The rows of a notebook's cells that have points, by key."""
    cells = (*notebook.grade_cells, *notebook.task_cells)
    return {cell_key(assignment, notebook.name, cell.name): cell for cell in cells}


def require_schema(gradebook: api.Gradebook, assignment: AssignmentInfo) -> None:
    """Refuse a gradebook whose graded cells are not those of the assignment."""
    points = {
        key: cell.max_score
        for notebook in notebook_rows(gradebook, assignment.name)
        for key, cell in graded_cells(assignment.name, notebook).items()
    }
    if points != cell_points(assignment):
        raise UserError(
            f"The exercises or points of {assignment.name} have changed since the last update: "
            "run `mva course . --update`."
        )


def _wanted_cells(source: NotebookNode) -> dict[Any, dict[str, dict[str, Any]]]:
    """The values of each row that a notebook needs, by kind of cell and grade id."""
    wanted: dict[Any, dict[str, dict[str, Any]]] = {kind: {} for kind in _MARKS}
    for cell in source.cells:
        facts = cell.metadata.get("nbgrader", {})
        for kind, role in ((api.GradeCell, "grade"), (api.TaskCell, "task")):
            if facts.get(role):
                values = {"max_score": float(facts.points), "cell_type": cell.cell_type}
                wanted[kind][facts.grade_id] = values
        if facts.get("solution"):
            wanted[api.SolutionCell][facts.grade_id] = {}
        if any(facts.get(role) for role in ("grade", "solution", "locked", "task")):
            wanted[api.SourceCell][facts.grade_id] = {
                "cell_type": cell.cell_type,
                "locked": is_locked(cell),
                "source": cell.source,
                "checksum": facts.get("checksum"),
            }
    return wanted


def _stored_cells(gradebook: api.Gradebook, notebook: Any, kind: Any) -> dict[str, Any]:
    rows = gradebook.db.scalars(select(kind).where(kind.notebook_id == notebook.id))
    return {row.name: row for row in rows}


def has_schema(gradebook: api.Gradebook, assignment: str, sources: Notebooks) -> bool:
    """Whether the gradebook's notebooks and cells are already those of `sources`."""
    notebooks = _stored_notebooks(gradebook, assignment)
    if {notebook.name for notebook in notebooks} != sources.keys():
        return False
    for notebook in notebooks:
        for kind, wanted in _wanted_cells(sources[notebook.name]).items():
            rows = _stored_cells(gradebook, notebook, kind)
            if rows.keys() != wanted.keys() or any(
                getattr(rows[name], attribute) != value
                for name, values in wanted.items()
                for attribute, value in values.items()
            ):
                return False
    return True


def dropped_cells(gradebook: api.Gradebook, assignment: str, sources: Notebooks) -> list[str]:
    """The cells that `set_schema` would remove, and for which submissions have rows."""
    names: set[str] = set()
    for notebook in _stored_notebooks(gradebook, assignment):
        source = sources.get(notebook.name, NotebookNode(cells=[]))
        for kind, wanted in _wanted_cells(source).items():
            if _MARKS[kind] and notebook.num_submissions:
                names |= _stored_cells(gradebook, notebook, kind).keys() - wanted.keys()
    return sorted(names)


def _set_cells(gradebook: api.Gradebook, notebook: Any, source: NotebookNode) -> None:
    db, cells = gradebook.db, _wanted_cells(source)
    submitted = db.scalars(select(api.SubmittedNotebook.id).filter_by(notebook=notebook)).all()
    for kind, wanted in cells.items():
        rows = _stored_cells(gradebook, notebook, kind)
        for name in rows.keys() - wanted.keys():
            for table in _MARKS[kind]:
                db.execute(delete(table).filter_by(cell_id=rows[name].id))
            db.delete(rows[name])
        for name, values in wanted.items():
            if (row := rows.get(name)) is None:
                row = kind(id=api.new_uuid(), name=name, notebook_id=notebook.id, **values)
                db.add(row)
                for table in _MARKS[kind]:
                    db.add_all(table(cell_id=row.id, notebook_id=at) for at in submitted)
            elif "max_score" in values and row.max_score != values["max_score"]:
                _rescale(db, row, values["max_score"])
            for attribute, value in values.items():
                setattr(row, attribute, value)
    db.flush()


def set_schema(
    gradebook: api.Gradebook, assignment: str, sources: Notebooks, report: Report = silently
) -> None:
    """Make the notebooks and cells those of `sources`. The grades of cells that stay, stay.

    nbgrader's own way refuses to add or remove a cell once anything is graded.
    """
    if dropped := dropped_cells(gradebook, assignment, sources):
        report(
            f"{assignment} no longer has {', '.join(dropped)}. Their scores, points and comments "
            "are now only in the backup."
        )
    db, row = gradebook.db, gradebook.update_or_create_assignment(assignment, course_id=COURSE_ID)
    notebooks = {notebook.name: notebook for notebook in _stored_notebooks(gradebook, assignment)}
    for name in notebooks.keys() - sources.keys():
        _set_cells(gradebook, notebooks[name], NotebookNode(cells=[]))
        db.execute(delete(api.SubmittedNotebook).filter_by(notebook_id=notebooks[name].id))
        db.execute(delete(api.Notebook).filter_by(id=notebooks[name].id))
    for name, source in sources.items():
        if (notebook := notebooks.get(name)) is None:
            notebook = api.Notebook(id=api.new_uuid(), name=name, assignment_id=row.id)
            db.add(notebook)
            db.add_all(
                api.SubmittedNotebook(notebook_id=notebook.id, assignment_id=submission.id)
                for submission in row.submissions
            )
        notebook.kernelspec = json.dumps(source.metadata.get("kernelspec", {}))
        db.flush()
        _set_cells(gradebook, notebook, source)
    db.commit()


def _rescale(db: Any, cell: Any, points: float) -> None:
    """Scale the grades of a cell whose points change, so that half marks stay half marks."""
    for grade in db.scalars(select(api.Grade).filter_by(cell_id=cell.id)):
        for score in ("auto_score", "manual_score"):
            if getattr(grade, score) is not None and cell.max_score:
                setattr(grade, score, getattr(grade, score) * points / cell.max_score)
