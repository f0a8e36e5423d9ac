"""Stop a student's endless loop inside their own kernel, on any system."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

DEFAULT_SECONDS = 10


class TooSlow(BaseException):
    """A time limit was passed. It is no Exception, so a student's `except` lets it through."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TooSlow in the block once it has computed for this long. A debugger's pause is free."""
    thread = ctypes.c_ulong(threading.get_ident())
    wall, processor = time.monotonic(), time.process_time()
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.2):
            if min(time.monotonic() - wall, time.process_time() - processor) > seconds:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
