"""A star of parts on an image."""

import numpy as np
from matplotlib.axes import Axes

from mvalib.plots import images
from mvalib.plots.style import ORANGE, YELLOW


def star(ax: Axes, image: np.ndarray, places: np.ndarray, truth: np.ndarray, title: str) -> None:
    """Springs from the root, `places[0]`, to each part. The true places are circled."""
    images.show(ax, image, title)
    images.circles(ax, np.column_stack([truth, np.full(len(truth), 5.5)]), YELLOW)
    for part in places[1:]:
        rows, cols = np.transpose([places[0], part])
        ax.plot(cols, rows, "o-", color=ORANGE, markersize=4)
