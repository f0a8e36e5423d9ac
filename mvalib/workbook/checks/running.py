"""Call a student's function and note what happens. This is all that runs in their process."""

import bdb
import copy
import io
import traceback
import warnings
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, redirect_stderr, redirect_stdout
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


def error_code(error: BaseException | str) -> str:
    """A checksum of an error's message, or of its description, which itself may quote an answer."""
    text = error if isinstance(error, str) else describe_error(error, {})
    message, found, _ = text.rpartition(", at `")
    return f"{zlib.crc32((message.rpartition(' in ')[0] if found else text).encode()):x}"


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


def changed_inputs(call: Call, after: Mapping[str, Any]) -> str:
    """The names of the inputs that a call wrote into, unless it was free to."""
    watched = {} if call.may_change_input else call.inputs
    return ", ".join(name for name, before in watched.items() if _changed(before, after[name]))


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


def run_call(
    namespace: Mapping[str, Any], call: Call, barred: Sequence[str] = (), debugging: bool = False
) -> Outcome:
    """Make one call, on a copy of its inputs, and note what came of it.

    With `debugging`, a debugger may stop in it, print, and be quit, which raises BdbQuit.
    """
    function = namespace.get(call.function)
    if not callable(function):
        return Outcome(error=UNDEFINED)
    inputs = copy.deepcopy(call.inputs)
    printed = Excerpt()
    try:
        with (
            nullcontext() if debugging else redirect_stdout(printed),
            nullcontext() if debugging else redirect_stderr(printed),
            warnings.catch_warnings(action="ignore"),
            watch(barred, debugging) as called,
        ):
            value = serialization.plain(function(*inputs.values()))
            unseeded = _unused_generator(call.inputs, inputs)
            if unseeded and _gives(function, call, value):
                unseeded = ""
    except (Exception, SystemExit) as error:
        if debugging and isinstance(error, bdb.BdbQuit):
            raise
        detail = describe_error(error, namespace)
        return Outcome(error=type(error).__name__, detail=detail, printed=printed.text)
    changed = changed_inputs(call, inputs)
    noted = {"changed": changed, "unseeded": unseeded, "barred": ", ".join(called)}
    return Outcome(value, **noted, printed=printed.text)


def run_calls(
    namespace: Mapping[str, Any], calls: Sequence[Call], barred: Sequence[str] = ()
) -> list[Outcome]:
    """The outcome of each call."""
    return [run_call(namespace, call, barred) for call in calls]
