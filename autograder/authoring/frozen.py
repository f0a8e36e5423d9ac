"""The frozen files of an assignment: public checks, and the targets of its pictures.

Floats differ in their last digits from one machine to the next. So each file carries a digest of
the code that it was made from, and is made again only when that changes.
"""

import ast
import gzip
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from autograder.authoring import assignment as assignment_module
from autograder.authoring import exercise as exercise_module
from autograder.authoring import hint_evidence, public_suite, shipping
from autograder.authoring.assignment import Assignment
from autograder.authoring.compression import compressed
from autograder.authoring.digests import Dependencies, digest_of
from autograder.authoring.source_modules import blaming
from mvalib.workbook.catalogue import SUITE_SUFFIX, TARGET_SUFFIX
from mvalib.workbook.checks import cases, fingerprints, running, serialization
from mvalib.workbook.notebook.statements import split

# The machinery that decides what a frozen check holds.
_SUITE_MAKERS = (
    assignment_module,
    exercise_module,
    public_suite,
    shipping,
    hint_evidence,
    cases,
    fingerprints,
    running,
    serialization,
)


@dataclass(frozen=True)
class FrozenFile:
    """A frozen file to be: how to `compute` its value, and the `digest` and `files` behind that.

    `origin` is the author's file that an error is reported in.
    """

    name: str
    origin: Path
    digest: str
    files: frozenset[Path]
    compute: Callable[[], Any]

    def is_in(self, folder: Path) -> bool:
        """Whether the folder holds this file, made from the present code."""
        path = folder / self.name
        return path.exists() and self.digest.encode() in gzip.decompress(path.read_bytes())[:200]

    def content(self) -> bytes:
        """The bytes of the file."""
        with blaming(self.origin, self.origin.parents[1]):
            encoded = serialization.encode({"digest": self.digest, "value": self.compute()})
        return compressed(encoded, f"{self.origin}: {self.name}")


def _smaller(value: Any) -> Any:
    """Single precision is plenty for a picture."""
    if isinstance(value, np.ndarray) and value.dtype == np.float64:
        with np.errstate(over="ignore"):
            return value.astype(np.float32)
    if isinstance(value, list | tuple):
        return type(value)(map(_smaller, value))
    if isinstance(value, dict):
        return {key: _smaller(part) for key, part in value.items()}
    return value


def _target(assignment: Assignment, compute: str, names: frozenset[str], position: int) -> Any:
    return _smaller(serialization.plain(eval(compute, assignment.run(names, position))()))


def target_files(assignment: Assignment) -> Iterator[FrozenFile]:
    """One file for each top-level call of `compare(name, compute, draw)`."""
    for position, (number, statement) in enumerate(assignment.program.statements):
        if "compare" not in statement.reads:
            continue
        cell = assignment.code_cells[number]
        match ast.parse(statement.source).body:
            case [ast.Expr(ast.Call(ast.Name("compare"), [ast.Constant(str(name)), node, *_]))]:
                compute = f"({ast.get_source_segment(statement.source, node)})"
            case _:
                problem = (
                    'call compare("name", compute, ...) outside any block, with those two unnamed.'
                )
                raise cell.error(problem, statement.source)
        names = split(compute)[1][0].reads
        behind = Dependencies(assignment)
        behind.add_statement(compute)
        behind.add_names(names, position)
        behind.files.add(Path(serialization.__file__))
        make = partial(_target, assignment, compute, names, position)
        yield FrozenFile(
            name + TARGET_SUFFIX, cell.path, behind.digest(), frozenset(behind.files), make
        )


def suite_files(assignment: Assignment) -> Iterator[FrozenFile]:
    """One file for each exercise, with its public cases and the signatures of its mistakes."""
    for exercise in assignment.exercises:
        behind = Dependencies(assignment)
        behind.add_file(exercise.checks_file)
        behind.add_names(exercise.check.functions)
        # A mistake may call what the reference does not.
        for mistake in exercise.check.mistakes:
            place = f"{exercise.checks_file}, the mistake {mistake.diagnosis!r}"
            with blaming(place, exercise.checks_file):
                statements = split(exercise.wrong_answer(mistake))[1]
            behind.add_names({name for s in statements for name in s.reads | s.later_reads})
        behind.files.update(Path(str(module.__file__)) for module in _SUITE_MAKERS)
        name, files = exercise.key + SUITE_SUFFIX, frozenset(behind.files)
        # A digest drops docstrings, and their examples are shown as cases.
        digest = digest_of(
            [behind.digest(), *hint_evidence.example_sources(exercise.answer).values()]
        )
        yield FrozenFile(
            name,
            exercise.checks_file,
            digest,
            files,
            partial(public_suite.public_suite, exercise),
        )
