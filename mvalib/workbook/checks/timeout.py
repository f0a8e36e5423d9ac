"""Stop a student's endless loop inside their own kernel, on any system."""

import ctypes
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

DEFAULT_SECONDS = 10


class TooSlow(BaseException):
    """A time limit was passed. It is no Exception, so a student's `except` lets it through."""


class Stopwatch:
    """Counts the seconds of computing since it was made. A pause, as in a debugger, is free."""

    def __init__(self) -> None:
        self._wall, self._processor = time.monotonic(), time.process_time()

    def __call__(self) -> float:
        """The seconds so far."""
        return min(time.monotonic() - self._wall, time.process_time() - self._processor)


@dataclass(eq=False)
class _Limit:
    seconds: float
    thread: int = field(default_factory=threading.get_ident)
    elapsed: Stopwatch = field(default_factory=Stopwatch)

    def is_passed(self) -> bool:
        return self.elapsed() > self.seconds


class _Watcher:
    """One thread that watches every open limit, and ends when none is left."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.limits: set[_Limit] = set()
        self.lock, self.is_running = threading.Lock(), False

    def add(self, limit: _Limit) -> None:
        with self.lock:
            self.limits.add(limit)
            if not self.is_running:
                self.is_running = True
                threading.Thread(target=self._watch, daemon=True).start()

    def remove(self, limit: _Limit) -> None:
        with self.lock:  # once this is held, the watcher cannot be about to interrupt
            self.limits.discard(limit)

    def _watch(self) -> None:
        while True:
            time.sleep(0.1)
            with self.lock:
                if not self.limits:
                    self.is_running = False
                    return
                for thread in {limit.thread for limit in self.limits if limit.is_passed()}:
                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(thread), ctypes.py_object(TooSlow))


_watcher = _Watcher()
if hasattr(os, "register_at_fork"):  # a child has none of its parent's threads
    os.register_at_fork(after_in_child=_watcher.reset)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TooSlow in the block once it has computed for this long. A debugger's pause is free."""
    limit = _Limit(seconds)
    try:
        _watcher.add(limit)
        yield
    finally:
        try:
            _watcher.remove(limit)
        finally:  # the interruption may have come during the first try
            _watcher.remove(limit)
