"""Read an ordinary nbgrader assignment, with the steps and the settings that nbgrader uses."""

import contextlib
import copy
import hashlib
import logging
import warnings
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import find_all_files
from traitlets.config import Config

from autograder.model.cell_ids import cell_key
from autograder.model.course import Course
from autograder.model.nbgrader_config import read_config
from autograder.model.ordinary import (
    OrdinaryAssignment,
    TemplateCell,
    TemplateNotebook,
    TestCellInfo,
)
from mvalib.errors import UserError
from mvalib.workbook.catalogue import QuestionInfo
from mvalib.workbook.files import write_whole
from mvalib.workbook.notebook.reading import read

_WITHOUT_TIMEOUT = 3600
_TO_TEMPLATE = (
    "LockCells",
    "ClearSolutions",
    "ClearOutput",
    "CheckCellMetadata",
    "ComputeChecksums",
)
_TO_RELEASE = ("ClearHiddenTests", "ClearMarkScheme")
_QUIET = logging.Logger(__name__, logging.CRITICAL)  # each fault also raises, and we report that


def _after(steps: tuple[str, ...], notebook: Any, config: Config, folder: Path) -> Any:
    notebook = copy.deepcopy(notebook)
    resources = {"nbgrader": {}, "metadata": {"path": str(folder)}}
    for name in steps:
        step = getattr(preprocessors, name)(config=config, log=_QUIET)
        notebook, _ = step(notebook, resources)
    return notebook


def _with_autotests(course: Course, notebook: Any, config: Config, files: list[Path]) -> Any:
    """The notebook with its AUTOTEST lines written out. That runs it, so the result is kept."""
    step = preprocessors.InstantiateTests(config=config)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    if not any(step.autotest_delimiter in source for source in code):
        return notebook
    inputs = filter(Path.is_file, [*files[1:], course.root / step.autotest_filename, files[0]])
    digest = hashlib.sha256(repr(code).encode())
    for path in inputs:
        digest.update(path.read_bytes())
    kept = course.root / ".autotests" / f"{digest.hexdigest()}.ipynb"
    if not kept.exists():
        with contextlib.chdir(course.root):  # where nbgrader looks for the course's templates
            written = _after(("InstantiateTests",), notebook, config, files[0].parent)
        write_whole(kept, nbformat.writes(written))
    return nbformat.read(kept, 4)


def _template(course: Course, path: Path, config: Config, files: list[Path]) -> TemplateNotebook:
    folder = path.parent
    solved = nbformat.reads(path.read_text(encoding="utf-8-sig"), 4)
    framing = preprocessors.IncludeHeaderFooter(config=config)
    for end in ("header", "footer"):
        if name := getattr(framing, end):
            setattr(framing, end, str(course.root / name))
    solved = _with_autotests(course, framing(solved, {})[0], config, [path, *files])
    template = _after(_TO_TEMPLATE, solved, config, folder)
    blank = _after(_TO_RELEASE, template, config, folder)
    given = course.root / "release" / folder.name / path.name
    earlier = {cell.grade_id: cell.source for cell in read(given)} if given.is_file() else {}
    cells = []
    for full, cell, released in zip(solved.cells, template.cells, blank.cells, strict=True):
        facts = dict(cell.metadata.get("nbgrader", {}))
        named = any(facts.get(role) for role in ("grade", "solution", "locked", "task"))
        grade_id = facts["grade_id"] if named else ""
        key = grade_id and cell_key(folder.name, path.stem, grade_id)
        texts = (released.source, *([earlier[grade_id]] if key and grade_id in earlier else []))
        cells.append(
            TemplateCell(
                key, cell.get("id", ""), cell.cell_type, cell.source, texts, full.source, facts
            )
        )
    return TemplateNotebook(path.stem, tuple(cells), template)


def read_ordinary(course: Course, name: str) -> OrdinaryAssignment:
    """The assignment in `source/<name>/`, as `nbgrader generate_assignment` would see it now."""
    folder, config = course.root / "source" / name, read_config(course.root)
    ignored = [*CourseDirectory(config=config).ignore, "*.ipynb"]
    files = sorted(map(Path, find_all_files(str(folder), ignored)))
    templates = []
    for path in sorted(folder.glob("[!.]*.ipynb")):
        try:
            with warnings.catch_warnings(action="ignore"):
                templates.append(_template(course, path, config, files))
        except Exception as error:  # nbgrader's steps raise errors of many kinds
            cause = (str(error).strip() or repr(error)).splitlines()[0].rstrip(".")
            raise UserError(
                f"source/{name}/{path.name} is not a valid nbgrader notebook ({cause}): mend it. "
                f"`nbgrader update source/{name}` mends one from an older nbgrader."
            ) from None
    timeout = preprocessors.Execute(config=config).timeout
    seconds = timeout if timeout and timeout > 0 else _WITHOUT_TIMEOUT
    cells = [(template.name, cell) for template in templates for cell in template.cells]
    tests = [(notebook, cell) for notebook, cell in cells if cell.is_test]
    return OrdinaryAssignment(
        name=name,
        requires=(),
        sections=tuple(template.name for template in templates),
        exercises=tuple(
            TestCellInfo(name, at, c.key, at, c.nbgrader["grade_id"], c.points, False, (), seconds)
            for at, c in tests
        ),
        questions=tuple(QuestionInfo(at, c.key, c.points) for at, c in cells if c.is_manual),
        skipped=(),
        pictures=(),
        notebook=b"",
        folder=folder,
        templates=tuple(templates),
        supplementary=tuple(files),
        editable=tuple(config.Autograde.get("exclude_overwriting", {}).get(name, ())),
        seconds=seconds,
    )
