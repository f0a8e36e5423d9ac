"""All the feedback on an assignment in one zip, named so that the platform hands it out."""

from collections.abc import Iterator, Mapping

from nbformat import v4, writes

from autograder.lms import canvas, moodle
from autograder.model.archives import zipped
from autograder.model.course import Course
from autograder.model.groups import read_groups
from autograder.model.origins import CANVAS, MOODLE, PLAIN, Origin, read_origins, read_participants


def _as_notebook(page: str) -> str:
    body = page.partition("<body>")[2].rpartition("</body>")[0]
    output = v4.new_output("display_data", {"text/html": body})
    return writes(v4.new_notebook(cells=[v4.new_code_cell(outputs=[output])]))


def _addressed(
    student: str, origin: Origin | None, name: str, page: str
) -> tuple[str, bytes | str]:
    if origin and origin.platform == MOODLE and origin.key.isdigit():
        return moodle.feedback_name(origin, name), page
    if origin and origin.platform == CANVAS and origin.attachment:
        # Canvas shows the file under the name of the student's own, so it must be of that kind.
        path = canvas.feedback_name(origin)
        if path.lower().endswith(".zip"):
            return path, zipped([(name, page)])
        return path, _as_notebook(page) if path.lower().endswith(".ipynb") else page
    return f"{student}/{name}", page


def shared_with_a_group(course: Course, assignment: str) -> set[str]:
    """The students whose file of feedback the platform may show to their whole group."""
    groups = read_groups(course, assignment)
    return {
        student
        for student, origin in read_origins(course, assignment).items()
        if len(groups.members(student)) > 1
        and (origin.platform == CANVAS or origin.platform == MOODLE and origin.group)
    }


def at_risk_of_misdelivery(course: Course, assignment: str) -> set[str]:
    """The holders of a group's work whose feedback Moodle might hand to somebody else.

    Some versions of Moodle name a group's download by the group's number, and yet read the number
    in a feedback file as a participant's. So it is used only if the worksheet
    gives it to no outsider.
    """
    groups, numbers = read_groups(course, assignment), read_participants(course, assignment)
    return {
        student
        for student, origin in read_origins(course, assignment).items()
        if origin.platform == MOODLE
        and origin.group
        and not (numbers and numbers.get(origin.key, student) in groups.members(student))
    }


def feedback_files(
    course: Course, assignment: str, pages: Mapping[str, str]
) -> Iterator[tuple[str, bytes | str]]:
    """The name and content in the zip of each student's feedback page, or their group's."""
    origins, name = read_origins(course, assignment), f"{assignment}-feedback.html"
    groups, at_risk = read_groups(course, assignment), at_risk_of_misdelivery(course, assignment)
    origins = {student: origin for student, origin in origins.items() if student not in at_risk}
    as_one = {who for who, origin in origins.items() if origin.group and origin.platform != PLAIN}
    for student, page in pages.items():
        if student in as_one or as_one.isdisjoint(groups.members(student)):
            yield _addressed(student, origins.get(student), name, page)
