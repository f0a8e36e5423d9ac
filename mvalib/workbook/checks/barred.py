"""Notice a call to a barred library function, under whatever name it was imported."""

import builtins
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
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


def is_standard(barred: str) -> bool:
    """Whether a name is a built-in or in the standard library, where much is written in C."""
    return (top := barred.partition(".")[0]) in sys.stdlib_module_names or hasattr(builtins, top)


def _covers_compiled(barred: str, function: Any) -> bool:
    """Whether `barred` means this function written in C, such as `sorted` or `list.sort`."""
    name = function.__name__
    if function.__module__ in (None, "builtins"):
        return barred.removeprefix("builtins.") == function.__qualname__
    module = sys.modules.get(barred) or sys.modules.get(barred.removesuffix(f".{name}"))
    return getattr(module, name, None) is function


def _importing(frame: FrameType | None) -> bool:
    while frame is not None and frame.f_code.co_name != "_find_and_load":
        frame = frame.f_back
    return frame is not None


@lru_cache(maxsize=16)
def _allowed_code(barred: tuple[str, ...]) -> dict[int, CodeType]:
    """The code that is known to be none of `barred`. It is kept by id, since its hash is slow."""
    return {}


@contextmanager
def watch(barred: Sequence[str], debugging: bool = False) -> Iterator[list[str]]:
    """Yield a list that gains each name of `barred` that the block calls.

    A debugger needs Python's trace function, so `debugging` uses the slower profile function.
    """
    called: list[str] = []
    if not barred:
        yield called
        return
    allowed, standard = _allowed_code(tuple(barred)), list(filter(is_standard, barred))

    def on_call(frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if called or id(code) in allowed:
            return
        module = str(frame.f_globals.get("__name__"))
        names = [name for name in barred if covers(name, module, code.co_qualname)]
        if not names:
            allowed[id(code)] = code
        elif not _importing(frame):
            called.extend(names)

    def on_compiled_call(frame: FrameType, event: str, arg: Any) -> None:
        # Libraries call built-ins for their own ends, so only the student's calls count.
        if event == "c_call" and not called and frame.f_globals.get("__name__") == "__main__":
            called.extend(name for name in standard if _covers_compiled(name, arg))

    def on_any_call(frame: FrameType, event: str, arg: Any) -> None:
        (on_call if event == "call" else on_compiled_call)(frame, event, arg)

    profiler = sys.getprofile()
    if debugging:
        sys.setprofile(on_any_call)
        try:
            yield called
        finally:
            sys.setprofile(profiler)
        return
    if standard:
        sys.setprofile(on_compiled_call)
    before, before_in_threads = sys.gettrace(), threading.gettrace()
    sys.settrace(on_call)
    threading.settrace(on_call)
    try:
        yield called
        if sys.gettrace() is None:  # whoever switches the watch off is taken to need to
            called.append(barred[0])
    finally:
        if standard:
            sys.setprofile(profiler)
        sys.settrace(before)
        threading.settrace(before_in_threads)
