"""What to teach again: wherever many students lost points, whatever the kind of work."""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from autograder.model.results import ExerciseResult
from autograder.reports.question_statistics import QuestionResult
from mvalib.workbook.catalogue import ExerciseInfo


@dataclass(frozen=True)
class Topic:
    """One way of losing points in an exercise or a question, and the `students` who did, `of` all.

    `example` is the code of one of them. `item` is the text of a rubric item, in Markdown.
    """

    label: str
    text: str
    students: list[str]
    of: int
    example: str = ""
    item: str = ""


def exercise_topics(exercise: ExerciseInfo, found: Mapping[str, ExerciseResult]) -> Iterator[Topic]:
    """The mistakes in an exercise, by diagnosis or by what failed, and weak contest entries."""
    groups: dict[str, list[str]] = defaultdict(list)
    measures = [result.measure for result in found.values() if result.measure is not None]
    median = statistics.median(measures or [0])
    for student, result in found.items():
        verdict = result.verdict
        if result.measure is not None:
            if result.share < 0.5:
                weak = "It runs, but earns under half of the points. The class's median score is"
                groups[f"{weak} {median:.3f}."].append(student)
        elif not (verdict.passed or verdict.blank or result.doubt):
            plain = f"fails when {verdict.when}" if verdict.when else verdict.summary
            groups[verdict.diagnosis or f"No diagnosis: {plain}."].append(student)
    for text, students in groups.items():
        yield Topic(exercise.label, text, students, len(found), found[students[0]].code)


def question_topics(question: QuestionResult) -> Iterator[Topic]:
    """The rubric items that answers missed or, without a rubric, the weak answers."""
    for each in question.items:
        text = "A deduction:" if each.item.points < 0 else "Missed:"
        yield Topic(question.label, text, each.lost, each.judged, item=each.item.text)
    if not question.items:
        weak = [
            student for student, points in question.scores.items() if points <= question.most / 2
        ]
        text = "Earned half of the points or less."
        yield Topic(question.label, text, weak if question.most else [], len(question.scores))


def commonest(topics: Iterable[Topic]) -> list[Topic]:
    """The topics that concern anyone, with the most students first."""
    return sorted((topic for topic in topics if topic.students), key=lambda t: -len(t.students))
