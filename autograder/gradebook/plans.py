"""Which grades still stand, after the checks or the grader have changed."""

import click
from nbgrader import api
from sqlalchemy import func, insert, literal_column, select

from autograder.gradebook.tables import PLANS, RECORDS
from autograder.grading.criteria import criteria_digest
from autograder.model.course import Course
from mvalib.workbook.catalogue import AssignmentInfo


def plan_digests(gradebook: api.Gradebook, assignment: str) -> list[str]:
    """The digests of the plans that the grades were made under, the last one used last."""
    query = (
        select(RECORDS.c.exam_digest)
        .join(api.SubmittedNotebook, api.SubmittedNotebook.id == RECORDS.c.notebook_id)
        .join(api.Notebook)
        .join(api.Assignment)
        .where(api.Assignment.name == assignment)
        .group_by(RECORDS.c.exam_digest)
        # A record is inserted anew each time, so SQLite's row numbers give their order.
        .order_by(func.max(literal_column(f"{RECORDS.name}.rowid")))
    )
    return list(gradebook.db.scalars(query))


class Plans:
    """The grading plans that an assignment's grades were made under.

    A grade stands while its criteria are the course's, and no classmate has since been graded by
    another plan for the same criteria. So an upgrade of the grader alone leaves a class as it is.
    `current` is the digest of a plan which is about to be used.
    """

    def __init__(
        self,
        course: Course,
        gradebook: api.Gradebook,
        assignment: AssignmentInfo,
        current: str | None = None,
    ) -> None:
        db, self._criteria = gradebook.db, criteria_digest(course, assignment)
        used = plan_digests(gradebook, assignment.name)
        rows = db.execute(select(PLANS).filter_by(assignment=assignment.name))
        self._known = {row.digest: row.criteria for row in rows}
        # Format 1 did not note its criteria. Its grades are taken to be by those first seen here.
        new = [digest for digest in used if digest not in self._known]
        if new and current is None:
            click.echo(
                f"An earlier mvalib graded {assignment.name} and kept no record of its checks, so "
                f"its marks stand. If you edited one since, run `mva grade {assignment.name}`.",
                err=True,
            )
        if current is not None and self._known.get(current) != self._criteria:
            new.append(current)
        for digest in new:
            self._known[digest] = self._criteria
            row = {"assignment": assignment.name, "digest": digest, "criteria": self._criteria}
            db.execute(insert(PLANS).prefix_with("OR REPLACE"), row)
        if new:
            db.commit()
        standing = [digest for digest in used if self._known[digest] == self._criteria]
        self._latest = standing[-1] if current is None and standing else current

    def objection(self, digest: str | None) -> str:
        """Why a grade made under this plan, or under none, does not stand. Empty if it does."""
        if digest is None:
            return "Plain nbgrader graded it, and kept no record of its files"
        if self._known.get(digest, self._criteria) != self._criteria:
            return "The checks have changed since it was graded"
        if digest != self._latest:
            return "Others have since been graded by another version of the checks or the grader"
        return ""
