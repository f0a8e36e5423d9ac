"""How far the marks of a class have come in one assignment, and what the rest wait for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from autograder.gradebook.marks import Mark
from autograder.gradebook.status import Status

_STAGES = FINAL, NOT_FINAL, IN_REVIEW, NOT_GRADED, MISSING = (
    "final",
    "not final",
    "in need of review",
    "not graded yet",
    "missing",
)


def _stage(mark: Mark) -> str:
    if mark.final:
        return FINAL
    if not mark.state.is_graded:
        return NOT_GRADED
    stages = {Status.NEEDS_REVIEW: IN_REVIEW, Status.MISSING: MISSING}
    return stages.get(mark.state.status, NOT_FINAL)


@dataclass(frozen=True)
class Tally:
    """A tally of one assignment's marks.

    `counts` are by stage. `reasons` pair each reason why a mark is not final with the students
    whom it concerns, the commonest first. `missing` are the students who have handed nothing in.
    """

    counts: Counter[str]
    reasons: list[tuple[str, list[str]]]
    missing: list[str]

    @classmethod
    def of(cls, marks: Iterable[Mark]) -> "Tally":
        """The tally of these marks."""
        counts: Counter[str] = Counter()
        reasons: dict[str, list[str]] = {}
        missing = []
        for mark in marks:
            counts[stage := _stage(mark)] += 1
            if stage == MISSING:
                missing.append(mark.state.student)
            for reason in mark.reasons:
                reasons.setdefault(reason, []).append(mark.state.student)
        return cls(counts, sorted(reasons.items(), key=lambda item: -len(item[1])), missing)

    @property
    def has_begun(self) -> bool:
        """Whether anyone has handed in."""
        return self.counts[MISSING] < self.counts.total()

    @property
    def summary(self) -> str:
        """The counts, as a sentence."""
        if not self.has_begun:
            return "Nobody has handed it in."
        return ", ".join(f"{self.counts[s]} {s}" for s in _STAGES if self.counts[s]) + "."
