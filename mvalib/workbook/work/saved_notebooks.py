"""Find a student's notebooks by what they hold, whatever they are called and wherever they lie."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from mvalib.errors import UserError
from mvalib.workbook.bundle import bundle_folder
from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.files import write_whole
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.notebook.template import defined_in, recognise
from mvalib.workbook.work.versions import version_of

WORK = "work"
# These hold the course's own copies, blank or solved, or earlier states of the work.
NOT_WORK = {"labs", "answers", "backups", "build", "source", "release", "bundled"}


@dataclass(frozen=True)
class SavedNotebook:
    """A student's copy of an assignment. `begun` says that it holds an answer."""

    path: Path
    saved_at: int
    assignment: str
    version: str
    begun: bool


@lru_cache(maxsize=256)
def _recognised(path: Path, saved_at: int) -> SavedNotebook | None:
    try:
        cells = read(path)
    except (UserError, OSError):
        return None
    if (template := recognise(cells, installed_catalogue())) is None:
        return None
    functions = {name for exercise in template.exercises for name in exercise.functions}
    blank = {cell.id: cell.source for cell in template.cells}
    begun = any(
        cell.source.strip() != blank[cell.grade_id]
        if cell.grade_id in template.questions
        else len(functions.intersection(defined_in(cell.source)))
        > cell.source.count("raise NotImplementedError")
        for cell in cells
    )
    version = version_of(cell.source for cell in cells)
    return SavedNotebook(path, saved_at, template.assignment.name, version, begun)


@lru_cache(maxsize=256)
def _listing(folder: Path, changed_at: int) -> list[Path]:
    return sorted(folder.glob("[!.]*.ipynb"))


def notebooks_in(folder: Path) -> Iterator[SavedNotebook]:
    """The copies of the course's assignments in a folder. Each file is read once for each save."""
    folder = folder.absolute()
    with suppress(OSError):
        for path in _listing(folder, folder.stat().st_mtime_ns):
            if path.is_file() and (found := _recognised(path, path.stat().st_mtime_ns)):
                yield found


def unreadable_in(folder: Path) -> Iterator[str]:
    """What is wrong with each notebook in a folder that cannot be read, and so is passed over."""
    known = {found.path.name for found in notebooks_in(folder)}
    for path in sorted(folder.glob("[!.]*.ipynb")):
        try:
            if path.name not in known and path.is_file():
                read(path)
        except (UserError, OSError) as error:
            yield str(error)


def last_worked_in(folder: Path) -> SavedNotebook | None:
    """The begun notebook of a folder that was saved last."""
    begun = (notebook for notebook in notebooks_in(folder) if notebook.begun)
    return max(begun, key=lambda notebook: notebook.saved_at, default=None)


def best_copy(assignment: str, folders: Iterable[Path]) -> SavedNotebook | None:
    """The copy that counts: one that is begun, then one under its own name, then the latest."""
    copies = (n for folder in folders for n in notebooks_in(folder) if n.assignment == assignment)
    return max(copies, key=lambda n: (n.begun, n.path.stem == assignment, n.saved_at), default=None)


def subfolders(folder: Path) -> list[Path]:
    """The folders in a folder that may hold work."""
    with suppress(OSError):
        found = (path for path in folder.glob("[!.]*") if path.name not in NOT_WORK)
        return sorted(filter(Path.is_dir, found))
    return []


def _memory() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("mvalib", False) / "work-folder.txt"


def remember(folder: Path) -> None:
    """Note a handout's work folder, so that it is found from anywhere."""
    if bundle_folder().is_dir():
        with suppress(OSError):
            write_whole(_memory(), bytes(folder.resolve()))


def _likely_folders() -> Iterator[Path]:
    here = Path.cwd()
    yield from (here / WORK, here)
    yield from (path for parent in here.parents[:3] for path in (parent / WORK, parent))
    yield from (path for child in subfolders(here) for path in (child / WORK, child))
    if bundle_folder().is_dir() and _memory().is_file():
        yield Path(_memory().read_text(encoding="utf-8", errors="surrogateescape"))


def work_folder() -> Path:
    """The nearest folder with begun work, or else this one if it has blanks, or else `work`."""
    for folder in _likely_folders():
        if folder.name not in NOT_WORK and any(found.begun for found in notebooks_in(folder)):
            return folder
    is_work = Path.cwd().name not in NOT_WORK and any(notebooks_in(Path.cwd()))
    return Path.cwd() if is_work and not Path(WORK).is_dir() else Path.cwd() / WORK
