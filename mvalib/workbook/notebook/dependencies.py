"""Find the statements of a notebook that seem to decide what some of its names mean.

Running only those is quick, and one exercise's endless loop or slow experiment cannot touch
another. No reading of code sees every effect, so `own_positions` gives all of a student's.
"""

import bisect
import builtins
import importlib.util
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from mvalib.workbook.checks.serialization import record
from mvalib.workbook.notebook.statements import DYNAMIC, Statement, require_few, split

_MOST_LINKS = 100_000
# Statements that call these show things, and define nothing that an answer could rely on.
_DISPLAYS = frozenset({"check", "compare", "explore", "failed_case", "hint", "needs", "progress"})
_FROM_IPYTHON = frozenset({"display", "get_ipython", "__mva_magic__"})
_WORD = re.compile(r"\w+")
_FILE_NAME = re.compile(r"""[\w-]+\.[a-z]\w*(?=['"])""")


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
            require_few(len(self.statements))
        self._ours, self._answers = ours, frozenset(answers)
        self._writers = self._find_writers()
        self.reused = self._find_reuses(self._answers)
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
        return self._closure(names, len(self.statements) if before is None else before, ())

    def own_positions(self, names: Iterable[str]) -> list[int]:
        """All of the student's statements, and those of ours that they or `names` depend on."""
        return self._closure(names, len(self.statements), self._own)

    def _closure(self, names: Iterable[str], end: int, also: Iterable[int]) -> list[int]:
        # Each item is a statement, and the position at which what it defines may be called.
        pending = [(found, end) for name in names for found in self._sources(name, end)]
        pending += [(at, end) for at in range(end) if self.statements[at][1].always]
        pending += [(at, at) for at in also]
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

    def step(self, position: int) -> Step:
        """The statement at a position, ready to run."""
        cell, statement = self.statements[position]
        return Step(cell, statement.line, statement.source, self.reused.get(position, ()))

    def steps(self, names: Iterable[str], before: int | None = None) -> list[Step]:
        """The statements that `names` depend on, ready to run."""
        return list(map(self.step, self.positions(names, before)))

    @cached_property
    def _own(self) -> set[int]:
        return {at for at, (_, found) in enumerate(self.statements) if not self._is_ours(found)}

    @cached_property
    def words(self) -> set[str]:
        """Every word in the code."""
        return {word for _, found in self.statements for word in _WORD.findall(found.source)}

    def _own_writers(self, name: str) -> list[int]:
        return [at for at in self._writers.get(name, ()) if at in self._own]

    def is_answered(self, names: Iterable[str]) -> bool:
        """Whether a statement of the student's may define one of these names."""
        may_define_any = (self.statements[at][1].always for at in self._own)
        return any(map(self._own_writers, names)) or any(may_define_any)

    def leaves_out(self, names: Sequence[str]) -> bool:
        """Whether `names` are answered, and all of the student's code could do more for them.

        It cannot if the rest only defines plain functions that other answers call by their names.
        Any other function may be reached in a way that no analysis sees, such as `eval`.
        """
        if not self.is_answered(names):
            return False
        return bool(self._acting and self._acting.difference(self.positions(names)))

    @cached_property
    def _acting(self) -> set[int]:
        own = {at: self.statements[at][1] for at in self._own}
        if any(statement.always for statement in own.values()):
            return self._own
        plain = {at for at, s in own.items() if s.kind == "definition" and s.source[0] != "@"}
        return self._own - plain.intersection(self.positions(self._answers))

    def replace_earlier(self, positions: Collection[int], names: Iterable[str]) -> bool:
        """Whether one of these statements writes anew something of the student's behind `names`."""
        reached = self.reach(names) if positions else ()
        return any(at in positions for name in reached for at in self._own_writers(name)[1:])

    def reach(self, names: Iterable[str], but: Collection[str] = ()) -> set[str]:
        """The `names`, and all the names and files that they rest on, other than through `but`."""
        reached = set(names).difference(but)
        pending = list(reached)
        while pending:
            for position in self._sources(pending.pop(), len(self.statements)):
                more = _used_by(self.statements[position][1]).difference(reached, but)
                reached |= more
                pending += more
        return reached

    def sources_behind(self, names: Iterable[str]) -> list[str]:
        """The student's statements that give a value to `names`, or to what those rest on."""
        positions = {at for name in self.reach(names) for at in self._own_writers(name)}
        return [self.statements[at][1].source for at in sorted(positions)]

    def _has_state(self, name: str) -> bool:
        """Whether a call could change it: a file, a container, an object or a student's module."""
        for statement in (self.statements[at][1] for at in self._writers.get(name, ())):
            if statement.kind == "import":
                package = _WORD.findall(statement.source)[1]
                if package != "__main__" and importlib.util.find_spec(package) is None:
                    return True
            elif statement.kind == "other" or (
                statement.kind == "literal" and set(statement.source) & set("[{")
            ):
                return True
        return "." in name

    def may_affect(self, position: int, reached: set[str]) -> bool:
        """Whether running a statement or not could matter to the names that `reach` gave."""
        statement = self.statements[position][1]
        if any(position in self._sources(name, len(self.statements)) for name in reached):
            return True
        if statement.kind != "other" and not statement.always:
            return False
        # A magic or a star import may define what nothing else does, or answer an exercise.
        lacking = {n for n in reached if not (self._writers.get(n) or hasattr(builtins, n))}
        lacking |= {n for n in reached & self._answers if not self._own_writers(n)}
        lacking = {name for name in lacking if "." not in name} - _FROM_IPYTHON
        if lacking if statement.always else lacking & set(_WORD.findall(statement.source)):
            return True
        return any(map(self._has_state, self.reach(_used_by(statement)) & reached))


def _used_by(statement: Statement) -> set[str]:
    return {*statement.reads, *statement.later_reads, *_FILE_NAME.findall(statement.source)}
