"""Losses, and the way down them."""

import numpy as np
from matplotlib.axes import Axes

from mvalib.plots.style import BLACK, BLUE, GREY, MODEL

MARGINS = np.linspace(-3, 4, 71)


def on_contours(ax: Axes, x: np.ndarray, y: np.ndarray, visited: np.ndarray) -> None:
    """The points `visited` (T, 2), on the level lines of the loss of the line `w x + b`."""
    w, b = np.meshgrid(np.linspace(-2, 4, 50), np.linspace(-1.5, 3.5, 50))
    root_loss = np.linalg.norm(y - w[..., None] * x - b[..., None], axis=-1)
    ax.contour(w, b, root_loss, 12, colors=GREY, linewidths=0.6)
    ax.plot(*visited.T, "o-", color=MODEL, markersize=3, linewidth=1)
    ax.annotate("start", visited[0], xytext=(0, -13), textcoords="offset points", ha="center")
    ax.set(xlabel="slope w", ylabel="intercept b", xlim=(-2, 4), ylim=(-1.5, 3.5), aspect="equal")


def margin_losses(ax: Axes, logistic: np.ndarray) -> None:
    """The logistic loss of one sample at each of `MARGINS`, beside its rivals."""
    ax.plot([-3, 0, 0, 4], [1, 1, 0, 0], "--", color=BLACK, label="count of errors")
    ax.plot(MARGINS, (1 - MARGINS) ** 2, color=BLUE, label="squared")
    ax.plot(MARGINS, logistic, color=MODEL, label="logistic")
    ax.set(xlabel="margin m = y f", ylabel="loss", xlim=(-3, 4), ylim=(-0.1, 4))
    ax.legend(loc="upper center", bbox_to_anchor=(0.57, 1))
