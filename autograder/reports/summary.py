"""What `mva grade` says of the class when it ends."""

import statistics
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from autograder.gradebook.marks import Mark
from autograder.gradebook.status import Status
from autograder.grading.find_notebook import listed
from mvalib.workbook.catalogue import AssignmentInfo

_MOST_LISTED = 20


class Outcome(Enum):
    """What a run did to a submission. One is `RESCORED` if the same files now earn other points."""

    UNCHANGED = auto()
    GRADED = auto()
    RESCORED = auto()


def printable(text: str) -> str:
    """The text without control characters, so that a file's name cannot drive a terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


class Summary:
    """The running tally of one grading run."""

    def __init__(self, assignment: AssignmentInfo) -> None:
        self._assignment = assignment
        self._graded_now = self._pending = self._final = 0
        self._rescored: list[str] = []
        self._scores: list[float] = []
        self._notes: dict[Status, list[str]] = {status: [] for status in Status}
        self._failed: Counter[str] = Counter()

    def add(self, mark: Mark, outcome: Outcome) -> None:
        """Count one submission."""
        state = mark.state
        self._graded_now += outcome != Outcome.UNCHANGED
        self._rescored += [printable(state.student)] * (outcome == Outcome.RESCORED)
        self._final += mark.final
        self._pending += state.pending
        self._notes[state.status].append(printable(f"  {state.student}: {state.note}"))
        if state.stored and mark.mark is not None:
            self._scores.append(sum(score.points for score in state.exercises))
            results = state.stored.record.findings if state.stored.record else []
            self._failed.update(result.key for result in results if not result.verdict.passed)

    def lines(self) -> Iterator[str]:
        """The lines to print."""
        total = sum(map(len, self._notes.values()))
        unchanged = total - self._graded_now
        yield f"{self._assignment.name}: {self._graded_now} graded now, {unchanged} unchanged."
        exercises = self._assignment.exercises
        if self._scores:
            low, middle, high = (f(self._scores) for f in (min, statistics.median, max))
            most = sum(exercise.points for exercise in exercises)
            yield f"Exercises, of {most:g}: lowest {low:g}, median {middle:g}, highest {high:g}."
        core = [
            exercise
            for exercise in exercises
            if not exercise.further and self._failed[exercise.key]
        ]
        if hardest := sorted(core, key=lambda exercise: -self._failed[exercise.key])[:3]:
            yield "Most often failed: " + ", ".join(
                f"{e.label} ({self._failed[e.key]})" for e in hardest
            )
        if self._rescored:
            yield f"Regrading changed the points of {listed(sorted(self._rescored), _MOST_LISTED)}."
        advice = f" `mva status {self._assignment.name}` says what the others wait for."
        yield f"Final marks: {self._final} of {total}.{advice * (self._final < total)}"
        if self._pending:
            verb = "has" if self._pending == 1 else "have"
            yield f"{self._pending} {verb} answers to mark: run `mva mark {self._assignment.name}`."
        if repaired := sorted(self._notes[Status.REPAIRED]):
            yield from (f"Repaired ({len(repaired)}):", *repaired[:_MOST_LISTED])
            if len(repaired) > _MOST_LISTED:
                yield f"  and {len(repaired) - _MOST_LISTED} more, named by `mva export`."
        if review := sorted(self._notes[Status.NEEDS_REVIEW]):
            yield from (f"In need of review, with no mark ({len(review)}):", *review)
