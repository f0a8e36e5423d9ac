"""Whether what a person gave or wrote for one grading of a submission holds for the next."""

from dataclasses import dataclass, replace
from functools import cached_property

from autograder.model.results import AMONG_ANSWERS, GradingRecord


@dataclass(frozen=True)
class Revision:
    """Two gradings of one student's work in a row. `same_work` says that the files are the same."""

    before: GradingRecord
    after: GradingRecord
    same_work: bool

    @cached_property
    def changed(self) -> frozenset[str] | None:
        """The graded cells whose answers may have changed. None stands for all of them."""
        before, after = self.before, self.after
        if before.cause or after.cause:
            return frozenset() if self.same_work else None
        code = {result.scored_cell: result.code for result in before.findings}
        changed = {
            result.scored_cell
            for result in after.findings
            # Doubted code was judged by a person, who may have looked at any of the files.
            if not self.same_work and (result.doubt or result.code != code.get(result.scored_cell))
        }
        earlier = {answer.key: answer for answer in before.written}
        new_documents = bool(before.documents) and before.documents != after.documents
        for answer in after.written:
            old = earlier.get(answer.key)
            if (
                old is None
                or (old.text or "") != (answer.text or "")
                or not self.same_work
                and (None in (old.text, answer.text) or old.html != answer.html or new_documents)
            ):
                changed.add(answer.key)
        return frozenset(changed)

    def has_changed(self, cell: str) -> bool:
        """Whether the answer that this cell scores may have changed."""
        return self.changed is None or cell in self.changed

    def record(self) -> GradingRecord:
        """The record to store.

        Format 1 gave a final 0 to a blank beside other answers and their comments. The same
        files keep it.
        """
        blank = {
            answer.key for answer in self.before.written if self.same_work and answer.text == ""
        }
        written = [
            replace(answer, text="", elsewhere="")
            if answer.key in blank and answer.elsewhere == AMONG_ANSWERS
            else answer
            for answer in self.after.written
        ]
        return replace(self.after, written=written)
