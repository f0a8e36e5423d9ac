"""An assignment as the build and the grader see it: its cells, answers and suites of cases."""

import importlib
import zlib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from mvalib.catalogue import Entry
from mvalib.checking.cases import Footprint, Suite
from mvalib.checking.running import run_call, run_calls
from mvalib.checking.verdict import problem
from mvalib.errors import UserError
from mvalib.notebooks.loading import execute
from mvalib.notebooks.statements import split
from solutions.authoring import sections
from solutions.authoring.exercise import Exercise, Mistake
from solutions.authoring.shipping import body, ship


@dataclass(frozen=True, eq=False)
class Task:
    """An exercise's check, joined to its answer cell."""

    assignment: str
    exercise: Exercise
    cell: sections.Cell

    @property
    def key(self) -> str:
        return self.exercise.key

    @property
    def entry(self) -> Entry:
        check = self.exercise
        facts = (check.key, check.number, check.title, check.points, check.further)
        return Entry(self.assignment, *facts, check.functions, check.seconds)

    @property
    def answer(self) -> str:
        """The reference answer."""
        return sections.without_markers(self.cell.source)

    def whole_answer(self, source: str) -> str:
        """`source`, after whatever else the reference answer defines."""
        own = {name for found in split(source)[1] for name in found.binds}
        rest = [found.source for found in split(self.answer)[1] if not found.binds & own]
        return "\n\n\n".join([*rest, source])

    def wrong_answer(self, mistake: Mistake) -> str:
        if mistake.cell is not None:
            return self.whole_answer(body(mistake.cell))
        source = self.answer
        for old, new in mistake.edits.items():
            if source.count(old) != 1:
                raise UserError(
                    f"{self.key}: a mistake edits {old!r}, which the answer holds "
                    f"{source.count(old)} times. Quote a piece that it holds once."
                )
            source = source.replace(old, new)
        return source

    def namespace(self, answer: str | None = None) -> dict[str, Any]:
        """The solved notebook's functions, with `answer` typed over this exercise's."""
        statements = split(answer or "")[1]
        used = {name for found in statements for name in found.reads | found.later_reads}
        namespace = sections.run(self.assignment, [*self.exercise.functions, *used])
        execute(answer or "", namespace)
        sections.use_reference_labs(namespace)
        return namespace

    def suite(self, rng: np.random.Generator) -> Suite:
        """Fresh cases, with the values that the reference gives for them."""
        reference = self.namespace()
        cases = []
        for case in self.exercise.draw(rng):
            outcome = run_call(reference, case.call)
            if outcome.error:
                raise UserError(f"{self.key}: when {case.when}, {problem(case, outcome)}.")
            cases.append(replace(case, expected=outcome.value))
        return Suite(cases, list(self.exercise.barred))

    def public_suite(self) -> Suite:
        """The cases that students get, with the footprint of each known mistake."""
        suite = self.suite(np.random.default_rng(zlib.crc32(self.key.encode())))
        footprints = []
        for mistake in self.exercise.mistakes:
            outcomes = run_calls(self.namespace(self.wrong_answer(mistake)), suite.calls)
            failed = {
                index: replace(outcome, detail="", printed="")  # the detail quotes the answer
                for index, outcome in enumerate(outcomes)
                if problem(suite.cases[index], outcome)
            }
            if not failed:
                raise UserError(f"{self.key}: no case catches the mistake {mistake.diagnosis!r}.")
            spot = ship(mistake.spot) if mistake.spot else None
            footprints.append(Footprint(mistake.diagnosis, failed, spot))
        return replace(suite, footprints=footprints)


@cache
def tasks(assignment: str) -> tuple[Task, ...]:
    """The exercises of an assignment, in the order of its notebook."""
    found = []
    for cell in sections.cells(assignment):
        if not cell.exercise:
            continue
        name = f"solutions.{assignment}.{cell.section}_checks"
        has_file = (sections.ROOT / assignment / f"{cell.section}_checks.py").exists()
        declared = vars(importlib.import_module(name)).values() if has_file else ()
        checks = [x for x in declared if isinstance(x, Exercise) and x.key == cell.exercise]
        if not checks:
            raise UserError(f"{name} declares no Exercise({cell.exercise!r}, ...): add it there.")
        found.append(Task(assignment, checks[0], cell))
    return tuple(found)
