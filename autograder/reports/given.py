"""What students were given, which the feedback and the report set beside their answers."""

from collections.abc import Iterable

from autograder.model.ordinary import OrdinaryAssignment
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.notebook.template import template_of


def prompts(assignment: AssignmentInfo) -> dict[str, str]:
    """The text that asks each written question, by key. It holds no mark scheme."""
    if not isinstance(assignment, OrdinaryAssignment):
        blank = template_of(assignment)
        return {key: blank.prompt(key).source for key in blank.questions}
    found = {}
    for template in assignment.templates:
        text = ""
        for cell in template.cells:
            if cell.kind == "markdown" and not cell.is_answer:
                text = cell.released[0]
            if cell.is_manual:
                found[cell.key] = text
    return found


def question_labels(assignment: AssignmentInfo) -> dict[str, str]:
    """The name of each written question, by key. It has the number that the feedback gives it."""
    return {
        key: f"Question {number}: {key.replace('_', ' ')}"
        for number, key in enumerate(prompts(assignment), 1)
    }


def given_code(assignment: AssignmentInfo) -> Iterable[str]:
    """The code of the blank notebooks."""
    if not isinstance(assignment, OrdinaryAssignment):
        return template_of(assignment).statements
    return [
        c.released[0]
        for template in assignment.templates
        for c in template.cells
        if c.kind == "code"
    ]
