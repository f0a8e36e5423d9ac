"""What the marking page shows of one assignment, and what it can ask for, as JSON."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbgrader import api
from sqlalchemy import func, select

from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.marks import results
from autograder.gradebook.rubrics import to_points
from autograder.gradebook.schema import graded_cells, notebook_rows, require_schema
from autograder.gradebook.status import Status
from autograder.gradebook.students import Roster
from autograder.marking import changes, figures
from autograder.marking.answers import Answer, ClassWork, Work
from autograder.marking.marks import CellMark, PartMarks
from autograder.marking.parts import Part, parts_of
from autograder.marking.queue import Batch, Claims, Order, next_open
from autograder.marking.stray_cells import stray_cells
from autograder.model.cell_ids import cell_key
from autograder.model.course import Course
from autograder.model.file_entries import walk
from autograder.model.groups import read_groups
from autograder.model.markdown import course_html
from autograder.model.rubric import RubricItem
from autograder.reports.highlighting import code_html
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo

Json = dict[str, Any]
_GRADES, _NOTEBOOKS = api.Grade.__table__, api.SubmittedNotebook.__table__
_MOST_COMMENTS, _MOST_FILES = 200, 200


@dataclass(frozen=True)
class Visitor:
    """Who is asking: the marker's name, an id for their page, and whether it shows names."""

    marker: str
    page: str
    names: bool = False


def _items(items: Sequence[RubricItem]) -> list[Json]:
    return [vars(item) | {"html": course_html(item.text)} for item in items]


def _history(rows: Sequence[Any]) -> list[Json]:
    return [{**row._mapping, "time": f"{row.time.isoformat(timespec='seconds')}Z"} for row in rows]


