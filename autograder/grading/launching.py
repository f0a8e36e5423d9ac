"""Where a worker gets the processes that run students' code."""

import os
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from autograder.grading.exam import Exam
from autograder.sandbox.client import Sandbox
from autograder.sandbox.redrawing import DrawingGuest
from mvalib.sitting.channel import Channel
from mvalib.sitting.host import Launch
from mvalib.sitting.processes import child_process

_sandboxes: dict[tuple[object, ...], Sandbox] = {}


@dataclass(frozen=True)
class Options:
    """`data` holds the files of the students' data sets, for notebooks that are executed."""

    execute: bool = False
    isolated: bool = True
    data: Mapping[str, bytes] = field(default_factory=dict)


@contextmanager
def _unisolated() -> Iterator[Channel]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        child_process(Path(scratch), DrawingGuest) as channel,
    ):
        yield channel


def launcher(exam: Exam, options: Options, code: str = "", with_data: bool = False) -> Launch:
    """Each thread keeps a sandbox of its own, from one submission's `code` to the next."""
    if not options.isolated:
        return _unisolated
    data = options.data if with_data else {}
    key = (os.getpid(), threading.get_ident(), exam.course, exam.digest, bool(data))
    if key not in _sandboxes:
        _sandboxes[key] = Sandbox(exam.course, exam.preload, data)
    _sandboxes[key].expect(code)
    return _sandboxes[key].launch


def close_sandboxes(exam: Exam) -> None:
    """For a process that outlives its exam."""
    for key in [key for key in _sandboxes if exam.digest in key]:
        _sandboxes.pop(key).close()
