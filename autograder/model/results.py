"""What the grader found in one submission. It is stored as JSON in the gradebook."""

import json
from dataclasses import dataclass, field

from autograder.model.cell_ids import check_id
from mvalib.errors import UserError
from mvalib.workbook.checks.verdict import Verdict

FORMAT = 1
# The least reason for a person to look at a blank answer.
AMONG_ANSWERS = "the other answers, or in the comments of their code"


@dataclass(frozen=True)
class ExerciseResult:
    """The result of one exercise: the `share` of its points that are earned, and why.

    `measure` is the score of a contest. `stood_in` names the earlier functions that the reference
    replaced for this verdict. `cell` is set for a test cell of an ordinary assignment.
    `doubt` is set if the lost points may be the grader's doing, and says why: a person must then
    score this exercise, and the submission's other scores stand.
    """

    key: str
    share: float
    verdict: Verdict
    code: str = ""
    stood_in: list[str] = field(default_factory=list)
    measure: float | None = None
    cell: str = ""
    doubt: str = ""

    @property
    def scored_cell(self) -> str:
        """The key of the cell that holds its score."""
        return self.cell or check_id(self.key)


@dataclass(frozen=True)
class WrittenAnswer:
    """A written answer, and its inert HTML.

    `text` is empty if it is certainly blank. It is None if it was not found, and yet something else
    was handed in: `elsewhere` then says where a person should look.
    """

    key: str
    text: str | None
    html: str = ""
    elsewhere: str = ""


@dataclass(frozen=True)
class GradingRecord:
    """All that the grader found in one submission.

    `findings` are the results of its exercises. `cause` is set if it needs review, and then
    nothing else is found. `work` and `documents` are those digests of the files, if they are known.
    """

    cause: str = ""
    file: str = ""
    repairs: list[str] = field(default_factory=list)
    findings: list[ExerciseResult] = field(default_factory=list)
    written: list[WrittenAnswer] = field(default_factory=list)
    work: str = ""
    documents: str = ""

    def shares(self) -> dict[str, float]:
        """By graded cell, the share of its points. What a person must judge is left out."""
        shares = {result.scored_cell: result.share for result in self.findings}
        return shares | {answer.key: 0.0 for answer in self.written if answer.text == ""}

    def doubts(self) -> dict[str, str]:
        """By graded cell, why its lost points may be the grader's doing."""
        return {result.scored_cell: result.doubt for result in self.findings if result.doubt}

    def to_json(self) -> str:
        """The text that the gradebook stores."""
        return json.dumps({"format": FORMAT, **vars(self)}, default=vars)

    @classmethod
    def from_json(cls, text: str) -> "GradingRecord":
        """The record that `to_json` wrote."""
        fields = json.loads(text)
        if fields.pop("format") != FORMAT:
            raise UserError("A later mvalib wrote this gradebook: upgrade to open it.")
        findings = [
            ExerciseResult(**x | {"verdict": Verdict(**x["verdict"])}) for x in fields["findings"]
        ]
        written = [WrittenAnswer(**answer) for answer in fields["written"]]
        return cls(**fields | {"findings": findings, "written": written})
