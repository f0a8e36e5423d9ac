"""Blob responses against scale, and the blobs that are found from them."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from mvalib.plots import images
from mvalib.plots.style import BLACK, BLUE, GREEN, ORANGE, PALETTE, RED, SKY, TRUTH


def signatures(ax: Axes, sigmas: np.ndarray, centres: np.ndarray, radii: np.ndarray) -> None:
    """The response at the centre of each disc, a column of `centres`, against σ."""
    for curve, radius, colour in zip(centres.T, radii, PALETTE, strict=False):
        ax.plot(sigmas, curve, color=colour, label=f"R = {radius:g}")
    ax.set(xscale="log", xlabel="σ, in pixels", ylabel="response at the centre")
    ax.set_xticks([1, 2, 4, 8, 16], ["1", "2", "4", "8", "16"])
    ax.set_xticks([], minor=True)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(radii), frameon=False)


def against_theory(ax: Axes, sigmas: np.ndarray, centres: np.ndarray, radii: np.ndarray) -> None:
    """`signatures`, with a cross where theory puts each trough."""
    signatures(ax, sigmas, centres, radii)
    ax.plot(radii / np.sqrt(2), np.full(len(radii), -2 * np.exp(-1)), "x", color=BLACK)


def at_one_scale(
    axes: np.ndarray,
    response: np.ndarray,
    sigma: float,
    sigmas: np.ndarray,
    centres: np.ndarray,
    radii: np.ndarray,
) -> None:
    """The response at one σ, beside the signatures. The colours span the same range at every σ."""
    images.signed(axes[0], response, "response (blue is negative)", float(np.abs(centres).max()))
    signatures(axes[1], sigmas, centres, radii)
    axes[1].axvline(sigma, color=TRUTH, linestyle="--")
    # A slider keeps its first layout, so leave room for the longer ticks of the plain Laplacian.
    axes[1].yaxis.set_label_coords(-0.18, 0.5)


def found(axes: np.ndarray, image: np.ndarray, blobs: np.ndarray, truth: np.ndarray) -> None:
    """Blobs on their image, and each one's radius against that of the nearest true disc."""
    blobs = np.reshape(blobs, (-1, 3))
    images.show(axes[0], image, f"{len(blobs)} blobs found, of {len(truth)}")
    images.circles(axes[0], blobs)
    radii = truth[np.linalg.norm(blobs[:, None, :2] - truth[:, :2], axis=2).argmin(axis=1), 2]
    worst = np.abs(blobs[:, 2] / radii - 1).max(initial=0)
    axes[1].axline((0, 0), slope=1, color=TRUTH, linestyle="--")
    axes[1].plot(radii, blobs[:, 2], "o", color=BLUE)
    axes[1].set(xlabel="true radius R", ylabel="√2 σ", title=f"largest error: {worst:.1%}")


def profiles(ax: Axes, curves: Mapping[str, np.ndarray]) -> None:
    """A cut through the middle of some kernels. The first is drawn as dots, over the others."""
    for (label, values), style, colour in zip(
        curves.items(), ("o", "-", "--"), (BLACK, GREEN, ORANGE), strict=True
    ):
        offsets = np.arange(len(values)) - len(values) // 2
        ax.plot(offsets, 1000 * values, style, color=colour, label=label, markersize=3)
    ax.set(xlabel="pixels from the centre", ylabel="weight × 1000")
    ax.legend(loc="lower right")


def sieve(ax: Axes, image: np.ndarray, groups: Mapping[str, np.ndarray]) -> None:
    """Up to three groups of (layer, row, col) points on their image."""
    images.show(ax, image)
    for (name, points), marker, size, colour in zip(
        groups.items(), ".xo", (4, 6, 6), (SKY, RED, GREEN), strict=False
    ):
        _, rows, cols = np.reshape(points, (-1, 3)).T
        ax.plot(cols, rows, marker, color=colour, markersize=size, label=f"{len(rows)} {name}")
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, frameon=False, columnspacing=1)
