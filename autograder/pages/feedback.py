"""A student's feedback: one HTML page that stands alone."""

from autograder.build.naming import check_id
from autograder.course.folder import Course
from autograder.gradebook.ledger import Filed
from autograder.gradebook.standings import standing_of
from autograder.pages.markdown import course_html
from autograder.pages.rendering import render
from mvalib import catalogue
from mvalib.files import write_whole
from mvalib.notebooks.master import master


def feedback_page(assignment: str, filed: Filed, late: str = "") -> str:
    blank, record = master(assignment), filed.record
    findings = {finding.key: finding for finding in record.findings} if record else {}
    written = {answer.key: answer for answer in record.written} if record else {}
    exercises = [
        (entry, filed.marks[check_id(entry.key)], findings.get(entry.key))
        for entry in catalogue.entries(assignment)
        if check_id(entry.key) in filed.marks
    ]
    questions = [
        (key, course_html(blank.prompt(key).source), filed.marks[key], written.get(key))
        for key in blank.questions
        if key in filed.marks
    ]
    return render(
        "feedback.html",
        standing=standing_of(assignment, filed),
        record=record,
        late=late,
        comments=filed.comments,
        exercises=exercises,
        questions=questions,
    )


def write_feedback(course: Course, assignment: str, filed: Filed, late: str = "") -> None:
    page = feedback_page(assignment, filed, late)
    write_whole(course.feedback_page(filed.student, assignment), page)
