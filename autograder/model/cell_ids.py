"""The ids of graded cells, and of those that the build adds around an exercise or a question."""

from autograder.model.ordinary import OrdinaryAssignment, TestCellInfo
from mvalib.workbook.catalogue import AssignmentInfo, ExerciseInfo


def check_id(key: str) -> str:
    """The grade id of an exercise's test cell."""
    return f"{key}-check"


def terms_id(key: str) -> str:
    """The id of the line that states the points."""
    return f"{key}-terms"


def cell_key(assignment: str, notebook: str, grade_id: str) -> str:
    """A name for a cell that is unique in its assignment, where notebooks may share grade ids."""
    return grade_id if notebook == assignment else f"{notebook}/{grade_id}"


def scored_cell(exercise: ExerciseInfo) -> str:
    """The key of the cell that holds an exercise's score."""
    return exercise.key if isinstance(exercise, TestCellInfo) else check_id(exercise.key)


def answer_cells(assignment: AssignmentInfo) -> dict[str, list[str]]:
    """For each graded cell, the keys of the cells whose answers it scores. Those take comments."""
    cells = {question.key: [question.key] for question in assignment.questions}
    if not isinstance(assignment, OrdinaryAssignment):
        return cells | {check_id(exercise.key): [exercise.key] for exercise in assignment.exercises}
    for template in assignment.templates:
        above: list[str] = []
        tested = False
        for cell in template.cells:
            if cell.is_test:
                cells[cell.key], tested = above, True
            elif cell.is_answer and cell.kind == "code":
                above, tested = [*([] if tested else above), cell.key], False
    return cells


def cell_points(assignment: AssignmentInfo) -> dict[str, float]:
    """What each graded cell is worth, by its key."""
    points = {scored_cell(exercise): exercise.points for exercise in assignment.exercises}
    return points | {question.key: question.points for question in assignment.questions}
