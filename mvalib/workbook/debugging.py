"""Make a student's breakpoints stop where they want them to, and nowhere else.

There are two kinds of debugger. `breakpoint()` and `%%debug` give Python's own prompt, and
JupyterLab's breakpoints in the margin belong to pydevd, which debugpy wraps.
"""

import bdb
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from types import FrameType
from typing import Any


def _pydevd() -> Any:
    """JupyterLab's debugger, if it was ever switched on in this kernel."""
    module = sys.modules.get("pydevd")
    return module and module.get_global_debugger()


def _is_attached() -> bool:
    debugpy = sys.modules.get("debugpy")
    return bool(debugpy and _pydevd() and debugpy.is_client_connected())


def _is_pdb_tracing() -> bool:
    return isinstance(getattr(sys.gettrace(), "__self__", None), bdb.Bdb)


def is_debugger_on() -> bool:
    """Whether a debugger is following this code, as JupyterLab's or that of `%%debug` does."""
    return _is_attached() or _is_pdb_tracing()


def _pass_by(*args: object, **kwargs: object) -> None:
    pass


@contextmanager
def breakpoints_off() -> Iterator[None]:
    """Run a block in which no debugger stops, whatever kind of breakpoint the code has."""
    with ExitStack() as stack:
        if sys.breakpointhook is not _pass_by:  # or else a block around this one has done it all
            for owner, name in ((sys, "breakpointhook"), (bdb.Bdb, "set_trace")):
                stack.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, _pass_by)
            if _is_pdb_tracing():
                stack.callback(sys.settrace, sys.gettrace())
                sys.settrace(None)
            elif debugger := _pydevd():
                # A check sets a trace function of its own, which pydevd would warn about.
                sys.modules["pydevd_tracing"].restore_sys_set_trace_func()
                stack.callback(debugger.enable_tracing)
                debugger.disable_tracing()
        yield


def subprocesses_not_debugged() -> AbstractContextManager[object]:
    """A block whose new Python processes JupyterLab's debugger does not attach itself to."""
    return sys.modules["pydevd"].skip_subprocess_arg_patch() if _pydevd() else nullcontext()


def _stop_in_caller() -> None:
    if _is_attached():
        return sys.modules["debugpy"].breakpoint()
    import pdb

    class Prompt(pdb.Pdb):  # a kernel has put its own class there
        def user_return(self, frame: FrameType, return_value: Any) -> None:
            super().user_return(frame, return_value)
            caller = frame.f_back and frame.f_back.f_globals.get("__name__")
            if str(caller).startswith("mvalib.") and not self.quitting:
                self.set_continue()  # one more step would lead into the check's own code

    Prompt().set_trace(sys._getframe(1))


def enable_breakpoint() -> None:
    """Have `breakpoint()` give a prompt in a kernel, where debugpy would silently skip it."""
    if getattr(sys.breakpointhook, "__module__", "").startswith(("debugpy", "pydevd")):
        sys.breakpointhook = _stop_in_caller