class MarkingSession:
    """The marking of one assignment. It holds no lock between requests, so grading can go on."""

    def __init__(self, course: Course, gradebook: api.Gradebook, info: AssignmentInfo) -> None:
        require_schema(gradebook, info)
        self.course, self.info, self.parts = course, info, parts_of(course, info)
        self._gradebook, self._db, self._claims = gradebook, gradebook.db, Claims()
        self._orders = {key: Order(part) for key, part in self.parts.items()}
        notebooks = notebook_rows(gradebook, info.name)
        self._class_work = ClassWork(notebooks[0].assignment_id)
        self._cells = {
            key: (cell.id, cell.max_score)
            for notebook in notebooks
            for key, cell in graded_cells(info.name, notebook).items()
        }
        self._comment_ids = {
            cell_key(info.name, notebook.name, cell.name): cell.id
            for notebook in notebooks
            for cell in (*notebook.solution_cells, *notebook.task_cells)
        }

    def _marks(self, key: str) -> PartMarks:
        if key not in self.parts:
            raise UserError(f"{self.info.name} has no part {key[:40]!r}: go back to the overview.")
        part, (cell_id, most) = self.parts[key], self._cells[key]
        cell = self._db.get(api.GradeCell, cell_id) or self._db.get(api.TaskCell, cell_id)
        if cell is None or cell.max_score != most:
            raise UserError(f"The points of {part.label} have changed: start `mva mark` again.")
        return PartMarks(self._db, part, cell_id, self._comment_ids.get(part.comment_key), most)

    def _work(self, submission: str) -> Work:
        if not (work := self._class_work.current(self._db).get(submission)):
            raise UserError("The gradebook has no such submission: go back to the overview.")
        return work

    def _name(self, visitor: Visitor, submission: str, student: str) -> str:
        if not visitor.names:
            return f"Submission {submission[:6]}"
        names = []
        for member in read_groups(self.course, self.info.name).members(student):
            row = self._db.get(api.Student, member)
            name = " ".join(filter(None, (row.first_name, row.last_name))) if row else ""
            names.append(f"{name} ({member})" if name else member)
        return ", ".join(names)

    def overview(self, visitor: Visitor) -> Json:
        """What is left in each part, and the submissions that wait for a review."""
        self._claims.hold(visitor.page, visitor.marker, "", ())
        class_work = self._class_work.current(self._db)
        unread = {at for at, work in class_work.items() if work.cause}
        keys = {cell_id: key for key, (cell_id, _) in self._cells.items()}
        waiting = (
            select(_GRADES.c.cell_id, _NOTEBOOKS.c.assignment_id)
            .join(_NOTEBOOKS, _NOTEBOOKS.c.id == _GRADES.c.notebook_id)
            .where(_GRADES.c.cell_id.in_(keys), _GRADES.c.needs_manual_grade)
        )
        left: Counter[str] = Counter()
        causes: dict[str, list[str]] = {}
        for cell_id, at in self._db.execute(waiting).all():
            part = self.parts[keys[cell_id]]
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
            self._db.execute(scored.where(_GRADES.c.cell_id.in_(keys)).group_by("cell_id")).all()
        )
        return {
            "total": len(class_work) - len(unread),
            "parts": [
                self._about(part)
                | {"left": left[key], "byHand": by_hand.get(self._cells[key][0], 0)}
                | {"markers": sorted(set(self._claims.others(visitor.page, key).values()))}
                for key, part in self.parts.items()
            ],
            "review": [
                {"id": at, "name": self._name(visitor, at, class_work[at].student), "causes": why}
                for at, why in sorted(causes.items())
            ],
        }

    def _about(self, part: Part) -> Json:
        most = self._cells[part.key][1]
        return {"key": part.key, "label": part.label, "isQuestion": part.is_question, "most": most}

    def standing(self) -> Json:
        """How many marks are final, and why the others are not. This reads every submitted file.

        It opens the gradebook anew, so that it can run in a thread of its own.
        """
        course = Course(self.course.root)  # with any new due date
        with open_gradebook(course) as gradebook:
            marks = list(results(course, gradebook, self.info, unweighted=100))
        handed_in = [mark for mark in marks if mark.state.status != Status.MISSING]
        return {
            "final": sum(mark.final for mark in handed_in),
            "others": sum(not mark.final for mark in handed_in),
            "missing": len(marks) - len(handed_in),
            "reasons": Counter(doubt for mark in handed_in for doubt in mark.doubts).most_common(),
        }

    def find(self, text: str) -> Json:
        """The submission of the student whom a marker means by an id, a name or its label."""
        class_work, roster = (
            self._class_work.current(self._db),
            Roster(self.course, self._gradebook),
        )
        text, label = text.strip(), text.lower().removeprefix("submission").strip()
        students = roster.known_as(text) or roster.called(text)
        found = [at for at, work in class_work.items() if work.student in students]
        if not found:  # a group's work lies with one of its members
            partners = set().union(*map(read_groups(self.course, self.info.name).members, students))
            found = [at for at, work in class_work.items() if work.student in partners]
        if not students:
            found = [at for at in class_work if len(label) >= 6 and at.startswith(label)]
        if len(found) > 1:
            raise UserError(f"Several students are called {text[:60]!r}: give an id or an address.")
        if students and not found:
            raise UserError(f"{students[0]} has no graded work in {self.info.name}.")
        if not found:
            raise UserError(f"There is no student {text[:60]!r}: give an id, an address or a name.")
        return {"submission": found[0]}

    def _files(self, student: str) -> dict[str, Path]:
        folder = self.course.folder("submitted", student, self.info.name)
        paths = walk(folder) if folder.is_dir() else ()
        # A link could lead to the solutions, or to a classmate's work.
        inside = (p for p in paths if p.is_file() and p.resolve().is_relative_to(folder.resolve()))
        return {
            p.relative_to(folder).as_posix().encode(errors="replace").decode(): p for p in inside
        }

    def file(self, submission: str, name: str) -> Path:
        """One of the files that were handed in."""
        if not (path := self._files(self._work(submission).student).get(name)):
            raise UserError(f"This submission has no file {name[:60]!r}: reload the page.")
        return path

    def notebook(self, key: str, submission: str) -> Json:
        """The whole notebook that holds a part, and the names of the files handed in."""
        part, work = self._marks(key).part, self._work(submission)
        cells = [] if work.cause else self._review_cells(part, work)
        files = list(self._files(work.student))[:_MOST_FILES]
        return {"cells": figures.whole_notebook(cells, bool(work.files)), "files": files}

    def _review_cells(self, part: Part, work: Work) -> list[Json]:
        path = self.course.review_notebook(work.student, self.info.name, part.notebook)
        return figures.review_cells(path)

    def _answer(self, part: Part, work: Work, answer: Answer) -> Json:
        if result := answer.result:
            verdict = result.verdict.message(part.label)
            return {"html": code_html(result.code), "verdict": verdict, "doubt": result.doubt}
        if work.cause:
            return {"cause": work.cause, "files": list(self._files(work.student))[:_MOST_FILES]}
        if answer.is_blank:
            return {"html": "", "isBlank": True}
        cells = self._review_cells(part, work)
        is_lost = answer.text is None
        shown = figures.around(cells, part.grade_id, bool(work.files), is_lost)
        if not is_lost:
            return {"html": answer.html, "figures": shown}
        files = list(self._files(work.student))[:_MOST_FILES]
        return {"html": "", "figures": shown, "elsewhere": answer.elsewhere, "files": files}

    def _other_answers(self, visitor: Visitor, submission: str, work: Work) -> Json:
        written = (
            found for found in work.answers.items() if found[1].html and found[0] in self.parts
        )
        answers = [{"label": self.parts[key].label, "html": found.html} for key, found in written]
        name = self._name(visitor, submission, work.student)
        cells = stray_cells(self.course, self.info, work.student, work.notebook)
        return {"name": name, "answers": answers, "cells": cells}

    def _sheet(self, submission: str) -> list[Json]:
        """Every score of one submission."""
        theirs = select(_NOTEBOOKS.c.id).where(_NOTEBOOKS.c.assignment_id == submission)
        rows = self._db.execute(select(_GRADES).where(_GRADES.c.notebook_id.in_(theirs)))
        grades = {row.cell_id: row for row in rows}
        return [
            self._about(part)
            | {"pending": grade.needs_manual_grade}
            | {"score": grade.auto_score if grade.manual_score is None else grade.manual_score}
            for key, part in self.parts.items()
            if (grade := grades.get(self._cells[key][0]))
        ]

    def view(self, visitor: Visitor, key: str, submission: str, move: str) -> Json:
        """An answer to a part, with all that marking it takes.

        From `submission`, `move` goes to the `next` open one, `forward`, `back`, or stays `here`.
        With `alone`, it stays, and leaves out the submissions that have the same answer.
        """
        if move == "alone" and not key:
            self._work(submission)
            key = min(self._sheet(submission), key=lambda row: not row["pending"])["key"]
        marks, class_work = self._marks(key), self._class_work.current(self._db)
        now, taken = marks.read(), self._claims.others(visitor.page, key)
        if submission and not (submission in now and submission in class_work):
            raise UserError("The gradebook has no such submission: go back to the overview.")
        batches = self._orders[key].batches(now, class_work)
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
        self._claims.hold(visitor.page, visitor.marker, key, members)
        comments = Counter(mark.decision.comment for mark in now.values() if mark.decision.comment)
        listed = [now[member] for each in batches for member in each.members]
        return {
            "part": self._about(marks.part)
            | {"prompt": marks.part.prompt, "model": marks.part.model},
            "items": _items(marks.items()),
            "uses": Counter(item for mark in now.values() for item in mark.decision.met or ()),
            "sourceItems": _items(marks.part.items) if marks.source_has_changed() else None,
            "comments": [text for text, _ in comments.most_common(_MOST_COMMENTS)],
            "total": len(listed),
            "left": sum(mark.decision.pending for mark in listed),
            "markers": sorted(set(taken.values())),
            "history": _history(changes.history(self._db, marks.cell_id)),
            "sheet": self._sheet(submission) if move == "alone" else None,
            "card": self._card(visitor, marks, members, now, class_work) if members else None,
        }

    def _card(
        self,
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
            "name": self._name(visitor, first, work.student),
            "stamps": {at: changes.stamp(now[at], class_work[at], marks) for at in members},
            "heldBy": self._claims.others(visitor.page, part.key).get(first),
            "answer": self._answer(part, work, work.answer(part.key)),
            "others": [
                self._other_answers(visitor, at, class_work[at])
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
            "history": _history(changes.history(self._db, marks.cell_id, first, 1)),
        }

    def hold(self, visitor: Visitor, key: str, members: Sequence[str]) -> None:
        """Renew a page's claim on what it shows."""
        self._claims.hold(visitor.page, visitor.marker, key, members)

    @contextmanager
    def changing(self, visitor: Visitor, key: str, request: str) -> Iterator[changes.Change | None]:
        """One transaction for a change. It yields None if this request was already carried out."""
        try:
            number, marks = changes.begin(self._db, request, visitor.marker), self._marks(key)
            class_work = self._class_work.current(self._db)
            yield changes.Change(self._db, number, marks, class_work) if number else None
            self._db.commit()
        finally:
            self._db.rollback()
