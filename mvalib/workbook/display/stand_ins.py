"""Run the student's function where it can do the job, and a stand-in where it cannot."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mvalib.errors import Unavailable, UserError
from mvalib.workbook.catalogue import ExerciseInfo, installed_catalogue
from mvalib.workbook.checks.running import describe_error
from mvalib.workbook.checks.timeout import Stopwatch, TooSlow, time_limit
from mvalib.workbook.checks.verdict import Verdict
from mvalib.workbook.display.credits import Credits, wrapped
from mvalib.workbook.display.guard import checked, current_guard, raise_if_overdue
from mvalib.workbook.display.limits import ipython, own_copy
from mvalib.workbook.display.public_checks import notebook_namespace
from mvalib.workbook.display.versions import Versioned

Function = Callable[..., Any]
# The seconds that a function may compute before it is first timed against its stand-in.
PATIENCE = 1.0
SLOWER = 8.0


@dataclass(frozen=True)
class Answer:
    """One `version` of a student's answer, and its `status` in words.

    `namespace` holds its functions, or is None if there is nothing to run.
    """

    version: Hashable
    passed: bool
    status: str
    namespace: dict[str, Any] | None = None


def status_of(verdict: Verdict) -> str:
    """A few words on why an answer does not pass."""
    return "fails its check" if verdict.when and not verdict.blank else verdict.summary


@dataclass
class _Pace:
    """How a version of a function has kept up. It is timed again when its `credit` runs out."""

    version: Hashable
    grant: float
    credit: float
    lost_last_race: bool = False
    retired_because: str = ""


class Replaceable(Versioned):
    """A student's function that gives way to a stand-in when it is blank, wrong or too slow.

    Too slow means over `slower` times the stand-in's time on the same arguments, which holds on any
    machine. A subclass says where the `answer` is, and which the `stand_in` is.
    """

    def __init__(self, name: str) -> None:
        self.__name__ = name
        self._pace = _Pace(None, PATIENCE, PATIENCE)
        self._said: object = None

    @cached_property
    def exercise(self) -> ExerciseInfo:
        """The exercise that asks for this function."""
        if (exercise := installed_catalogue().defining(self.__name__)) is None:
            raise UserError(f"No exercise defines {self.__name__!r}: give its function's name.")
        return exercise

    def answer(self) -> Answer:
        """The student's answer as it is now."""
        raise NotImplementedError

    def stand_in(self) -> tuple[Function, float] | None:
        """The stand-in and its `slower`, if there is one."""
        raise NotImplementedError

    def version(self) -> Hashable:
        """A value that changes when the student's answer does."""
        return self.answer().version

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Call the student's answer or its stand-in, and credit whichever ran."""
        if guard := current_guard():
            if self not in guard.answers:
                guard.answers[self] = self.answer()
            return self._call(guard.answers[self], guard.credits, args, kwargs)
        answer, credits = self.answer(), Credits()
        result = self._call(answer, credits, args, kwargs)
        saying = getattr(ipython(), "execution_count", None), answer.version, credits
        if (credits.replaced or credits.doubted) and saying != self._said:  # once in each cell
            self._said = saying
            print(wrapped(credits.text()))
        return result

    def _call(self, answer: Answer, credits: Credits, args: tuple, kwargs: dict[str, Any]) -> Any:
        name, label = self.__name__, self.exercise.label
        if self._pace.version != answer.version:
            self._pace = _Pace(answer.version, PATIENCE, PATIENCE)
        if (spare := self.stand_in()) is None:
            if answer.namespace is None:
                raise Unavailable(f"Waiting for exercise {label}: {answer.status}.")
            if not answer.passed:
                credits.doubted[f"exercise {label} {answer.status}"] = None
            credits.own[name] = None
            return self._own(answer.namespace, args, kwargs)
        reason = self._pace.retired_because if answer.passed else answer.status
        if reason or answer.namespace is None:
            result = spare[0](*args, **kwargs)
        else:
            result, reason = self._race(answer.namespace, *spare, args, kwargs)
        if reason:
            credits.replaced[name] = self.exercise.number, reason
        else:
            credits.own[name] = None
        return result

    def _own(self, namespace: dict[str, Any], args: tuple, kwargs: dict[str, Any]) -> Any:
        guard = current_guard()
        with guard.student_code(self.__name__) if guard else nullcontext():
            return namespace[self.__name__](*own_copy(args), **own_copy(kwargs))

    def _race(
        self,
        namespace: dict[str, Any],
        stand_in: Function,
        slower: float,
        args: tuple,
        kwargs: dict[str, Any],
    ) -> tuple[Any, str]:
        """The result of a call, and why it is the stand-in's, if it is."""
        pace = self._pace
        while True:
            elapsed, finished = Stopwatch(), True
            try:
                with time_limit(max(pace.credit, PATIENCE)):
                    result = self._own(namespace, args, kwargs)
            except TooSlow:
                if elapsed() < max(pace.credit, PATIENCE):  # a limit around this call
                    raise
                finished = False
            except MemoryError:
                pace.retired_because = "needs too much memory for this data"
                break
            except Exception as error:
                # If the stand-in raises too, the arguments are to blame.
                reason = f"stops here with {describe_error(error, namespace)}"
                return stand_in(*args, **kwargs), reason
            taken = elapsed()
            pace.credit -= taken
            if finished and pace.credit > 0:
                return result, ""
            raise_if_overdue()
            elapsed = Stopwatch()
            spare_result = stand_in(*own_copy(args), **own_copy(kwargs))
            allowed = slower * max(elapsed(), 1e-5)
            # One short call can lose by chance, as when the garbage is collected.
            if taken > allowed and (pace.lost_last_race or taken >= PATIENCE):
                pace.retired_because = "correct, but too slow for this data"
                return spare_result, pace.retired_because
            pace.lost_last_race = taken > allowed
            pace.grant *= 1 if pace.lost_last_race else 1.5
            pace.credit = PATIENCE / 4 if pace.lost_last_race else pace.grant
            if finished:
                return result, ""
            pace.credit = max(pace.credit, allowed)
        return stand_in(*args, **kwargs), pace.retired_because


class _InNotebook(Replaceable):
    def __init__(self, name: str, stand_in: Function, slower: float) -> None:
        super().__init__(name)
        self._namespace, self._stand_in = notebook_namespace(), (stand_in, slower)

    def answer(self) -> Answer:
        if not callable(self._namespace.get(self.__name__)):
            return Answer(None, False, "its cell has not been run")
        found = checked(self.exercise, self._namespace)
        status = status_of(found.verdict)
        return Answer(found.version, found.verdict.passed, status, self._namespace)

    def stand_in(self) -> tuple[Function, float]:
        return self._stand_in


def with_stand_in(name: str, stand_in: Function, *, slower: float = SLOWER) -> Function:
    """A function that calls this notebook's answer `name`, or `stand_in` if that cannot serve.

    It cannot if it is blank, fails its check, raises, or takes `slower` times the stand-in's time.
    """
    return _InNotebook(name, stand_in, slower)
