"""An integral image, and the maps that are read from it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from mvalib.plots import images


def maps(axes: np.ndarray, results: tuple[np.ndarray, np.ndarray, np.ndarray]) -> None:
    """The table, the sum in a box at each position, and the Haar feature of that box."""
    table, sums, features = results
    images.show(axes[0], table, f"integral image: 0 to {table.max():.0f}", None)
    images.show(axes[1], sums, "sum in each box", None)
    images.signed(axes[2], features, "left − right (orange is positive)")


def costs(ax: Axes, sides: Sequence[int], direct: Sequence[float], table: Sequence[float]) -> None:
    """Seconds per box against the box's side, for adding its pixels and for using the table."""
    ax.loglog(sides, 1e6 * np.array(direct), "o-", label="adding the pixels")
    ax.loglog(sides, 1e6 * np.array(table), "s-", label="your box_sums")
    ax.set_xticks(sides, [str(side) for side in sides])
    ax.set_xticks([], minor=True)
    ax.set(xlabel="side of the box, in pixels", ylabel="microseconds per box")
    ax.legend(loc="upper left")
