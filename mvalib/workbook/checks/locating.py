"""Find the faulty place in a student's code: the one where a small edit makes the cases pass."""

import pickle
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from mvalib.workbook.checks.cases import Close, Outcome, Suite
from mvalib.workbook.checks.diagnosis import is_listed
from mvalib.workbook.checks.edits.candidates import Candidates, Edit
from mvalib.workbook.checks.edits.kinds import PLACE, TERM, UNLIKELY
from mvalib.workbook.checks.edits.scope import Scope
from mvalib.workbook.checks.progress import Progress, progress_of, right_parts
from mvalib.workbook.checks.student_code import Clue, Mark
from mvalib.workbook.checks.tracing import trace_run
from mvalib.workbook.checks.trials import ENDLESS, OutOfBudget, Trials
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


@dataclass(frozen=True)
class _Lead:
    """An edit that does not mend everything, but brings the probe nearer."""

    edit: Edit
    mended: tuple[int, ...]
    listed: bool
    progress: Progress

    @property
    def promise(self) -> tuple[int, bool, Progress, int]:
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
        self._made: dict[tuple[int, Edit | None], list[Candidates]] = {}
        self._judgements: dict[tuple[int, str, bytes], tuple[Progress, bool, bool]] = {}
        self._listed: dict[int, list[float]] = {}

    def measure(self) -> None:
        """Run the code as it is, and order its failing cases: the cheap and general ones first."""
        self.trials.load({})
        for index, case in self.cases.items():
            self.outcomes[index] = self.trials.run(case)
            if endless := self.outcomes[index].error in (ENDLESS, "RecursionError"):
                self.trials.most_ticks = 1000
            self.ticks[index] = 100 if endless else self.trials.ticks
        failing = [i for i, case in self.cases.items() if problem(case, self.outcomes[i])]
        self.failing = sorted(failing, key=lambda i: (self.ticks[i] // 200, i))

    def _run(self, index: int) -> Outcome:
        self.trials.most_ticks = 300 + 4 * self.ticks[index]
        return self.trials.run(self.cases[index])

    def _candidates(self, probe: int) -> list[Candidates]:
        """The edits of each editable function, as its tree now stands."""
        case, trials = self.cases[probe], self.trials
        trials.most_ticks = 300 + 4 * self.ticks[probe]
        trace = trace_run(trials, case)
        fits = trace.error is None and progress_of(case, Outcome(trace.result)).fits
        return [
            Candidates(Scope(trials.trees[name], trace, inputs, fits))
            for name in self.editable
            for inputs in [case.inputs if name == trials.function else {}]
        ]

    def _edits(self, probe: int, ranks: Sequence[int], after: Edit | None = None) -> Iterator[Edit]:
        """The edits of these ranks, to the code as it is or `after` an edit that is now made."""
        if (probe, after) not in self._made:
            self._made[probe, after] = self._candidates(probe)
        for rank in ranks:
            for candidates in self._made[probe, after]:
                yield from candidates.of_rank(rank)

    def _judged(self, index: int, outcome: Outcome) -> tuple[Progress, bool, bool]:
        """An outcome's progress, whether it passes, and whether it is a known mistake's."""
        if outcome.error:
            return Progress(), False, False
        # Half of all edits that run give a result that was seen before.
        key = index, outcome.changed, pickle.dumps(outcome.value)
        if key not in self._judgements:
            case = self.cases[index]
            progress = progress_of(case, outcome)
            is_far = isinstance(case.rule, Close) and case.rule.rtol < 1e-3
            is_far &= -np.inf < progress.nearness < -0.5
            if index not in self._listed:
                known = (each.outcomes.get(index) for each in self.suite.signatures)
                self._listed[index] = [progress_of(case, each).nearness for each in known if each]
            # A known mistake's result is as far from the expected one as that mistake's.
            is_like = any(abs(progress.nearness - d) < 1e-3 * (1 - d) for d in self._listed[index])
            listed = is_like and is_listed(self.suite, index, outcome)
            self._judgements[key] = progress, not is_far and not problem(case, outcome), listed
        return self._judgements[key]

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
        start = progress_of(self.cases[probe], self.outcomes[probe])
        for edit in self._edits(probe, ranks):
            if self.fixes and edit.kind.rank > max(self.fixes[0][0].kind.rank, 1):
                return
            if not self._is_new_place(edit):
                continue
            with edit.made():
                if not self._load(edit):
                    continue
            progress, passes, listed = self._judged(probe, self._run(probe))
            mended = self._mended(bool(self.fixes)) if passes else ()
            if len(mended) == len(self.failing):
                if self._holds_on_spares():
                    self.fixes.append((edit,))
            elif progress.runs and progress != start and (mended or listed or progress > start):
                self.leads.append(_Lead(edit, mended, listed, progress))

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
            if len(gained := self._gains(lead)) >= 2:
                self.partial = lead.edit, gained
                return

    def _gains(self, lead: _Lead) -> tuple[int, ...]:
        """The failing cases that the loaded code improves, or none if it spoils anything.

        It improves a case by getting another result right, or by leaving only a known mistake.
        The second counts only if it holds for at least half of the cases that still fail.
        """
        righter, known, left = [], [], 0
        for index, case in self.cases.items():
            old, new = self.outcomes[index], self._run(index)
            before, after, fails = (
                right_parts(case, old),
                right_parts(case, new),
                problem(case, new),
            )
            if not before <= after or fails and index not in self.failing:
                return ()
            if after > before and index in self.failing:
                righter.append(index)
            left += bool(fails)
            if fails and lead.listed and is_listed(self.suite, index, new):
                # An edit of sound code can also arrive at a known mistake, by completing it.
                if progress_of(case, new).right_entries < progress_of(case, old).right_entries:
                    return ()
                known += [index] * (not is_listed(self.suite, index, old))
        return tuple({*righter, *(known if 2 * len(known) >= left else ())})

    def double(self, leads: slice, ranks: Sequence[int]) -> None:
        """Look for a second edit that finishes what a lead began."""
        for lead in self._best_leads()[leads]:
            probe = next(index for index in self.failing if index not in lead.mended)
            with lead.edit.made():
                # A second edit that only undoes the harm of the first would mark sound code.
                self._load(lead.edit)
                passing = (index for index in self.cases if index not in self.failing)
                if any(problem(self.cases[index], self._run(index)) for index in passing):
                    continue
                for edit in self._edits(probe, ranks, lead.edit):
                    with edit.made():
                        if not self._load(lead.edit, edit):
                            continue
                    if not self._judged(probe, self._run(probe))[1]:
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
        self.single((0, 1, 2))
        if self.fixes or not thorough:
            return
        self.confirm_lead()
        for stage in (
            lambda: self.double(slice(1), (0, 1)),
            lambda: self.single((3,)),
            self.confirm_lead,
            lambda: self.double(slice(1), (2,)),
            lambda: self.double(slice(1, None), (0, 1)),
            lambda: self.single((UNLIKELY,)),
            lambda: self.double(slice(1), (3, UNLIKELY)),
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
        strong = [edit for edit in first if edit.kind != TERM]
        weak = not strong
        question = f" {first[0].kind.question}" * ask
        if first[1:] and len(strong) == 1:
            marks = (self.mark(strong[0]),)
            text = f"Two small changes make {name} pass every case. One is to the marked code."
        elif first[1:]:
            text = f"Two small changes to the marked code make {name} pass every case."
        elif marks[1:]:
            text = f"A small change at any one of the marked places makes {name} pass every case."
            # A missing factor can go anywhere on its way, so no place is the likeliest.
            text += f" Start with `{marks[0].text}`." * (not weak) + question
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
    with suppress(OutOfBudget):
        search.run(thorough)
    return search.location(ask=thorough)
