"""The two entries to Linux that the standard library has no wrapper for."""

import ctypes
import os
from typing import Any

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38

_libc = ctypes.CDLL(None, use_errno=True)


def _checked(function: Any, *arguments: Any) -> int:
    result = function(*(ctypes.c_long(x) if isinstance(x, int) else x for x in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def syscall(number: int, *arguments: Any) -> int:
    """Make the system call of this number. Raises OSError if it fails."""
    return _checked(_libc.syscall, number, *arguments)


def prctl(option: int, value: int, pointer: Any = 0) -> None:
    """Set an option of this process: see prctl(2). Raises OSError if it fails."""
    _checked(_libc.prctl, option, value, pointer, 0, 0)
