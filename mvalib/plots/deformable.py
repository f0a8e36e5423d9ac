"""Deformable part models: a lower envelope, a tree of parts, and learned templates."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from mvalib.plots import images
from mvalib.plots.style import BLUE, GREY, ORANGE, RED, SKY
from mvalib.synthetic.jointed import PARENTS


def envelope(f: np.ndarray, k: float) -> None:
    """A new figure of the parabolas f[q] + k (x - q)², and of their lower envelope."""
    _, ax = plt.subplots(figsize=(6.4, 3.2))
    x, q = np.linspace(-0.5, len(f) - 0.5, 400), np.arange(len(f))
    parabolas = f + k * (x[:, None] - q) ** 2
    ax.plot(x, parabolas, color=GREY, linewidth=0.8)
    ax.plot(x, parabolas.min(axis=1), color=RED, linewidth=2.5, label="the lower envelope D")
    ax.plot(q, f, "o", color=BLUE, label="the costs f")
    ax.set(xlabel="x", ylabel="cost", ylim=(0, f.max() + 2))
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    plt.show()


def skeleton(
    ax: Axes, scores: np.ndarray, places: np.ndarray, truth: np.ndarray, title: str
) -> None:
    """Each part joined to its parent, over the highest of the scores. The truth is circled."""
    images.show(ax, scores.max(axis=0), title, (0, 1.6))
    images.circles(ax, np.column_stack([truth, np.full(len(truth), 2)]), SKY)
    for part, parent in enumerate(PARENTS[1:], 1):
        rows, cols = np.transpose([places[parent], places[part]])
        ax.plot(cols, rows, "o-", color=ORANGE, markersize=4)


def training(axes: np.ndarray, w: np.ndarray, objectives: Sequence[float]) -> None:
    """The objective of each round, and then the 5×5 template of each part."""
    axes[0].plot(objectives, "o-")
    axes[0].set(xlabel="round", ylabel="objective L", ylim=(0, None))
    for part, (ax, weights) in enumerate(zip(axes[1:], w, strict=True)):
        images.signed(ax, weights[:25].reshape(5, 5), f"template of part {part}")
