"""A course source: a folder with `course.toml` and a folder of sections for each assignment."""

import graphlib
import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import platformdirs

from autograder.model.file_entries import files_below
from autograder.model.toml_file import Table
from mvalib.errors import UserError
from mvalib.workbook.catalogue import choose_name

DESCRIPTION = "course.toml"
DEFAULT_NAME = "mvalib"
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the default source inside this package, and a checkout has it beside.
_IN_WHEEL = _PACKAGE / "default_source"
DEFAULT_ROOT = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "solutions"
_BUILD, _LIBRARY = "build", "library"
_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")


@dataclass(frozen=True)
class AssignmentSource:
    """Where an assignment is written, and what `course.toml` says of it.

    `root` is the source that holds its sections. `weight` is None for an elective. `data` names
    the function that gives the data of its handout, and `packages` what students must install.
    `stamp` changes whenever one of its files does, or one of an assignment that it requires.
    """

    name: str
    root: Path
    requires: tuple["AssignmentSource", ...]
    data: str
    packages: tuple[str, ...]
    stamp: str
    weight: float | None = field(compare=False)

    @property
    def folder(self) -> Path:
        """The folder of its sections."""
        return self.root / self.name

    @property
    def library(self) -> Path:
        """The folder of the modules and files that its students get. It need not exist."""
        return self.root / _LIBRARY

    @property
    def build_folder(self) -> Path:
        """Where it is built. Nothing is written into an installation or a read-only source."""
        if self.root != _IN_WHEEL and os.access(self.root, os.W_OK):
            return self.root / _BUILD / self.name
        place = hashlib.sha256(os.fsencode(self.root)).hexdigest()[:16]
        return platformdirs.user_cache_path("mvalib", False) / _BUILD / place / self.name

    def with_required(self) -> Iterator["AssignmentSource"]:
        """Those that it requires, directly or not, and then itself. Some may come twice."""
        for required in self.requires:
            yield from required.with_required()
        yield self


@dataclass(frozen=True)
class CourseSource:
    """The description of a source. Each of its `assignments` follows those that it requires.

    `notebooks` is the folder in which `mva build` keeps a copy of each blank notebook, if any.
    `roots` are the folders of this source and of those that it takes assignments from.
    """

    root: Path
    title: str
    assignments: tuple[AssignmentSource, ...]
    notebooks: Path | None
    roots: frozenset[Path]

    @property
    def names(self) -> list[str]:
        """The names of the assignments."""
        return [assignment.name for assignment in self.assignments]

    def assignment(self, name: str) -> AssignmentSource:
        """The assignment of this name, in any letter case."""
        return self.assignments[self.names.index(choose_name(name, self.names))]

    def with_required(self, names: Iterable[str]) -> list[AssignmentSource]:
        """These assignments and those that they require, in the order of the source."""
        wanted = {each for name in names for each in self.assignment(name).with_required()}
        return [assignment for assignment in self.assignments if assignment in wanted]


def source_root(name: str, base: Path) -> Path:
    """The folder that a setting names: `mvalib` for the default source, or a path from `base`."""
    return DEFAULT_ROOT if name == DEFAULT_NAME else (base / Path(name).expanduser()).resolve()


def source_name(root: Path) -> str:
    """The inverse of `source_root`: a name that stays true when mvalib is installed elsewhere."""
    return DEFAULT_NAME if root == DEFAULT_ROOT else str(root)


def enclosing_source(start: Path) -> Path:
    """The folder of the source that holds `start`, or else that of the default source."""
    folders = (start.resolve(), *start.resolve().parents)
    return next((folder for folder in folders if (folder / DESCRIPTION).is_file()), DEFAULT_ROOT)


def library_files(assignments: Iterable[AssignmentSource]) -> dict[str, bytes]:
    """The files of the libraries of these assignments' sources, by their paths in the library."""
    files: dict[str, bytes] = {}
    for library in dict.fromkeys(assignment.library for assignment in assignments):
        for path in files_below(library):
            if (name := path.relative_to(library).as_posix()) in files:
                raise UserError(f"{path} is also in the library of another source: rename one.")
            files[name] = path.read_bytes()
    return files


