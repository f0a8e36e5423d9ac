"""Every file of the handout. Nothing is in it unless this module names it."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from autograder.authoring.course_content import course_notebook
from autograder.authoring.digests import LIBRARY
from autograder.authoring.notebooks import notebook_bytes, solved_notebook, student_notebook
from autograder.authoring.source_modules import handout_data
from autograder.handout.pyproject import pyproject
from autograder.model.course import Course
from autograder.model.source import library_files
from mvalib.errors import UserError
from mvalib.workbook import bundle
from mvalib.workbook.catalogue import AssignmentInfo, Catalogue
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.notebook.template import template_of
from mvalib.workbook.work.versions import digests_of

Files = Iterator[tuple[str, bytes]]
# A wheel has these in a folder of their own: see force-include in pyproject.toml.
_IN_WHEEL = LIBRARY.parent / "mvalib_handout"
_CARRIED = {
    "README.md": "docs/students.md",
    "environment.yml": "environment.yml",
    "LICENSE": "LICENSE",
}
_BUNDLE = f"{LIBRARY.name}/{bundle.IN_PACKAGE}"


def _notebooks(course: Course, catalogue: Catalogue, solved: Collection[str]) -> Files:
    for assignment in catalogue.assignments:
        notebook = course_notebook(course, assignment)
        # Students must get the very notebook that the course will grade.
        if notebook_bytes(student_notebook(notebook)) != assignment.notebook:
            raise UserError(
                f"The course's {assignment.file_name} is not the current one: "
                "run `mva course . --update`."
            )
        yield f"labs/{assignment.file_name}", assignment.notebook
        if assignment.name in solved:
            answers = notebook_bytes(solved_notebook(notebook))
            yield f"answers/{assignment.name}-answers.ipynb", answers


def _with_earlier_cells(course: Course, assignment: AssignmentInfo) -> AssignmentInfo:
    digests = Counter(assignment.earlier_cells)
    for path in sorted(course.versions(assignment.name).glob("*.ipynb")):
        digests |= Counter(digests_of(cell.source for cell in read(path)))
    return replace(assignment, earlier_cells=tuple(sorted(digests.elements())))


def _contents(course: Course, catalogue: Catalogue, solved: Collection[str]) -> Files:
    yield "start.py", (Path(__file__).parent / "start_script.txt").read_bytes()
    yield from _notebooks(course, catalogue, solved)
    home = _IN_WHEEL if _IN_WHEEL.is_dir() else LIBRARY.parent
    yield from ((name, (home / source).read_bytes()) for name, source in _CARRIED.items())
    sources = course.source.with_required(catalogue.names)
    paths = sorted(LIBRARY.rglob("[!.]*.py"))
    code = {path.relative_to(LIBRARY.parent).as_posix(): path.read_bytes() for path in paths}
    code |= {f"library/{name}": content for name, content in library_files(sources).items()}
    yield from code.items()
    bundled = Catalogue(tuple(_with_earlier_cells(course, each) for each in catalogue.assignments))
    yield from ((f"{_BUNDLE}/{name}", content) for name, content in bundled.files())
    data = handout_data(sources, course.settings.challenge)
    yield from ((f"{_BUNDLE}/{bundle.DATA}/{name}", content) for name, content in data.items())


def handout_files(
    course: Course, catalogue: Catalogue, solved: Collection[str]
) -> dict[str, bytes]:
    """The content of each file, by name. `solved` are handed out with their answers too."""
    files, digest = dict(_contents(course, catalogue, solved)), hashlib.sha256()
    for name, content in files.items():
        digest.update(name.encode() + content)
    modules = (content for name, content in files.items() if name.endswith(".py"))
    texts = [content.decode(errors="replace") for content in modules]
    texts += [text for each in catalogue.assignments for text in template_of(each).statements]
    sources = course.source.with_required(catalogue.names)
    packages = [package for source in sources for package in source.packages]
    description = pyproject(course.source.title, f"h{digest.hexdigest()[:7]}", texts, packages)
    return files | {"pyproject.toml": description.encode()}
