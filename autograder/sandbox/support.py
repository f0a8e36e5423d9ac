"""Whether this machine can isolate students' code, and what to do if it cannot."""

import errno
import platform
import re
import sys

from mvalib.errors import UserError

_OLDEST_LINUX = (5, 13)
_ELSEWHERE = (
    "Grade in a virtual machine or on another computer with Ubuntu 22.04, Debian 12 or later "
    "(a container here would share this kernel)"
)


class NoIsolation(UserError):
    """Students' code cannot be isolated here. No submission is to blame for that."""

    def __init__(self, cause: str, remedy: str = _ELSEWHERE) -> None:
        super().__init__(cause, remedy)

    def __str__(self) -> str:
        cause, remedy = self.args
        return (
            f"Students' code cannot be isolated here: {cause}. {remedy}, "
            "or pass --no-isolation to let their code run with all your rights."
        )


def _without_landlock(error: OSError) -> NoIsolation:
    if error.errno == errno.EOPNOTSUPP:
        return NoIsolation(
            "Landlock is switched off in this kernel",
            "Boot with lsm=landlock, followed by the list in /sys/kernel/security/lsm",
        )
    release = platform.release()
    if tuple(map(int, re.findall(r"\d+", release)[:2])) < _OLDEST_LINUX:
        return NoIsolation(f"Landlock needs Linux 5.13, and this is {release}")
    return NoIsolation(
        "this kernel has no Landlock, or a container hides it",
        "Grade outside the container, or in a virtual machine with Ubuntu 22.04 or later",
    )


def landlock_abi() -> int:
    """The version of Landlock to confine students' code with. Raises NoIsolation."""
    if sys.platform != "linux":
        raise NoIsolation("it needs Linux", "Grade in a Linux container or virtual machine")
    from autograder.sandbox import landlock, seccomp  # these load only on Linux

    try:
        seccomp.program()
    except OSError as error:
        raise NoIsolation(str(error), "Grade on another computer") from None
    try:
        return min(landlock.version(), landlock.NEWEST_ABI)
    except OSError as error:
        raise _without_landlock(error) from None
