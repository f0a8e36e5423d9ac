"""Find the statements of a notebook that decide what some of its names mean after Run All.

Running only those gives the same functions as running everything, and one exercise's endless loop
or slow experiment cannot touch another.
"""

import bisect
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from mvalib.errors import UserError
from mvalib.workbook.checks.serialization import record
from mvalib.workbook.notebook.statements import DYNAMIC, Statement, split

MOST_STATEMENTS = 5_000
_MOST_LINKS = 100_000
# Statements that call these show things, and define nothing that an answer could rely on.
_DISPLAYS = frozenset({"check", "compare", "explore", "failed_case", "hint", "needs", "progress"})


@record
@dataclass(frozen=True)
class Step:
    """One statement to run: its cell's number, its first line there, and its code.

    It `reuses` the names of some answers, as `lasso = Lasso()` does. If that leaves no function
    under such a name, the answer is put back.
    """

    cell: int
    line: int
    source: str
    reuses: tuple[str, ...] = ()


class Program:
    """The code cells of a notebook, in order. `ours` holds the statements that the course wrote.

    `answers` names the functions that are graded. `reused` gives, by position, those that a
    statement overwrites, and `spared` the student's names that our later statements may not.
    """

    def __init__(
        self, cells: Sequence[str], ours: Collection[str] | None = None, answers: Iterable[str] = ()
    ) -> None:
        self.statements: list[tuple[int, Statement]] = []
        self.broken: dict[int, SyntaxError] = {}
        for number, cell in enumerate(cells):
            try:
                self.statements += [(number, statement) for statement in split(cell)[1]]
            except SyntaxError as error:
                self.broken[number] = error
        if len(self.statements) > MOST_STATEMENTS:
            raise UserError(f"The notebook has over {MOST_STATEMENTS:,} statements: remove some.")
        self._ours = ours
        self._writers = self._find_writers()
        self.reused = self._find_reuses(frozenset(answers))
        self.spared = self._spare()

    def _find_reuses(self, answers: frozenset[str]) -> dict[int, tuple[str, ...]]:
        reused, defined = {}, set[str]()
        for position, (_, statement) in enumerate(self.statements):
            if statement.kind == "definition":
                defined |= statement.binds & answers
            elif names := defined & statement.writes:
                reused[position] = tuple(sorted(names))
        return reused

    def _spare(self) -> set[str]:
        """Keep our later statements off each name that the student binds for a function's use."""
        bound, last_use = set[str](), dict[str, int]()
        for position, (_, statement) in enumerate(self.statements):
            if not self._is_ours(statement):
                bound |= statement.binds
                last_use |= dict.fromkeys(statement.later_reads, position)
        spared = set()
        for name in bound & last_use.keys():
            writers = self._writers[name]
            ours = {at for at in writers if self._is_ours(self.statements[at][1])}
            theirs = [
                at for at in writers if at not in ours and name in self.statements[at][1].binds
            ]
            # An import that they repeat is the same import.
            if all(self.statements[at][1].kind == "import" for at in theirs):
                continue
            if later := {at for at in ours if at > max(theirs[0], last_use[name])}:
                self._writers[name] = [at for at in writers if at not in later]
                spared.add(name)
        return spared

    def _find_writers(self) -> dict[str, list[int]]:
        """For each name, the positions of the statements that may bind it or change its object."""
        fixed: set[str] = set()  # modules and functions, which calls leave as they are
        modules: set[str] = set()
        definitions: dict[str, list[Statement]] = defaultdict(list)
        for _, statement in self.statements:
            if statement.kind in ("import", "definition"):
                fixed |= statement.binds
            if statement.kind == "import":
                modules |= statement.binds
            for name in statement.binds:
                definitions[name].append(statement)

        @cache
        def written_by_calling(name: str) -> frozenset[str]:
            seen, pending, written = {name}, [name], set[str]()
            while pending:
                for statement in definitions.get(pending.pop(), ()):
                    written |= statement.later_writes
                    pending += statement.later_reads - seen
                    seen |= statement.later_reads
            return frozenset(written - modules)

        writers: dict[str, list[int]] = defaultdict(list)
        for position, (_, statement) in enumerate(self.statements):
            names = set(statement.writes)
            if self._is_ours(statement):
                names -= modules - statement.binds
            else:
                names |= statement.touches - fixed
                names.update(*map(written_by_calling, statement.reads))
            for name in names:
                writers[name].append(position)
        # After `a = b`, a change to either is a change to both.
        for group in self._aliased(fixed):
            shared = sorted({position for name in group for position in writers[name]})
            writers.update(dict.fromkeys(group, shared))
        return writers

    def _aliased(self, fixed: set[str]) -> list[frozenset[str]]:
        groups: list[frozenset[str]] = []
        for _, statement in self.statements:
            if len(names := statement.aliases - fixed) > 1 and not self._is_ours(statement):
                joined = names.union(*(group for group in groups if group & names))
                groups = [*(group for group in groups if not group & names), joined]
        return groups

    def _is_ours(self, statement: Statement) -> bool:
        return self._ours is None or statement.source in self._ours

    def _sources(self, name: str, before: int) -> Iterable[int]:
        """The statements that give `name` its value at a position, latest first."""
        writers = self._writers.get(name, [])
        settled = False
        for position in reversed(writers[: bisect.bisect_left(writers, before)]):
            statement = self.statements[position][1]
            # If the later statement fails, an earlier one stands. Only our demonstrations, which
            # reuse names and are slow, are worth leaving out.
            if not (settled and statement.kind == "other" and self._is_ours(statement)):
                yield position
            settled = settled or name in statement.binds

    def _guards(self, position: int) -> Iterable[int]:
        """The student's earlier statements in the cell, since an error in one skips the rest."""
        cell, statement = self.statements[position]
        if statement.kind == "import":
            return
        for earlier in range(position - 1, -1, -1):
            its_cell, guard = self.statements[earlier]
            if its_cell != cell:
                return
            if guard.kind == "other" and not self._is_ours(guard) and not guard.reads & _DISPLAYS:
                yield earlier
                return  # that one has guards of its own

    def positions(self, names: Iterable[str], before: int | None = None) -> list[int]:
        """Where the statements stand that `names` depend on, at the end or `before` a position."""
        end = len(self.statements) if before is None else before
        # Each item is a statement, and the position at which what it defines may be called.
        pending = [(found, end) for name in names for found in self._sources(name, end)]
        pending += [(at, end) for at in range(end) if self.statements[at][1].always]
        seen = set(pending)
        links = 0
        while pending:
            if links > _MOST_LINKS:  # too tangled to be worth it: running everything is right too
                return list(range(end))
            position, called = pending.pop()
            statement = self.statements[position][1]
            more = [(guard, guard) for guard in self._guards(position)]
            for name in statement.reads:
                for found in self._sources(name, position):
                    more += [(found, position), (found, called)]
            later = self._writers if statement.later_reads & DYNAMIC else statement.later_reads
            more += [(found, called) for name in later for found in self._sources(name, called)]
            links += len(more)
            pending += set(more) - seen
            seen.update(more)
        return sorted({position for position, _ in seen})

    def mentions(self, names: Iterable[str]) -> set[str]:
        """Every global name in the code behind `names`, whether or not anything defines it."""
        chosen = (self.statements[position][1] for position in self.positions(names))
        return {name for found in chosen for name in found.reads | found.later_reads | found.binds}

    def steps(self, names: Iterable[str], before: int | None = None) -> list[Step]:
        """The statements that `names` depend on, ready to run."""
        chosen = ((at, *self.statements[at]) for at in self.positions(names, before))
        return [Step(cell, s.line, s.source, self.reused.get(at, ())) for at, cell, s in chosen]
