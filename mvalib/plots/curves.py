"""Samples of a curve, and fits to them."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from mvalib.plots.style import BLACK, GREEN, HELD_OUT, MODEL, PURPLE, SKY, TRAINING, TRUTH
from mvalib.plots.weights import lambda_axis
from mvalib.synthetic.curves import NOISE, true_curve

GRID = np.linspace(-1, 1, 201)
_TICKS = (-1, -0.5, 0, 0.5, 1)


def _frame(ax: Axes) -> None:
    ax.set(xlabel="x", ylabel="y", xlim=(-1.03, 1.03), ylim=(-1.2, 3.4), xticks=_TICKS)
    ax.legend(loc="upper left", bbox_to_anchor=(0.14, 1))  # wild fits shoot up at both ends


def samples(ax: Axes, x: np.ndarray, y: np.ndarray, fits: Mapping[str, np.ndarray] = {}) -> None:
    """The samples, the curve that they come from, and each fit's values on `GRID`."""
    ax.plot(GRID, true_curve(GRID), "--", color=TRUTH, label="true curve")
    ax.plot(x, y, "o", color=TRAINING, markersize=4, label="samples")
    for (label, values), colour in zip(fits.items(), (MODEL, GREEN, PURPLE, BLACK), strict=False):
        ax.plot(GRID, values, color=colour, label=label)
    _frame(ax)


def columns(ax: Axes, features: np.ndarray) -> None:
    """Each column of a matrix of features, computed on `GRID`."""
    for k, column in enumerate(features.T):
        ax.plot(GRID, column, label=f"column {k}")
    ax.set(xlabel="x", ylabel="feature", xticks=_TICKS)
    ax.legend(loc="lower right")


def errors(ax: Axes, at: np.ndarray, training: np.ndarray, test: np.ndarray, xlabel: str) -> None:
    """Mean squared errors on the training samples and on new ones."""
    ax.semilogy(at, training, "o-", color=TRAINING, markersize=4, label="training samples")
    ax.semilogy(at, test, "s-", color=HELD_OUT, markersize=4, label="new samples")
    # The training error ends near zero, which on this scale would flatten everything else.
    ax.set(xlabel=xlabel, ylabel="mean squared error", ylim=(5e-4, None))
    _legend_above(ax)


def _legend_above(ax: Axes, columns: int = 3) -> None:
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns, frameon=False)


def validation(ax: Axes, lams: np.ndarray, estimate: np.ndarray, test: np.ndarray) -> None:
    """The error that cross-validation estimates for each λ, and the error on new samples."""
    for values, colour, label in (
        (estimate, GREEN, "cross-validation"),
        (test, HELD_OUT, "new samples"),
    ):
        ax.semilogy(lams, values, color=colour, label=label)
        ax.plot(lams[values.argmin()], values.min(), "o", color=colour)
    lambda_axis(ax, lams)
    ticks = (0.03, 0.05, 0.1, 0.2, 0.5, 1)
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.set(ylabel="mean squared error", ylim=(0.03, 1))
    _legend_above(ax)


def many_fits(ax: Axes, fits: np.ndarray) -> None:
    """The first 20 rows of `fits`, each a curve on `GRID`, and the mean of all of them."""
    some = [np.column_stack([GRID, fit]) for fit in fits[:20]]
    ax.add_collection(LineCollection(some, colors=SKY, linewidths=0.7, label="single fits"))
    ax.plot(GRID, fits.mean(axis=0), color=MODEL, label="mean fit")
    ax.plot(GRID, true_curve(GRID), "--", color=BLACK, label="true curve")
    _frame(ax)


def decomposition(ax: Axes, lams: np.ndarray, parts: np.ndarray) -> None:
    """`parts` (L, 3) holds error, bias² and variance. The last two are stacked on the noise."""
    error, bias2, variance = parts.T
    layers = {"noise": np.full(len(lams), NOISE**2), "bias²": bias2, "variance": variance}
    ax.stackplot(lams, *layers.values(), labels=list(layers), colors=("#cccccc", PURPLE, SKY))
    ax.plot(lams, error, "o", color=BLACK, markersize=3, label="measured error")
    lambda_axis(ax, lams)
    ax.set(ylabel="mean squared error", ylim=(0, 0.2))
    _legend_above(ax, columns=2)


def formula_and_refits(ax: Axes, lams: np.ndarray, formula: np.ndarray, refits: np.ndarray) -> None:
    """The leave-one-out error for each λ, computed in two ways."""
    ax.plot(lams, formula, color=GREEN, label="one fit")
    ax.plot(lams, refits, "o", color=BLACK, fillstyle="none", clip_on=False, label="N fits")
    lambda_axis(ax, lams)
    ax.set(ylabel="leave-one-out error", ylim=(0, None))
    _legend_above(ax)
