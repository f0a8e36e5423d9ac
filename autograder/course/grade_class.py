"""Grade a class: decide what is new, have it graded, and record each result as it comes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.marks import Mark, Marks
from autograder.gradebook.scores import StoredSubmission
from autograder.gradebook.submitted_files import SubmittedFiles
from autograder.grading.plan import GradingPlan
from autograder.grading.pool import Job, Pool, graded
from autograder.model.cell_ids import answer_cells
from autograder.model.course import Course
from autograder.model.submission import Submission, gather
from autograder.reports.feedback import write_feedback
from autograder.reports.summary import Outcome
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole


def _timed(submission: Submission) -> tuple[Submission, datetime | None]:
    """The submission to grade, and its time. One whose time cannot be read needs review."""
    try:
        return submission, submission.timestamp
    except UserError as error:
        return replace(submission, problem=submission.problem or str(error)), None


def _is_up_to_date(course: Course, plan: GradingPlan, stored: StoredSubmission) -> bool:
    """A doubted exercise is tried again each time, since what it lacked may now be installed."""
    info, files = plan.assignment, (course.review_notebook, course.feedback_page)
    paths = (path(stored.student, info.name, n) for path in files for n in info.notebook_names)
    return (
        stored.plan_digest == plan.digest
        and not any(mark.doubt for mark in stored.marks.values())
        and all(path.exists() for path in paths)
    )


def _outcome(before: StoredSubmission | None, after: StoredSubmission) -> Outcome:
    """`before` is what the same files had earned."""
    old, new = (sum(mark.points for mark in s.marks.values()) for s in (before or after, after))
    return Outcome.GRADED if math.isclose(old, new) else Outcome.RESCORED


def grade_class(
    course: Course,
    plan: GradingPlan,
    pool: Pool,
    students: Sequence[str],
    force: bool,
) -> Iterator[tuple[Mark, Outcome]]:
    """Yield each student's mark, and what this run did to it.

    A submission counts as graded once its transaction commits, and its files are written before
    that. So after a kill at any moment, the next run does again whatever was left unfinished.
    """
    info, assignment = plan.assignment, plan.assignment.name
    with course.locked(), open_gradebook(course) as gradebook:
        marks = Marks(course, gradebook, info, plan_digest=plan.digest)
        scores, answers = marks.scores, answer_cells(info)
        waiting: dict[str, tuple[Submission, StoredSubmission | None]] = {}
        unchanged: list[Mark] = []

        def mark_and_write(student: str, stored: StoredSubmission, files: SubmittedFiles) -> Mark:
            group = marks.sharing.groups.members(student)
            sharers = (member for member in group if marks.sharing.holder(member) == student)
            theirs = {member: marks.judge(member, stored, files) for member in sharers}
            for mark in theirs.values():
                write_feedback(course, mark)
            return theirs[student]

        def jobs() -> Iterator[Job]:
            for student in students:
                submission, stored = gather(course, student, assignment), scores.stored(student)
                files = SubmittedFiles.of(submission)
                if stored and stored.submission_digest not in files.digests:
                    stored = None
                if stored and not force and _is_up_to_date(course, plan, stored):
                    # The page shows any new manual grades, and any new extension.
                    unchanged.append(mark_and_write(student, stored, files))
                else:
                    waiting[student] = submission, stored
                    yield student, _timed(submission)[0]

        for (student, _), result in graded(pool, jobs()):
            submission, before = waiting.pop(student)
            for name, notebook in result.notebooks.items():
                write_whole(course.review_notebook(student, assignment, name), notebook)
            record = replace(
                result.record, work=submission.work_digest, documents=submission.documents_digest
            )
            digests, time = (submission.digest, plan.digest), _timed(submission)[1]
            stored = scores.enter(student, record, digests, time, answers, before is not None)
            mark = mark_and_write(student, stored, SubmittedFiles.of(submission))
            for step in ("autograded", "feedback"):
                for name, content in submission.receipts.items():
                    write_whole(course.folder(step, student, assignment) / name, content)
            scores.commit()
            yield mark, _outcome(before, stored)
        yield from ((mark, Outcome.UNCHANGED) for mark in unchanged)
        marks.deadlines.mirror()
