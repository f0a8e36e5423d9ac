"""The cells of a submitted notebook that may hold an answer which the grader did not find."""

from autograder.grading.find_notebook import handed_in
from autograder.grading.match_cells import match_cells
from autograder.grading.released import released
from autograder.model.course import Course
from autograder.model.markdown import inert_html
from autograder.model.ordinary import OrdinaryAssignment
from autograder.model.submission import gather
from autograder.reports.highlighting import code_html
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.notebook.reading import parse
from mvalib.workbook.notebook.template import template_of

_MOST_CELLS = 40


def stray_cells(course: Course, info: AssignmentInfo, student: str, file: str) -> list[str]:
    """As inert HTML, each cell of the graded `file` that holds more of theirs than plain code."""
    if isinstance(info, OrdinaryAssignment):  # its review notebook has every cell in its place
        return []
    try:
        cells = parse(handed_in(gather(course, student, info.name))[0][file], file)
    except (UserError, KeyError):  # the files have changed since, or are archived
        return []
    given = released(template_of(info), course.released_versions(info.name))
    match = match_cells(cells, given)
    placed = {n for key, numbers in match.written_in.items() for n in numbers if match.written[key]}
    code = {number for exercise in info.exercises for number in match.copies[exercise.key]}
    stray = [
        (number, cell)
        for number, cell in enumerate(cells)
        if not (number in placed or given.is_given(cell))
        and not (number in code and given.is_only_code(cell))
    ]
    return [
        f'<span class="quiet">Cell {number + 1}</span>'
        + (code_html(c.source) if c.kind == "code" else inert_html(c.source, [c.attachments]))
        for number, c in sorted(stray, key=lambda pair: pair[1].kind == "code")[:_MOST_CELLS]
    ]
