"""How a measurement changes with the number of samples or of features."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from mvalib.plots.style import BLUE, GREEN, MODEL


def against_size(
    ax: Axes, sizes: Sequence[int], series: Mapping[str, np.ndarray], **labels: object
) -> None:
    """Each series against `sizes`, on a logarithmic axis. `labels` go to `ax.set`."""
    for (name, values), colour, marker in zip(
        series.items(), (BLUE, MODEL, GREEN), "os^", strict=False
    ):
        ax.semilogx(sizes, values, color=colour, marker=marker, markersize=4, label=name)
    ax.set_xticks(sizes, [str(size) for size in sizes])
    ax.minorticks_off()
    ax.set(**labels)
    ax.legend()


def spectrum(ax: Axes, variances: np.ndarray) -> None:
    """The variance along each principal component."""
    numbers = np.arange(1, len(variances) + 1)
    ax.bar_label(ax.bar(numbers, variances, color=BLUE), fmt="%.2f", fontsize=9)
    ax.set(xlabel="principal component", ylabel="variance", xticks=numbers)
