"""Results: tables, confusion matrices and error bars."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mvalib.plots.style import BLUE, GREY, HELD_OUT, TRAINING


def table(title: str, rows: Mapping[str, Mapping[str, object]]) -> None:
    """Print `rows[row][column]`, in the order in which rows and columns first appear."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    cells = [["", *columns]]
    cells += [[name, *(str(row.get(key, "")) for key in columns)] for name, row in rows.items()]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["   ".join([a.ljust(widths[0]), *map(str.rjust, b, widths[1:])]) for a, *b in cells]
    print(title, "", lines[0], "─" * len(lines[0]), *lines[1:], "", sep="\n")


def spread(shares: ArrayLike) -> str:
    """The mean and standard deviation of some fractions, in percent."""
    percent = 100 * np.asarray(shares)
    return f"{percent.mean():.1f} ± {percent.std():.1f}"


def class_counts(ax: Axes, counts: Sequence[np.ndarray]) -> None:
    """How many samples of each class are in the training part, and in the test part."""
    parts = zip(counts, ("training", "test"), (TRAINING, HELD_OUT), (-0.2, 0.2), strict=True)
    for heights, label, colour, shift in parts:
        places = np.arange(len(heights)) + shift
        ax.bar_label(ax.bar(places, heights, 0.4, color=colour, label=label))
    ax.set(xlabel="class", ylabel="samples", xticks=range(len(counts[0])))
    ax.margins(y=0.1)
    ax.legend(loc="upper right")


def confusion(ax: Axes, M: np.ndarray, names: Sequence[object] | None = None) -> None:
    """A confusion matrix. Only the errors are shaded, as the diagonal would drown them."""
    errors = np.where(np.eye(len(M), dtype=bool), 0, M)
    ax.imshow(errors, cmap="Oranges", vmin=0, vmax=1.6 * max(errors.max(), 1), aspect="auto")
    for row, col in np.argwhere(M):
        colour = GREY if row == col else "black"
        ax.text(col, row, f"{M[row, col]:g}", ha="center", va="center", color=colour, fontsize=9)
    labels = [str(name) for name in names or range(len(M))]
    ax.set_xticks(range(len(M)), labels)
    ax.set_yticks(range(len(M)), labels)
    ax.set(xlabel="predicted class", ylabel="true class")


def class_accuracies(
    axes: np.ndarray,
    M: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    names: Sequence[object] | None = None,
) -> None:
    """A confusion matrix, and beside it each class's accuracy inside its interval."""
    confusion(axes[0], M, names)
    classes = np.arange(len(M))
    axes[1].hlines(classes, low, high, color=BLUE)
    axes[1].plot(np.diag(M) / M.sum(axis=1), classes, "o", color=BLUE)
    axes[1].set_yticks(classes, [str(name) for name in names or classes])
    axes[1].set(xlabel="accuracy, with its 95% interval", ylim=(len(M) - 0.5, -0.5))
    axes[1].grid(axis="x", alpha=0.3)


def selection_errors(ax: Axes, settings: Sequence[int], errors: Mapping[str, np.ndarray]) -> None:
    """Cross-validated errors against the number of features kept, beside the error of a coin."""
    for label, values in errors.items():
        ax.plot(settings, values, "o-", markersize=4, label=label)
    ax.axhline(0.5, color=GREY, linestyle="--", label="the truth")
    ax.set(xlabel="features kept", ylabel="cross-validated error", ylim=(-0.03, 1))
    ax.legend(loc="upper right")
