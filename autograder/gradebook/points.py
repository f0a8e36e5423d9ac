"""How many of a submission's points count."""

from autograder.gradebook.scores import StoredSubmission
from autograder.model.cell_ids import scored_cell
from mvalib.workbook.catalogue import AssignmentInfo


def counted(assignment: AssignmentInfo, stored: StoredSubmission) -> tuple[float, float]:
    """The points, and the maximum: core exercises and written questions.

    Going-further exercises and extra credit make up for lost points, and stop at the maximum.
    """
    further = {scored_cell(exercise) for exercise in assignment.exercises if exercise.further}
    further |= {question.key for question in assignment.questions if question.further}
    most = sum(mark.most for name, mark in stored.marks.items() if name not in further)
    return max(0, min(most, sum(mark.points for mark in stored.marks.values()))), most
