"""Judge the outcomes of a suite, and put the verdict in words."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from mvalib.workbook.checks import rules, wording
from mvalib.workbook.checks.cases import Case, Outcome, Suite
from mvalib.workbook.checks.common_errors import common_error_hint
from mvalib.workbook.checks.diagnosis import known_mistake
from mvalib.workbook.checks.running import UNDEFINED, UNSOLVED

BLANK = "not answered yet"


@dataclass(frozen=True)
class Verdict:
    """The result of a check, in words.

    `when` names the property that failed, `finding` what came out, and `diagnosis` why.
    """

    passed: bool
    summary: str
    when: str = ""
    finding: str = ""
    diagnosis: str = ""
    printed: str = ""
    case: int = 0

    @property
    def blank(self) -> bool:
        """Whether the exercise is not answered yet."""
        return self.summary == BLANK

    def message(self, label: str) -> str:
        """The text that a student reads, for the exercise with this label."""
        lines = [self.finding, self.diagnosis]
        if self.printed.strip():
            lines += ["Your code printed:", textwrap.indent(self.printed.rstrip(), "  ")]
        details = (textwrap.indent(line, "  ") for line in lines if line)
        return "\n".join([f"{'✓' if self.passed else '✗'} {label}: {self.summary}", *details])


def too_slow(seconds: float) -> Verdict:
    """The verdict on an answer that passed this time limit."""
    advice = "Look for a loop whose condition never turns false, or work repeated in a loop."
    return Verdict(False, f"your code did not finish within {seconds:g} seconds", diagnosis=advice)


def problem(case: Case, outcome: Outcome) -> str | None:
    """Why this outcome fails the case, or None."""
    if outcome.error == UNDEFINED:
        return f"{case.function} is not defined"
    if outcome.error == UNSOLVED:
        return f"{case.function} reaches a `raise NotImplementedError()`"
    if outcome.error:
        return f"{case.function} stops with {outcome.detail or outcome.error}"
    if outcome.changed:
        return f"{case.function} changes its input {outcome.changed}"
    if outcome.unseeded:
        return f"{case.function} gives two different results for the same {outcome.unseeded}"
    return rules.fault(outcome.value, case)


def judge(suite: Suite, outcomes: Sequence[Outcome]) -> Verdict:
    """The verdict on what an answer gave for each case of a suite."""
    pairs = list(zip(suite.cases, outcomes, strict=True))
    if all(outcome.error == UNSOLVED for outcome in outcomes):
        return Verdict(False, BLANK, finding=_unsolved(outcomes[0]))
    if all(outcome.error == UNDEFINED for outcome in outcomes):
        advice = "Run the cell that defines it, and keep the name that it was given."
        return Verdict(False, f"{suite.cases[0].function} is not defined", diagnosis=advice)
    for name in suite.barred:
        if any(name in outcome.barred.split(", ") for outcome in outcomes):
            advice = "That call does the exercise for you, so it earns nothing here. Write it out."
            return Verdict(False, f"uses {name}, which this exercise bars", diagnosis=advice)

    problems = {i: found for i, pair in enumerate(pairs) if (found := problem(*pair))}
    properties = {(case.function, case.when) for case in suite.cases}
    if not problems:
        count = len(properties)
        return Verdict(True, f"all {count} properties hold" if count > 1 else "its property holds")

    broken = {(suite.cases[i].function, suite.cases[i].when) for i in problems}
    diagnosis, index = known_mistake(suite, outcomes, problems) or (
        common_error_hint([pairs[i] for i in problems]) or "",
        min(problems),
    )
    case = suite.cases[index]
    subject = f"{case.function} fails" if len({name for name, _ in properties}) > 1 else "Fails"
    inputs = wording.inputs(case.inputs)
    return Verdict(
        False,
        f"{len(properties) - len(broken)} of {len(properties)} properties hold",
        case.when,
        f"{subject} when {case.when}{f' ({inputs})' if inputs else ''}: {problems[index]}.",
        diagnosis,
        outcomes[index].printed,
        index,
    )


def _unsolved(outcome: Outcome) -> str:
    _, _, function = outcome.detail.partition(", at `")[0].rpartition(" in ")
    where = f" in {function}" if function.isidentifier() else ""
    return f"Replace `raise NotImplementedError()`{where} with your code, and run that cell again."
