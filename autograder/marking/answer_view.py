"""The screen of one answer on the marking page, as JSON, with the notebook and the files."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from nbgrader import api
from sqlalchemy import select

from autograder.gradebook.rubrics import to_points
from autograder.marking import changes, figures
from autograder.marking.answers import Answer, Work
from autograder.marking.marks import CellMark, PartMarks
from autograder.marking.parts import Part
from autograder.marking.queue import Batch, next_open
from autograder.marking.session import Json, MarkingSession, Visitor
from autograder.marking.stray_cells import stray_cells
from autograder.model.file_entries import walk
from autograder.model.markdown import course_html
from autograder.model.rubric import RubricItem
from autograder.reports.highlighting import code_html
from mvalib.errors import UserError

_GRADES, _NOTEBOOKS = api.Grade.__table__, api.SubmittedNotebook.__table__
_MOST_COMMENTS, _MOST_FILES = 200, 200


def _items(items: Sequence[RubricItem]) -> list[Json]:
    return [vars(item) | {"html": course_html(item.text)} for item in items]


def _history(rows: Sequence[Any]) -> list[Json]:
    return [{**row._mapping, "time": f"{row.time.isoformat(timespec='seconds')}Z"} for row in rows]


def _files(session: MarkingSession, student: str) -> dict[str, Path]:
    folder = session.course.folder("submitted", student, session.info.name)
    paths = walk(folder) if folder.is_dir() else ()
    # A link could lead to the solutions, or to a classmate's work.
    inside = (p for p in paths if p.is_file() and p.resolve().is_relative_to(folder.resolve()))
    return {p.relative_to(folder).as_posix().encode(errors="replace").decode(): p for p in inside}


def file(session: MarkingSession, submission: str, name: str) -> Path:
    """One of the files that were handed in."""
    if not (path := _files(session, session.work(submission).student).get(name)):
        raise UserError(f"This submission has no file {name[:60]!r}: reload the page.")
    return path


def _review_cells(session: MarkingSession, part: Part, work: Work) -> list[Json]:
    path = session.course.review_notebook(work.student, session.info.name, part.notebook)
    return figures.review_cells(path)


def notebook(session: MarkingSession, key: str, submission: str) -> Json:
    """The whole notebook that holds a part, and the names of the files handed in."""
    part, work = session.marks(key).part, session.work(submission)
    cells = [] if work.cause else _review_cells(session, part, work)
    files = list(_files(session, work.student))[:_MOST_FILES]
    return {"cells": figures.whole_notebook(cells, bool(work.files)), "files": files}


def _answer(session: MarkingSession, part: Part, work: Work, answer: Answer) -> Json:
    if result := answer.result:
        verdict = result.verdict.message(part.label)
        return {"html": code_html(result.code), "verdict": verdict, "doubt": result.doubt}
    if work.cause:
        return {"cause": work.cause, "files": list(_files(session, work.student))[:_MOST_FILES]}
    if answer.is_blank:
        return {"html": "", "isBlank": True}
    cells = _review_cells(session, part, work)
    is_lost = answer.text is None
    shown = figures.around(cells, part.grade_id, bool(work.files), is_lost)
    if not is_lost:
        return {"html": answer.html, "figures": shown}
    files = list(_files(session, work.student))[:_MOST_FILES]
    return {"html": "", "figures": shown, "elsewhere": answer.elsewhere, "files": files}


def _other_answers(session: MarkingSession, visitor: Visitor, submission: str, work: Work) -> Json:
    written = (
        found for found in work.answers.items() if found[1].html and found[0] in session.parts
    )
    answers = [{"label": session.parts[key].label, "html": found.html} for key, found in written]
    name = session.name(visitor, submission, work.student)
    cells = stray_cells(session.course, session.info, work.student, work.notebook)
    return {"name": name, "answers": answers, "cells": cells}


def _sheet(session: MarkingSession, submission: str) -> list[Json]:
    """Every score of one submission."""
    theirs = select(_NOTEBOOKS.c.id).where(_NOTEBOOKS.c.assignment_id == submission)
    rows = session.db.execute(select(_GRADES).where(_GRADES.c.notebook_id.in_(theirs)))
    grades = {row.cell_id: row for row in rows}
    return [
        session.about(part)
        | {"pending": grade.needs_manual_grade}
        | {"score": grade.auto_score if grade.manual_score is None else grade.manual_score}
        for key, part in session.parts.items()
        if (grade := grades.get(session.cells[key][0]))
    ]


def _card(
    session: MarkingSession,
    visitor: Visitor,
    marks: PartMarks,
    members: list[str],
    now: Mapping[str, CellMark],
    class_work: Mapping[str, Work],
) -> Json:
    first, part = members[0], marks.part
    work, mark = class_work[first], now[first]
    return {
        "id": first,
        "name": session.name(visitor, first, work.student),
        "stamps": {at: changes.stamp(now[at], class_work[at], marks) for at in members},
        "heldBy": session.claims.others(visitor.page, part.key).get(first),
        "answer": _answer(session, part, work, work.answer(part.key)),
        "others": [
            _other_answers(session, visitor, at, class_work[at])
            for at in members
            if class_work[at].answer(part.key).elsewhere
        ],
        "met": mark.decision.met,
        "adjustment": to_points(mark.decision.adjustment, marks.most),
        "comment": mark.decision.comment,
        "pending": mark.decision.pending,
        "auto": mark.auto,
        "manual": mark.manual,
        "extra": mark.extra,
        "history": _history(changes.history(session.db, marks.cell_id, first, 1)),
    }


def view(session: MarkingSession, visitor: Visitor, key: str, submission: str, move: str) -> Json:
    """An answer to a part, with all that marking it takes.

    From `submission`, `move` goes to the `next` open one, `forward`, `back`, or stays `here`.
    With `alone`, it stays, and leaves out the submissions that have the same answer.
    """
    if move == "alone" and not key:
        session.work(submission)
        key = min(_sheet(session, submission), key=lambda row: not row["pending"])["key"]
    marks, class_work = session.marks(key), session.submissions()
    now, taken = marks.read(), session.claims.others(visitor.page, key)
    if submission and not (submission in now and submission in class_work):
        raise UserError("The gradebook has no such submission: go back to the overview.")
    batches = session.orders[key].batches(now, class_work)
    at = next((n for n, batch in enumerate(batches) if submission in batch.members), None)
    if move == "next":
        at = next_open(batches, at, taken)
    elif move in ("forward", "back") and batches:
        step = 1 if move == "forward" else -1
        at = min(0, step) % len(batches) if at is None else (at + step) % len(batches)
    batch = None if at is None else batches[at]
    if submission and (move == "alone" or (move == "here" and not batch)):
        batch = Batch([submission], now[submission].decision.pending)
    members = sorted(batch.members, key=lambda m: m != submission) if batch else []
    session.claims.hold(visitor.page, visitor.marker, key, members)
    comments = Counter(mark.decision.comment for mark in now.values() if mark.decision.comment)
    listed = [now[member] for each in batches for member in each.members]
    return {
        "part": session.about(marks.part)
        | {"prompt": marks.part.prompt, "model": marks.part.model},
        "items": _items(marks.items()),
        "uses": Counter(item for mark in now.values() for item in mark.decision.met or ()),
        "sourceItems": _items(marks.part.items) if marks.source_has_changed() else None,
        "comments": [text for text, _ in comments.most_common(_MOST_COMMENTS)],
        "total": len(listed),
        "left": sum(mark.decision.pending for mark in listed),
        "markers": sorted(set(taken.values())),
        "history": _history(changes.history(session.db, marks.cell_id)),
        "sheet": _sheet(session, submission) if move == "alone" else None,
        "card": _card(session, visitor, marks, members, now, class_work) if members else None,
    }
