"""The first screen of the marking page, as JSON: what is left, and a search for a student."""

from collections import Counter

from nbgrader import api
from sqlalchemy import func, select

from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.marks import Marks
from autograder.gradebook.students import Roster
from autograder.gradebook.tally import FINAL, MISSING, Tally
from autograder.marking.session import Json, MarkingSession, Visitor
from autograder.model.course import Course
from autograder.model.groups import read_groups
from mvalib.errors import UserError

_GRADES, _NOTEBOOKS = api.Grade.__table__, api.SubmittedNotebook.__table__


def overview(session: MarkingSession, visitor: Visitor) -> Json:
    """What is left in each part, and the submissions that wait for a review."""
    session.claims.hold(visitor.page, visitor.marker, "", ())
    class_work = session.submissions()
    unread = {at for at, work in class_work.items() if work.cause}
    keys = {cell_id: key for key, (cell_id, _) in session.cells.items()}
    waiting = (
        select(_GRADES.c.cell_id, _NOTEBOOKS.c.assignment_id)
        .join(_NOTEBOOKS, _NOTEBOOKS.c.id == _GRADES.c.notebook_id)
        .where(_GRADES.c.cell_id.in_(keys), _GRADES.c.needs_manual_grade)
    )
    left: Counter[str] = Counter()
    causes: dict[str, list[str]] = {}
    for cell_id, at in session.db.execute(waiting).all():
        part = session.parts[keys[cell_id]]
        if at in unread:
            causes[at] = [class_work[at].cause]
        elif at in class_work:
            left[part.key] += 1
            if not part.is_question:
                result = class_work[at].answer(part.key).result
                doubt = (result and result.doubt) or "It needs another look."
                causes.setdefault(at, []).append(f"{part.label}: {doubt}")
    scored = select(_GRADES.c.cell_id, func.count(_GRADES.c.manual_score))
    by_hand = dict(
        session.db.execute(scored.where(_GRADES.c.cell_id.in_(keys)).group_by("cell_id")).all()
    )
    return {
        "total": len(class_work) - len(unread),
        "parts": [
            session.about(part)
            | {"left": left[key], "byHand": by_hand.get(session.cells[key][0], 0)}
            | {"markers": sorted(set(session.claims.others(visitor.page, key).values()))}
            for key, part in session.parts.items()
        ],
        "review": [
            {"id": at, "name": session.name(visitor, at, class_work[at].student), "causes": why}
            for at, why in sorted(causes.items())
        ],
    }


def tally(session: MarkingSession) -> Json:
    """How many marks are final, and why the others are not.

    It opens the gradebook anew, so that it can run in a thread of its own.
    """
    course = Course(session.course.root)  # with any new due date
    with open_gradebook(course) as gradebook:
        found = Tally.of(Marks(course, gradebook, session.info))
    final, missing = found.counts[FINAL], found.counts[MISSING]
    return {
        "final": final,
        "others": found.counts.total() - final - missing,
        "missing": missing,
        "reasons": [(reason, len(students)) for reason, students in found.reasons],
    }


def find(session: MarkingSession, text: str) -> Json:
    """The submission of the student whom a marker means by an id, a name or its label."""
    class_work, roster = session.submissions(), Roster(session.course, session.gradebook)
    text, label = text.strip(), text.lower().removeprefix("submission").strip()
    students = roster.known_as(text) or roster.called(text)
    found = [at for at, work in class_work.items() if work.student in students]
    if not found:  # a group's work lies with one of its members
        partners = set().union(
            *map(read_groups(session.course, session.info.name).members, students)
        )
        found = [at for at, work in class_work.items() if work.student in partners]
    if not students:
        found = [at for at in class_work if len(label) >= 6 and at.startswith(label)]
    if len(found) > 1:
        raise UserError(f"Several students are called {text[:60]!r}: give an id or an address.")
    if students and not found:
        raise UserError(f"{students[0]} has no graded work in {session.info.name}.")
    if not found:
        raise UserError(f"There is no student {text[:60]!r}: give an id, an address or a name.")
    return {"submission": found[0]}
