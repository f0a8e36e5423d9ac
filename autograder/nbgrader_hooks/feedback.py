"""Generate Feedback and Release Feedback, which both make each page afresh from the gradebook."""

import functools
import glob
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.exchange import abc, default
from nbgrader.utils import notebook_hash

from autograder.course.ordinary import graded_assignment
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.marks import Marks
from autograder.grading.find_notebook import listed
from autograder.model.course import Course
from autograder.model.submission import RECEIPTS
from autograder.nbgrader_hooks.selection import NoSubmission, chosen_students, for_each_assignment
from autograder.reports.feedback import write_feedback
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole

_SECRET = RECEIPTS[1]


def _pages(app: Any, course: Course, assignment: str) -> Iterator[tuple[str, str]]:
    """Write and yield each graded student's page. Then refuse, if any student is not graded."""
    students = chosen_students(app, course, assignment)
    info, ungraded, unfinished = graded_assignment(course, assignment), [], []
    with course.locked(), open_gradebook(course) as gradebook:
        marks = Marks(course, gradebook, info)
        members = (
            member for student in students for member in marks.sharing.groups.members(student)
        )
        for mark in map(marks.of, dict.fromkeys(members)):
            if not mark.state.is_graded:
                ungraded.append(mark.state.student)
                continue
            unfinished += [mark.state.student] * (not mark.final)
            yield mark.state.student, write_feedback(course, mark)
    if unfinished:
        app.log.warning("These pages say that the mark is not final: %s", listed(unfinished))
    if ungraded:
        raise UserError(
            f"There is no feedback for {listed(ungraded)}, whose latest work is not graded: "
            f"run `mva grade {assignment}`."
        )


def generate(app: Any, course: Course, assignment: str) -> None:
    """Write the pages into `feedback/`."""
    for student, _ in _pages(app, course, assignment):
        app.log.info("Wrote %s", course.folder("feedback", student, assignment))


def _notebook_names(app: Any, course: Course, student: str, assignment: str) -> set[str]:
    """The names that a student's client may ask for: those of the notebooks that it submitted.

    The exchange still has them, if the instructor has renamed a file in `submitted/`.
    """
    inbound = Path(app.course_path, "inbound")
    folders = [*inbound.glob(glob.escape(f"{student}+{assignment}+") + "*")]
    folders.append(course.folder("submitted", student, assignment))
    return {path.stem for folder in folders for path in folder.glob("[!.]*.ipynb")}


def _release(app: Any, course: Course, assignment: str) -> None:
    """nbgrader's own way copies old pages, and stops at the first that it has no receipt for."""
    sent, elsewhere = 0, []
    for student, page in _pages(app, course, assignment):
        receipt = course.folder("submitted", student, assignment) / _SECRET
        secret = receipt.read_text(errors="replace") if receipt.is_file() else ""
        names = _notebook_names(app, course, student, assignment)
        if not (secret and names):
            elsewhere.append(student)
            continue
        for name in names:
            address = notebook_hash(secret=secret, notebook_id=name)
            write_whole(path := Path(app.dest_path, f"{address}.html"), page)
            path.chmod(0o664 if app.coursedir.groupshared else 0o644)  # whatever the umask
        app.log.info("Released the feedback on %s for %s", assignment, student)
        sent += 1
    if elsewhere:
        message = (
            f"The exchange has no notebook of {listed(elsewhere)} to answer: send theirs with "
            f"`mva export --format feedback --assignment {assignment}`."
        )
        if not sent:
            raise NoSubmission(message)
        app.log.warning("%s", message)


@functools.cache
def take_over_release() -> None:
    """Replace the start of Release Feedback, for the courses that call `use_mva`."""
    stock = abc.ExchangeReleaseFeedback.start

    @functools.wraps(stock)
    def start(app: Any) -> None:
        if not app.config.Mva.get("enabled"):
            return stock(app)
        try:
            if isinstance(app, default.ExchangeReleaseFeedback):
                app.init_dest()
                for_each_assignment(app, _release)
            else:  # another exchange sends what is in feedback/, in its own way
                for_each_assignment(app, generate)
                stock(app)
        except UserError as error:
            app.fail(str(error))

    abc.ExchangeReleaseFeedback.start = start
