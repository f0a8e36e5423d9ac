"""How many of a submission's points count."""

from autograder.build.naming import check_id
from autograder.gradebook.ledger import Filed
from mvalib import catalogue


def counted(assignment: str, filed: Filed) -> tuple[float, float]:
    """The points, and the maximum: core exercises and written questions.

    Going-further exercises and extra credit make up for lost points, and stop at the maximum.
    """
    further = {check_id(entry.key) for entry in catalogue.entries(assignment) if entry.further}
    most = sum(mark.most for name, mark in filed.marks.items() if name not in further)
    return max(0, min(most, sum(mark.points for mark in filed.marks.values()))), most
