"""Grade a class: decide what is new, have it graded, and record each result as it comes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.deadlines import Deadlines
from autograder.gradebook.schema import require_schema
from autograder.gradebook.scores import Scores
from autograder.gradebook.status import SubmissionState, state_of
from autograder.grading.plan import GradingPlan
from autograder.grading.pool import Job, Pool, graded
from autograder.model.course import Course
from autograder.model.submission import Submission, gather
from autograder.reports.feedback import write_feedback
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole


def _with_readable_time(submission: Submission) -> Submission:
    try:
        _ = submission.timestamp
    except UserError as error:
        return replace(submission, problem=str(error))
    return submission


def grade_class(
    course: Course,
    plan: GradingPlan,
    pool: Pool,
    students: Sequence[str],
    force: bool,
) -> Iterator[tuple[SubmissionState, bool]]:
    """Yield each student's state, and whether they were graded now.

    A submission counts as graded once its transaction commits, and its files are written before
    that. So after a kill at any moment, the next run does again whatever was left unfinished.
    """
    info, assignment = plan.assignment, plan.assignment.name
    with course.locked(), open_gradebook(course) as gradebook:
        require_schema(gradebook, info)
        scores = Scores(gradebook, assignment)
        deadlines = Deadlines(course, gradebook, info)
        recorded = {} if force else scores.digests()
        digests: dict[str, str] = {}
        unchanged: list[str] = []

        def jobs() -> Iterator[Job]:
            for student in students:
                submission = gather(course, student, assignment)
                digest = submission.digest
                current = recorded.get(student) == (digest, plan.digest)
                files = (course.review_notebook, course.feedback_page)
                paths = (
                    path(student, assignment, n) for path in files for n in info.notebook_names
                )
                if current and all(path.exists() for path in paths):
                    unchanged.append(student)
                else:
                    digests[student] = digest
                    yield student, _with_readable_time(submission)

        for (student, submission), result in graded(pool, jobs()):
            timestamp = None if submission.problem else submission.timestamp
            for name, notebook in result.notebooks.items():
                write_whole(course.review_notebook(student, assignment, name), notebook)
            stored = scores.enter(
                student, result.record, (digests.pop(student), plan.digest), timestamp
            )
            write_feedback(course, info, stored, deadlines.lateness(stored).note)
            for step in ("autograded", "feedback"):
                for name, content in submission.receipts.items():
                    write_whole(course.folder(step, student, assignment) / name, content)
            scores.commit()
            yield state_of(info, stored), True
        for stored in filter(None, map(scores.stored, unchanged)):
            # With any new manual grades, and any new extension.
            write_feedback(course, info, stored, deadlines.lateness(stored).note)
            yield state_of(info, stored), False
        deadlines.mirror()
