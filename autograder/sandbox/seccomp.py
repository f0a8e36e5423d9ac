"""Allow only the system calls that computing needs. See seccomp(2).

What is left out fails with an error: new processes, sockets, signals to others, changes of limits,
owners, modes or times, and all that only root may do. So root is held like any other user.
"""

import ctypes
import errno
import os
import platform
import struct

from autograder.sandbox import system_calls as calls
from autograder.sandbox.kernel import PR_SET_SECCOMP, prctl

# The column of `system_calls`, and the AUDIT_ARCH value.
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_LOAD, _AND, _IF_EQUAL, _IF_ANY_BIT, _RETURN = 0x20, 0x54, 0x15, 0x45, 0x06
_ALLOW, _ERROR, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_MODE_FILTER = 2
_CLONE_THREAD = 0x10000
_HARMLESS_FCNTL = (0, 1, 2, 3, 4, 1030)  # duplicate, and flags. F_SETOWN would send signals
_HARMLESS_IOCTL = (0x5421, 0x5450, 0x5451)  # FIONBIO, FIONCLEX, FIOCLEX


def _op(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


def _argument(index: int, high: bool = False) -> bytes:
    return _op(_LOAD, 16 + 8 * index + 4 * high)


def _allow_if(test: int, *values: int) -> list[bytes]:
    return [op for value in values for op in (_op(test, value, 0, 1), _op(_RETURN, _ALLOW))]


def _refuse(error: int = errno.EPERM) -> bytes:
    return _op(_RETURN, _ERROR | error)


def _truncates_only_to_write(flags: int) -> list[bytes]:
    """Linux honours O_TRUNC in any mode, and before its ABI 3 Landlock looks at the mode alone."""
    allowed = (*range(os.O_ACCMODE + 1), os.O_TRUNC | os.O_WRONLY, os.O_TRUNC | os.O_RDWR)
    mode = [_argument(flags), _op(_AND, os.O_TRUNC | os.O_ACCMODE)]
    return [*mode, *_allow_if(_IF_EQUAL, *allowed), _refuse(errno.EACCES)]


def program() -> bytes:
    """The filter for this machine, as classic BPF."""
    if platform.machine() not in _MACHINES or ctypes.sizeof(ctypes.c_void_p) != 8:
        raise OSError(f"it needs a 64-bit x86 or ARM processor, not {platform.machine()}")
    column, architecture = _MACHINES[platform.machine()]
    no_new_limit = [_argument(2), _op(_IF_EQUAL, 0, 0, 3), _argument(2, high=True)]
    special: dict[tuple[int, int | None], list[bytes]] = {
        calls.OPEN: _truncates_only_to_write(flags=1),
        calls.OPENAT: _truncates_only_to_write(flags=2),
        calls.CLONE: [_argument(0), *_allow_if(_IF_ANY_BIT, _CLONE_THREAD), _refuse()],
        calls.CLONE3: [_refuse(errno.ENOSYS)],  # its flags cannot be read; libc then tries clone
        calls.FCNTL: [_argument(1), *_allow_if(_IF_EQUAL, *_HARMLESS_FCNTL), _refuse()],
        calls.IOCTL: [_argument(1), *_allow_if(_IF_EQUAL, *_HARMLESS_IOCTL), _refuse(errno.ENOTTY)],
        calls.PRLIMIT64: [*no_new_limit, *_allow_if(_IF_EQUAL, 0), _refuse()],
    }
    ops = [_op(_LOAD, 4), _op(_IF_EQUAL, architecture, 1, 0), _op(_RETURN, _KILL), _op(_LOAD, 0)]
    for numbers, body in special.items():
        if (number := numbers[column]) is not None:
            ops += [_op(_IF_EQUAL, number, 0, len(body)), *body]
    free = (numbers[column] for numbers in calls.FREE.values())
    ops += _allow_if(_IF_EQUAL, *(number for number in free if number is not None))
    return b"".join([*ops, _refuse()])


def install(ops: bytes) -> None:
    """Put this process under a filter from `program`, for good."""
    buffer = ctypes.create_string_buffer(ops)
    prctl(PR_SET_SECCOMP, _MODE_FILTER, struct.pack("HP", len(ops) // 8, ctypes.addressof(buffer)))
