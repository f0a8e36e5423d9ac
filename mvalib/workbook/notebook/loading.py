"""Run the chosen statements of a notebook as Jupyter's Run All would, with errors allowed."""

import __future__

import ast
import builtins
import linecache
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from mvalib.workbook.checks.running import Excerpt, describe_error
from mvalib.workbook.notebook.dependencies import Program, Step
from mvalib.workbook.notebook.obstacles import IPYTHON, obstacle_behind
from mvalib.workbook.notebook.reading import read


class _Shell:
    """Stands in for IPython. What it only pretends to do, it notes in `faked`."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self.faked = False

    def write(self, name: str, mode: str, text: str) -> None:
        with open(name, mode, encoding="utf-8") as file:
            file.write(text)

    def run(self, name: str) -> None:
        if not name.endswith(".ipynb"):
            exec(Path(name).with_suffix(".py").read_bytes(), self._namespace)
            return
        program = Program([cell.source for cell in read(Path(name)) if cell.kind == "code"])
        for _, statement in program.statements:
            execute(statement.source, self._namespace)

    def run_line_magic(self, name: str, line: str) -> None:
        if name == "env" and "=" in line:
            variable, _, value = line.partition("=")
            os.environ[variable.strip()] = value.strip()

    def input(self, prompt: object = "") -> str:
        self.faked = True
        return ""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


def fresh_namespace(module: ModuleType | None = None) -> dict[str, Any]:
    """Globals with what IPython adds to Python's: those of `module`, if one is given."""
    namespace: dict[str, Any] = vars(module) if module else {"__name__": "__main__"}
    shell = _Shell(namespace)
    extras = {"get_ipython": lambda: shell, "display": shell.display, "input": shell.input}
    extras |= {"exit": sys.exit, "quit": sys.exit, "help": shell.help}
    namespace["__builtins__"] = {**vars(builtins), **extras, "__mva_magic__": shell}
    return namespace


def execute(source: str, namespace: dict[str, Any], name: str = "answer") -> None:
    """Run code so that errors can quote its lines. As in IPython, it may await."""
    filename = f"<{name} {hash(source):x}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    flags = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    if waiting := eval(compile(source, filename, "exec", flags, dont_inherit=True), namespace):
        import asyncio

        asyncio.run(waiting)


@contextmanager
def quietly() -> Iterator[None]:
    """Drop what the block prints, and its warnings."""
    quiet = Excerpt()
    with redirect_stdout(quiet), redirect_stderr(quiet), warnings.catch_warnings(action="ignore"):
        yield


class Loader:
    """Runs steps in a namespace, one by one."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace, self._shell = namespace, namespace["__builtins__"]["__mva_magic__"]
        self._answers: dict[str, Any] = {}

    def run(self, step: Step) -> tuple[str, str]:
        """The error that a step raises and the obstacle that it meets. Either may be empty."""
        namespace, error, obstacle = self._namespace, "", ""
        self._answers |= {n: namespace[n] for n in step.reuses if callable(namespace.get(n))}
        self._shell.faked = "get_ipython()" in step.source and not step.source.startswith("def ")
        try:
            execute(step.source, namespace)
        except (Exception, SystemExit) as raised:
            error, obstacle = describe_error(raised, namespace), obstacle_behind(raised)
        return error, obstacle or IPYTHON * self._shell.faked

    def finish(self) -> None:
        """Put back each answer whose name was reused for something that is no function."""
        namespace = self._namespace
        namespace |= {n: f for n, f in self._answers.items() if not callable(namespace.get(n))}


def load(steps: Iterable[Step], namespace: dict[str, Any]) -> list[str]:
    """Run the steps in this process, and return their errors.

    An error skips the rest of its cell, unless an obstacle has been met, which may be its cause.
    """
    loader, errors = Loader(namespace), list[str]()
    stopped, obstructed = None, False
    with quietly():
        for step in (step for step in steps if step.cell != stopped):
            error, obstacle = loader.run(step)
            obstructed |= bool(obstacle)
            if error:
                errors.append(error)
                stopped = None if obstructed else step.cell
    loader.finish()
    return errors
