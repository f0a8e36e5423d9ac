"""Judge the outcomes of a suite, and put the verdict in words."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mvalib.errors import CODE
from mvalib.workbook.checks import rules, wording
from mvalib.workbook.checks.cases import EXAMPLE, Case, Close, Outcome, Suite
from mvalib.workbook.checks.common_errors import common_error_hint
from mvalib.workbook.checks.diagnosis import Match, known_mistake
from mvalib.workbook.checks.running import UNDEFINED, UNSOLVED

BLANK = "not answered yet"
SLOW = "your code did not finish"
MAYBE = "Could this be the cause? "
_MOST_OBSERVED = 4


@dataclass(frozen=True)
class Verdict:
    """The result of a check, in words.

    `when` names the property that failed, `finding` what came out, and `diagnosis` why. `pointer`
    says where to look, in the student's lines that `excerpt` marks. It is `settled` when a known
    mistake explains every failure.
    """

    passed: bool
    summary: str
    when: str = ""
    finding: str = ""
    diagnosis: str = ""
    printed: str = ""
    case: int = 0
    pointer: str = ""
    excerpt: str = ""
    settled: bool = False

    @property
    def blank(self) -> bool:
        """Whether the exercise is not answered yet."""
        return self.summary == BLANK

    def message(self, label: str) -> str:
        """The text that a student reads, for the exercise with this label."""
        lines = [self.finding, self.diagnosis, self.pointer, textwrap.indent(self.excerpt, CODE)]
        if self.printed.strip():
            lines += ["Your code printed:", textwrap.indent(self.printed.rstrip(), "  ")]
        details = (textwrap.indent(line, "  ") for line in lines if line)
        return "\n".join([f"{'✓' if self.passed else '✗'} {label}: {self.summary}", *details])


def too_slow(seconds: float) -> Verdict:
    """The verdict on an answer that passed this time limit."""
    advice = "Look for a loop whose condition never turns false, or work repeated in a loop."
    return Verdict(False, f"{SLOW} within {seconds:g} seconds", diagnosis=advice)


def blocked(function: str, label: str, blank: bool) -> Verdict:
    """The verdict on a failing answer that calls `function`, of the earlier exercise `label`."""
    state = "is not answered yet, or its cell has not been run" if blank else "fails its own check"
    advice = (
        f"Your code calls {function}, which {state}. Finish {label} first: this one may be right."
    )
    return Verdict(False, f"waits for exercise {label}", diagnosis=advice)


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
    if not problems and suite.contest:
        note = f"That earns no points yet: they depend on its {suite.contest} on held-out data."
        return Verdict(True, "admitted to the contest", note)
    if not problems:
        count = len(properties)
        return Verdict(True, f"all {count} properties hold" if count > 1 else "its property holds")

    broken = {(suite.cases[i].function, suite.cases[i].when) for i in problems}
    summary = f"{len(properties) - len(broken)} of {len(properties)} properties hold"
    failures = Failures(suite, outcomes, problems, suite.cases[min(problems)].function)
    if match := failures.known_mistake():
        index = failures.smallest_first(match.cases)[0]
        verdict = failures.verdict(summary, index, worded(match, doubted=not match.complete))
        return replace(verdict, settled=match.settled)
    return failures.verdict(summary, *failures.observation())


def passing_functions(suite: Suite, outcomes: Sequence[Outcome]) -> dict[str, bool]:
    """Whether each function of an exercise passes its cases. A barred call fails them all."""
    is_barred = any(outcome.barred for outcome in outcomes)
    passing = {case.function: not is_barred for case in suite.cases}
    for case, outcome in zip(suite.cases, outcomes, strict=True):
        passing[case.function] = passing[case.function] and not problem(case, outcome)
    return passing


def worded(match: Match, doubted: bool = False) -> str:
    """A known mistake as a statement, or as a question if it is only likely."""
    if doubted and not match.sure:
        return f"{MAYBE}{match.diagnosis}"
    return match.diagnosis


def _size(case: Case) -> tuple[bool, int]:
    """Empty inputs count as the largest: a fault that others show too is hard to see in them."""
    values = [
        value for value in case.inputs.values() if isinstance(value, list | tuple | np.ndarray)
    ]
    is_empty = any(np.iterable(value) and not len(value) for value in values)
    return is_empty, sum(array.size for _, array in rules.leaves(values))


@dataclass(frozen=True)
class Failures:
    """An answer's outcomes, their `problems` by the case's index, and the function to blame."""

    suite: Suite
    outcomes: Sequence[Outcome]
    problems: Mapping[int, str]
    function: str

    def smallest_first(self, among: Iterable[int] | None = None) -> list[int]:
        """The function's failing cases, from the easiest to trace on paper."""
        cases = self.suite.cases
        chosen = [i for i in among or self.problems if i in self.problems]
        own = [index for index in chosen if cases[index].function == self.function]
        return sorted(own, key=lambda i: (cases[i].when != EXAMPLE, _size(cases[i]), i))

    def known_mistake(self) -> Match | None:
        """The listed mistake that explains the function's failures, or some of them."""
        return known_mistake(self.suite, self.outcomes, list(self.problems), self.function)

    def observation(self, among: Iterable[int] | None = None) -> tuple[int, str]:
        """The smallest failing case about which something can be said, and what that is."""
        pairs = list(zip(self.suite.cases, self.outcomes, strict=True))
        results = [pair for pair in pairs if pair[0].function == self.function]
        order = self.smallest_first(among)
        for index in order[:_MOST_OBSERVED]:
            hint = common_error_hint(*pairs[index], results)
            if hint or self.outcomes[index].error:
                return index, hint or ""
        return order[0], ""

    def verdict(self, summary: str, index: int, diagnosis: str) -> Verdict:
        """The verdict that shows one failing case."""
        case, outcome = self.suite.cases[index], self.outcomes[index]
        has_several = any(other.function != case.function for other in self.suite.cases)
        subject = f"{case.function} fails" if has_several else "Fails"
        finding = f"{subject} {circumstances(case)}: {self.problems[index]}."
        got, expected = wording.whole(outcome.value), wording.whole(case.expected)
        is_plain = got and expected and got != expected and not (outcome.error or outcome.changed)
        if is_plain and isinstance(case.rule, Close) and np.iterable(outcome.value):
            finding += f" You return {got}, expected {expected}."
        return Verdict(False, summary, case.when, finding, diagnosis, outcome.printed, index)


def circumstances(case: Case) -> str:
    """A case in words, such as `when X is tall (X is 30×4, lam = 5)`."""
    inputs = wording.inputs(case.inputs)
    return f"when {case.when}{f' ({inputs})' if inputs else ''}"


def _unsolved(outcome: Outcome) -> str:
    _, _, function = outcome.detail.partition(", at `")[0].rpartition(" in ")
    where = f" in {function}" if function.isidentifier() else ""
    return f"Replace `raise NotImplementedError()`{where} with your code, and run that cell again."
