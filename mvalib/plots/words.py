"""Visual words, their histograms, and kernels between histograms."""

import numpy as np
from matplotlib.axes import Axes

from mvalib.plots import images
from mvalib.plots.style import BLUE, GREY, MODEL, PALETTE

SHARES = np.linspace(0, 1, 41)


def on_circle(ax: Axes, patches: np.ndarray, start: np.ndarray, words: np.ndarray) -> None:
    """Patches of two values each, the words that a vocabulary started from, and its final words."""
    ax.plot(*patches.T, ".", color=BLUE, alpha=0.35, label="patches")
    for ends, label, colour, dashes in ((start, "start", GREY, ":"), (words, "words", MODEL, "-")):
        spokes = np.stack([0 * ends, ends, np.nan * ends], axis=1).reshape(-1, 2)
        ax.plot(*spokes.T, dashes, color=colour, linewidth=2, label=label)
    ax.set(xlabel="first value", ylabel="second value", xlim=(-1.2, 1.2), ylim=(-1.2, 1.2))
    ax.set_aspect("equal")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


def cell_histograms(axes: np.ndarray, image: np.ndarray, row: np.ndarray, names: list[str]) -> None:
    """An image, and its bag of words on a 2×2 grid, with one colour for each word."""
    images.show(axes[0], image)
    axes[0].axhline((image.shape[0] - 1) / 2, color="grey", linestyle=":")
    axes[0].axvline((image.shape[1] - 1) / 2, color="grey", linestyle=":")
    for k, (name, heights) in enumerate(zip(names, row.reshape(4, -1).T, strict=True)):
        places = np.arange(4) + 0.8 * ((k + 0.5) / len(names) - 0.5)
        axes[1].bar(places, heights, 0.8 / len(names), color=PALETTE[k], label=name)
    axes[1].set_xticks(range(4), ["top\nleft", "top\nright", "bottom\nleft", "bottom\nright"])
    axes[1].set(ylabel="share of the votes")
    axes[1].legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


def two_bin_kernel(ax: Axes, G: np.ndarray) -> None:
    """A kernel between the histograms (p, 1 - p) and (q, 1 - q), for p and q in `SHARES`."""
    filled = ax.contourf(SHARES, SHARES, G, levels=np.linspace(0, 1, 11), cmap="Blues")
    ax.figure.colorbar(filled, ax=ax, label="kernel")
    ax.set(xlabel="q, in the histogram (q, 1 - q)", ylabel="p, in the histogram (p, 1 - p)")
    ax.set_aspect("equal")


def pooled(ax: Axes, features: np.ndarray, grid: int, title: str = "") -> None:
    """One image's Gist: a grid × grid map for each kernel, four maps in a row."""
    maps = np.kron(features.reshape(-1, grid, grid), np.ones((-(-14 // grid),) * 2))
    maps = np.pad(maps, [(0, 0), (0, 1), (0, 1)], constant_values=np.nan)
    joined = np.vstack([np.hstack(list(row)) for row in np.split(maps, len(maps) // 4)])
    images.show(ax, joined[:-1, :-1], title, limits=(0, features.max() or 1), cmap="magma")
    ax.set_frame_on(False)