def stamp_of(paths: Iterable[Path]) -> str:
    """A quick digest of the sizes and times of some files."""
    facts = [(str(p), (s := p.stat()).st_size, s.st_mtime_ns) for p in paths if p.exists()]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _require_no_cycle(tables: dict[str, Table], whole: Table) -> None:
    requires = {name: table.texts("requires") for name, table in tables.items()}
    try:
        graphlib.TopologicalSorter(requires).prepare()
    except graphlib.CycleError as error:
        cycle = " requires ".join(reversed(error.args[1]))
        raise whole.error(f"{cycle}, which is a cycle: remove one requirement.") from None


def _taken(table: Table, name: str, visiting: tuple[Path, ...]) -> CourseSource:
    root = source_root(table.allowing(("from", "weight")).text("from"), table.path.parent)
    if root in visiting:
        raise table.error(f"takes from {root}, which takes from here: remove one `from`.")
    if not (root / DESCRIPTION).is_file():
        raise table.error(f"takes from {root}, which has no {DESCRIPTION}: give its present path.")
    other = read_source(root, visiting)
    if name not in other.names:
        raise table.error(f"is not in {source_name(root)}: choose from {', '.join(other.names)}.")
    return other


def _own(table: Table, name: str, above: dict[str, AssignmentSource]) -> AssignmentSource:
    root = table.allowing(("weight", "requires", "data", "packages", "from")).path.parent
    if not _NAME.fullmatch(name) or name in (_BUILD, _LIBRARY):
        raise table.error("needs another name: use lower-case letters, digits and _, as in lab_4.")
    if not (root / name).is_dir():
        raise table.error(f"has no folder {root / name}: make it, or remove the assignment.")
    if missing := [required for required in table.texts("requires") if required not in above]:
        raise table.error(f"requires {missing[0]}: list [assignments.{missing[0]}] above it.")
    requires = tuple(above[required] for required in table.texts("requires"))
    files = [table.path, *sorted(root.glob("*.py"))]
    files += files_below(root / name) + files_below(root / _LIBRARY)
    stamp = hashlib.sha256(repr([stamp_of(files), *(r.stamp for r in requires)]).encode())
    facts = (table.text("data"), table.texts("packages"), stamp.hexdigest()[:16])
    return AssignmentSource(name, root, requires, *facts, weight=None)


def read_source(root: Path = DEFAULT_ROOT, visiting: tuple[Path, ...] = ()) -> CourseSource:
    """The source in this folder. `visiting` holds the sources that are taking from it."""
    root = root.resolve()
    if not (root / DESCRIPTION).is_file():
        raise UserError(f"{root} has no {DESCRIPTION}: name a source, or make one with `mva new`.")
    whole = Table.read(root / DESCRIPTION).allowing(("title", "notebooks", "assignments"))
    listed = whole.table("assignments")
    tables = {name: listed.table(name) for name in listed.values}
    if not tables:
        raise whole.error("there is no assignment: add a line like [assignments.lab1].")
    _require_no_cycle(tables, whole)
    assignments: dict[str, AssignmentSource] = {}
    roots = {root}
    for name, table in tables.items():
        if "from" in table.values:
            other = _taken(table, name, (*visiting, root))
            roots |= other.roots
            brought = other.with_required([name])
        else:
            brought = [_own(table, name, assignments)]
        for assignment in brought:
            if assignments.setdefault(assignment.name, assignment) != assignment:
                raise table.error(f"makes two assignments named {assignment.name}: rename yours.")
        if "weight" in table.values:
            assignments[name] = replace(assignments[name], weight=table.number("weight"))
    copies = whole.text("notebooks")
    notebooks = (root / copies).resolve() if copies and root != _IN_WHEEL else None
    title = whole.text("title") or root.name
    return CourseSource(root, title, tuple(assignments.values()), notebooks, frozenset(roots))
