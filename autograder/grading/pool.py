"""Grade submissions side by side on this machine."""

import os
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Protocol

from threadpoolctl import threadpool_limits

from autograder.grading.grade_submission import GradedSubmission, grade_submission
from autograder.grading.launching import Launcher
from autograder.model.submission import Submission
from mvalib.errors import UserError
from mvalib.workbook.execution.processes import CONTEXT, end_with_parent

Job = tuple[str, Submission]

_launcher: Launcher


class Pool(Protocol):
    """Processes that grade submissions under one plan. `capacity` at once keep them all busy."""

    capacity: int

    def submit(self, submission: Submission) -> "Future[GradedSubmission]":
        """Start to grade a submission."""

    def close(self) -> None:
        """Stop grading, and free the processes."""


def _start(launcher: Launcher) -> None:
    global _launcher  # the one way for an executor's initializer to hand something to its tasks
    _launcher = launcher
    end_with_parent()
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    threadpool_limits(1)


def _warm_up() -> None:
    _launcher.launch()


def _grade(submission: Submission) -> GradedSubmission:
    return grade_submission(_launcher, submission)


def cores() -> int:
    """The number of processors that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalPool:
    """A pool of grading processes on this machine."""

    def __init__(self, launcher: Launcher, workers: int) -> None:
        self.capacity = 2 * workers
        self._executor = ProcessPoolExecutor(workers, CONTEXT, _start, (launcher,))
        for _ in range(workers):  # the sandboxes start while the caller loads nbgrader
            self._executor.submit(_warm_up)

    def submit(self, submission: Submission) -> "Future[GradedSubmission]":
        """Start to grade a submission."""
        return self._executor.submit(_grade, submission)

    def close(self) -> None:
        """Cancel what has not begun, and end the processes."""
        self._executor.shutdown(cancel_futures=True)


def graded(pool: Pool, jobs: Iterable[Job]) -> Iterator[tuple[Job, GradedSubmission]]:
    """Each job with its result, as they finish. Only `capacity` jobs are in memory at once."""
    waiting = iter(jobs)
    running: dict[Future[GradedSubmission], Job] = {}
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
