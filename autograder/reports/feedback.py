"""A student's feedback: one HTML page that stands alone."""

from nbgrader import api

from autograder.gradebook.marks import results
from autograder.gradebook.scores import StoredSubmission
from autograder.gradebook.status import state_of
from autograder.model.cell_ids import check_id
from autograder.model.course import Course
from autograder.model.markdown import course_html
from autograder.reports.rendering import render
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.files import write_whole
from mvalib.workbook.notebook.template import template_of


def feedback_page(assignment: AssignmentInfo, stored: StoredSubmission, late: str = "") -> str:
    blank, record = template_of(assignment), stored.record
    findings = {finding.key: finding for finding in record.findings} if record else {}
    written = {answer.key: answer for answer in record.written} if record else {}
    exercises = [
        (exercise, stored.marks[check_id(exercise.key)], findings.get(exercise.key))
        for exercise in assignment.exercises
        if check_id(exercise.key) in stored.marks
    ]
    questions = [
        (key, course_html(blank.prompt(key).source), stored.marks[key], written.get(key))
        for key in blank.questions
        if key in stored.marks
    ]
    return render(
        "feedback.html",
        state=state_of(assignment, stored),
        record=record,
        late=late,
        comments=stored.comments,
        exercises=exercises,
        questions=questions,
    )


def write_feedback(
    course: Course, assignment: AssignmentInfo, stored: StoredSubmission, late: str = ""
) -> None:
    page = feedback_page(assignment, stored, late)
    write_whole(course.feedback_page(stored.student, assignment.name), page)


def feedback_pages(
    course: Course, gradebook: api.Gradebook, assignment: AssignmentInfo
) -> dict[str, str]:
    """The page of each student who has a score, made afresh with the latest manual grades."""
    with course.locked():
        return {
            stored.student: feedback_page(assignment, stored, result.lateness.note)
            for result in results(course, gradebook, assignment)
            if (stored := result.state.stored)
        }
