"""Your own lab functions, for the project: `from mvalib.mylabs import ridge`.

They are read from your saved lab notebooks, in this folder or in `../lab1/` and its siblings. Save
a lab again and the next call uses the new code. In grading, the reference answers stand in.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from mvalib import catalogue
from mvalib.catalogue import Entry
from mvalib.errors import Unavailable, UserError
from mvalib.notebooks.loading import fresh_namespace, load
from mvalib.notebooks.master import master
from mvalib.notebooks.mending import Mended, mend
from mvalib.notebooks.reading import read
from mvalib.selfcheck import notebook_namespace, public_verdict

stand_ins: dict[str, Callable[..., Any]] = {}
_warned: set[tuple[str, str]] = set()


@dataclass(frozen=True)
class _Found:
    """`namespace` is None if there is no answer to use."""

    passed: bool
    status: str
    namespace: dict[str, Any] | None = None


def _notebook(assignment: str) -> Path:
    """The lab under its own name, or else the one notebook whose name contains that."""
    for folder in (Path(), Path("..", assignment)):
        if (exact := folder / f"{assignment}.ipynb").is_file():
            return exact
        named = [path for path in folder.glob("[!.]*.ipynb") if assignment in path.name.lower()]
        if len(named) > 1:
            raise UserError(f"several notebooks could be {assignment}: name one {exact.name}")
        if named:
            return named[0]
    raise UserError(f"{assignment}.ipynb is neither in this folder nor in ../{assignment}/")


@cache
def _mended(path: Path, saved_at: int, assignment: str) -> Mended:
    return mend(read(path), master(assignment))


@cache
def _load(path: Path, saved_at: int, key: str) -> _Found:
    entry = catalogue.entry(key)
    namespace = fresh_namespace()
    load(_mended(path, saved_at, entry.assignment).program.steps(entry.functions), namespace)
    verdict = public_verdict(key, namespace)
    if verdict.passed:
        return _Found(True, f"from {path.name}", namespace)
    if verdict.when:
        return _Found(False, f"fails its check in {path.name}", namespace)
    return _Found(False, f"{verdict.summary} in {path.name}")


def _find(entry: Entry) -> _Found:
    try:
        path = _notebook(entry.assignment).absolute()
        return _load(path, path.stat().st_mtime_ns, entry.key)
    except UserError as error:
        return _Found(False, str(error).rstrip("."))


class LabFunction:
    """Calls the function of this name in your lab notebook."""

    def __init__(self, name: str, entry: Entry) -> None:
        self.__name__, self.entry = name, entry

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.__name__ in stand_ins:
            return stand_ins[self.__name__](*args, **kwargs)
        found = _find(self.entry)
        if found.namespace is None:
            raise Unavailable(f"Waiting for exercise {self.entry.label}: {found.status}.")
        if not found.passed and (self.entry.key, found.status) not in _warned:
            _warned.add((self.entry.key, found.status))
            print(f"Careful: exercise {self.entry.label} {found.status}, so this may be wrong.")
        return found.namespace[self.__name__](*args, **kwargs)


def report() -> None:
    """Print which of the lab functions that this notebook imports were found, and where."""
    imported = {
        item.entry.key for item in notebook_namespace().values() if type(item) is LabFunction
    }
    for entry in catalogue.entries():
        if entry.key in imported:
            standing_in = entry.functions[0] in stand_ins
            found = _Found(True, "the reference stands in") if standing_in else _find(entry)
            print(f"{'✓' if found.passed else '✗'} {entry.label}: {found.status}")


def __getattr__(name: str) -> Any:
    entry = catalogue.defining(name)
    if entry is None or entry.assignment == "project":
        raise AttributeError(
            f"No lab exercise defines {name!r}.", name=name, obj=sys.modules[__name__]
        )
    return LabFunction(name, entry)
