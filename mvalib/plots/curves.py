"""Samples of a curve, and fits to them."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from mvalib.plots.style import BLACK, GREEN, HELD_OUT, MODEL, PURPLE, TRAINING, TRUTH
from mvalib.synthetic.curves import true_curve

GRID = np.linspace(-1, 1, 201)


def samples(ax: Axes, x: np.ndarray, y: np.ndarray, fits: Mapping[str, np.ndarray] = {}) -> None:
    """The samples, the curve that they come from, and each fit's values on `GRID`."""
    ax.plot(GRID, true_curve(GRID), "--", color=TRUTH, label="true curve")
    ax.plot(x, y, "o", color=TRAINING, markersize=4, zorder=3, label="samples")
    for (label, values), colour in zip(fits.items(), (MODEL, GREEN, PURPLE, BLACK), strict=False):
        ax.plot(GRID, values, color=colour, label=label)
    ax.set(xlabel="x", ylabel="y", xlim=(-1.03, 1.03), ylim=(-1.2, 3.4))
    ax.legend(loc="upper left")


def columns(ax: Axes, features: np.ndarray) -> None:
    """Each column of a matrix of features, computed on `GRID`."""
    for k, column in enumerate(features.T):
        ax.plot(GRID, column, label=f"column {k}")
    ax.set(xlabel="x", ylabel="feature")
    ax.legend(loc="lower right")


def errors(ax: Axes, at: np.ndarray, training: np.ndarray, test: np.ndarray, xlabel: str) -> None:
    """Mean squared errors on the training samples and on new ones."""
    ax.semilogy(at, training, "o-", color=TRAINING, markersize=4, label="training samples")
    ax.semilogy(at, test, "s-", color=HELD_OUT, markersize=4, label="new samples")
    ax.set(xlabel=xlabel, ylabel="mean squared error")
    ax.legend(loc="upper left")
