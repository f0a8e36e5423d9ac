"""Try the instructor's own answers first, so that a limit of the grader costs no student."""

import json

from autograder.model.ordinary import OrdinaryAssignment
from autograder.model.results import GradingRecord
from autograder.model.submission import Submission
from mvalib.errors import UserError


def reference_submission(assignment: OrdinaryAssignment) -> Submission:
    """The instructor's notebooks with their solutions, as if a student had handed them in."""
    files = {}
    for template in assignment.templates:
        cells = [
            {"cell_type": c.kind, "source": c.solution, "metadata": {"nbgrader": c.nbgrader}}
            for c in template.cells
        ]
        files[template.file_name] = json.dumps({"cells": cells}).encode()
    return Submission(files)


def require_no_obstacle(assignment: OrdinaryAssignment, record: GradingRecord) -> None:
    """Refuse an assignment whose own answers fail for want of something that grading denies."""
    for result in record.findings:
        if result.doubt:
            raise UserError(
                f"The answers in source/{assignment.name} fail their own test {result.key} here, "
                f"so nobody was graded. {result.doubt} Install the packages that they import "
                "and put their files beside them. If they need the network or another program, "
                "pass --no-isolation, which gives students' code all your rights."
            )
