"""Disparity maps, and matches judged against them."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from scipy import ndimage

from mvalib.plots import galleries, images
from mvalib.plots.style import GREEN, RED, YELLOW

_VERDICTS = ((1, "right", GREEN, "."), (0, "unknown", YELLOW, "."), (-1, "wrong", RED, "x"))


def pair(left: np.ndarray, right: np.ndarray, disparity: np.ndarray) -> None:
    """A new figure of both views and the disparity, which is white where it is not measured."""
    figure, axes = plt.subplots(1, 3, figsize=(10.4, 2.5))
    images.panels(axes[:2], {"left": left, "right": right})
    images.show(axes[2], disparity, "disparity of the left view", limits=None, cmap="viridis")
    figure.colorbar(axes[2].images[0], label="pixels", shrink=0.85)
    plt.show()


def verdicts(ax: Axes, image: np.ndarray, P: np.ndarray, found: np.ndarray) -> None:
    """The left point of each match, marked with its verdict."""
    images.show(ax, image)
    for value, name, colour, marker in _VERDICTS:
        rows, cols = P[np.asarray(found) == value].T
        ax.plot(cols, rows, marker, color=colour, markersize=5, label=f"{len(rows)} {name}")
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, frameon=False, borderaxespad=0)


def close_ups(
    left: np.ndarray, right: np.ndarray, P: np.ndarray, Q: np.ndarray, captions: Sequence[str]
) -> None:
    """A new figure of up to ten matches: the patch around P, and under it the patch around Q."""
    offsets = np.indices((33, 33)) - 16
    tiles = [
        ndimage.map_coordinates(image, offsets + point[:, None, None], order=1)
        for image, points in ((left, P), (right, Q))
        for point in points[:10]
    ]
    shown = len(tiles) // 2
    title = "Wrong matches: the left patch above the right, under the move in (rows, cols)"
    galleries.captioned(np.array(tiles), [*captions[:shown], *[""] * shown], title, shown or 1)
