"""Find the faulty place in a student's code: the one where a small edit makes the cases pass."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from mvalib.workbook.checks import rules
from mvalib.workbook.checks.cases import Case, Close, Outcome, Suite
from mvalib.workbook.checks.diagnosis import is_listed
from mvalib.workbook.checks.edits import PLACE, RANKS, TERM, Edit, edits_of
from mvalib.workbook.checks.fingerprints import telling
from mvalib.workbook.checks.student_code import Clue, Mark
from mvalib.workbook.checks.tracing import trace_run
from mvalib.workbook.checks.trials import ENDLESS, Spent, Trials
from mvalib.workbook.checks.verdict import problem

_MOST_PLACES = 3
_MOST_LEADS = 6


@dataclass(frozen=True)
class Location:
    """Where a fault lies. An edit there helps the `mended` cases, or with `whole` passes all.

    That takes so many `edits`. They are `weak` if all add a term, which can hide a slip elsewhere.
    """

    clue: Clue
    whole: bool
    mended: Collection[int]
    edits: int = 1
    weak: bool = False


@dataclass(frozen=True, order=True)
class _Progress:
    """How near an outcome is to the expected one. Each field outweighs those after it."""

    runs: bool = False
    fits: bool = False
    right_parts: int = 0
    proportional: int = 0
    right_entries: int = 0
    nearness: float = -np.inf


def _progress(case: Case, outcome: Outcome) -> _Progress:
    if outcome.error or outcome.value is None:
        return _Progress()
    parts = proportional = entries = 0
    distance = 0.0
    try:
        for _, got, expected in rules.paired(outcome.value, case):
            got, expected = got.ravel() * 1.0, expected.ravel() * 1.0
            gaps, sizes = np.abs(got - expected), np.abs(expected)
            right = gaps <= 1e-9 + 1e-5 * sizes
            entries += int(np.count_nonzero(right & (sizes > 0)))
            if right.all():
                parts += 1
                continue
            distance += float(gaps.sum() / (sizes.sum() + 1e-12))
            overlap = abs(np.vdot(got, expected)) ** 2
            most = abs(np.vdot(got, got) * np.vdot(expected, expected))
            proportional += bool(got.size > 2 and 0 < most * (1 - 1e-10) < overlap)
    except (rules.Misfit, *rules.UNUSABLE):
        return _Progress(True)
    nearness = -round(distance, 9) if np.isfinite(distance) else -np.inf
    return _Progress(True, True, parts, proportional, entries, nearness)


def _right_parts(case: Case, outcome: Outcome) -> set[str]:
    """The results that are right, among those that no guess would get right."""
    with suppress(rules.Misfit, *rules.UNUSABLE):
        pairs = rules.paired(outcome.value, case)
        return {n for n, a, b in pairs if telling(b) and rules.agree(a, b, Close()).all()}
    return set()


@dataclass(frozen=True)
class _Lead:
    """An edit that does not mend everything, but brings the probe nearer."""

    edit: Edit
    mended: tuple[int, ...]
    listed: bool
    progress: _Progress

    @property
    def promise(self) -> tuple[int, bool, _Progress, int]:
        return len(self.mended), self.listed, self.progress, -self.edit.kind.rank


class _Search:
    """Tries each edit on one failing case, the probe, and on the others only if that passes."""

    def __init__(self, trials: Trials, suite: Suite, editable: Sequence[str]) -> None:
        self.trials, self.suite, self.editable = trials, suite, editable
        self.cases = {i: c for i, c in enumerate(suite.cases) if c.function == trials.function}
        self.spares = [case for case in suite.spares if case.function == trials.function]
        self.outcomes: dict[int, Outcome] = {}
        self.ticks: dict[int, int] = {}
        self.fixes: list[tuple[Edit, ...]] = []
        self.leads: list[_Lead] = []
        self.partial: tuple[Edit, tuple[int, ...]] | None = None
        self.failing: list[int] = []

    def measure(self) -> None:
        """Run the code as it is, and order its failing cases: the cheap and general ones first."""
        self.trials.load({})
        for index, case in self.cases.items():
            self.outcomes[index] = self.trials.run(case)
            if endless := self.outcomes[index].error == ENDLESS:
                self.trials.most_ticks = 1000
            self.ticks[index] = 100 if endless else self.trials.ticks
        failing = [i for i, case in self.cases.items() if problem(case, self.outcomes[i])]
        self.failing = sorted(failing, key=lambda i: (self.ticks[i] // 200, i))

    def _run(self, index: int) -> Outcome:
        self.trials.most_ticks = 300 + 4 * self.ticks[index]
        return self.trials.run(self.cases[index])

    def _edits(self, probe: int, ranks: Sequence[int]) -> Iterator[Edit]:
        case, trials = self.cases[probe], self.trials
        trials.most_ticks = 300 + 4 * self.ticks[probe]
        trace = trace_run(trials, case)
        for rank in ranks:
            for name in self.editable:
                inputs = case.inputs if name == trials.function else {}
                # The list is made first, since the caller changes the tree.
                yield from list(edits_of(trials.trees[name], trace, inputs, rank))

    def _load(self, *edits: Edit) -> bool:
        return self.trials.load({e.function: self.trials.trees[e.function] for e in edits})

    def _mended(self, all_or_none: bool) -> tuple[int, ...]:
        """The failing cases that the loaded code passes, or none if it breaks another."""
        mended = []
        for index in [*self.failing, *(i for i in self.cases if i not in self.failing)]:
            if not problem(self.cases[index], self._run(index)):
                mended += [index] * (index in self.failing)
            elif all_or_none or index not in self.failing:
                return ()
        return tuple(mended)

    def _holds_on_spares(self) -> bool:
        self.trials.most_ticks = 2000 + 10 * max(self.ticks.values())
        return not any(problem(case, self.trials.run(case)) for case in self.spares)

    def _is_new_place(self, edit: Edit) -> bool:
        return all(self._line(fix[0]) != self._line(edit) for fix in self.fixes)

    def _line(self, edit: Edit) -> tuple[str, int]:
        return edit.function, self.mark(edit).line

    def mark(self, edit: Edit) -> Mark:
        """Where the student is told to look."""
        return self.trials.mark(edit.function, edit.place)

    def single(self, ranks: Sequence[int]) -> None:
        """Look for one edit that mends all. Others of its rank are found too, and leads noted."""
        probe = self.failing[0]
        case, start = self.cases[probe], _progress(self.cases[probe], self.outcomes[probe])
        for edit in self._edits(probe, ranks):
            if self.fixes and edit.kind.rank > max(self.fixes[0][0].kind.rank, 1):
                return
            if not self._is_new_place(edit):
                continue
            with edit.made():
                if not self._load(edit):
                    continue
            outcome = self._run(probe)
            progress = _progress(case, outcome)
            mended = self._mended(bool(self.fixes)) if self._passes(case, outcome, progress) else ()
            if len(mended) == len(self.failing):
                if self._holds_on_spares():
                    self.fixes.append((edit,))
            elif not self.fixes and progress.runs and progress != start:
                listed = progress.fits and is_listed(self.suite, probe, outcome)
                if mended or listed or progress > start:
                    self.leads.append(_Lead(edit, mended, listed, progress))

    @staticmethod
    def _passes(case: Case, outcome: Outcome, progress: _Progress) -> bool:
        is_far = isinstance(case.rule, Close) and case.rule.rtol < 1e-3 and progress.nearness < -0.5
        is_far &= bool(np.isfinite(progress.nearness))
        return not outcome.error and not is_far and not problem(case, outcome)

    def _best_leads(self) -> list[_Lead]:
        distinct: dict[object, _Lead] = {}
        for lead in sorted(self.leads, key=lambda lead: lead.promise, reverse=True):
            distinct.setdefault((lead.mended, lead.progress), lead)
        return list(distinct.values())[:_MOST_LEADS]

    def confirm_lead(self) -> None:
        """Keep a lead that mends a part in a way that chance would not."""
        for lead in self._best_leads()[: 0 if self.partial else 3]:
            if lead.edit.kind in (PLACE, TERM) and not lead.mended:
                continue  # such an edit of sound code can switch off or offset the faulty part
            with lead.edit.made():
                self._load(lead.edit)
            gained, kept = [], True
            for index, case in self.cases.items():
                before = _right_parts(case, self.outcomes[index])
                after = _right_parts(case, outcome := self._run(index))
                kept &= before <= after and (index in self.failing or not problem(case, outcome))
                is_known = lead.listed and is_listed(self.suite, index, outcome)
                is_known = is_known and not is_listed(self.suite, index, self.outcomes[index])
                gained += [index] * ((after > before or is_known) and index in self.failing)
            if kept and len(gained) >= 2:
                self.partial = lead.edit, tuple(gained)
                return

    def double(self, leads: slice, ranks: Sequence[int]) -> None:
        """Look for a second edit that finishes what a lead began."""
        for lead in self._best_leads()[leads]:
            probe = next(index for index in self.failing if index not in lead.mended)
            case = self.cases[probe]
            with lead.edit.made():
                # A second edit that only undoes the harm of the first would mark sound code.
                self._load(lead.edit)
                passing = (index for index in self.cases if index not in self.failing)
                if any(problem(self.cases[index], self._run(index)) for index in passing):
                    continue
                for edit in self._edits(probe, ranks):
                    with edit.made():
                        if not self._load(lead.edit, edit):
                            continue
                    if problem(case, self._run(probe)):
                        continue
                    if self._mended(all_or_none=True) and self._holds_on_spares():
                        self.fixes.append((lead.edit, edit))
                        return

    def run(self, thorough: bool) -> None:
        """Go from the likeliest edits to the least likely, until one is found."""
        self.measure()
        if not self.failing:
            return
        self.trials.weigh(self.cases[self.failing[0]])
        self.single(RANKS[:3])
        if self.fixes or not thorough:
            return
        self.confirm_lead()
        for stage in (
            lambda: self.double(slice(1), RANKS[:2]),
            lambda: self.single(RANKS[3:]),
            self.confirm_lead,
            lambda: self.double(slice(1), RANKS[2:3]),
            lambda: self.double(slice(1, None), RANKS[:2]),
            lambda: self.double(slice(1), RANKS[3:]),
        ):
            stage()
            if self.fixes:
                return

    def location(self, ask: bool) -> Location | None:
        """What was found, in words. With `ask`, a question points to the kind of edit."""
        name = self.trials.function
        if not self.fixes:
            if self.partial is None:
                return None
            edit, mended = self.partial
            text = "A small change to the marked code mends a part of this, but not everything."
            return Location(Clue(f"{text} {edit.kind.question}", (self.mark(edit),)), False, mended)
        first = self.fixes[0]
        edits = first if first[1:] else [fix[0] for fix in self.fixes[:_MOST_PLACES]]
        marks = tuple(dict.fromkeys(map(self.mark, edits)))
        strong = [edit for edit in first if edit.kind is not TERM]
        weak = not strong
        question = f" {first[0].kind.question}" * ask
        if first[1:] and len(strong) == 1:
            marks = (self.mark(strong[0]),)
            text = f"Two small changes make {name} pass every case. One is to the marked code."
        elif first[1:]:
            text = f"Two small changes to the marked code make {name} pass every case."
        elif marks[1:]:
            text = f"A small change at any one of the marked places makes {name} pass every case."
            text += f" Start with `{marks[0].text}`.{question}"
        else:
            text = f"A small change to the marked code makes {name} pass every case.{question}"
        if weak:
            text += " The slip itself may lie in the code that uses this value."
        return Location(Clue(text, marks), True, self.failing, len(first), weak)


def locate(
    trials: Trials, suite: Suite, editable: Sequence[str], thorough: bool = True
) -> Location | None:
    """Where edits to the `editable` functions mend the trials' function, if the budget finds it.

    Unless `thorough`, the cause is known: only single edits are tried, and no question is asked.
    """
    search = _Search(trials, suite, editable)
    with suppress(Spent):
        search.run(thorough)
    return search.location(ask=thorough)
