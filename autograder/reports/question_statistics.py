"""How the class did in each written question, and in each of its rubric items."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from autograder.gradebook.scores import StoredSubmission
from autograder.model.rubric import RubricItem
from autograder.reports.given import question_labels
from mvalib.workbook.catalogue import AssignmentInfo


@dataclass(frozen=True)
class ItemResult:
    """A rubric item, and the students who `lost` points by it, of the `judged` ones."""

    item: RubricItem
    lost: list[str]
    judged: int


@dataclass(frozen=True)
class QuestionResult:
    """A written question: the points of each marked answer, and who left it blank.

    A blank answer counts in neither `scores` nor `items`.
    """

    label: str
    most: float
    further: bool
    scores: dict[str, float]
    blank: list[str]
    items: list[ItemResult]


def _items(key: str, marked: Sequence[StoredSubmission]) -> list[ItemResult]:
    judged = [stored for stored in marked if key in stored.rubrics]
    lost: dict[RubricItem, list[str]] = defaultdict(list)
    for stored in judged:
        for item, met in stored.rubrics[key].items:
            lost[item] += [stored.student] * (met == (item.points < 0))
    return [ItemResult(item, students, len(judged)) for item, students in lost.items()]


def _is_blank(key: str, stored: StoredSubmission) -> bool:
    """Whether nothing was written, and no marker has found an answer elsewhere."""
    written = stored.record.written if stored.record else ()
    score = stored.marks[key]
    empty = any(answer.key == key and not answer.text for answer in written)
    return empty and not (score.pending or score.points)


def question_results(
    assignment: AssignmentInfo, submissions: Sequence[StoredSubmission]
) -> Iterator[QuestionResult]:
    """The result of each written question, in order."""
    labels = question_labels(assignment)
    for question in assignment.questions:
        key = question.key
        blank = [stored.student for stored in submissions if _is_blank(key, stored)]
        marked = [s for s in submissions if not (s.marks[key].pending or _is_blank(key, s))]
        scores = {stored.student: stored.marks[key].points for stored in marked}
        yield QuestionResult(
            labels[key], question.points, question.further, scores, blank, _items(key, marked)
        )
