"""Where a grading process gets the workers that run students' code."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from autograder.grading.plan import GradingPlan
from autograder.model.ordinary import OrdinaryAssignment
from autograder.sandbox.cell_worker import CellWorker
from autograder.sandbox.client import Sandbox
from autograder.sandbox.public_files import PublicFiles
from mvalib.workbook.bundle import DATA
from mvalib.workbook.execution.channel import Channel
from mvalib.workbook.execution.client import Launch
from mvalib.workbook.execution.processes import child_process

# Puts files in a worker's folder, which it is given with that of the plan's bundle.
Fill = Callable[[Path, Path], None]


@dataclass(frozen=True)
class Options:
    """The options of a grading run. `data` holds the files of the handout's data."""

    execute: bool = False
    isolated: bool = True
    data: Mapping[str, bytes] = field(default_factory=dict)


class Launcher:
    """The source of workers for one plan. Each thread keeps its sandbox between submissions."""

    def __init__(self, plan: GradingPlan, options: Options) -> None:
        self.plan, self.options = plan, options
        self._sandboxes: dict[tuple[int, int, bool], Sandbox] = {}
        self._files: PublicFiles | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return Launcher, (self.plan, self.options)  # another process starts its own sandboxes

    def _public_files(self) -> PublicFiles:
        with self._lock:
            if self._files is None:
                data = {f"{DATA}/{name}": content for name, content in self.options.data.items()}
                self._files = PublicFiles(self.plan.bundle | data, self.plan.library)
            return self._files

    def launch(self, code: str = "", fill: Fill | None = None, redrawing: bool = False) -> Launch:
        """The way to start a worker for a submission that holds this `code`.

        Workers for `redrawing` need IPython, and have a sandbox apart so that no score meets it.
        """
        files = self._public_files()

        def set_up(folder: Path) -> None:
            if fill:
                fill(folder, files.bundle)

        if not self.options.isolated:
            return partial(_unisolated, files, set_up)
        with_shell = redrawing or isinstance(self.plan.assignment, OrdinaryAssignment)
        key = (os.getpid(), threading.get_ident(), with_shell)
        if key not in self._sandboxes:
            self._sandboxes[key] = Sandbox(self.plan.private, self.plan.preload, files, with_shell)
        self._sandboxes[key].expect(code)
        return partial(self._sandboxes[key].launch, set_up)

    def close(self) -> None:
        """Stop the sandboxes, in a process that outlives its plan."""
        while self._sandboxes:
            self._sandboxes.popitem()[1].close()
        if self._files:
            self._files.close()
        self._files = None


@contextmanager
def _unisolated(files: PublicFiles, set_up: Callable[[Path], None]) -> Iterator[Channel]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        child_process(Path(scratch), CellWorker, files.use) as channel,
    ):
        set_up(Path(scratch))
        yield channel
