"""The weights of a linear model, and what a penalty does to them."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from mvalib.plots.style import BLACK, BLUE, GREEN, GREY, MODEL, PURPLE, SKY, TRUTH


def lambda_axis(ax: Axes, lams: np.ndarray) -> None:
    """A logarithmic axis of λ. Its labels are plain text, which draws far faster than formulas."""
    ax.set(xscale="log", xlabel="λ", xlim=(lams.min(), lams.max()))
    ax.xaxis.set_major_formatter("{x:g}")
    ax.minorticks_off()


def path(ax: Axes, lams: np.ndarray, W: np.ndarray, true_w: np.ndarray | None = None) -> None:
    """Each column of `W` (L, K) against λ. Those whose true weight is zero are grey."""
    if true_w is None:
        ax.plot(lams, W, linewidth=1.2)
    else:
        idle = [np.column_stack([lams, column]) for column in W.T[true_w == 0]]
        ax.add_collection(LineCollection(idle, colors=GREY, linewidths=0.7, alpha=0.6))
        ax.set_prop_cycle(color=[BLUE, GREEN, PURPLE, SKY])
        ax.plot(lams, W[:, true_w != 0], linewidth=2)
    lambda_axis(ax, lams)
    ax.set_ylabel("weight")


def path_and_freedom(axes: np.ndarray, lams: np.ndarray, W: np.ndarray, df: np.ndarray) -> None:
    """A ridge path, and its effective degrees of freedom."""
    path(axes[0], lams, W)
    axes[1].plot(lams, df, color=MODEL)
    lambda_axis(axes[1], lams)
    axes[1].set(ylabel="degrees of freedom", ylim=(0, None))
    axes[1].grid(alpha=0.3)


def against_truth(ax: Axes, w: np.ndarray, true_w: np.ndarray) -> None:
    """The non-zero weights as stems, and the true ones as rings."""
    kept, matter = np.flatnonzero(w), np.flatnonzero(true_w)
    ax.axhline(0, color=TRUTH, linewidth=0.8)
    ax.vlines(kept, 0, w[kept], color=MODEL)
    ax.plot(kept, w[kept], "o", color=MODEL, markersize=3, label="fitted")
    ax.plot(matter, true_w[matter], "o", color=BLACK, fillstyle="none", label="true")
    ax.set(xlabel="feature", ylabel="weight", xlim=(-1, len(w)), ylim=(-2.5, 3.5))
    ax.legend(loc="upper right")


def shrinkers(ax: Axes, z: np.ndarray, rules: Mapping[str, np.ndarray]) -> None:
    """What each rule makes of the least-squares weight `z`."""
    ax.plot(z, z, "--", color=TRUTH, label="least squares")
    for (label, values), colour in zip(rules.items(), (BLUE, MODEL), strict=False):
        ax.plot(z, values, color=colour, label=label)
    ax.set(xlabel="weight without a penalty", ylabel="weight with it")
    ax.grid(alpha=0.3)
    ax.legend(loc="upper left")
