"""A student's feedback: one HTML page that stands alone."""

from nbgrader import api

from autograder.gradebook.marks import results
from autograder.gradebook.scores import StoredSubmission
from autograder.gradebook.status import state_of
from autograder.model.cell_ids import scored_cell
from autograder.model.course import Course
from autograder.model.markdown import course_html
from autograder.reports.given import prompts
from autograder.reports.rendering import render
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.files import write_whole


def feedback_page(assignment: AssignmentInfo, stored: StoredSubmission, late: str = "") -> str:
    """The page for one submission. `late` is the note on its lateness."""
    record = stored.record
    by_key = {result.key: result for result in record.findings} if record else {}
    written = {answer.key: answer for answer in record.written} if record else {}
    exercises = [
        (exercise, stored.marks[scored_cell(exercise)], by_key.get(exercise.key))
        for exercise in assignment.exercises
        if scored_cell(exercise) in stored.marks
    ]
    questions = [
        (key, course_html(prompt), stored.marks[key], written.get(key))
        for key, prompt in prompts(assignment).items()
        if key in stored.marks
    ]
    return render(
        "feedback.html",
        state=state_of(assignment, stored),
        record=record,
        late=late,
        comments=stored.comments,
        other_comments=sorted(stored.comments.keys() - {each.key for each in assignment.graded}),
        exercises=exercises,
        questions=questions,
    )


def write_feedback(
    course: Course, assignment: AssignmentInfo, stored: StoredSubmission, late: str = ""
) -> None:
    """Write the page into `feedback/`. nbgrader's exchange sends back one for each notebook."""
    page = feedback_page(assignment, stored, late)
    for notebook in assignment.notebook_names:
        write_whole(course.feedback_page(stored.student, assignment.name, notebook), page)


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
