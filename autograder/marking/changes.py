"""Change marks and rubrics. Each change is logged, can be undone, and overwrites nothing unseen.

A page sends a stamp of what it showed. The change is refused if the gradebook no longer holds that.
"""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from nbgrader import api
from sqlalchemy import insert, select, update

from autograder.gradebook.rubrics import dump_items, load_items
from autograder.gradebook.tables import CHANGES
from autograder.marking.answers import Answer, Work
from autograder.marking.marks import CellMark, Decision, PartMarks, read_points
from autograder.model.rubric import RubricItem
from mvalib.errors import UserError

LONGEST_COMMENT, LONGEST_ITEM, MOST_ITEMS = 10_000, 500, 30


class Conflict(UserError):
    """The gradebook no longer holds what the page showed."""


@dataclass(frozen=True)
class Form:
    """What a marker filled in. `seen` holds the points of each rubric item that the page showed.

    `points`, if typed, are the total.
    """

    met: Sequence[str] | None
    points: str
    comment: str
    seen: Mapping[str, float]


def stamp(mark: CellMark, work: Work, marks: PartMarks) -> str:
    """A digest of an answer and its mark, which changes when either does."""
    facts = (work.answer(marks.part.key).digest, mark.decision, mark.auto, marks.most)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def history(db: Any, cell_id: str, submission: str = "", most: int = 20) -> list[Any]:
    """The latest changes to a part, or to one submission's mark in it, with `undone` added."""
    later = CHANGES.alias()
    undone = CHANGES.c.id.in_(select(later.c.undoes).where(later.c.cell_id == cell_id))
    shown = (CHANGES.c[name] for name in ("id", "marker", "time", "kind", "summary", "undoes"))
    query = select(*shown, undone.label("undone")).where(CHANGES.c.cell_id == cell_id)
    if submission:
        query = query.where(CHANGES.c.after.contains(submission, autoescape=True))
    return db.execute(query.order_by(CHANGES.c.id.desc()).limit(most)).all()


def begin(db: Any, request: str, marker: str) -> int | None:
    """Open a change in the log, and return its number. None means that it was made before.

    Writing first takes SQLite's lock, so no other program gets between a check and its write.
    """
    blank = dict.fromkeys(("cell_id", "kind", "summary", "before", "after"), "")
    row = {"request": request, "marker": marker, "time": datetime.now(UTC).replace(tzinfo=None)}
    done = db.execute(insert(CHANGES).prefix_with("OR IGNORE"), blank | row)
    return done.lastrowid if done.rowcount else None


def _decision(form: Form, marks: PartMarks, mark: CellMark, answer: Answer) -> Decision:
    items, comment = {item.id: item.points for item in marks.items()}, form.comment.strip()
    if len(comment) > LONGEST_COMMENT:
        raise UserError(f"The comment is over {LONGEST_COMMENT:,} characters: shorten it.")
    if comment and not marks.part.comment_key:
        raise UserError("nbgrader keeps no comment for this cell: put it on another.")
    typed = read_points(form.points, 0, marks.most) if form.points.strip() else None
    if form.met is not None and (items or form.seen):
        if items.keys() != form.seen.keys() or (typed is not None and items != form.seen):
            raise Conflict("The rubric has changed since you saw it. Check your mark against it.")
        if not items.keys() >= set(form.met):
            raise UserError("The rubric has no such item: reload the page.")
        adjustment = 0 if typed is None else typed - sum(items[key] for key in set(form.met))
        return Decision(tuple(sorted(set(form.met))), marks.share(adjustment), None, comment)
    if typed is None and mark.auto is None:
        choice = "Choose rubric items, press 0 for none of them, or type" if items else "Type"
        raise UserError(f"{choice} the points.")
    if typed is None and (answer.result is None or answer.result.doubt):
        typed = mark.auto  # a person vouches for it
    return Decision(None, 0, None if typed is None else marks.share(typed), comment)


