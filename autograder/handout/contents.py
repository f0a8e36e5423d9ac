"""Every file of the handout. Nothing is in it unless this module names it."""

import tempfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from autograder.build.notebooks import solved_notebook
from autograder.build.refresh import notebook_bytes
from autograder.handout.project import pyproject
from mvalib import catalogue
from mvalib.datasets import fetching
from mvalib.notebooks.master import master
from solutions.project.challenge_data import write_student_parts
from solutions.project.s30_challenge_checks import steps_for

Files = Iterator[tuple[str, bytes]]
_ROOT = catalogue.LABS.parent
# A wheel has them in a folder of their own: see force-include in pyproject.toml.
_CARRIED = {
    "README.md": "docs/students.md",
    "environment.yml": "environment.yml",
    "LICENSE": "LICENSE",
}
_BUNDLED = fetching.BUNDLED.relative_to(_ROOT).as_posix()


def _read(paths: Iterator[Path], base: Path, under: str = "") -> Files:
    for path in sorted(filter(Path.is_file, paths)):
        yield under + path.relative_to(base).as_posix(), path.read_bytes()


def student_data(with_challenge: bool, challenge: Mapping[str, Any]) -> Files:
    """The contents of mvalib/datasets/bundled/."""
    folder = fetching.folder("digits")
    digits = (folder / name for name in fetching.SETS["digits"].files)
    yield from _read(digits, folder, "digits/")
    if with_challenge:
        with tempfile.TemporaryDirectory() as scratch:
            parts = write_student_parts(challenge, Path(scratch), list(steps_for(challenge)))
            yield from _read(parts.rglob("*"), Path(scratch))


def handout_files(
    assignments: Collection[str], solved: Collection[str], challenge: Mapping[str, Any]
) -> Files:
    """`solved` are handed out with their answers too. `challenge` is the course's settings."""
    home = _ROOT / "mvalib_handout" if (_ROOT / "mvalib_handout").is_dir() else _ROOT
    yield from ((name, (home / source).read_bytes()) for name, source in _CARRIED.items())
    library = dict(_read((_ROOT / "mvalib").rglob("[!.]*.py"), _ROOT))
    yield from library.items()
    sources = [source.decode() for source in library.values()]
    for assignment in assignments:
        yield from _read(catalogue.LABS.glob(f"{assignment}.ipynb"), _ROOT)
        yield from _read((catalogue.FROZEN / assignment).glob("[!.]*"), _ROOT)
        sources += master(assignment).statements
    yield "pyproject.toml", pyproject(sources).encode()
    for name, content in student_data("project" in assignments, challenge):
        yield f"{_BUNDLED}/{name}", content
    for assignment in solved:
        yield f"answers/{assignment}-answers.ipynb", notebook_bytes(solved_notebook(assignment))
