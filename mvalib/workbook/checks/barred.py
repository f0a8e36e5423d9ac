"""Notice a call to a barred library function, under whatever name it was imported."""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any


def covers(barred: str, module: str, qualname: str) -> bool:
    """Whether `barred`, a public dotted name, means the function `qualname` of `module`.

    Libraries define their functions in private modules below the public one, so `numpy.vander`
    means any `vander` inside `numpy`.
    """
    package, _, name = barred.rpartition(".")
    if f"{module}.".startswith(f"{barred}."):
        return True
    return f"{module}.".startswith(f"{package}.") and qualname.partition(".")[0] == name


def _importing(frame: FrameType | None) -> bool:
    while frame is not None and frame.f_code.co_name != "_find_and_load":
        frame = frame.f_back
    return frame is not None


@contextmanager
def watch(barred: Sequence[str]) -> Iterator[list[str]]:
    """Yield a list that gains each name of `barred` that the block calls."""
    called: list[str] = []
    if not barred:
        yield called
        return
    innocent: set[CodeType] = set()

    def on_call(frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if called or code in innocent:
            return
        module = str(frame.f_globals.get("__name__"))
        names = [name for name in barred if covers(name, module, code.co_qualname)]
        if not names:
            innocent.add(code)
        elif not _importing(frame):
            called.extend(names)

    before, before_in_threads = sys.gettrace(), threading.gettrace()
    sys.settrace(on_call)
    threading.settrace(on_call)
    try:
        yield called
        if sys.gettrace() is None:  # whoever switches the watch off is taken to need to
            called.append(barred[0])
    finally:
        sys.settrace(before)
        threading.settrace(before_in_threads)
