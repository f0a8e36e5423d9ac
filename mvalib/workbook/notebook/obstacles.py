"""Obstacles: failures that may come from where the code runs, and not from the code.

An obstacle has a short name, such as `memory` or `package tqdm`. A student's process reports it, so
only a name that is known here is ever put in words.
"""

import builtins
import errno
import re
from collections.abc import Collection, Iterable

from mvalib.workbook.notebook.dependencies import Program

SLOW, CRASH, IPYTHON, MEMORY, REFUSED = "slow", "crash", "ipython", "memory", "refused"
_FILE, _DATA, _PACKAGE, _DISK = "file", "data", "package", "disk"
_WORDS = {
    SLOW: "did not finish within the grader's time limit",
    CRASH: "crashed Python, perhaps at a limit of the grader on memory, files or threads",
    IPYTHON: "needs a keyboard, a shell or a feature of Jupyter that grading lacks",
    MEMORY: "needs more memory than the grader allows",
    REFUSED: "needs what grading refuses: the network, a process, or a file outside its folder",
    _DISK: "writes larger files, or more of them, than the grader allows",
    _FILE: "needs a file that was not handed in, or that the grader could not make",
    _DATA: "needs a data set or a lab's function that the grader lacks",
    _PACKAGE: "imports something that the grader lacks",
}
_BY_CLASS = {
    "ImportError": _PACKAGE,
    "FileNotFoundError": _FILE,
    "Unavailable": _DATA,
    "MemoryError": MEMORY,
    **dict.fromkeys(("OSError", "URLError", "gaierror", "ConnectionError"), REFUSED),
}
_BY_MESSAGE = {
    re.compile(rf"OSError: \[Errno ({errno.EFBIG}|{errno.ENOSPC})\]"): _DISK,
    re.compile(r"RuntimeError: can't start new thread"): MEMORY,
    re.compile(r"NameError: name '(_{1,3}|_i*\d*|In|Out|__IPYTHON__)'"): IPYTHON,
}
_MODULE = re.compile(r"No module named '(\w+)")


def obstacle_in(error: str, message: str) -> str:
    """The obstacle that an error of this type and message shows, or "" if it is the code's own."""
    if module := _MODULE.search(message):
        return f"{_PACKAGE} {module[1]}"
    known = getattr(builtins, error, None)
    classes = [each.__name__ for each in known.__mro__] if isinstance(known, type) else [error]
    found = [kind for pattern, kind in _BY_MESSAGE.items() if pattern.match(message)]
    found += [_BY_CLASS[name] for name in classes if name in _BY_CLASS]
    return next(iter(found), "")


def obstacle_behind(error: BaseException | None) -> str:
    """The obstacle that an exception shows, or the exception that it was raised in place of."""
    for _ in range(10):
        if error is None:
            break
        for name in (each.__name__ for each in type(error).__mro__):
            if obstacle := obstacle_in(name, f"{name}: {error}"):
                return obstacle
        error = error.__cause__
    return ""


class Obstacles:
    """The statements of a program that met an obstacle in one run, by position."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._met: dict[int, tuple[int, str]] = {}

    def add(self, position: int, obstacle: str, origin: int | None = None) -> None:
        """Note that a statement did not have its effect, for what it or that at `origin` met."""
        self._met[position] = position if origin is None else origin, obstacle

    def explains(self, position: int) -> bool:
        """Whether an earlier obstacle may be why this statement failed. If so, it is one too."""
        if found := self.behind(self.program.statements[position][1].reads):
            self._met[position] = found[0]
        return bool(found)

    def behind(self, names: Iterable[str], but: Collection[str] = ()) -> list[tuple[int, str]]:
        """Each obstacle that may have changed what `names` mean, with its position.

        The functions in `but` are not the program's own, so what they use does not count.
        """
        reached = self.program.reach(names, but) if self._met else set()
        return [met for at, met in self._met.items() if self.program.may_affect(at, reached)]

    def sentence(self, obstacle: str, position: int | None = None) -> str:
        """An obstacle in words: that of the statement at `position`, or else of a call."""
        kind, _, package = obstacle.partition(" ")
        what = _WORDS.get(kind, _WORDS[REFUSED])
        if kind == _PACKAGE and package in self.program.words:
            what = f"needs the package {package}, which the grader lacks"
        remedy = ": install it and grade again" if kind == _PACKAGE else ""
        if position is None:
            return f"Its code {what}{remedy}."
        cell, statement = self.program.statements[position]
        return f"Line {statement.line} of cell {cell} {what}{remedy}."
