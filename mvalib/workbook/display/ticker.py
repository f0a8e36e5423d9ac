"""A line that shows that a long computation is still going."""

import contextvars
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mvalib.workbook.display.limits import ipython


class PassingLine:
    """A line of a cell's output that each call rewrites. An empty text takes it away."""

    def __init__(self) -> None:
        self._handle: Any = None

    def __call__(self, text: str) -> None:
        """Show this text in place of the last."""
        if not hasattr(ipython(), "kernel"):
            return
        from IPython.display import display

        bundle = {"text/plain": text}
        if self._handle is None:
            self._handle = display(bundle, raw=True, display_id=True)
        else:
            self._handle.update(bundle, raw=True)


@contextmanager
def ticking(
    show: Callable[[str], object], doing: Callable[[], str], after: float
) -> Iterator[None]:
    """Once the block has run for `after` seconds, show what it is `doing` each second."""
    start, done = time.monotonic(), threading.Event()

    def tick() -> None:
        if done.wait(after):
            return
        while not done.is_set():
            show(f"Working for {time.monotonic() - start:.0f} s{doing()}")
            done.wait(1)
        show("")

    # The context tells the kernel which cell the line belongs to.
    thread = threading.Thread(target=contextvars.copy_context().run, args=[tick], daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
