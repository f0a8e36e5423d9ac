"""Let a demonstration end in a short message, and say what it waits for."""

import dis
import sys
import traceback
from contextlib import ExitStack
from dataclasses import dataclass
from types import TracebackType

from mvalib.errors import Unavailable, UserError
from mvalib.workbook.catalogue import ExerciseInfo, installed_catalogue
from mvalib.workbook.checks.running import describe_error
from mvalib.workbook.checks.timeout import TooSlow
from mvalib.workbook.display.credits import wrapped
from mvalib.workbook.display.guard import Guard
from mvalib.workbook.display.public_checks import notebook_namespace

SLIPS = (Exception, SystemExit, TooSlow)


@dataclass(frozen=True)
class Setback:
    """Why there is no result, in words. It `waits` if the cause is work that is not done yet."""

    text: str
    waits: bool = False


# For each name that a waiting block would have set, what it waits for.
_left_unset: dict[str, Setback] = {}


def _to_blame(error: BaseException, guard: Guard) -> list[ExerciseInfo]:
    """The failing exercise that the error came out of, or else those that ran before it."""
    catalogue = installed_catalogue()
    called = map(catalogue.exercise, list(guard.called))
    failing = [each for each in called if not guard.standing(each).verdict.passed]
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    within = [catalogue.defining(frame.f_code.co_name) for frame in frames]
    return [each for each in within if each and each in failing][-1:] or failing


def _undefined(name: str, guard: Guard) -> Setback | None:
    if (exercise := installed_catalogue().defining(name)) and exercise in guard.exercises:
        return Setback(f"Waiting for exercise {exercise.label}: run its cell, above.", True)
    if guard.stopped_in and not exercise:
        return None
    return _left_unset.get(name) or Setback(
        f"{name} is not defined. Run the cell above that defines or imports it. "
        "After a restart, choose Run All Above Selected Cell from the Run menu."
    )


def setback(error: BaseException, guard: Guard) -> Setback | None:
    """Why a guarded block raised. None if neither the student's code nor their input is why."""
    if isinstance(error, Unavailable):
        return Setback(str(error), True)
    if isinstance(error, TooSlow):
        where = f", in your {guard.stopped_in}" if guard.stopped_in else ""
        return Setback(
            f"Stopped after {guard.elapsed():.0f} seconds{where}. Is there a loop that never "
            "ends, or one that numpy could do for you?"
        )
    if isinstance(error, NameError) and error.name and (found := _undefined(error.name, guard)):
        return found
    is_explained = isinstance(error, UserError)
    detail = str(error) if is_explained else describe_error(error, guard.namespace)
    if failing := _to_blame(error, guard):
        labels = ", ".join(exercise.label for exercise in failing)
        text = f"Waiting for exercise{'s' if len(failing) > 1 else ''} {labels}."
        return Setback(text if type(error) is NotImplementedError else f"{text}\n{detail}", True)
    used_theirs = guard.called or guard.answers or guard.stopped_in
    return Setback(detail) if used_theirs or is_explained else None


class needs:
    """`with needs("ridge"):` runs a block of a lesson that uses these exercises.

    The student's functions get copies of the data, and the block has `seconds` of computing. If it
    raises because of their code or their input, a short message says why, and the notebook goes on.
    """

    def __init__(self, *keys: str, seconds: float = 120) -> None:
        self._guard, self._stack = Guard(notebook_namespace(), keys, seconds), ExitStack()

    def __enter__(self) -> Guard:
        steps = dis.get_instructions(sys._getframe(1).f_code)
        self._names = {step.argval for step in steps if step.opname == "STORE_NAME"}
        self._stack.enter_context(self._guard.running())
        return self._guard

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        self._stack.close()
        if error is None and (credits := self._guard.credits.text()):
            print(wrapped(credits))
        if not isinstance(error, SLIPS) or not (found := setback(error, self._guard)):
            return False
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # or a half-drawn figure would be shown
        if found.waits:
            _left_unset.update(dict.fromkeys(self._names - self._guard.namespace.keys(), found))
            print(wrapped(f"⏳ {found.text}"))
        else:
            print(wrapped(f"✗ {found.text}"), file=sys.stderr)
        return True
