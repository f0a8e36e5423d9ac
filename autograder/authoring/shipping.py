"""Turn the functions of a checks file into source text that runs elsewhere."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

from autograder.authoring.source_modules import is_in_a_source
from mvalib.errors import UserError
from mvalib.workbook.checks.cases import ShippedFunction
from mvalib.workbook.notebook.statements import split


def body(wrapper: Callable[[], object]) -> str:
    """The body of a function, as the cell that a student might have typed."""
    source = textwrap.dedent(inspect.getsource(wrapper))
    (definition,) = ast.parse(source).body
    assert isinstance(definition, ast.FunctionDef)
    return textwrap.dedent("\n".join(source.split("\n")[definition.lineno :])).strip()


def _binding(name: str, value: Any, seen: set[str]) -> list[str]:
    """Lines of code that give `name` this value."""
    if isinstance(value, ModuleType):
        return [f"import {value.__name__} as {name}"]
    if not callable(value):
        ast.literal_eval(repr(value))
        return [f"{name} = {value!r}"]
    module = getattr(value, "__module__", None) or "numpy"
    if not (is_in_a_source(module) or module.startswith("autograder")):
        # Libraries move their private modules, so name the public one.
        public = module.partition("._")[0]
        getattr(sys.modules[public], value.__name__)
        return [f"from {public} import {value.__name__} as {name}"]
    if value.__closure__ or name == "<lambda>" or module.startswith("autograder.authoring"):
        raise UserError(
            f"{inspect.getfile(value)}: {name} goes to students, so it must be a top-level def "
            "that does not use `reference`."
        )
    source = ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(value))))  # without comments
    (statement,) = split(source)[1]
    lines: list[str] = []
    for used in sorted(statement.later_reads & value.__globals__.keys()):
        if used not in seen:
            seen.add(used)
            lines += _binding(used, value.__globals__[used], seen)
    return [*lines, source]


@cache
def ship(function: Callable[..., Any]) -> ShippedFunction:
    """A function, with the helpers, constants and imports that it uses."""
    name = function.__name__
    return ShippedFunction("\n".join(_binding(name, function, {name, "np"})), name)
