"""The ids of the cells that the build adds around an exercise or a question."""

from mvalib.workbook.catalogue import AssignmentInfo


def check_id(key: str) -> str:
    """The grade id of an exercise's test cell."""
    return f"{key}-check"


def terms_id(key: str) -> str:
    """The id of the line that states the points."""
    return f"{key}-terms"


def cell_points(assignment: AssignmentInfo) -> dict[str, float]:
    """What each graded cell is worth, by its grade id."""
    points = {check_id(exercise.key): exercise.points for exercise in assignment.exercises}
    return points | {question.key: question.points for question in assignment.questions}
