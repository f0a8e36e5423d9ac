"""What each student answered, read from the grader's records, and which answers are alike."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from nbgrader import api
from sqlalchemy import literal_column, select

from autograder.gradebook.tables import RECORDS
from autograder.model.results import AMONG_ANSWERS, ExerciseResult, GradingRecord

_SUBMISSIONS, _NOTEBOOKS = api.SubmittedAssignment.__table__, api.SubmittedNotebook.__table__
_COMPARED = 2_000


@dataclass(frozen=True)
class Answer:
    """One student's answer to one part. `text` is None if the grader did not find it.

    Answers with the same `digest` differ in white space at most. `result` is set for an exercise.
    `elsewhere` says where to look for one that was not found.
    """

    text: str | None = None
    html: str = ""
    digest: str = ""
    result: ExerciseResult | None = None
    elsewhere: str = ""

    @property
    def is_blank(self) -> bool:
        """Whether a written answer is blank, with nothing but other answers that could hold it."""
        return self.result is None and (self.text == "" or self.elsewhere == AMONG_ANSWERS)


def _digest(*texts: str) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()


def _answers(record: GradingRecord) -> dict[str, Answer]:
    found = {}
    for each in record.written:
        # Indentation matters in code, and the HTML holds the pictures.
        shown = each.html if "<pre" in each.html else " ".join(each.html.split())
        digest = "" if each.text is None else _digest(shown)
        found[each.key] = Answer(each.text, each.html, digest, elsewhere=each.elsewhere)
    for result in record.findings:
        digest = _digest(result.code, result.verdict.summary, result.doubt)
        found[result.scored_cell] = Answer(result.code, "", digest, result)
    return found


@dataclass(frozen=True)
class Work:
    """One submission. `cause` says why the grader could not read it, if so.

    `files` is the digest of what was handed in. It is empty if our grader has not seen it.
    `notebook` names the file that was graded.
    """

    student: str
    files: str
    notebook: str
    cause: str
    answers: dict[str, Answer]

    def answer(self, key: str) -> Answer:
        """The answer to a part. One that was not found changes whenever the files do."""
        found = self.answers.get(key, Answer())
        return found if found.digest else replace(found, digest=_digest(self.student, self.files))


class ClassWork:
    """The submissions to one assignment. A record is read again only once it is graded again."""

    def __init__(self, assignment_id: str) -> None:
        versions = (RECORDS.c.submission_digest, RECORDS.c.exam_digest)
        row_number: Any = literal_column(f"{RECORDS.name}.rowid")
        self._query = (
            select(_SUBMISSIONS.c.id, _SUBMISSIONS.c.student_id, RECORDS.c.notebook_id)
            .add_columns(*versions, row_number)
            .join(_NOTEBOOKS, _NOTEBOOKS.c.assignment_id == _SUBMISSIONS.c.id)
            .outerjoin(RECORDS, RECORDS.c.notebook_id == _NOTEBOOKS.c.id)
            .where(_SUBMISSIONS.c.assignment_id == assignment_id)
            .order_by(
                RECORDS.c.notebook_id.is_not(None)
            )  # of several notebooks, one has the record
        )
        self._read: dict[tuple[Any, ...], Work] = {}
        self._current: dict[str, Work] = {}
        self._version: object = None

    def current(self, db: Any) -> dict[str, Work]:
        """The submissions as the gradebook now holds them, by their ids in it."""
        # SQLite changes this number when another connection commits. Ours changes no record.
        connection = db.connection()
        changes = connection.exec_driver_sql("PRAGMA data_version").scalar()
        if (version := (connection.connection.dbapi_connection, changes)) == self._version:
            return self._current
        rows = {row[0]: tuple(row) for row in db.execute(self._query).all()}
        self._read = {
            row: self._read.get(row) or self._work(db, *row[1:4]) for row in rows.values()
        }
        self._version, self._current = version, {row[0]: work for row, work in self._read.items()}
        return self._current

    @staticmethod
    def _work(db: Any, student: str, notebook_id: str | None, files: str | None) -> Work:
        text = db.scalar(select(RECORDS.c.record).where(RECORDS.c.notebook_id == notebook_id))
        record = GradingRecord.from_json(text) if text else GradingRecord()
        return Work(student, files or "", record.file, record.cause, _answers(record))


def similar_order(texts: Sequence[str]) -> list[int]:
    """The positions of the texts, in an order where each is followed by the most similar left."""
    from sklearn.feature_extraction.text import TfidfVectorizer  # a second of start-up

    words = TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True, strip_accents="unicode")
    try:
        vectors = words.fit_transform(text[:_COMPARED] for text in texts)
    except ValueError:  # no text holds a word
        return list(range(len(texts)))
    order, taken = [0], np.zeros(len(texts), bool)
    for _ in texts[1:]:
        taken[order[-1]] = True
        likeness = vectors @ vectors[order[-1]].toarray()[0]
        order.append(int(np.argmax(np.where(taken, -1, likeness))))
    return order
