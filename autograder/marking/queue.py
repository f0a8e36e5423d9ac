"""The order in which a part's answers are marked, and who is at work on which."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from autograder.marking.answers import Work, similar_order
from autograder.marking.marks import CellMark
from autograder.marking.parts import Part

# A page renews its claim more often than this, even where a browser slows a hidden tab's timers.
CLAIM_SECONDS = 150
# These blanks are shown with each student's other answers, so a batch must fit on a page.
MOST_UNSURE_BLANKS = 10


@dataclass(frozen=True)
class Batch:
    """Submissions whose answers to a part are the same and have the same mark.

    It is `open` if it waits for a marker.
    """

    members: list[str]
    open: bool


class Order:
    """The order of one part's answers: blanks first, then each beside the most similar."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._rank: dict[str, int] = {}

    def batches(self, marks: Mapping[str, CellMark], class_work: Mapping[str, Work]) -> list[Batch]:
        """The answers in order. A submission that the grader could not read has none."""
        key, is_question = self._part.key, self._part.is_question
        readable = (at for at in sorted(marks) if at in class_work and not class_work[at].cause)
        answers = {at: class_work[at].answer(key) for at in readable}
        texts = {answer.digest: answer.text or "" for answer in answers.values()}
        if not texts.keys() <= self._rank.keys():
            digests = sorted(texts, key=lambda digest: (len(texts[digest]), digest))
            order = similar_order([texts[digest] for digest in digests])
            self._rank = {digests[at]: rank for rank, at in enumerate(order)}
        groups: dict[tuple[object, ...], list[str]] = defaultdict(list)
        unsure = 0
        for at in sorted(answers, key=lambda at: self._rank[answers[at].digest]):
            answer, mark = answers[at], marks[at]
            # An answer that may lie elsewhere needs its own look, and an override is personal.
            same: object = at
            if answer.is_blank and answer.text is None:
                same, unsure = unsure // MOST_UNSURE_BLANKS, unsure + 1
            elif answer.is_blank or (answer.text and (is_question or mark.decision.pending)):
                same = answer.digest
            groups[mark.decision.pending, same, mark.decision, mark.auto].append(at)
        return [Batch(members, bool(alike[0])) for alike, members in groups.items()]


@dataclass(frozen=True)
class _Claim:
    part: str
    members: frozenset[str]
    marker: str
    until: float


class Claims:
    """What each open page is showing. A claim only steers others away: it locks nothing."""

    def __init__(self) -> None:
        self._by_page: dict[str, _Claim] = {}

    def hold(self, page: str, marker: str, part: str, members: Collection[str]) -> None:
        """Note what a page shows, in place of what it showed before."""
        now = time.monotonic()
        self._by_page = {key: claim for key, claim in self._by_page.items() if claim.until > now}
        self._by_page[page] = _Claim(part, frozenset(members), marker, now + CLAIM_SECONDS)

    def others(self, page: str, part: str) -> dict[str, str]:
        """By submission, the marker who has its answer to this part open on another page."""
        return {
            member: claim.marker
            for key, claim in self._by_page.items()
            if key != page and claim.part == part and claim.until > time.monotonic()
            for member in claim.members
        }


def next_open(batches: Sequence[Batch], after: int | None, taken: Collection[str]) -> int | None:
    """The position of the next open batch that nobody else has.

    Someone who joins or catches up with another marker goes on from the middle of what is left,
    so that each of them gets a run of similar answers.
    """
    start = 0 if after is None else after + 1
    ahead = [at for at in (*range(start, len(batches)), *range(start)) if batches[at].open]
    free = [at for at in ahead if not any(member in taken for member in batches[at].members)]
    if not free:
        return None
    return free[0] if free[0] == ahead[0] else free[len(free) // 2]
