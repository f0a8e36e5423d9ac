"""Mark submissions side by side on this machine."""

import os
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Protocol

from threadpoolctl import threadpool_limits

from autograder.grading.exam import Exam
from autograder.grading.launching import Options, launcher
from autograder.grading.marking import Marked, mark
from autograder.grading.submission import Submission
from mvalib.errors import UserError
from mvalib.sitting.processes import CONTEXT, end_with_parent

Job = tuple[str, Submission]

_setting: tuple[Exam, Options]


class Pool(Protocol):
    """Workers that call `mark` for one exam. `capacity` submissions keep them all busy."""

    capacity: int

    def submit(self, submission: Submission) -> "Future[Marked]": ...

    def close(self) -> None: ...


def _start(exam: Exam, options: Options) -> None:
    global _setting
    _setting = (exam, options)
    end_with_parent()
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    threadpool_limits(1)


def _warm_up() -> None:
    launcher(*_setting)


def _mark(submission: Submission) -> Marked:
    return mark(*_setting, submission)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalPool:
    def __init__(self, exam: Exam, options: Options, workers: int) -> None:
        self.capacity = 2 * workers
        self._executor = ProcessPoolExecutor(workers, CONTEXT, _start, (exam, options))
        for _ in range(workers):  # the sandboxes start while the caller loads nbgrader
            self._executor.submit(_warm_up)

    def submit(self, submission: Submission) -> "Future[Marked]":
        return self._executor.submit(_mark, submission)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


def marked(pool: Pool, jobs: Iterable[Job]) -> Iterator[tuple[Job, Marked]]:
    """Results as they come. Only `capacity` jobs are in memory, however large the class."""
    waiting = iter(jobs)
    running: dict[Future[Marked], Job] = {}
    try:
        while True:
            for job in islice(waiting, pool.capacity - len(running)):
                running[pool.submit(job[1])] = job
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except (BrokenProcessPool, ConnectionError):
        raise UserError(
            "A grading process was killed, perhaps for want of memory. What was graded is "
            "recorded: run again, with --jobs 1 if it recurs."
        ) from None
