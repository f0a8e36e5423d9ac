"""Each question's rubric, and the items that each answer met.

The score itself stays in nbgrader's own column. Points are stored here as shares of the
question's, so that they follow when the question's points change.
"""

import json
import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from nbgrader import api
from sqlalchemy import select

from autograder.gradebook.tables import RUBRICS, SELECTIONS, SUBMITTED_NOTEBOOKS
from autograder.model.rubric import RubricItem

_GRADES = api.Grade.__table__


@dataclass(frozen=True)
class AppliedRubric:
    """A rubric as it was applied to one answer: each item, and whether the answer met it.

    A deduction is listed only if it was made. `adjustment` is what the marker added to the items.
    """

    items: list[tuple[RubricItem, bool]]
    adjustment: float


def to_share(points: float, most: float) -> float:
    """Points in their stored form."""
    return points / (most or 1)


def to_points(share: float, most: float) -> float:
    """The points that `to_share` stored, in a question that is now worth `most`."""
    return round(share * (most or 1), 6)


def dump_items(items: Iterable[RubricItem], most: float) -> str:
    """The text that stores a rubric."""
    return json.dumps(
        [[item.id, round(to_share(item.points, most), 12), item.text] for item in items]
    )


def load_items(text: str, most: float) -> list[RubricItem]:
    """The rubric that `dump_items` stored."""
    return [RubricItem(key, to_points(share, most), says) for key, share, says in json.loads(text)]


def rubric_score(
    items: Iterable[RubricItem], met: Collection[str], adjustment: float, most: float
) -> float:
    """The points of an answer that met these items."""
    total = sum(item.points for item in items if item.id in met) + adjustment
    return round(max(0.0, min(most, total)), 6)


def follows_rubric(score: float | None, share: float | None, most: float) -> bool:
    """Whether a manual score is still the one that its stored selection gave."""
    if score is None or share is None:
        return False
    return math.isclose(score, to_points(share, most), abs_tol=1e-5)


_APPLIED = (
    select(_GRADES.c.cell_id, _GRADES.c.manual_score, SELECTIONS, RUBRICS.c["items"].label("of"))
    .join(SELECTIONS, SELECTIONS.c.grade_id == _GRADES.c.id)
    .join(RUBRICS, RUBRICS.c.cell_id == _GRADES.c.cell_id)
    .where(_GRADES.c.notebook_id.in_(SUBMITTED_NOTEBOOKS), ~_GRADES.c.needs_manual_grade)
)


def applied_rubrics(
    db: Any, submission_id: str, cells: Mapping[str, tuple[str, float]]
) -> dict[str, AppliedRubric]:
    """By question, the rubric behind each settled score in one submission.

    `cells` gives the key and the points of each graded cell, by its id in the gradebook.
    """
    found = {}
    for row in db.execute(_APPLIED, {"submission": submission_id}):
        (key, most), met = cells[row.cell_id], json.loads(row.met)
        if follows_rubric(row.manual_score, row.share, most):
            items = [(item, item.id in met) for item in load_items(row.of, most)]
            shown = [(item, is_met) for item, is_met in items if is_met or item.points >= 0]
            found[key] = AppliedRubric(shown, to_points(row.adjustment, most))
    return found
