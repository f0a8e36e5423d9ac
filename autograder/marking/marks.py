"""Read and write the marks of one part, in the columns that nbgrader's formgrader uses."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from nbgrader import api
from sqlalchemy import bindparam, delete, insert, select, update

from autograder.gradebook import rubrics
from autograder.gradebook.tables import RUBRICS, SELECTIONS
from autograder.marking.parts import Part
from autograder.model.rubric import RubricItem
from mvalib.errors import UserError

_GRADES, _COMMENTS = api.Grade.__table__, api.Comment.__table__
_NOTEBOOKS = api.SubmittedNotebook.__table__
_AT: Any = bindparam("at")


def read_points(text: str, least: float, most: float) -> float:
    """The points that a marker typed, with a decimal point or a decimal comma."""
    plain = unicodedata.normalize("NFKC", text).strip().replace(",", ".").replace("−", "-")
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", plain):
        raise UserError(f"{text[:20]!r} is not a number: type the points like 1, 0.5 or 0,5.")
    if not least <= float(plain) <= most:
        raise UserError(f"{text.strip()[:20]} is out of range: give from {least:g} to {most:g}.")
    return float(plain) + 0.0  # not -0


@dataclass(frozen=True)
class Decision:
    """What people have decided about one answer. `pending` means that it waits for them.

    With rubric items `met`, the score follows from those and the `adjustment`. Without, it is
    `share`, or else the automatic one. Both are shares of the part's points.
    """

    met: tuple[str, ...] | None = None
    adjustment: float = 0
    share: float | None = None
    comment: str = ""
    pending: bool = False

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "Decision":
        """The decision that was stored as JSON."""
        return cls(**{**fields, "met": None if fields["met"] is None else tuple(fields["met"])})


@dataclass(frozen=True)
class CellMark:
    """One submission's row for one part: the decision, and the scores as nbgrader has them."""

    grade_id: str
    notebook_id: str
    decision: Decision
    auto: float | None
    manual: float | None
    extra: float


class PartMarks:
    """The marks and the rubric of one part. The caller begins and ends the transaction."""

    def __init__(
        self, db: Any, part: Part, cell_id: str, comment_id: str | None, most: float
    ) -> None:
        self.part, self.cell_id, self.most = part, cell_id, most
        self._db, self._comment_id = db, comment_id

    def read(self, only: str = "") -> dict[str, CellMark]:
        """The mark of each submission, or `only` of one, by its id in the gradebook."""
        grade, chosen = _GRADES.c, SELECTIONS.c
        comment = (_COMMENTS.c.notebook_id == grade.notebook_id) & (
            _COMMENTS.c.cell_id == self._comment_id
        )
        query = (
            select(_NOTEBOOKS.c.assignment_id, grade.id, grade.notebook_id, grade.auto_score)
            .add_columns(grade.manual_score, grade.extra_credit, grade.needs_manual_grade)
            .add_columns(_COMMENTS.c.manual_comment, chosen.met, chosen.adjustment, chosen.share)
            .join_from(_GRADES, _NOTEBOOKS, _NOTEBOOKS.c.id == grade.notebook_id)
            .outerjoin(_COMMENTS, comment)
            .outerjoin(SELECTIONS, chosen.grade_id == grade.id)
            .where(grade.cell_id == self.cell_id)
        )
        decided = cache(self._decision)  # most of a class shares a few marks
        marks, query = {}, query.where(_NOTEBOOKS.c.assignment_id == only) if only else query
        for row in self._db.execute(query).all():
            at, key, notebook, auto, manual, extra, pending, text, met, adjustment, share = row
            decision = decided(manual, pending, text or "", met, adjustment, share)
            marks[at] = CellMark(key, notebook, decision, auto, manual, extra or 0)
        return marks

    def _decision(
        self,
        manual: float | None,
        pending: bool,
        comment: str,
        met: str,
        adjustment: float,
        share: float | None,
    ) -> Decision:
        if rubrics.follows_rubric(manual, share, self.most):
            return Decision(tuple(json.loads(met)), adjustment, None, comment, pending)
        return Decision(None, 0, None if manual is None else self.share(manual), comment, pending)

    def share(self, points: float) -> float:
        """Points as a decision holds them."""
        return round(rubrics.to_share(points, self.most), 12)

    def score(self, decision: Decision, items: Sequence[RubricItem]) -> float | None:
        """The manual score that a decision gives."""
        if decision.met is not None:
            adjustment = rubrics.to_points(decision.adjustment, self.most)
            return rubrics.rubric_score(items, decision.met, adjustment, self.most)
        return None if decision.share is None else rubrics.to_points(decision.share, self.most)

    def write(self, marks: Iterable[CellMark]) -> None:
        """Store the decision of each of these marks."""
        db, items = self._db, self.items()
        grades, comments, selections = [], [], []
        for mark in marks:
            decision, score = mark.decision, self.score(mark.decision, items)
            grades.append(
                {"at": mark.grade_id, "manual_score": score, "needs_manual_grade": decision.pending}
            )
            comments.append({"at": mark.notebook_id, "manual_comment": decision.comment or None})
            if decision.met is not None and score is not None:
                values = (json.dumps(decision.met), decision.adjustment, self.share(score))
                selections.append(
                    dict(zip(SELECTIONS.c.keys(), (mark.grade_id, *values), strict=True))
                )
        if not grades:
            return
        db.execute(update(_GRADES).where(_GRADES.c.id == _AT), grades)
        theirs = (_COMMENTS.c.notebook_id == _AT) & (_COMMENTS.c.cell_id == self._comment_id)
        db.execute(update(_COMMENTS).where(theirs), comments)
        db.execute(delete(SELECTIONS).where(SELECTIONS.c.grade_id == _AT), grades)
        if selections:
            db.execute(insert(SELECTIONS), selections)

    def _stored(self) -> Any:
        return self._db.execute(select(RUBRICS).filter_by(cell_id=self.cell_id)).first()

    def items(self) -> list[RubricItem]:
        """The rubric. It is the source's until someone marks with it or changes it."""
        stored = self._stored()
        return rubrics.load_items(stored[1], self.most) if stored else list(self.part.items)

    def source_has_changed(self) -> bool:
        """Whether the source's items are no longer those that markers last saw there."""
        stored = self._stored()
        return bool(stored) and stored.source != self._source()

    def _source(self) -> str:
        return rubrics.dump_items(self.part.items, sum(max(0, x.points) for x in self.part.items))

    def keep_items(self) -> None:
        """Store the rubric, so that no later change in the source alters a mark in silence."""
        if not self._stored():
            self.set_items(self.items())

    def set_items(self, items: Sequence[RubricItem]) -> None:
        """Replace the rubric, and work out again each score that was given with it."""
        following = [m for m in self.read().values() if m.decision.met is not None]
        self._db.execute(delete(RUBRICS).filter_by(cell_id=self.cell_id))
        values = {"items": rubrics.dump_items(items, self.most), "source": self._source()}
        self._db.execute(insert(RUBRICS), {"cell_id": self.cell_id, **values})
        self.write(following)
