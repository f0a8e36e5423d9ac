"""Share an engine's work among threads, within the limit that the user has set for numpy.

numpy lets other threads run during a long operation, so this pays when each operation takes some
tens of microseconds or more. No thread outlives a call, which makes it safe to fork between calls.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import copy_context
from functools import cache
from threading import Lock, Thread
from typing import TypeVar

import numpy  # noqa: F401  (loads the BLAS library that `_blas` looks for)
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

# The Python between numpy's operations runs on one thread at a time, so more would only queue.
MOST_THREADS = 4
# An image with fewer pixels is filtered or scanned sooner by one thread.
LEAST_PIXELS = 100_000
_sharing = Lock()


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


def map_in_threads(
    function: Callable[[Item], Result], items: Iterable[Item], worthwhile: bool = True
) -> list[Result]:
    """`[function(item) for item in items]`, computed by this thread and some helper threads.

    Each free thread takes the next item, so put the largest first. `items` may be a generator,
    which one thread at a time advances. Meanwhile BLAS is held to one thread. After an error or an
    interrupt no further item is begun, and the error of the earliest item is raised.

    worthwhile : false for work so small that this thread is quicker alone. BLAS is still held,
        so that the rounding does not depend on the number of threads.
    """
    count = thread_count()
    if count == 1:
        return [function(item) for item in items]
    work = _Work(function, items)
    # The outer limit changes nothing. It restores BLAS if an interrupt lands inside the inner one.
    with _sharing, _blas().limit(), _blas().limit(limits=1):
        work.share(count - 1 if worthwhile else 0)
    return work.results()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


class _Work:
    """The items that are still to do, and the results and errors of the others by position."""

    def __init__(self, function: Callable, items: Iterable) -> None:
        self._function, self._items, self._lock = function, iter(items), Lock()
        self._results: list = []
        self._errors: dict[int, BaseException] = {}
        self._is_stopped = False

    def share(self, helpers: int) -> None:
        """Do the work beside so many other threads, and wait for them."""
        # The context carries numpy's `errstate`. An interrupt inside `start` can leave a thread
        # waiting for ever, and as a daemon it does not keep Python from ending.
        threads = [
            Thread(target=copy_context().run, args=[self._help], daemon=True)
            for _ in range(helpers)
        ]
        try:
            with suppress(RuntimeError):  # where no more threads may start, fewer do the work
                for thread in threads:
                    thread.start()
            self._run()
        finally:
            self._is_stopped = True
            for thread in filter(Thread.is_alive, threads):
                thread.join()

    def _help(self) -> None:
        # After an interrupt, a helper may start late, when BLAS's limit has been restored.
        if not self._is_stopped:
            _blas().limit(limits=1)  # some builds of BLAS keep a limit for each thread
            self._run()

    def _run(self) -> None:
        """Do one item after another, until none is left or the work is stopped."""
        position = 0
        try:
            while not self._is_stopped:
                with self._lock:
                    position = len(self._results)
                    if (item := next(self._items, self)) is self:
                        return
                    self._results.append(None)
                self._results[position] = self._function(item)
        except BaseException as error:
            # An interrupt comes before any error.
            self._errors[position if isinstance(error, Exception) else -1] = error
            self._is_stopped = True

    def results(self) -> list:
        """The results in the items' order, unless there is an error to raise."""
        if self._errors:
            raise self._errors[min(self._errors)]
        return self._results
