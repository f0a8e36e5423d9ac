"""Confine this process, and all that it forks, to some files. See landlock(7)."""

import os
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from autograder.sandbox.kernel import PR_SET_NO_NEW_PRIVS, prctl, syscall

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1

WRITE_FILE, READ_FILE, READ_DIR, REMOVE_FILE, MAKE_FILE = 1 << 1, 1 << 2, 1 << 3, 1 << 5, 1 << 8
REMOVE_DIR, MAKE_DIR, TRUNCATE = 1 << 4, 1 << 7, 1 << 14
# Before version 3 (Linux 6.2), opening a file to read it could also truncate it.
LEAST_VERSION = 3
_ALL_RIGHTS = (1 << 15) - 1
_FILE_RIGHTS = WRITE_FILE | READ_FILE | TRUNCATE


def _restrict(handled: int, grants: Iterable[tuple[int, int]]) -> None:
    ruleset = syscall(_CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    for handle, rights in grants:
        syscall(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, handle), 0)
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    syscall(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _opened(grants: Iterable[tuple[Path, int]]) -> Iterator[tuple[int, int]]:
    for path, rights in grants:
        if os.path.exists(path):
            handle = os.open(path, os.O_PATH)
            yield handle, rights if path.is_dir() else rights & _FILE_RIGHTS
            os.close(handle)


def restrict(grants: Iterable[tuple[Path, int]]) -> None:
    """From now on, allow only these rights, on these paths and what lies beneath them."""
    try:
        version = syscall(_CREATE_RULESET, 0, 0, 1)
    except OSError:
        version = 0
    if version < LEAST_VERSION:
        raise OSError("it needs Linux 6.2 or later, with Landlock enabled")
    _restrict(_ALL_RIGHTS, _opened(grants))


def narrow_reading(handles: Iterable[int]) -> None:
    """Of the files that could be read so far, keep those beneath these `O_PATH` handles."""
    _restrict(READ_FILE, ((handle, READ_FILE) for handle in handles))
