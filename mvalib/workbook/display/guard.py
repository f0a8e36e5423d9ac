"""Stand between a lesson and the student's functions, for one picture or one demonstration."""

import functools
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from mvalib.errors import Unavailable
from mvalib.workbook.catalogue import ExerciseInfo, installed_catalogue
from mvalib.workbook.checks.timeout import Stopwatch, TooSlow, time_limit
from mvalib.workbook.checks.verdict import Verdict
from mvalib.workbook.debugging import breakpoints_off
from mvalib.workbook.display.credits import Credits
from mvalib.workbook.display.limits import CappedOutput, ipython, memory_limit, own_copy
from mvalib.workbook.display.public_checks import is_loaded_from_file, public_verdict
from mvalib.workbook.display.ticker import PassingLine, ticking
from mvalib.workbook.display.versions import Versioned, forget_stale_results, version_of

_running: list["Guard"] = []


@dataclass(frozen=True)
class Checked:
    """The `verdict` on one `version` of an answer. It is `endless` if it ran out of time."""

    version: Hashable
    verdict: Verdict
    endless: bool


_checked: dict[ExerciseInfo, Checked] = {}


def current_guard() -> "Guard | None":
    """The guard of the picture or demonstration that is being made, if any."""
    return _running[-1] if _running else None


def raise_if_overdue() -> None:
    """Raise TooSlow if a guard's time is up. A limit within it may have taken that for its own."""
    if any(guard.elapsed() >= guard.seconds for guard in _running):
        raise TooSlow


def checked(exercise: ExerciseInfo, namespace: dict[str, Any]) -> Checked:
    """The public check of an answer in the notebook. It runs again only once the answer changes."""
    version = id(namespace), frozenset(version_of(exercise.functions, namespace).items())
    if exercise not in _checked or _checked[exercise].version != version:
        guarded, elapsed = _unguard(namespace), Stopwatch()
        try:
            verdict = public_verdict(exercise.key, namespace)
        finally:
            namespace.update(guarded)
        raise_if_overdue()
        endless = not verdict.passed and elapsed() >= exercise.seconds
        _checked[exercise] = Checked(version, verdict, endless)
    return _checked[exercise]


class _Guarded:
    """Takes the place of an exercise's function in the notebook while a guard is running."""

    def __init__(self, function: FunctionType, name: str, exercise: ExerciseInfo) -> None:
        functools.update_wrapper(self, function)
        self.function, self.name, self.exercise = function, name, exercise

    @functools.cached_property
    def works_in_place(self) -> bool:
        cases = installed_catalogue().public_suite(self.exercise.key).cases
        return any(case.may_change_input for case in cases if case.function == self.name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not _running:
            return self.function(*args, **kwargs)
        guard = _running[-1]
        if guard.inside:
            guard.called.setdefault(self.exercise.key)
            return self.function(*args, **kwargs)
        found = guard.standing(self.exercise)
        if found.endless:
            raise Unavailable(
                f"Waiting for exercise {self.exercise.label}: {found.verdict.summary}."
            )
        if not self.works_in_place:
            args, kwargs = own_copy((args, kwargs))
        # An answer that is known to be wrong does not get the minutes that real data may take.
        limit = nullcontext() if found.verdict.passed else time_limit(self.exercise.seconds)
        with guard.student_code(self.name), limit:
            return self.function(*args, **kwargs)


def _unguard(namespace: dict[str, Any]) -> dict[str, _Guarded]:
    """Put the student's own functions back, and return what stood in their place."""
    guarded = {name: value for name, value in namespace.items() if type(value) is _Guarded}
    namespace.update({name: value.function for name, value in guarded.items()})
    return guarded


class Guard:
    """The limits on one picture or demonstration, and the record of whose code ran in it.

    In `with guard.running():` each exercise's function gets its own copy of its arguments and a cap
    on its output, and the whole block has `seconds` of computing. `keys` are the exercises that it
    is known to use. `printed` takes what the student's code prints, and `status` a progress line.

    `called` holds the keys of the exercises that ran, and `inside` the student's functions that are
    running. `stopped_in` names the innermost of those that an error came out of.
    """

    def __init__(
        self,
        namespace: dict[str, Any],
        keys: Iterable[str],
        seconds: float,
        printed: Callable[[str], object] | None = None,
        status: Callable[[str], object] | None = None,
    ) -> None:
        self.namespace, self.seconds = namespace, seconds
        self.exercises = [installed_catalogue().exercise(key) for key in keys]
        self.credits, self.elapsed = Credits(), Stopwatch()
        self.called: dict[str, Checked | None] = {}
        self.answers: dict[object, Any] = {}
        self.inside: list[str] = []
        self.stopped_in, self._latest, self._calls = "", "", 0
        self._output, self._status = CappedOutput(printed or sys.stdout.write), status

    def standing(self, exercise: ExerciseInfo) -> Checked:
        """The check of an exercise that this block calls."""
        if (found := self.called.get(exercise.key)) is None:
            found = self.called[exercise.key] = checked(exercise, self.namespace)
            if not found.verdict.passed:
                self.credits.doubted[f"exercise {exercise.label} fails its check"] = None
        return found

    @contextmanager
    def student_code(self, name: str) -> Iterator[None]:
        """Run a block that calls the student's function of this name."""
        self.inside.append(name)
        self.stopped_in, self._latest, self._calls = "", name, self._calls + 1
        try:
            with redirect_stdout(self._output), redirect_stderr(self._output):
                yield
        except BaseException:
            self.stopped_in = self.stopped_in or name
            raise
        finally:
            self.inside.pop()

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        """Call any function of the student's, with a cap on its output."""
        if isinstance(function, _Guarded):
            return function(*args)
        with self.student_code(getattr(function, "__name__", "function")):
            return function(*args)

    def _doing(self) -> str:
        if not self._calls:
            return "…"
        return f": call {self._calls:,} of your code, to {self._latest}…"

    def _guard_answers(self, stack: ExitStack) -> None:
        namespace = self.namespace
        answers = {n: e for e in installed_catalogue().exercises for n in e.functions}
        borrowed = [name for name, value in namespace.items() if isinstance(value, Versioned)]
        forget_stale_results(namespace, [*answers, *borrowed])
        stack.callback(_unguard, namespace)
        for name, exercise in answers.items():
            if isinstance(function := namespace.get(name), FunctionType):
                namespace[name] = _Guarded(function, name, exercise)

    def _cap_displays(self, stack: ExitStack) -> None:
        def hook(message: Any) -> Any:
            inside = any(guard.inside for guard in _running)
            return self._output.filter_display(message) if inside else message

        publisher: Any = getattr(ipython(), "display_pub", None)
        if hasattr(publisher, "register_hook"):
            publisher.register_hook(hook)
            stack.callback(publisher.unregister_hook, hook)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Run a block of the lesson under this guard."""
        if is_loaded_from_file(self.namespace):  # its loader has limits of its own
            yield
            return
        with ExitStack() as stack:
            if not _running:
                after = 0.5 if self._status else 3
                stack.enter_context(ticking(self._status or PassingLine(), self._doing, after))
                stack.enter_context(memory_limit())
                stack.enter_context(breakpoints_off())
                self._guard_answers(stack)
                self._cap_displays(stack)
            for exercise in self.exercises:  # now, so that no timing in the lesson includes it
                checked(exercise, self.namespace)
            self.elapsed = Stopwatch()
            _running.append(self)
            stack.callback(_running.remove, self)
            stack.enter_context(time_limit(self.seconds))
            yield
