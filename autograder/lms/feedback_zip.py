"""All the feedback on an assignment in one zip, named so that the platform hands it out."""

from collections.abc import Iterator, Mapping

from nbformat import v4, writes

from autograder.lms import canvas, moodle
from autograder.model.archives import zipped
from autograder.model.course import Course
from autograder.model.origins import CANVAS, MOODLE, Origin, read_origins


def _as_notebook(page: str) -> str:
    body = page.partition("<body>")[2].rpartition("</body>")[0]
    output = v4.new_output("display_data", {"text/html": body})
    return writes(v4.new_notebook(cells=[v4.new_code_cell(outputs=[output])]))


def _addressed(
    student: str, origin: Origin | None, name: str, page: str
) -> tuple[str, bytes | str]:
    if origin and origin.platform == MOODLE:
        return moodle.feedback_name(origin, name), page
    if origin and origin.platform == CANVAS and origin.attachment:
        # Canvas shows the file under the name of the student's own, so it must be of that kind.
        path = canvas.feedback_name(origin)
        if path.lower().endswith(".zip"):
            return path, zipped([(name, page)])
        return path, _as_notebook(page) if path.lower().endswith(".ipynb") else page
    return f"{student}/{name}", page


def feedback_files(
    course: Course, assignment: str, pages: Mapping[str, str]
) -> Iterator[tuple[str, bytes | str]]:
    """The name and content in the zip of each student's feedback page."""
    origins, name = read_origins(course, assignment), f"{assignment}-feedback.html"
    yield from (_addressed(who, origins.get(who), name, page) for who, page in pages.items())
