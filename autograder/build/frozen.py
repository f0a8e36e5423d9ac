"""The files of `mvalib/frozen/`: public checks, and the targets that pictures are drawn beside.

Floats differ in their last digits from one machine to the next. So each file carries a digest of
the source that it was made from, and is made again only when that changes.
"""

import ast
import gzip
import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from mvalib import catalogue
from mvalib.checking import wire
from mvalib.errors import UserError
from mvalib.notebooks.statements import split
from solutions.assignment import tasks
from solutions.authoring import sections

_PACKAGES = Path(sections.ROOT).parent
_COMPUTING = (
    "solutions.",
    "mvalib.synthetic.",
    "mvalib.vision.",
    "mvalib.svm",
    "mvalib.squared_hinge",
)
LARGEST_FILE = 400_000


@dataclass(frozen=True)
class Frozen:
    path: Path
    digest: str
    compute: Callable[[], Any]

    def is_current(self) -> bool:
        if not self.path.exists():
            return False
        stored = wire.decode(gzip.decompress(self.path.read_bytes()), trusted=True)
        return stored["digest"] == self.digest

    def content(self) -> bytes:
        data = gzip.compress(wire.encode({"digest": self.digest, "value": self.compute()}), mtime=0)
        if len(data) > LARGEST_FILE:
            raise UserError(f"{self.path.name} would take {len(data):,} bytes: use smaller arrays.")
        return data


@cache
def _imported(source: str) -> frozenset[Path]:
    """The modules that compute data or results, among those that this code imports."""
    names: set[str] = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    ours = (name for name in names if name.startswith(_COMPUTING))
    return frozenset(filter(Path.exists, (_PACKAGES / f"{n.replace('.', '/')}.py" for n in ours)))


def _digest(sources: list[str]) -> str:
    """Of this code, and of the modules that it rests on, directly or not."""
    modules: dict[Path, str] = {}
    pending = list(sources)
    while pending:
        for path in _imported(pending.pop()) - modules.keys():
            modules[path] = path.read_text(encoding="utf-8")
            pending.append(modules[path])
    return hashlib.sha256("\0".join(sources + sorted(modules.values())).encode()).hexdigest()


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


def _target(assignment: str, compute: str, names: frozenset[str], position: int) -> Any:
    return _smaller(wire.plain(eval(compute, sections.run(assignment, names, position))()))


def _targets(assignment: str) -> Iterator[Frozen]:
    """One file for each top-level call of `compare(name, compute, draw)`."""
    program = sections.program(assignment)
    for position, (_, statement) in enumerate(program.statements):
        if "compare" not in statement.reads:
            continue
        match ast.parse(statement.source).body:
            case [ast.Expr(ast.Call(ast.Name("compare"), [ast.Constant(str(name)), node, *_]))]:
                compute = ast.get_source_segment(statement.source, node) or ""
            case _:
                raise UserError(f'Call compare("name", ...) at a cell\'s top: {statement.source!r}')
        (expression,) = split(f"({compute})")[1]
        names = expression.reads
        sources = [f"({compute})", *(step.source for step in program.steps(names, position))]
        make = partial(_target, assignment, f"({compute})", names, position)
        yield Frozen(catalogue.target_path(assignment, name), _digest(sources), make)


def frozen_files(assignment: str) -> Iterator[Frozen]:
    program = sections.program(assignment)
    for task in tasks(assignment):
        checks = sections.ROOT / assignment / f"{task.cell.section}_checks.py"
        sources = [step.source for step in program.steps(task.exercise.functions)]
        digest = _digest([checks.read_text(encoding="utf-8"), *sources])
        yield Frozen(catalogue.suite_path(assignment, task.key), digest, task.public_suite)
    yield from _targets(assignment)
