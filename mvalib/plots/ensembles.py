"""Classifiers made of many parts, and all the classifiers side by side."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from mvalib.plots import classifiers, machines
from mvalib.plots.style import GREY, HELD_OUT, TRAINING, class_colour

# The samples, their labels, the scores on the grid, and the error rate on new samples.
Panel = tuple[np.ndarray, np.ndarray, np.ndarray, float]


def progress(ax: Axes, training: np.ndarray, new: np.ndarray, loss: np.ndarray) -> None:
    """Boosting's error rates and its loss after each round."""
    rounds = np.arange(1, len(loss) + 1)
    ax.semilogx(rounds, loss, "--", color=GREY, label="mean exponential loss")
    ax.semilogx(rounds, new, color=HELD_OUT, label="errors on new samples")
    ax.semilogx(rounds, training, color=TRAINING, label="errors in training")
    ax.set(xlabel="rounds", ylabel="error rate, or loss", ylim=(-0.02, 0.9))
    ax.legend(loc="upper right")


def weighted(
    ax: Axes, X: np.ndarray, y: np.ndarray, scores: np.ndarray, weights: np.ndarray
) -> None:
    """The scores of the grid, under samples whose areas show their weights."""
    classifiers.boundary(ax, scores)
    classifiers.scatter(ax, X, y, sizes=6 + 22 * weights / weights.mean())


def forests(
    axes: np.ndarray, X: np.ndarray, y: np.ndarray, scores: Mapping[str, np.ndarray]
) -> None:
    for ax, (title, values) in zip(axes, scores.items(), strict=True):
        machines.scored(ax, X, y, values)
        ax.set_title(title)


def network(
    ax: Axes, X: np.ndarray, y: np.ndarray, scores: np.ndarray, W: np.ndarray, c: np.ndarray
) -> None:
    """The scores of the grid, and the line of each hidden unit."""
    for normal, offset in zip(W.T, c, strict=True):
        classifiers.line(ax, normal, offset, color=GREY, linewidth=0.7)
    machines.scored(ax, X, y, scores)


def gallery(
    rows: Sequence[str], columns: Sequence[str], panels: Mapping[tuple[str, str], Panel]
) -> None:
    """One small picture for each data set and method that `panels` holds."""
    figure = plt.figure(figsize=(1.15 * len(columns), 1.33 * len(rows) + 0.4), layout="none")
    spacing = {"left": 0.025, "right": 0.998, "bottom": 0.04, "top": 0.92, "wspace": 0.05}
    axes = figure.subplots(len(rows), len(columns), squeeze=False, gridspec_kw=spacing)
    for (i, j), ax in np.ndenumerate(axes):
        caption = ""
        if panel := panels.get((rows[i], columns[j])):
            X, y, scores, error = panel
            classifiers.regions(ax, scores >= 0)
            ax.scatter(*X.T, s=3, linewidths=0, c=[class_colour(label) for label in y])
            caption = f"{error:.1%}"
        ax.set(xticks=[], yticks=[], xlabel=caption, ylabel="" if j else rows[i], aspect="equal")
        ax.xaxis.labelpad = 2
        ax.spines[:].set_visible(False)
        ax.set_title("" if i else columns[j], fontsize=10)
