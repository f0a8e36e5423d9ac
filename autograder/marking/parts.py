"""The graded parts of an assignment, with what a marker sets beside each answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from autograder.authoring.assignment import load
from autograder.authoring.sections import without_markers
from autograder.model.cell_ids import scored_cell
from autograder.model.course import Course
from autograder.model.markdown import inert_html
from autograder.model.ordinary import OrdinaryAssignment, TemplateCell
from autograder.model.rubric import RubricItem, split_rubric
from autograder.reports.given import prompts, question_labels
from autograder.reports.highlighting import code_html
from mvalib.workbook.catalogue import AssignmentInfo


@dataclass(frozen=True)
class Part:
    """An exercise or a question: one cell that has points.

    `key` names that cell, and `comment_key` the one that holds its comment. `prompt` and `model`
    are inert HTML. `items` are the rubric items that its model answer ends with.
    """

    key: str
    label: str
    is_question: bool
    notebook: str
    grade_id: str
    comment_key: str
    prompt: str
    model: str
    items: tuple[RubricItem, ...] = ()


def _written_parts(course: Course, info: AssignmentInfo) -> Iterator[Part]:
    cells = {c.id: c for c in load(course.source.assignment(info.name)).cells}
    asked, labels = prompts(info), question_labels(info)
    for key in (question.key for question in info.questions):
        model, items = split_rubric(without_markers(cells[key].source))
        shown = (inert_html(asked[key]), inert_html(model))
        yield Part(key, labels[key], True, info.name, key, key, *shown, tuple(items))
    for exercise in info.exercises:
        key, model = scored_cell(exercise), code_html(without_markers(cells[exercise.key].source))
        yield Part(key, exercise.label, False, info.name, key, exercise.key, "", model)


def _solution(cell: TemplateCell) -> tuple[str, list[RubricItem]]:
    text, items = split_rubric(without_markers(cell.solution))
    return code_html(text) if cell.kind == "code" else inert_html(text), items


def _ordinary_parts(info: OrdinaryAssignment) -> Iterator[Part]:
    asked = prompts(info)
    labels = question_labels(info) | {exercise.key: exercise.label for exercise in info.exercises}
    for template in info.templates:
        answer = None  # nbgrader gives a test cell no comment, so it takes that of its answer
        for cell in template.cells:
            answer = cell if cell.is_answer else answer
            if not (cell.is_manual or cell.is_test):
                continue
            names = (cell.key, labels[cell.key], cell.is_manual, template.name)
            grade_id, (model, items) = cell.nbgrader["grade_id"], _solution(cell)
            if cell.is_manual:
                prompt = inert_html(asked[cell.key])
                yield Part(*names, grade_id, cell.key, prompt, model, tuple(items))
            elif answer:
                yield Part(*names, grade_id, answer.key, model, _solution(answer)[0])
            else:
                yield Part(*names, grade_id, "", model, "")


def parts_of(course: Course, info: AssignmentInfo) -> dict[str, Part]:
    """The parts of an assignment by key, with the questions first."""
    parts = (
        _ordinary_parts(info)
        if isinstance(info, OrdinaryAssignment)
        else _written_parts(course, info)
    )
    return {part.key: part for part in sorted(parts, key=lambda part: not part.is_question)}