@dataclass(frozen=True)
class Change:
    """A change to one part, which `begin` has opened under this `number`."""

    db: Any
    number: int
    marks: PartMarks
    class_work: Mapping[str, Work]

    def _log(self, kind: str, summary: str, before: str, after: str, undoes: int | None) -> None:
        facts = {"kind": kind, "summary": summary, "before": before, "after": after}
        this = update(CHANGES).where(CHANGES.c.id == self.number)
        self.db.execute(this.values(cell_id=self.marks.cell_id, undoes=undoes, **facts))

    def _decide(
        self, now: Mapping[str, CellMark], decisions: Mapping[str, Decision], undoes: int | None
    ) -> None:
        def logged(decision_of: Callable[[str], Decision]) -> str:
            digests = {
                at: self.class_work[at].answer(self.marks.part.key).digest for at in decisions
            }
            return json.dumps({at: [digests[at], vars(decision_of(at))] for at in decisions})

        if any(decision.met is not None for decision in decisions.values()):
            self.marks.keep_items()
        self.marks.write(replace(now[at], decision=new) for at, new in decisions.items())
        score = self.marks.score(next(iter(decisions.values())), self.marks.items())
        summary = "no manual score" if score is None else f"{score:g} / {self.marks.most:g}"
        whom = f"{len(decisions)} answers" if len(decisions) > 1 else next(iter(decisions))[:6]
        before, after = logged(lambda at: now[at].decision), logged(decisions.__getitem__)
        self._log("mark", f"{summary} for {whom}", before, after, undoes)

    def _conflict(self, submission: str, mark: CellMark) -> Conflict:
        """Say who changed a mark. A change that is not in our log was made by another program."""
        theirs = CHANGES.c.after.contains(submission, autoescape=True)
        query = select(CHANGES).where(CHANGES.c.cell_id == self.marks.cell_id, theirs)
        if last := self.db.execute(query.order_by(CHANGES.c.id.desc())).first():
            digest, fields = json.loads(last.after)[submission]
            answer = self.class_work[submission].answer(self.marks.part.key)
            if (digest, Decision.from_fields(fields)) == (answer.digest, mark.decision):
                return Conflict(f"{last.marker} has changed this mark meanwhile.")
        return Conflict("This answer was graded again, or changed in the formgrader, meanwhile.")

    def mark(self, stamps: Mapping[str, str], form: Form) -> None:
        """Give one mark to these submissions, or to none of them."""
        now = self.marks.read(next(iter(stamps)) if len(stamps) == 1 else "")
        if not stamps or not now.keys() >= stamps.keys():
            raise UserError("The gradebook has no such submission: go back to the overview.")
        for at, seen in stamps.items():
            if stamp(now[at], self.class_work[at], self.marks) != seen:
                raise self._conflict(at, now[at])
        first = next(iter(stamps))
        answer = self.class_work[first].answer(self.marks.part.key)
        decision = _decision(form, self.marks, now[first], answer)
        self._decide(now, dict.fromkeys(stamps, decision), None)

    def _set_items(self, items: Sequence[RubricItem], undoes: int | None) -> None:
        before = dump_items(self.marks.items(), self.marks.most)
        self.marks.set_items(items)
        summary = f"rubric set to {' + '.join(f'{item.points:g}' for item in items) or 'no items'}"
        self._log("rubric", summary, before, dump_items(items, self.marks.most), undoes)

    def edit_rubric(self, seen: Sequence[RubricItem], rows: Sequence[tuple[str, str, str]]) -> None:
        """Replace the rubric by rows of an id, typed points and a text. A new row has no id."""
        most, known = self.marks.most, {item.id for item in seen}
        if not self.marks.part.is_question:
            raise UserError("Only a question has a rubric: type the points of an exercise.")
        if list(seen) != self.marks.items():
            raise Conflict("Someone else has changed the rubric meanwhile.")
        if len(rows) > MOST_ITEMS:
            raise UserError(f"A rubric has at most {MOST_ITEMS} items: merge some.")
        items = []
        for key, points, text in rows:
            if not 0 < len(text.strip()) <= LONGEST_ITEM:
                raise UserError(f"Give each item a text, of at most {LONGEST_ITEM} characters.")
            key = key if key in known else api.new_uuid()
            known.discard(key)
            items.append(RubricItem(key, read_points(points, -most, most), text.strip()))
        self._set_items(items, None)

    def undo(self, number: int) -> str:
        """Take a change back, unless a later one built on it. Return one of its submissions."""
        query = select(CHANGES).filter_by(id=number, cell_id=self.marks.cell_id)
        if not (logged := self.db.execute(query).first()):
            raise UserError("There is no such change to undo: reload the page.")
        if logged.kind == "rubric":
            if load_items(logged.after, self.marks.most) != self.marks.items():
                raise Conflict("The rubric has changed again since: undo that first.")
            self._set_items(load_items(logged.before, self.marks.most), number)
            return ""
        now, after = self.marks.read(), json.loads(logged.after)
        for at, (digest, fields) in after.items():
            if at not in now:
                raise UserError("That submission is no longer in the gradebook.")
            answer = self.class_work[at].answer(self.marks.part.key)
            if (digest, Decision.from_fields(fields)) != (answer.digest, now[at].decision):
                raise self._conflict(at, now[at])
        before = json.loads(logged.before)
        self._decide(now, {at: Decision.from_fields(was[1]) for at, was in before.items()}, number)
        return next(iter(after))
