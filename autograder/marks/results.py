"""Each student's mark in each assignment, and in the course."""

from collections.abc import Iterator
from dataclasses import dataclass

from nbgrader import api

from autograder.build.naming import check_id
from autograder.course.folder import Course
from autograder.gradebook.outline import notebook_row, require_outline
from autograder.gradebook.standings import Standing, Status, standings
from autograder.marks.lateness import Deadlines, Lateness
from autograder.marks.points import counted
from autograder.marks.settings import weights
from mvalib import catalogue


@dataclass(frozen=True)
class Result:
    """`mark` and `penalty` are out of `weight`. A mark that is not `final` may still change."""

    standing: Standing
    weight: float
    mark: float | None = None
    penalty: float | None = None
    lateness: Lateness = Lateness()
    final: bool = False

    @property
    def note(self) -> str:
        pending = "Manual grading is still to do." * self.standing.pending
        return " ".join(filter(None, (self.standing.note, self.lateness.note, pending)))


def _result(standing: Standing, weight: float, deadlines: Deadlines, zero: bool) -> Result:
    if standing.filed is None:
        settled = zero and standing.status == Status.MISSING
        return Result(standing, weight, 0 if settled else None, final=settled)
    points, most = counted(standing.assignment, standing.filed)
    lateness, earned = deadlines.lateness(standing.filed), points / most if most else 0
    mark = round(weight * max(0, earned - lateness.share), 2)
    penalty = round(round(weight * earned, 2) - mark, 2)
    final = not (standing.pending or lateness.unknown)
    return Result(standing, weight, mark, penalty, lateness, final)


def question_points(gradebook: api.Gradebook, assignment: str) -> dict[str, float]:
    cells = notebook_row(gradebook, assignment).grade_cells
    return {cell.name: cell.max_score for cell in cells if cell.cell_type == "markdown"}


def results(
    course: Course,
    gradebook: api.Gradebook,
    assignment: str,
    missing_as_zero: bool = False,
    unweighted: float = 0,
) -> Iterator[Result]:
    """One for each student, in the order of their ids. Call this with the course locked.

    An assignment that has no weight is marked out of `unweighted`.
    """
    points = {check_id(entry.key): entry.points for entry in catalogue.entries(assignment)}
    require_outline(gradebook, assignment, points | question_points(gradebook, assignment))
    weight = weights(course)[assignment] or unweighted
    deadlines = Deadlines(course, gradebook, assignment)
    deadlines.mirror()
    for standing in standings(course, gradebook, assignment):
        yield _result(standing, weight, deadlines, missing_as_zero)
