"""Make a course folder, or bring a running one up to date with its source and its settings."""

import hashlib
import secrets
import shutil
import tempfile
from pathlib import Path

import tomlkit
from nbformat import NotebookNode

from autograder.authoring.build import Report, built_catalogue, silently
from autograder.authoring.course_content import (
    course_catalogue,
    course_notebook,
    shaped_assignments,
)
from autograder.authoring.notebooks import notebook_bytes, student_notebook
from autograder.course.ordinary import registered_all
from autograder.gradebook.connection import new_backup, open_gradebook
from autograder.gradebook.plans import Plans
from autograder.gradebook.schema import set_schema
from autograder.model.course import GRADEBOOK, SECRET, Course
from autograder.model.settings import SETTINGS
from autograder.model.source import CourseSource, source_name
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole
from mvalib.workbook.notebook.reading import read

_TEMPLATES = Path(__file__).parent / "templates"
_MADE = ("source", "release", "versions", "nbgrader_config.py", GRADEBOOK, SECRET, SETTINGS)


def _first_settings(source: CourseSource, report: Report) -> str:
    """An assignment without a weight is an elective, unless the source gives no weight at all."""
    weights = {a.name: a.weight for a in source.assignments if a.weight is not None}
    weights = weights or dict.fromkeys(source.names, 1)
    lines = (f"{n} = {weights[n]:g}" if n in weights else f"# {n} = 1" for n in source.names)
    first = built_catalogue(source.with_required(weights), report).assignments[0]
    return (
        (_TEMPLATES / "mva.txt")
        .read_text(encoding="utf-8")
        .format(
            source=tomlkit.string(source_name(source.root)).as_string(),
            weights="\n".join(lines),
            first=first.name,
            exercise=first.exercises[-1].number if first.exercises else first.sections[-1],
        )
    )


def _notebooks(course: Course, report: Report) -> dict[str, NotebookNode]:
    return {each.name: course_notebook(course, each) for each in shaped_assignments(course, report)}


def _keep_version(course: Course, assignment: str, blank: bytes) -> None:
    name = f"{hashlib.sha256(blank).hexdigest()[:12]}.ipynb"
    write_whole(course.versions(assignment) / name, blank)


def _release(course: Course, assignment: str, notebook: NotebookNode) -> Path:
    path, blank = course.released_notebook(assignment), notebook_bytes(student_notebook(notebook))
    if path.exists():
        _keep_version(course, assignment, path.read_bytes())
    _keep_version(course, assignment, blank)
    write_whole(path, blank)
    return path


def _install(
    course: Course, notebooks: dict[str, NotebookNode], is_new: bool, report: Report
) -> None:
    with open_gradebook(course, create=is_new) as gradebook:
        for assignment, notebook in notebooks.items():
            template = student_notebook(notebook, hidden_tests=True)
            set_schema(gradebook, assignment, {assignment: template}, report)
    for assignment, notebook in notebooks.items():
        write_whole(course.source_notebook(assignment), notebook_bytes(notebook))
        _release(course, assignment, notebook)


def create(root: Path, source: CourseSource, report: Report = silently) -> Course:
    """Make a course. The folder becomes one only when the settings arrive, and they come last."""
    if (root / SETTINGS).exists():
        raise UserError(f"{root} is already a course: use --update, or name a new folder.")
    for name in _MADE:
        if (root / name).exists():
            raise UserError(f"{root / name} exists and would be overwritten: name a new folder.")
    settings = _first_settings(source, report)
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".mva-", dir=root) as staging:
        draft = Course(Path(staging).resolve())
        (draft.root / SECRET).touch(0o600)
        (draft.root / SECRET).write_text(f"{secrets.token_hex(32)}\n")
        write_whole(draft.root / SETTINGS, settings)
        shutil.copyfile(_TEMPLATES / "nbgrader_config.txt", draft.root / "nbgrader_config.py")
        _install(draft, _notebooks(draft, report), is_new=True, report=report)
        for name in _MADE:
            (draft.root / name).rename(root / name)
    for name in ("submitted", "exchange"):
        (root / name).mkdir(exist_ok=True)
    return Course(root.resolve())


def release(course: Course, assignment: str) -> Path:
    """Write the students' notebook afresh. Nothing that was saved into `source/` goes with it."""
    ours, path = _notebooks(course, silently)[assignment], course.source_notebook(assignment)
    if not path.exists() or [cell.source for cell in read(path)] != [c.source for c in ours.cells]:
        raise UserError(
            f"source/{assignment} differs from {course.source.assignment(assignment).folder}, "
            "where changes belong: make them there, then run `mva course . --update`."
        )
    return _release(course, assignment, ours)


def with_source(course: Course, source: CourseSource) -> Course:
    """The course, with this source named in its settings. The rest of that file stays as it is."""
    course.settings.require_known(source.names, [p.name for p in course.root.glob("source/*/")])
    path = course.root / SETTINGS
    settings = tomlkit.parse(path.read_text(encoding="utf-8-sig"))
    settings["source"] = source_name(source.root)
    write_whole(path, settings.as_string())
    return Course(course.root)


def update(course: Course, report: Report = silently) -> Path:
    """Update a course, and return the folder that holds its earlier gradebook and notebooks."""
    with course.locked():
        notebooks = _notebooks(course, report)
        backup = new_backup(course)
        places = (course.source_notebook, course.released_notebook)
        replaced = filter(Path.exists, (place(name) for name in notebooks for place in places))
        for path in replaced:
            write_whole(backup / path.relative_to(course.root), path.read_bytes())
        for name in notebooks:
            for blank in course.released_versions(name):
                _keep_version(course, name, blank)
        _install(course, notebooks, is_new=False, report=report)
        registered_all(course, report, may_drop=True)
        with open_gradebook(course) as gradebook:
            for info in course_catalogue(course).assignments:
                Plans(course, gradebook, info)  # notes the criteria of format 1's grades
    return backup
