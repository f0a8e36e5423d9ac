"""Grade a class: decide what is new, have it marked, and record each result as it comes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from autograder.course.folder import Course
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.ledger import Ledger
from autograder.gradebook.outline import require_outline
from autograder.gradebook.standings import Standing, standing_of
from autograder.grading.exam import Exam
from autograder.grading.pool import Job, Pool, marked
from autograder.grading.submission import Submission, gather
from autograder.marks.lateness import Deadlines
from autograder.pages.feedback import write_feedback
from mvalib.errors import UserError
from mvalib.files import write_whole


def _with_readable_time(submission: Submission) -> Submission:
    try:
        _ = submission.timestamp
    except UserError as error:
        return replace(submission, problem=str(error))
    return submission


def grade_class(
    course: Course,
    exam: Exam,
    pool: Pool,
    students: Sequence[str],
    force: bool,
) -> Iterator[tuple[Standing, bool]]:
    """Yield each student's standing, and whether they were graded now.

    A submission counts as graded once its transaction commits, and its files are written before
    that. So after a kill at any moment, the next run does again whatever was left unfinished.
    """
    assignment = exam.assignment
    with course.locked(), open_gradebook(course) as gradebook:
        require_outline(gradebook, assignment, exam.points)
        ledger = Ledger(gradebook, assignment)
        deadlines = Deadlines(course, gradebook, assignment)
        recorded = {} if force else ledger.digests()
        digests: dict[str, str] = {}
        unchanged: list[str] = []

        def jobs() -> Iterator[Job]:
            for student in students:
                submission = gather(course.folder("submitted", student, assignment))
                digest = submission.digest
                current = recorded.get(student) == (digest, exam.digest)
                files = (course.review_notebook, course.feedback_page)
                if current and all(path(student, assignment).exists() for path in files):
                    unchanged.append(student)
                else:
                    digests[student] = digest
                    yield student, _with_readable_time(submission)

        for (student, submission), result in marked(pool, jobs()):
            timestamp = None if submission.problem else submission.timestamp
            write_whole(course.review_notebook(student, assignment), result.notebook)
            filed = ledger.enter(
                student, result.record, (digests.pop(student), exam.digest), timestamp
            )
            write_feedback(course, assignment, filed, deadlines.lateness(filed).note)
            for step in ("autograded", "feedback"):
                for name, content in submission.receipts.items():
                    write_whole(course.folder(step, student, assignment) / name, content)
            ledger.commit()
            yield standing_of(assignment, filed), True
        for filed in filter(None, map(ledger.filed, unchanged)):
            # With any new manual grades, and any new extension.
            write_feedback(course, assignment, filed, deadlines.lateness(filed).note)
            yield standing_of(assignment, filed), False
        deadlines.mirror()
