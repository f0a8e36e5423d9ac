"""Confine this process, and all that it forks, to some files. See landlock(7)."""

import os
import stat
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from autograder.sandbox.kernel import PR_SET_NO_NEW_PRIVS, prctl, syscall

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1

WRITE_FILE, READ_FILE, READ_DIR, REMOVE_FILE, MAKE_FILE = 1 << 1, 1 << 2, 1 << 3, 1 << 5, 1 << 8
REMOVE_DIR, MAKE_DIR, REFER, TRUNCATE = 1 << 4, 1 << 7, 1 << 13, 1 << 14
# Later versions add nothing that `seccomp` leaves open.
NEWEST_ABI = 3
_FILE_RIGHTS = WRITE_FILE | READ_FILE | TRUNCATE


def _restrict(handled: int, grants: Iterable[tuple[int, int]]) -> None:
    ruleset = syscall(_CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    for handle, rights in grants:
        rights &= handled if stat.S_ISDIR(os.fstat(handle).st_mode) else handled & _FILE_RIGHTS
        syscall(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, handle), 0)
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    syscall(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _opened(grants: Iterable[tuple[Path, int]]) -> Iterator[tuple[int, int]]:
    for path, rights in grants:
        if os.path.exists(path):
            handle = os.open(path, os.O_PATH)
            yield handle, rights
            os.close(handle)


def version() -> int:
    """The ABI version of this kernel's Landlock. Raises OSError if it has none."""
    return syscall(_CREATE_RULESET, 0, 0, 1)


def _known_rights(abi: int) -> int:
    return (REFER - 1) | REFER * (abi >= 2) | TRUNCATE * (abi >= 3)


def restrict(grants: Iterable[tuple[Path, int]], abi: int) -> None:
    """From now on, allow only these rights, on these paths and what lies beneath them.

    Under `abi` 1 no file can move to another folder. Under 1 and 2 Landlock does not see a file
    being truncated, so `seccomp` refuses every way to do that without the right to write.
    """
    _restrict(_known_rights(abi), _opened(grants))


def narrow_reading(handles: Iterable[int], abi: int) -> None:
    """Of the files that could be read so far, keep those beneath these `O_PATH` handles."""
    # Every ruleset forbids moves between folders, unless it grants them.
    rights = (READ_FILE | REFER) & _known_rights(abi)
    _restrict(rights, ((handle, rights) for handle in handles))
