"""Build an assignment: its blank notebook, its index and its frozen files.

Each command builds what it needs, into a folder that git ignores. A stamp of the files that a
build read spares later commands from reading them again.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from autograder.authoring.assignment import Assignment, load
from autograder.authoring.consistency import require_complete, require_unique
from autograder.authoring.digests import LIBRARY, digest_of
from autograder.authoring.frozen import FrozenFile, suite_files, target_files
from autograder.model.source import AssignmentSource, stamp_of
from mvalib.errors import UserError
from mvalib.workbook.catalogue import INDEX, TARGET_SUFFIX, AssignmentInfo, Catalogue, QuestionInfo
from mvalib.workbook.files import write_whole

_STAMP, _MARKER = ".stamp.json", ".gitignore"
_IGNORE_ALL = "# mva builds this folder, and may replace anything in it.\n*\n"
# Fewer files are built in the time that another process takes to start.
_FILES_WORTH_A_PROCESS = 20
Report = Callable[[str], object]


def _earlier_cells(source: AssignmentSource) -> tuple[str, ...]:
    """Digests of the cells of releases from before courses kept their versions, if any."""
    path = source.root / "earlier_cells" / f"{source.name}.txt"
    return tuple(path.read_text(encoding="utf-8").split()) if path.exists() else ()


@dataclass(frozen=True)
class Build:
    """What the build folder of an assignment should hold."""

    info: AssignmentInfo
    suites: list[FrozenFile]
    targets: list[FrozenFile]

    @classmethod
    def of(cls, assignment: Assignment) -> "Build":
        """Read the assignment, and refuse it if it is incomplete. This computes no frozen file."""
        # This loads nbformat and nbgrader, which a command with nothing to build need not wait for.
        from autograder.authoring.notebooks import notebook_bytes, source_notebook, student_notebook

        require_complete(assignment)
        source, targets = assignment.source, list(target_files(assignment))
        cells = assignment.cells
        info = AssignmentInfo(
            source.name,
            requires=tuple(required.name for required in source.requires),
            sections=tuple(dict.fromkeys(cell.section for cell in cells)),
            exercises=tuple(exercise.info for exercise in assignment.exercises),
            questions=tuple(QuestionInfo(c.section, c.id, c.points) for c in cells if c.question),
            skipped=(),
            pictures=tuple(file.name.removesuffix(TARGET_SUFFIX) for file in targets),
            notebook=b"",
            folder=source.build_folder,
            earlier_cells=_earlier_cells(source),
        )
        require_unique([source], [info])
        info = replace(
            info, notebook=notebook_bytes(student_notebook(source_notebook(assignment, info)))
        )
        return cls(info, list(suite_files(assignment)), targets)

    def stale_files(self) -> Iterator[tuple[Path, Callable[[], bytes] | None]]:
        """Each file that is out of date, with the maker of its content, or None if it should go."""
        folder, frozen = self.info.folder, self.suites + self.targets
        yield from ((folder / file.name, file.content) for file in frozen if not file.is_in(folder))
        for name, content in (
            (self.info.file_name, self.info.notebook),
            (INDEX, self.info.index()),
        ):
            if not (folder / name).exists() or (folder / name).read_bytes() != content:
                yield folder / name, content.__bytes__
        wanted = {file.name for file in frozen}
        yield from (
            (path, None) for path in sorted(folder.glob("*.bin")) if path.name not in wanted
        )


def _stamp(source: AssignmentSource, files: Sequence[str]) -> str:
    return source.stamp + stamp_of([*map(Path, files), *sorted(source.build_folder.glob("[!.]*"))])


def _read_stamp(source: AssignmentSource) -> dict[str, str] | None:
    """What the last build noted, unless a file has changed since."""
    path = source.build_folder / _STAMP
    noted = json.loads(path.read_bytes()) if path.exists() else {}
    is_ours = noted.get("library") == str(LIBRARY)
    return noted if is_ours and noted["stamp"] == _stamp(source, noted["files"]) else None


def _claim(folder: Path) -> None:
    """Make a build folder. One that an author made for something else is never written to."""
    marker = folder / _MARKER
    if folder.exists() and not marker.exists() and any(folder.glob("[!.]*")):
        raise UserError(f"{folder} holds files that mva did not build: move them elsewhere.")
    write_whole(marker, _IGNORE_ALL)


def _refresh(source: AssignmentSource, report: Report, wait: bool = True) -> dict[str, str]:
    """Build the assignment if need be, and return its stamp.

    If another process is building it, this waits, or else raises Timeout.
    """
    if noted := _read_stamp(source):
        return noted
    _claim(source.build_folder)
    with FileLock(source.build_folder / ".lock", timeout=-1 if wait else 0):
        if noted := _read_stamp(source):  # another process built it meanwhile
            return noted
        build = Build.of(load(source))
        if stale := list(build.stale_files()):
            report(f"Building {source.name}: {len(stale)} file{'s' * (len(stale) > 1)}.")
        for path, content in stale:
            if content is None:
                path.unlink()
            else:
                write_whole(path, content())
        read = {path for file in build.suites + build.targets for path in file.files}
        read |= {*Path(__file__).parent.glob("*.py"), LIBRARY / "workbook" / "catalogue.py"}
        files = sorted(map(str, read))
        checks = digest_of(file.digest for file in build.suites)
        facts = {"stamp": _stamp(source, files), "library": str(LIBRARY), "checks": checks}
        write_whole(source.build_folder / _STAMP, json.dumps(facts | {"files": files}))
    return facts


def silently(message: str) -> None:
    """Report nothing."""


def is_built(source: AssignmentSource) -> bool:
    """Whether an assignment's build is there, and no file behind it has changed since."""
    return _read_stamp(source) is not None


def checks_digest(source: AssignmentSource) -> str:
    """A digest of the meaning of an assignment's checks and reference answers."""
    return _refresh(source, silently)["checks"]


def build_unclaimed(sources: Iterable[AssignmentSource], report: Report = silently) -> None:
    """Build those of the assignments that no other process is building."""
    for source in sources:
        with suppress(Timeout):
            _refresh(source, report, wait=False)


@contextmanager
def _workers(stale: Sequence[AssignmentSource]) -> Iterator[None]:
    """While the block runs, let the spare cores build these assignments, from the last backward."""
    files = sum(len(list(source.folder.glob("*.py"))) for source in stale)
    count = min(os.cpu_count() or 1, len(stale), files // _FILES_WORTH_A_PROCESS) - 1
    command = [sys.executable, "-P", "-m", f"{__package__}.build_worker"]
    command += [str(source.folder) for source in reversed(stale)]
    # What fails in a worker stays unbuilt, so this process meets the error and reports it.
    quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    workers = [subprocess.Popen(command, **quiet) for _ in range(count)]
    try:
        yield
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()


def built_catalogue(sources: Sequence[AssignmentSource], report: Report = silently) -> Catalogue:
    """The catalogue of these assignments, each built first if it is out of date."""
    stale = [source for source in sources if not is_built(source)]
    with _workers(stale):
        build_unclaimed(stale, report)
        for source in stale:
            _refresh(source, report)
    built = tuple(AssignmentInfo.read(source.build_folder) for source in sources)
    require_unique(sources, built)
    return Catalogue(built)
