"""The notebook that the formgrader shows: answers, verdicts, saved figures and rubrics.

It is made afresh, and takes from the student's file only text and raster pictures.
"""

import html
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from autograder.grading.find_notebook import Candidate, listed
from autograder.grading.ordinary.restore_cells import RestoredNotebook
from autograder.grading.plan import GradingPlan
from autograder.grading.run_cells import MOST_OUTPUTS, CellRun
from autograder.model.cell_ids import check_id, terms_id
from autograder.model.markdown import course_html, inert_html, raster
from autograder.model.ordinary import OrdinaryAssignment, TemplateNotebook
from autograder.model.results import GradingRecord
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.notebook.reading import Cell, text_of

Json = dict[str, Any]
_LONGEST_OUTPUT = 5_000


@cache
def _blank(assignment: AssignmentInfo) -> Json:
    return json.loads(assignment.notebook)


def _prose(markup: str, style: str = "") -> Json:
    # On one line, this is a single HTML block, which nbconvert and MathJax leave alone.
    markup = markup.strip().replace("\n", "&#10;")
    source = f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{markup}</div>'
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _aside(markup: str) -> Json:
    return _prose(markup, "border-left:4px solid #E69F00;background:#fff8e8;padding:4px 12px")


def _printed(text: str) -> Json:
    return {"output_type": "stream", "name": "stdout", "text": text[:_LONGEST_OUTPUT]}


def _outputs(saved: Any) -> Iterator[Json]:
    for output in saved[:MOST_OUTPUTS] if isinstance(saved, list) else ():
        if not isinstance(output, dict):
            continue
        data = output["data"] if isinstance(output.get("data"), dict) else {}
        if picture := raster(data):
            yield {"output_type": "display_data", "data": dict([picture]), "metadata": {}}
        elif text := text_of(output.get("text") or output.get("evalue") or data.get("text/plain")):
            yield _printed(text)


def _code(source: str, saved: Any = None) -> Json:
    cell: Json = {"cell_type": "code", "metadata": {}, "source": source, "execution_count": None}
    return cell | {"outputs": list(_outputs(saved))}


def _theirs(cell: Cell, saved: Any, to_html: Callable[[str, list[Any]], str] = inert_html) -> Json:
    if cell.kind == "code":
        return _code(cell.source, saved)
    return _prose(to_html(cell.source, [cell.attachments]))


def _graded(cell: Json, ours: Json) -> Json:
    return cell | {"metadata": {"nbgrader": ours["metadata"]["nbgrader"]}}


def _notebook(cells: list[Json], blank: Json) -> str:
    numbered = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)]
    return json.dumps(blank | {"cells": numbered, "nbformat_minor": 5})


def unread_notebook(note: str, blank: Json) -> str:
    """A notebook with this note and a box for each score, for the instructor to grade by hand."""
    cells = [_aside(f"<p><b>Needs review.</b> {html.escape(note)}</p>")]
    for ours in blank["cells"]:
        if grade_id := ours["metadata"].get("nbgrader", {}).get("grade_id"):
            text = f"# {grade_id}: not read"
            cell = _code(text) if ours["cell_type"] == "code" else _prose(html.escape(text))
            cells.append(_graded(cell, ours))
    return _notebook(cells, blank)


def unread_notebooks(cause: str, assignment: AssignmentInfo) -> dict[str, str]:
    """An `unread_notebook` for each of the assignment's notebooks, by name."""
    if isinstance(assignment, OrdinaryAssignment):
        return {
            template.name: unread_notebook(cause, template.node)
            for template in assignment.templates
        }
    return {assignment.name: unread_notebook(cause, _blank(assignment))}


def _repaired(repairs: list[str]) -> list[Json]:
    return [_aside(f"<p><b>Repaired.</b> {html.escape(repair)}</p>") for repair in repairs]


def ordinary_review_notebook(
    notebook: RestoredNotebook, template: TemplateNotebook, runs: Mapping[int, CellRun]
) -> str:
    """The notebook for an ordinary assignment: each cell as it was run, with its new outputs."""
    cells = _repaired(notebook.repairs)
    for number, restored in enumerate(notebook.cells):
        run, ours = runs.get(number, CellRun()), restored.template
        cell = _theirs(restored.cell, run.shown)
        cells.append(cell | {"metadata": {"nbgrader": ours.nbgrader}} if ours else cell)
    return _notebook(cells, template.node)


def review_notebook(
    candidate: Candidate, record: GradingRecord, plan: GradingPlan, redrawn: Mapping[int, Any]
) -> str:
    """The notebook for a source's assignment. Of the lesson it keeps headings and questions.

    The `redrawn` outputs replace the saved ones.
    """
    template, match = candidate.template, candidate.match
    written = {answer.key: answer for answer in record.written}
    results = {check_id(result.key): result for result in record.findings}
    prompts = {template.prompt(key).id for key in written}
    kept = prompts | {terms_id(key) for key in written}
    shown = {number for numbers in match.written_in.values() for number in numbers}

    def theirs(number: int) -> Json:
        cell = candidate.cells[number]
        return _theirs(cell, redrawn.get(number, cell.outputs), candidate.html)

    cells = _repaired(record.repairs)
    if candidate.documents:
        cells.append(
            _aside(f"<p><b>Also handed in:</b> {html.escape(listed([*candidate.documents]))}</p>")
        )
    for cell, ours in zip(template.cells, _blank(plan.assignment)["cells"], strict=True):
        copies = match.copies[cell.id]
        edited = [n for n in copies if not candidate.given.is_given(candidate.cells[n])]
        if answer := written.get(cell.id):
            lost = f"No answer is here. Before you give 0, look in {html.escape(answer.elsewhere)}."
            note = f"<p><i>{lost if answer.text is None else 'No answer.'}</i></p>"
            cells.append(_graded(_prose(answer.html or note), ours))
            cells.append(_aside(f"<p><b>Model answer</b></p>{course_html(plan.rubrics[cell.id])}"))
        elif result := results.get(cell.id):
            cells += [theirs(number) for number in edited]
            message = result.verdict.message(plan.catalogue.exercise(result.key).label)
            cells.append(_graded(_code(cell.source, [{"text": message}]), ours))
            if result.doubt:
                cells.append(_aside(f"<p><b>Needs review.</b> {html.escape(result.doubt)}</p>"))
        elif cell.grade_id:
            *earlier, last = [theirs(number) for number in copies] or [_code("# deleted")]
            cells += [*earlier, _graded(last, ours)]
        elif cell.kind == "code":
            cells += [theirs(n) for n in copies if n in edited or theirs(n).get("outputs")]
        elif cell.id in kept:
            cells.append(_prose(course_html(cell.source)))
            cells += [theirs(number) for number in edited if number not in shown]
        elif edited:
            cells += [theirs(number) for number in edited]
        elif cell.source.startswith("#"):
            cells.append(_prose(course_html(cell.source.partition("\n")[0])))
        cells += [theirs(number) for number in match.added[cell.id] if number not in shown]
    return _notebook(cells, _blank(plan.assignment))
