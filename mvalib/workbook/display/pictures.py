"""Draw the student's result beside the target."""

from collections.abc import Callable, Sequence
from typing import Any

from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.running import describe_error
from mvalib.workbook.display.credits import wrapped
from mvalib.workbook.display.guard import Guard
from mvalib.workbook.display.public_checks import notebook_namespace
from mvalib.workbook.display.waiting import SLIPS, setback


def compare(
    name: str,
    compute: Callable[[], Any],
    draw: Callable[[Any, Any], object],
    *,
    needs: Sequence[str] = (),
    panels: int = 1,
    size: tuple[float, float] | None = None,
    seconds: float = 60,
) -> None:
    """Show `draw(ax, compute())` beside the same picture made with the reference answers.

    `compute` returns plain data: numbers, arrays, and tuples, lists or dicts of them. With several
    `panels`, `draw` gets an array of axes and the target goes below. `size` is in inches.
    `compute` runs as a block under `needs` does, for at most `seconds`.
    """
    import matplotlib.pyplot as plt

    from mvalib.workbook.display.figures import note

    guard, expected = (
        Guard(notebook_namespace(), needs, seconds),
        installed_catalogue().target(name),
    )

    def reason(error: BaseException) -> str:
        found = setback(error, guard)
        return found.text if found else describe_error(error, guard.namespace)

    # This comes before the figure, which a `plt.plot` in the student's code would draw on.
    try:
        with guard.running():
            result, problem = serialization.plain(compute()), ""
    except SLIPS as error:
        problem = reason(error)
    grid, height = ((1, 2), 3.7) if panels == 1 else ((2, 1), 5.8)
    figure = plt.figure(figsize=size or (9.6, height), layout="constrained")
    mine, target = figure.subfigures(*grid, squeeze=False).flat
    mine.suptitle("Yours", fontweight="bold")
    target.suptitle("Target", fontweight="bold")
    draw(target.subplots(1, panels), expected)
    if not problem:
        try:
            draw(mine.subplots(1, panels), result)
        except Exception as error:
            problem = reason(error)
    if problem:
        note(mine, problem)
    plt.show()
    if not problem and (credits := guard.credits.text()):
        print(wrapped(credits))
