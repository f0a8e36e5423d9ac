"""Import the Python files of a source, wherever it lies and whatever its folder is called."""

import importlib
import importlib.util
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.model.source import DESCRIPTION, AssignmentSource
from mvalib.errors import InvalidArgument, UserError


@contextmanager
def blaming(place: Path | str, root: Path) -> Iterator[None]:
    """Report an error in an author's code as one line: at its line below `root`, or at `place`."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, UserError) and not isinstance(error, InvalidArgument):
            raise
        frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            frames.append((error.filename, error.lineno))
        places = [
            f"{file}, line {line}" for file, line in frames if Path(file).is_relative_to(root)
        ]
        message = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".:")
        raise UserError(f"{places[-1] if places else place}: {message}. Mend that code.") from error


def read_code(path: Path) -> str:
    """The text of an author's Python file."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not in UTF-8: save it in that encoding.") from None


def use_library(assignment: AssignmentSource) -> None:
    """Let the answers and checks of an assignment import the library of its source."""
    if assignment.library.is_dir() and str(assignment.library) not in sys.path:
        sys.path.append(str(assignment.library))


def import_module(assignment: AssignmentSource, name: str) -> ModuleType:
    """A module in the assignment's folder. It reaches the rest by relative imports."""
    # The stamp gives an edited source a new package, so a running server never uses old code.
    package = f"_mva_source_{assignment.stamp}"
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(assignment.root)]
        sys.modules[package] = importlib.util.module_from_spec(spec)
    use_library(assignment)
    with blaming(assignment.folder / f"{name}.py", assignment.root):
        return importlib.import_module(f"{package}.{assignment.name}.{name}")


def handout_data(
    assignments: Iterable[AssignmentSource], settings: Mapping[str, Any]
) -> dict[str, bytes]:
    """The files that the `data` functions of these assignments give, for a course's settings."""
    files: dict[str, bytes] = {}
    for assignment in (each for each in assignments if each.data):
        module, _, function = assignment.data.partition(":")
        with blaming(assignment.root / DESCRIPTION, assignment.root):
            files.update(getattr(import_module(assignment, module), function)(settings))
    return files


def is_in_a_source(module: str) -> bool:
    """Whether an imported module belongs to a source, which students do not have."""
    folders = getattr(sys.modules.get(module.partition(".")[0]), "__path__", ())
    return any(Path(folder, DESCRIPTION).is_file() for folder in folders)
