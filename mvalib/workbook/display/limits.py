"""What keeps a student's slip small: copies of the data, and caps on output and on memory."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

MOST_CHARACTERS, MOST_LINES, MOST_DISPLAYS = 2_000, 40, 8
_SHARE_OF_MEMORY = 0.6


def own_copy(value: Any) -> Any:
    """A copy of the arrays and plain containers in a value. A generator stays the same one."""
    if isinstance(value, np.ndarray):
        return value.copy(order="K")
    if type(value) in (list, tuple, set):
        return type(value)(map(own_copy, value))
    if type(value) is dict:
        return {key: own_copy(part) for key, part in value.items()}
    return value


def ipython() -> Any:
    """The IPython shell that this runs in, or None."""
    module = sys.modules.get("IPython")
    return module and module.get_ipython()


class CappedOutput(io.TextIOBase):
    """A stream that passes on the start of what a student's code prints and displays."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show, self._room, self._displays = show, MOST_CHARACTERS, 0
        self._lines_left = MOST_LINES

    def write(self, text: str) -> int:
        """Pass on as much of the text as there is room for."""
        if self._room >= 0:
            kept = "\n".join(text[: self._room].split("\n")[: self._lines_left + 1])
            self._show(kept)
            self._room -= len(kept)
            self._lines_left -= kept.count("\n")
            if kept != text:
                self._room = -1
                self._show("\n… Your code printed more, which is not shown.\n")
        return len(text)

    def filter_display(self, message: Any) -> Any:
        """The kernel's message for a figure or the like, or None once there have been enough."""
        self._displays += 1
        if self._displays == MOST_DISPLAYS + 1:
            self._show("… Your code showed more figures, which are left out.\n")
        return message if self._displays <= MOST_DISPLAYS else None


def _refusing_infinities(function: Callable[..., Any]) -> Callable[..., Any]:
    def refusing(a: Any, *args: Any, **kwargs: Any) -> Any:
        if not np.isfinite(a).all():
            raise np.linalg.LinAlgError("The matrix holds an infinity or NaN.")
        return function(a, *args, **kwargs)

    return refusing


@contextmanager
def finite_matrices_only(namespace: dict[str, Any]) -> Iterator[None]:
    """Have numpy's SVD refuse an infinity, on which it can loop where no time limit reaches it.

    The student's `namespace` may hold these functions too, under names of its own.
    """
    looping = (np.linalg.lstsq, np.linalg.pinv, np.linalg.svd)
    with ExitStack() as stack:
        for scope in (vars(np.linalg), namespace):
            for name, value in list(scope.items()):
                if any(value is function for function in looping):
                    stack.callback(scope.update, {name: value})
                    scope[name] = _refusing_infinities(value)
        yield


@contextmanager
def memory_limit() -> Iterator[None]:
    """Raise MemoryError in a block that would fill the memory, where Linux would end the kernel."""
    with ExitStack() as stack:
        with suppress(OSError, ValueError):  # a sandbox refuses, and has a limit of its own
            if sys.platform == "linux":
                import resource

                in_use = int(Path("/proc/self/statm").read_text().split()[5])
                pages = in_use + int(_SHARE_OF_MEMORY * os.sysconf("SC_PHYS_PAGES"))
                before = resource.getrlimit(resource.RLIMIT_DATA)
                limits = {pages * resource.getpagesize(), before[0]} - {resource.RLIM_INFINITY}
                resource.setrlimit(resource.RLIMIT_DATA, (min(limits), before[1]))
                stack.callback(resource.setrlimit, resource.RLIMIT_DATA, before)
        yield
