"""Draw the student's result beside the target."""

from collections.abc import Callable, Sequence
from typing import Any

from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.running import describe_error
from mvalib.workbook.display.public_checks import notebook_namespace
from mvalib.workbook.display.waiting import awaited


def compare(
    name: str,
    compute: Callable[[], Any],
    draw: Callable[[Any, Any], object],
    *,
    needs: Sequence[str] = (),
    panels: int = 1,
    size: tuple[float, float] | None = None,
) -> None:
    """Show `draw(ax, compute())` beside the same picture made with the reference answers.

    `compute` returns plain data: numbers, arrays, and tuples, lists or dicts of them. With several
    `panels`, `draw` gets an array of axes and the target goes below. `size` is in inches.
    """
    import matplotlib.pyplot as plt

    from mvalib.workbook.display.figures import note

    grid, height = ((1, 2), 3.7) if panels == 1 else ((2, 1), 5.8)
    figure = plt.figure(figsize=size or (9.6, height), layout="constrained")
    mine, target = figure.subfigures(*grid, squeeze=False).flat
    mine.suptitle("Yours", fontweight="bold")
    target.suptitle("Target", fontweight="bold")
    draw(target.subplots(1, panels), installed_catalogue().target(name))
    axes = mine.subplots(1, panels)
    try:
        draw(axes, serialization.plain(compute()))
    except Exception as error:
        namespace = notebook_namespace()
        note(mine, awaited(error, needs, namespace) or describe_error(error, namespace))
    plt.show()
