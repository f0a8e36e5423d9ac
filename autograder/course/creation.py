"""Make a course folder, or bring a running one up to date with `solutions/`."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from autograder.build.notebooks import source_notebook, student_notebook
from autograder.build.refresh import notebook_bytes, require_built
from autograder.course.folder import GRADEBOOK, SECRET, SETTINGS, Course
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.outline import set_outline
from mvalib import catalogue
from mvalib.errors import UserError
from mvalib.files import write_whole
from mvalib.notebooks.reading import parse, read

_TEMPLATES = Path(__file__).parent / "templates"
_MADE = ("source", "release", "nbgrader_config.py", GRADEBOOK, SECRET, SETTINGS)


def _notebooks(course: Course, assignment: str) -> Iterator[tuple[Path, bytes]]:
    require_built(assignment)
    name = f"{assignment}.ipynb"
    yield course.root / "source" / assignment / name, notebook_bytes(source_notebook(assignment))
    yield course.root / "release" / assignment / name, (catalogue.LABS / name).read_bytes()


def create(root: Path) -> Course:
    """The folder becomes a course only when the settings arrive, and they come last."""
    if (root / SETTINGS).exists():
        raise UserError(f"{root} is already a course: use --update, or name a new folder.")
    for name in _MADE:
        if (root / name).exists():
            raise UserError(f"{root / name} exists and would be overwritten: name a new folder.")
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".mva-", dir=root) as staging:
        draft = Course(Path(staging).resolve())
        (draft.root / SECRET).touch(0o600)
        (draft.root / SECRET).write_text(f"{secrets.token_hex(32)}\n")
        shutil.copyfile(_TEMPLATES / SETTINGS, draft.root / SETTINGS)
        shutil.copyfile(_TEMPLATES / "nbgrader_config.txt", draft.root / "nbgrader_config.py")
        with open_gradebook(draft, create=True) as gradebook:
            for assignment in catalogue.installed():
                for path, content in _notebooks(draft, assignment):
                    write_whole(path, content)
                set_outline(gradebook, assignment, student_notebook(assignment, hidden_tests=True))
        for name in _MADE:
            (draft.root / name).rename(root / name)
    for name in ("submitted", "exchange"):
        (root / name).mkdir(exist_ok=True)
    return Course(root.resolve())


def release(course: Course, assignment: str) -> Path:
    """Write the students' notebook afresh. Nothing that was saved into `source/` goes with it."""
    (source, expected), (released, content) = _notebooks(course, assignment)
    theirs, ours = read(source), parse(expected, source.name)
    if [cell.source for cell in theirs] != [cell.source for cell in ours]:
        raise UserError(
            f"source/{assignment} differs from solutions/, where changes belong: make them there, "
            "then run `mva build` and `mva course . --update`."
        )
    write_whole(released, content)
    return released


def update(course: Course) -> Path:
    """Returns the folder that holds the gradebook and the notebooks as they were before."""
    with course.locked():
        fresh = dict(pair for name in catalogue.installed() for pair in _notebooks(course, name))
        backup = course.root / "backups" / f"{datetime.now(UTC):%Y-%m-%d_%H%M%S_%f}"
        for path in (course.stored(GRADEBOOK), *filter(Path.exists, fresh)):
            write_whole(backup / path.relative_to(course.root), path.read_bytes())
        with open_gradebook(course) as gradebook:
            for assignment in catalogue.installed():
                set_outline(gradebook, assignment, student_notebook(assignment, hidden_tests=True))
        for path, content in fresh.items():
            write_whole(path, content)
    return backup
