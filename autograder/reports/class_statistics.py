"""The figures of the report, from each student's result."""

import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.gradebook.marks import Mark
from autograder.gradebook.scores import StoredSubmission
from autograder.model.cell_ids import scored_cell
from autograder.model.results import ExerciseResult
from mvalib.workbook.catalogue import ExerciseInfo

BINS = 10


@dataclass(frozen=True)
class Success:
    """How many students earned all, some or none of an exercise's points, or left it blank."""

    exercise: ExerciseInfo
    full: int
    partial: int
    wrong: int
    blank: int


@dataclass(frozen=True)
class Place:
    """One student's place in the ranking of a contest."""

    rank: int
    student: str
    measure: float
    points: float


def submissions_of(marks: Sequence[Mark]) -> list[StoredSubmission]:
    """The submissions that have scores. That of a group counts once."""
    stored = filter(None, (mark.state.stored for mark in marks))
    return list({each.student: each for each in stored}.values())


def exercise_results(
    submissions: Sequence[StoredSubmission],
) -> dict[str, dict[str, ExerciseResult]]:
    """The grader's results, by exercise and student."""
    found: dict[str, dict[str, ExerciseResult]] = defaultdict(dict)
    for stored in submissions:
        for result in stored.record.findings if stored.record else ():
            found[result.key][stored.student] = result
    return found


def histogram(marks: Sequence[float], most: float) -> list[int]:
    """The number of marks in each bin. One on an edge goes up, and full marks go in the last."""
    bins = Counter(min(BINS - 1, int(round(BINS * mark / most, 6))) for mark in marks)
    return [bins[at] for at in range(BINS)]


def success(
    exercise: ExerciseInfo,
    submissions: Sequence[StoredSubmission],
    found: dict[str, ExerciseResult],
) -> Success:
    """Count how the class did in one exercise."""
    counts: Counter[str] = Counter()
    for stored in submissions:
        score, result = stored.marks[scored_cell(exercise)], found.get(stored.student)
        if score.pending and score.manual is None:  # the fault may be the grader's
            continue
        nothing = "blank" if result and result.verdict.blank else "wrong"
        counts[
            "full" if score.points >= score.most else "partial" if score.points else nothing
        ] += 1
    return Success(exercise, *(counts[kind] for kind in ("full", "partial", "wrong", "blank")))


def ranking(exercise: ExerciseInfo, found: dict[str, ExerciseResult]) -> list[Place]:
    """The ranking in a contest, where equal measures share a rank. Other exercises have none."""
    scored = sorted((-f.measure, s) for s, f in found.items() if f.measure is not None)
    return [
        Place(bisect.bisect_left(scored, (low,)) + 1, who, -low, found[who].share * exercise.points)
        for low, who in scored
    ]
