"""A student's feedback: one HTML page that stands alone."""

from collections.abc import Collection

from nbgrader import api

from autograder.gradebook.marks import Mark, Marks
from autograder.model.cell_ids import answer_cells, scored_cell
from autograder.model.course import Course
from autograder.model.markdown import course_html
from autograder.reports.given import prompts
from autograder.reports.rendering import render
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.files import write_whole


def feedback_page(mark: Mark, shared: bool = False) -> str:
    """The page for one student's mark. One that is `shared` by a group holds nothing personal."""
    assignment, stored = mark.state.assignment, mark.state.stored
    if stored is None:
        return render("feedback.html", mark=mark, state=mark.state, shared=shared)
    record, scores = stored.record, stored.marks
    by_key = {result.key: result for result in record.findings} if record else {}
    written = {answer.key: answer for answer in record.written} if record else {}
    asked = prompts(assignment)
    return render(
        "feedback.html",
        mark=mark,
        state=mark.state,
        shared=shared,
        record=record,
        comments=stored.comments,
        rubrics=stored.rubrics,
        other_comments=sorted(stored.comments.keys() - {each.key for each in assignment.graded}),
        unconfirmed={
            key
            for cell, keys in answer_cells(assignment).items()
            for key in keys
            if scores[cell].pending
        },
        exercises=[(e, scores[scored_cell(e)], by_key.get(e.key)) for e in assignment.exercises],
        questions=[
            (q, scores[q.key], course_html(asked.get(q.key, "")), written.get(q.key))
            for q in assignment.questions
        ],
    )


def write_feedback(course: Course, mark: Mark) -> str:
    """Write the page into `feedback/`, once for each notebook as nbgrader has it, and return it."""
    page, assignment = feedback_page(mark), mark.state.assignment
    for notebook in assignment.notebook_names:
        write_whole(course.feedback_page(mark.state.student, assignment.name, notebook), page)
    return page


def feedback_pages(
    course: Course,
    gradebook: api.Gradebook,
    assignment: AssignmentInfo,
    shared: Collection[str] = (),
) -> dict[str, str]:
    """The page of each student who has a score, made afresh with the latest manual grades.

    The pages of the `shared` students go to their whole groups.
    """
    with course.locked():
        marks = Marks(course, gradebook, assignment)
        return {
            mark.state.student: feedback_page(mark, mark.state.student in shared)
            for mark in marks
            if mark.state.stored
        }
