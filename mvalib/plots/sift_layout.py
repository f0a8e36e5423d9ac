"""A diagram of SIFT's three steps, with the numbers that the lesson works out by hand."""

from itertools import product

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from mvalib.plots.style import BLACK, BLUE, GREY, ORANGE, RED

_LABEL_BOX = {"facecolor": "white", "edgecolor": "none", "pad": 1}


def _arrow(ax: Axes, angle: float, length: float, colour: str, label: str) -> None:
    tip = length * np.array([np.cos(angle), np.sin(angle)])
    ax.annotate("", tuple(tip), (0, 0), arrowprops={"arrowstyle": "->", "color": colour, "lw": 2})
    x, y = 1.13 * tip
    ax.text(x, y, label, color=colour, ha="center", va="center", bbox=_LABEL_BOX)


def _turned_samples(ax: Axes) -> None:
    angle = np.radians(30)
    v, u = np.indices((18, 18)) - 8.5
    places = (u + 1j * v) * np.exp(1j * angle)
    ax.plot(places.real, places.imag, ".", color=GREY, markersize=3)
    first = places[0, 0]
    ax.plot(first.real, first.imag, "o", color=RED)
    ax.text(first.real + 1, first.imag, "sample [0, 0]", color=RED, va="bottom")
    ax.plot([0, 13], [0, 0], "--", color=BLACK, linewidth=1)
    ax.text(5.5, 2, "α", bbox=_LABEL_BOX)
    _arrow(ax, angle, 11, BLUE, "u")
    _arrow(ax, angle + np.pi / 2, 11, BLUE, "v")
    ax.set(xlim=(-14, 14), ylim=(14, -14), title="1. The patch, turned by α = 30°")
    ax.set(xlabel="image column", ylabel="image row", xticks=[], yticks=[])


def _shared_between_bins(ax: Axes) -> None:
    for k in range(8):
        x, y = np.cos(k * np.pi / 4), np.sin(k * np.pi / 4)
        vote = {0: "\ngets 2", 7: "\ngets 1"}.get(k, "")
        colour = BLUE if vote else GREY
        ax.plot([0, 2 * x], [0, 2 * y], color=colour, linewidth=2 if vote else 1)
        ax.text(2.7 * x, 2.7 * y, f"bin {k}{vote}", color=colour, ha="center", va="center")
    _arrow(ax, np.radians(-15), 3, RED, "3")
    ax.set(xlim=(-3.4, 3.7), ylim=(3.55, -3.55), title="2. A gradient at −15°, shared by two bins")
    ax.set_axis_off()


def _shared_between_cells(ax: Axes) -> None:
    v, u = np.indices((16, 16)) - 7.5
    ax.plot(u, v, ".", color=GREY, markersize=2)
    centres, sample_v, sample_u = [-6, -2, 2, 6], -2.5, 3.5
    for v0, u0 in product(centres, centres):
        share = max(0, 1 - abs(sample_v - v0) / 4) * max(0, 1 - abs(sample_u - u0) / 4)
        ax.plot(u0, v0, "s", color=BLUE if share else ORANGE)
        if share:
            ax.plot([sample_u, u0], [sample_v, v0], color=BLUE, linewidth=1)
            at = v0 + (1.3 if v0 > sample_v else -0.8)
            ax.text(u0, at, f"{share:.2f}", color=BLUE, ha="center", bbox=_LABEL_BOX)
    ax.plot(sample_u, sample_v, "o", color=RED)
    ax.set(xlim=(-8.5, 8.5), ylim=(8.5, -8.5), title="3. A sample, shared by four cells")
    ax.set(xlabel="u (squares are the cells' centres)", ylabel="v", xticks=centres, yticks=centres)


def sift_layout() -> None:
    """Draw where the patch is sampled, and how a vote is shared between bins and between cells."""
    _, axes = plt.subplots(1, 3, figsize=(10.5, 4.2), subplot_kw={"aspect": "equal"})
    _turned_samples(axes[0])
    _shared_between_bins(axes[1])
    _shared_between_cells(axes[2])
    plt.show()
