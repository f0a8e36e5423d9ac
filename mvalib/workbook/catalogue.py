"""What students may know of a course: its assignments, their exercises and the public checks."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from mvalib.errors import UserError
from mvalib.workbook.bundle import bundle_folder
from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import Suite

CATALOGUE, INDEX = "catalogue.json", "index.json"
SUITE_SUFFIX, TARGET_SUFFIX = ".check.bin", ".target.bin"


@dataclass(frozen=True)
class ExerciseInfo:
    """The description of an exercise, without its tests. `further` means that it is optional."""

    assignment: str
    section: str
    key: str
    number: str
    title: str
    points: float
    further: bool
    functions: tuple[str, ...]
    seconds: float

    @property
    def label(self) -> str:
        """The name that messages give it, such as `1.7 ridge`."""
        return f"{self.number} {self.title}"


@dataclass(frozen=True)
class QuestionInfo:
    """The description of a written question. `further` means that it is optional."""

    section: str
    key: str
    points: float
    further: bool = False


@dataclass(frozen=True)
class AssignmentInfo:
    """The description of an assignment, with its blank `notebook`.

    `requires` names the assignments whose functions it imports. `skipped` holds the exercises that
    this course leaves out, which a notebook begun earlier may still check. `folder` holds the
    frozen files: the public checks, and the targets of the `pictures`. `earlier_cells` are digests
    of the cells and docstrings of its earlier versions, by which an update tells them from a
    student's.
    """

    name: str
    requires: tuple[str, ...]
    sections: tuple[str, ...]
    exercises: tuple[ExerciseInfo, ...]
    questions: tuple[QuestionInfo, ...]
    skipped: tuple[ExerciseInfo, ...]
    pictures: tuple[str, ...]
    notebook: bytes = field(repr=False)
    folder: Path
    earlier_cells: tuple[str, ...] = field(default=(), repr=False, kw_only=True)

    @property
    def file_name(self) -> str:
        """The name of its notebook."""
        return f"{self.name}.ipynb"

    @property
    def notebook_names(self) -> tuple[str, ...]:
        """The names that the gradebook knows its notebooks by."""
        return (self.name,)

    @property
    def graded(self) -> list[ExerciseInfo | QuestionInfo]:
        """Its exercises, and then its written questions."""
        return [*self.exercises, *self.questions]

    def public_suite(self, key: str) -> Suite:
        """The public cases of one of its exercises."""
        return read_frozen(self.folder / f"{key}{SUITE_SUFFIX}")["value"]

    def index(self) -> bytes:
        """The content of its `index.json`."""
        facts = {k: v for k, v in asdict(self).items() if k not in ("notebook", "folder")}
        return f"{json.dumps(facts, indent=1)}\n".encode()

    @classmethod
    def read(cls, folder: Path) -> "AssignmentInfo":
        """The assignment that was built into this folder."""
        facts = json.loads((folder / INDEX).read_bytes())
        for kind in ("exercises", "skipped"):
            facts[kind] = [ExerciseInfo(**_with_tuples(row)) for row in facts[kind]]
        facts["questions"] = [QuestionInfo(**row) for row in facts["questions"]]
        notebook = (folder / f"{facts['name']}.ipynb").read_bytes()
        return cls(**_with_tuples(facts), notebook=notebook, folder=folder)


def _with_tuples(facts: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in facts.items()}


@lru_cache(maxsize=256)
def _decoded(content: bytes) -> dict[str, Any]:
    return serialization.decode(gzip.decompress(content), trusted=True)


def read_frozen(path: Path) -> dict[str, Any]:
    """A frozen file's `value`, and the `digest` of the code that made it."""
    return _decoded(path.read_bytes())


def choose_name(name: str, names: list[str]) -> str:
    """The assignment among `names` that a user means by `name`, such as `Lab1` or `lab1/`."""
    wanted = name.rstrip("/\\")
    for known in sorted(names, key=lambda known: known != wanted):
        if known.lower() == wanted.lower():
            return known
    raise UserError(f"There is no assignment {name!r}: choose from {', '.join(names)}.")


@dataclass(frozen=True)
class Catalogue:
    """The assignments of a course or a handout, in order."""

    assignments: tuple[AssignmentInfo, ...]

    @property
    def names(self) -> list[str]:
        """The names of the assignments."""
        return [assignment.name for assignment in self.assignments]

    @property
    def exercises(self) -> list[ExerciseInfo]:
        """The exercises of all assignments, the skipped ones too."""
        return [found for each in self.assignments for found in each.exercises + each.skipped]

    def assignment(self, name: str) -> AssignmentInfo:
        """The assignment of this name, in any letter case."""
        return self.assignments[self.names.index(choose_name(name, self.names))]

    def with_required(self, names: list[str]) -> "Catalogue":
        """The part that holds these assignments and those that they require."""
        wanted = {self.assignment(name).name for name in names}
        for assignment in reversed(self.assignments):
            wanted.update(assignment.requires if assignment.name in wanted else ())
        return Catalogue(tuple(each for each in self.assignments if each.name in wanted))

    def exercise(self, key: str) -> ExerciseInfo:
        """The exercise with this key or number."""
        for exercise in self.exercises:
            if key in (exercise.key, exercise.number):
                return exercise
        keys = [exercise.key for exercise in self.exercises]
        if close := get_close_matches(str(key), keys, 1):
            raise UserError(f"There is no exercise {key!r}. Do you mean {close[0]!r}?")
        raise UserError(f"There is no exercise {key!r}: give the name that its check cell uses.")

    def defining(self, function: str) -> ExerciseInfo | None:
        """The exercise that asks for this function."""
        return next((found for found in self.exercises if function in found.functions), None)

    def public_suite(self, key: str) -> Suite:
        """The public cases of the exercise with this key or number."""
        exercise = self.exercise(key)
        return self.assignment(exercise.assignment).public_suite(exercise.key)

    def target(self, picture: str) -> Any:
        """What the reference answers give for the picture of this name."""
        for assignment in self.assignments:
            if picture in assignment.pictures:
                path = assignment.folder / f"{picture}{TARGET_SUFFIX}"
                return serialization.plain(read_frozen(path)["value"])
        raise UserError(
            f"There is no picture {picture!r}: delete its cell, and run mvalib.update()."
        )

    def files(self) -> Iterator[tuple[str, bytes]]:
        """The files of a bundle that holds this catalogue."""
        yield CATALOGUE, json.dumps({"assignments": self.names}).encode()
        for each in self.assignments:
            yield f"{each.name}/{INDEX}", each.index()
            yield f"{each.name}/{each.file_name}", each.notebook
            for path in sorted(each.folder.glob("[!.]*.bin")):
                yield f"{each.name}/{path.name}", path.read_bytes()


@cache
def installed_catalogue() -> Catalogue:
    """The catalogue of the handout. A full installation supplies one through an entry point."""
    if (path := bundle_folder() / CATALOGUE).exists():
        names = json.loads(path.read_bytes())["assignments"]
        return Catalogue(tuple(AssignmentInfo.read(path.parent / name) for name in names))
    for supplier in metadata.entry_points(group="mvalib.catalogue"):
        return supplier.load()()
    raise UserError("No course is installed: install your course's handout again.")
