"""The figures of the report, from each student's result."""

import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from autograder.build.naming import check_id
from autograder.grading.records import Finding
from autograder.marks.results import Result
from mvalib.catalogue import Entry

BINS = 10


@dataclass(frozen=True)
class Success:
    """How many students earned all, some or none of an exercise's points, or left it blank."""

    entry: Entry
    full: int
    partial: int
    wrong: int
    blank: int


@dataclass(frozen=True)
class Mistake:
    entry: Entry
    text: str
    students: list[str]
    example: str


@dataclass(frozen=True)
class Place:
    rank: int
    student: str
    measure: float
    points: float


def findings(results: Sequence[Result]) -> dict[str, dict[str, Finding]]:
    """By exercise and student, of those who have a score."""
    found: dict[str, dict[str, Finding]] = defaultdict(dict)
    for filed in (result.standing.filed for result in results):
        for finding in filed.record.findings if filed and filed.record else ():
            assert filed is not None
            found[finding.key][filed.student] = finding
    return found


def histogram(marks: Sequence[float], most: float) -> list[int]:
    """A mark on an edge falls in the upper bin, and full marks in the last."""
    bins = Counter(min(BINS - 1, int(round(BINS * mark / most, 6))) for mark in marks)
    return [bins[at] for at in range(BINS)]


def success(entry: Entry, results: Sequence[Result], found: dict[str, Finding]) -> Success:
    counts: Counter[str] = Counter()
    for filed in filter(None, (result.standing.filed for result in results)):
        mark, finding = filed.marks[check_id(entry.key)], found.get(filed.student)
        nothing = "blank" if finding and finding.verdict.blank else "wrong"
        counts["full" if mark.points >= mark.most else "partial" if mark.points else nothing] += 1
    return Success(entry, *(counts[kind] for kind in ("full", "partial", "wrong", "blank")))


def mistakes(entry: Entry, found: dict[str, Finding]) -> Iterator[Mistake]:
    """Failures with no diagnosis are grouped by the property that failed."""
    groups: dict[str, list[str]] = defaultdict(list)
    for student, finding in found.items():
        verdict = finding.verdict
        if not (verdict.passed or verdict.blank or finding.measure is not None):
            plain = f"fails when {verdict.when}" if verdict.when else verdict.summary
            groups[verdict.diagnosis or f"No diagnosis: {plain}."].append(student)
    for text, students in groups.items():
        yield Mistake(entry, text, students, found[students[0]].code)


def ranking(entry: Entry, found: dict[str, Finding]) -> list[Place]:
    """Equal measures share a rank. Empty unless the exercise is a contest."""
    scored = sorted((-f.measure, s) for s, f in found.items() if f.measure is not None)
    return [
        Place(bisect.bisect_left(scored, (low,)) + 1, who, -low, found[who].share * entry.points)
        for low, who in scored
    ]
