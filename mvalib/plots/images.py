"""Show images, alone or in a row, and mark points and circles on them."""

from collections.abc import Iterable, Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection

from mvalib.plots.style import ORANGE, SIGNED

Limits = tuple[float, float] | None


def show(
    ax: Axes, image: np.ndarray, title: str = "", limits: Limits = (0, 1), cmap: str = "gray"
) -> None:
    """Show an image without ticks. With `limits=None` its own range fills the colour map."""
    low, high = limits or (None, None)
    ax.imshow(image, cmap=cmap, vmin=low, vmax=high)
    _frame(ax, image, title)


def signed(ax: Axes, values: np.ndarray, title: str = "", limit: float | None = None) -> None:
    """Show a signed map: blue below zero, white at zero and orange above, full at ±`limit`."""
    limit = limit or float(np.abs(values).max()) or 1.0
    ax.imshow(values, cmap=SIGNED, vmin=-limit, vmax=limit)
    _frame(ax, values, title)


def _frame(ax: Axes, image: np.ndarray, title: str) -> None:
    rows, cols = np.shape(image)[:2]
    # Fixed limits keep a mark that overhangs the border from shrinking the image.
    ax.set(xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5), xticks=[], yticks=[], title=title)
    ax.spines[:].set(visible=True, color="#bbbbbb")


def panels(axes: Iterable[Axes], images: Mapping[str, np.ndarray], limits: Limits = (0, 1)) -> None:
    """Show each image in its own axes, under its title."""
    for ax, (title, image) in zip(axes, images.items(), strict=True):
        show(ax, image, title, limits)


def row(images: Mapping[str, np.ndarray], limits: Limits = (0, 1), height: float = 3.0) -> None:
    """Show images side by side under their titles, in a new figure at most `height` inches high."""
    widths = [image.shape[1] / image.shape[0] for image in images.values()]
    height = min(height, 9.6 / sum(widths))
    size = (height * sum(widths), height + 0.3)
    _, axes = plt.subplots(1, len(images), figsize=size, width_ratios=widths, squeeze=False)
    panels(axes[0], images, limits)
    plt.show()


def points(ax: Axes, where: np.ndarray, colour: str = ORANGE, marker: str = "+") -> None:
    """Mark the points `where`, which is (N, 2) with one (row, col) in each row."""
    rows, cols = np.reshape(where, (-1, 2)).T
    ax.plot(cols, rows, marker, color=colour, markersize=8, markeredgewidth=1.5)


def circles(ax: Axes, discs: np.ndarray, colour: str = ORANGE) -> None:
    """Outline the `discs`, which is (N, 3) with one (row, col, radius) in each row."""
    rows, cols, radii = np.reshape(discs, (-1, 3)).T
    outlines = EllipseCollection(
        2 * radii,
        2 * radii,
        np.zeros(len(radii)),
        units="xy",
        offsets=np.column_stack([cols, rows]),
        offset_transform=ax.transData,
        facecolors="none",
        edgecolors=colour,
        linewidths=1.5,
    )
    ax.add_collection(outlines, autolim=False)
