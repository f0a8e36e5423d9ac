"""How many of a submission's points count."""

from autograder.gradebook.scores import StoredSubmission
from autograder.model.cell_ids import scored_cell
from autograder.model.settings import Settings
from mvalib.workbook.catalogue import AssignmentInfo


def counted(
    assignment: AssignmentInfo, stored: StoredSubmission, settings: Settings
) -> tuple[float, float]:
    """The points, and the maximum: core exercises and written questions.

    Going further and extra credit make up for lost points, and stop at the maximum. The settings
    may keep going-further exercises from making up for written answers.
    """
    exercises = {scored_cell(exercise): exercise for exercise in assignment.exercises}
    further = {cell for cell, exercise in exercises.items() if exercise.further}
    further |= {question.key for question in assignment.questions if question.further}
    most = sum(mark.most for cell, mark in stored.marks.items() if cell not in further)
    points = sum(mark.points for mark in stored.marks.values())
    if settings.further_for_exercises_only:
        code = {cell: mark for cell, mark in stored.marks.items() if cell in exercises}
        room = sum(mark.most for cell, mark in code.items() if cell not in further)
        points -= max(0, sum(mark.points - mark.extra for mark in code.values()) - room)
    return max(0, min(most, points)), most
