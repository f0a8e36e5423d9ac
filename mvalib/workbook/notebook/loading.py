"""Run the chosen statements of a notebook as Jupyter's Run All would, with errors allowed."""

import __future__

import builtins
import linecache
import sys
import warnings
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from mvalib.workbook.checks.running import Excerpt, describe_error
from mvalib.workbook.notebook.dependencies import Step


class _Shell:
    """Stands in for IPython: magics that define things work, and the others do nothing."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._faked = False

    def write(self, name: str, mode: str, text: str) -> None:
        with open(name, mode, encoding="utf-8") as file:
            file.write(text)

    def run(self, name: str) -> None:
        exec(Path(name).with_suffix(".py").read_bytes(), self._namespace)

    def input(self, prompt: object = "") -> str:
        self._faked = True
        return ""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


def fresh_namespace() -> dict[str, Any]:
    """Globals with what IPython adds to Python's."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    shell = _Shell(namespace)
    extras = {"get_ipython": lambda: shell, "display": shell.display, "input": shell.input}
    extras |= {"exit": sys.exit, "quit": sys.exit, "help": shell.help}
    namespace["__builtins__"] = {**vars(builtins), **extras, "__mva_magic__": shell}
    return namespace


def execute(source: str, namespace: dict[str, Any], name: str = "answer") -> None:
    """Run code so that errors can quote its lines."""
    filename = f"<{name} {hash(source):x}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    flags = __future__.annotations.compiler_flag
    exec(compile(source, filename, "exec", flags, dont_inherit=True), namespace)


def load(
    steps: Iterable[Step],
    namespace: dict[str, Any],
    around: Callable[[Step], AbstractContextManager[object]] = nullcontext,
) -> list[str]:
    """Run the steps, each inside `around(step)`, and return the errors that cut a cell short.

    An error skips the rest of its cell, unless it only shows that this is not the student's own
    machine: a package, a file or IPython is missing, or nobody is there to answer `input()`.
    """
    shell = namespace["__builtins__"]["__mva_magic__"]
    errors: list[str] = []
    functions: dict[str, Any] = {}
    current = stopped = None
    missing = False
    quiet = Excerpt()
    with redirect_stdout(quiet), redirect_stderr(quiet), warnings.catch_warnings(action="ignore"):
        for step in steps:
            if step.cell != current:
                current, shell._faked = step.cell, False
            if step.cell == stopped:
                continue
            shell._faked |= "get_ipython()" in step.source
            functions |= {n: namespace[n] for n in step.reuses if callable(namespace.get(n))}
            try:
                with around(step):
                    execute(step.source, namespace)
            except (Exception, SystemExit) as error:
                errors.append(describe_error(error, namespace))
                if isinstance(error, ImportError | OSError):
                    missing = True
                elif not (shell._faked or (missing and isinstance(error, NameError))):
                    stopped = step.cell
    namespace |= {n: found for n, found in functions.items() if not callable(namespace.get(n))}
    return errors
