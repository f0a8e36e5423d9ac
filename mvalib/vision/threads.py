"""Share an engine's work among threads, within the limit that the user has set for numpy.

numpy lets other threads run during a long operation, so this pays when each operation takes some
tens of microseconds or more. No thread outlives a call, which makes it safe to fork between calls.
"""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import cache
from typing import TypeVar

import numpy  # noqa: F401  (loads the BLAS library that `_blas` looks for)
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

# The Python between numpy's operations runs on one thread at a time, so more would only queue.
MOST_THREADS = 4
_sharing = threading.Lock()


def thread_count() -> int:
    """How many threads `map_in_threads` would use now: as many as BLAS may, up to `MOST_THREADS`.

    So it follows `OMP_NUM_THREADS` and `threadpoolctl.threadpool_limits`. It is 1 while another
    call is sharing out work.
    """
    if _sharing.locked():
        return 1
    limits = [library.num_threads or 1 for library in _blas().lib_controllers]
    if not limits:  # threadpoolctl cannot see Apple's Accelerate
        asked = os.environ.get("OMP_NUM_THREADS", "")
        limits = [int(asked) if asked.isdecimal() else os.cpu_count() or 1]
    return max(1, min(*limits, MOST_THREADS))


def map_in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`[function(item) for item in items]`, computed by this thread and some helper threads.

    Each free thread takes the next item, so put the largest first. `items` may be a generator,
    which one thread at a time advances. Meanwhile BLAS is held to one thread. After an error or an
    interrupt no further item is begun, and the error of the earliest item is raised.
    """
    count = thread_count()
    if count == 1 or not _sharing.acquire(blocking=False):
        return [function(item) for item in items]
    try:
        work = _Work(function, items)
        with _blas().limit(limits=1), _helpers(work, count - 1):
            work.run()
    finally:
        _sharing.release()
    return work.results()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


class _Work:
    """The items that are still to do, and the results and errors of the others by position."""

    def __init__(self, function: Callable, items: Iterable) -> None:
        self._function, self._items, self._lock = function, iter(items), threading.Lock()
        self._results: list = []
        self._errors: dict[int, BaseException] = {}
        self.is_stopped = False

    def run(self) -> None:
        """Do one item after another, until none is left or the work is stopped."""
        position = 0
        try:
            while not self.is_stopped:
                with self._lock:
                    position = len(self._results)
                    if (item := next(self._items, self)) is self:
                        return
                    self._results.append(None)
                self._results[position] = self._function(item)
        except BaseException as error:
            # An interrupt comes before any error.
            self._errors[position if isinstance(error, Exception) else -1] = error
            self.is_stopped = True

    def results(self) -> list:
        """The results in the items' order, unless there is an error to raise."""
        if self._errors:
            raise self._errors[min(self._errors)]
        return self._results


@contextmanager
def _helpers(work: _Work, count: int) -> Iterator[None]:
    def help_out() -> None:
        _blas().limit(limits=1)  # some builds of BLAS keep a limit for each thread
        work.run()

    started = []
    try:
        with suppress(RuntimeError):  # where no more threads may start, fewer do the work
            for _ in range(count):
                # The context carries numpy's `errstate`.
                thread = threading.Thread(target=copy_context().run, args=[help_out])
                thread.start()
                started.append(thread)
        yield
    finally:
        work.is_stopped = True
        for thread in started:
            thread.join()
