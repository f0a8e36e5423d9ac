"""Call a student's function and note what happens. This is all that runs in their process."""

import copy
import io
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.barred import watch
from mvalib.workbook.checks.cases import Call, Outcome

UNDEFINED = "undefined"
UNSOLVED = "NotImplementedError"
LONGEST_TEXT = 600


class Excerpt(io.TextIOBase):
    """A stream that keeps the start of what is printed, however much follows."""

    def __init__(self, longest: int = LONGEST_TEXT) -> None:
        self.text, self._longest = "", longest

    def write(self, text: str) -> int:
        """Keep as much of the text as there is room for."""
        if len(self.text) < self._longest:
            self.text += text[: self._longest - len(self.text)]
        return len(text)


def describe_error(error: BaseException, namespace: Mapping[str, Any]) -> str:
    """The error's message, and the last line of the student's own code on the way to it."""
    message = f"{type(error).__name__}: {str(error)[:LONGEST_TEXT]}".rstrip(": ")
    steps = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in steps if frame.f_globals is namespace]
    if not own:
        return message
    (last,) = traceback.StackSummary.extract(iter(own[-1:]))
    where = "" if last.name == "<module>" else f" in {last.name}"
    return f"{message}{where}" + (f", at `{last.line}`" if last.line else "")


def _changed(before: Any, after: Any) -> bool:
    if type(before) is not type(after):
        return True
    if isinstance(before, np.ndarray):
        return before.shape != after.shape or before.tobytes() != after.tobytes()
    if isinstance(before, list | tuple):
        return len(before) != len(after) or any(map(_changed, before, after))
    if isinstance(before, dict):
        return _changed(list(before.items()), list(after.items()))
    if isinstance(before, set):
        return before != after
    is_scalar = isinstance(before, int | float | complex | str | np.generic)
    return is_scalar and repr(before) != repr(after)


def _unused_generator(before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    generators = (name for name, rng in before.items() if isinstance(rng, np.random.Generator))
    return next(
        (
            g
            for g in generators
            if serialization.encode(before[g]) == serialization.encode(after[g])
        ),
        "",
    )


def _gives(function: Callable[..., Any], call: Call, value: Any) -> bool:
    again = serialization.plain(function(*copy.deepcopy(call.inputs).values()))
    return serialization.encode(again) == serialization.encode(value)


def run_call(namespace: Mapping[str, Any], call: Call, barred: Sequence[str] = ()) -> Outcome:
    """Make one call, on a copy of its inputs, and note what came of it."""
    function = namespace.get(call.function)
    if not callable(function):
        return Outcome(error=UNDEFINED)
    inputs = copy.deepcopy(call.inputs)
    printed = Excerpt()
    try:
        with (
            redirect_stdout(printed),
            redirect_stderr(printed),
            warnings.catch_warnings(action="ignore"),
            watch(barred) as called,
        ):
            value = serialization.plain(function(*inputs.values()))
            unseeded = _unused_generator(call.inputs, inputs)
            if unseeded and _gives(function, call, value):
                unseeded = ""
    except (Exception, SystemExit) as error:
        detail = describe_error(error, namespace)
        return Outcome(error=type(error).__name__, detail=detail, printed=printed.text)
    watched = {} if call.may_change_input else call.inputs
    changed = [name for name, before in watched.items() if _changed(before, inputs[name])]
    noted = {"changed": ", ".join(changed), "unseeded": unseeded, "barred": ", ".join(called)}
    return Outcome(value, **noted, printed=printed.text)


def run_calls(
    namespace: Mapping[str, Any], calls: Sequence[Call], barred: Sequence[str] = ()
) -> list[Outcome]:
    """The outcome of each call."""
    return [run_call(namespace, call, barred) for call in calls]
