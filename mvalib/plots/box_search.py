"""A box on a map of votes, and a set of boxes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from mvalib.plots import images
from mvalib.plots.style import BLACK, BLUE, GREY, ORANGE, RED


def outline(ax: Axes, box: Sequence[int] | np.ndarray, colour: str, **look: Any) -> None:
    """Draw around the pixels of a half-open (top, left, bottom, right) box."""
    top, left, bottom, right = np.subtract(box, 0.5)
    ax.add_patch(
        Rectangle((left, top), right - left, bottom - top, fill=False, ec=colour, lw=2, **look)
    )


def found(ax: Axes, votes: np.ndarray, box: np.ndarray, truth: np.ndarray, title: str) -> None:
    """A box and the true one, on votes that are orange for the object and blue against it."""
    images.signed(ax, votes, title)
    outline(ax, box, RED, label="found")
    outline(ax, truth, BLACK, linestyle=":", label="the object")
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False, borderaxespad=0)


def box_set(ax: Axes) -> None:
    """The largest and the smallest box of a set, with one member between them."""
    images.show(ax, np.ones((36, 48)), "a set of boxes")
    outline(ax, (4, 5, 32, 43), ORANGE, label="largest")
    outline(ax, (7, 13, 29, 36), GREY, linestyle="--", label="a member")
    outline(ax, (13, 17, 23, 31), BLUE, label="smallest")
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, frameon=False, borderaxespad=0)
