"""Time the checks and the sliders of a solved notebook, inside its kernel, after Run All."""

import gc
import io
import json
import resource
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.timing import seconds
from mvalib.errors import CheckFailed
from mvalib.workbook.checks.timeout import Stopwatch, TooSlow, time_limit
from mvalib.workbook.display.public_checks import public_verdict
from mvalib.workbook.display.sliders import Explorer

Timing = tuple[float, str]
_ENDLESS_SECONDS = 1


def _check(shell: Any, key: str) -> None:
    with suppress(CheckFailed):
        shell.ev(f"check({key!r})")


def _fails_by_itself(key: str, namespace: dict[str, Any]) -> bool:
    """Whether the answer is wrong, and not endless: such a one waits for its time limit."""
    elapsed = Stopwatch()
    with suppress(TooSlow), time_limit(_ENDLESS_SECONDS):
        return not public_verdict(key, namespace).passed and elapsed() < _ENDLESS_SECONDS
    return False


def _failing_check(shell: Any, key: str, mutants: list[str]) -> Iterator[Timing]:
    """The check of the first of these answers that is wrong."""
    solved = dict(shell.user_ns)
    for source in mutants:
        # The search for the faulty line reads the answer's source from IPython's cache.
        shell.ex(compile(source, shell.compile.cache(source), "exec"))
        if _fails_by_itself(key, shell.user_ns):
            yield seconds(partial(_check, shell, key)), key
            break
    shell.user_ns.update(solved)


def _slider_moves() -> Iterator[Timing]:
    """Each slider is moved to both its ends, and each menu to its first and last option."""
    for explorer in [found for found in gc.get_objects() if type(found) is Explorer]:
        for control in explorer.controls.values():
            if hasattr(control, "options"):
                trait, ends = "index", (0, len(control.options) - 1)
            else:
                trait, ends = "value", (control.min, control.max)
            start = getattr(control, trait)
            for end in (end for end in ends if end != start):
                taken = seconds(partial(setattr, control, trait, end))
                yield taken, f"{explorer.draw.__name__}, {control.description} = {control.value}"
            setattr(control, trait, start)


def measure(shell: Any, began: float, mutants: dict[str, list[str]], to: str) -> None:
    """Write when this cell `began`, the peak memory so far and the timings to a JSON file."""
    found: dict[str, Any] = {"memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20}
    found["began"] = began
    with redirect_stdout(io.StringIO()):
        found["passing"] = [(seconds(partial(shell.ev, f"check({key!r})")), key) for key in mutants]
        found["sliders"] = list(_slider_moves())
        found["failing"] = [
            timing for key in mutants for timing in _failing_check(shell, key, mutants[key])
        ]
    Path(to).write_text(json.dumps(found), encoding="utf-8")
