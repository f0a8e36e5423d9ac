"""Many small images at once."""

import math
from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from mvalib.plots import images


def _square(tiles: np.ndarray) -> np.ndarray:
    """Flattened square images get their shape back."""
    tiles = np.asarray(tiles, float)
    if tiles.ndim == 2:
        side = math.isqrt(tiles.shape[1])
        return tiles.reshape(len(tiles), side, side)
    return tiles


def _joined(tiles: np.ndarray, columns: int, gap: float) -> np.ndarray:
    tiles = _square(tiles)
    rows = -(-len(tiles) // columns)
    spare = rows * columns - len(tiles)
    padded = np.pad(tiles, [(0, spare), (0, 1), (0, 1)], constant_values=gap)
    return np.vstack([np.hstack(list(row)) for row in np.split(padded, rows)])[:-1, :-1]


def sheet(ax: Axes, tiles: np.ndarray, columns: int, title: str = "") -> None:
    """Images in [0, 1], square if flattened, in rows of `columns`."""
    images.show(ax, _joined(tiles, columns, 1), title)
    ax.set_frame_on(False)


def signed_sheet(ax: Axes, tiles: np.ndarray, columns: int, title: str = "") -> None:
    """Signed images, each on its own scale: blue below zero and orange above."""
    tiles = _square(tiles)
    peaks = np.abs(tiles).max(axis=(1, 2), keepdims=True)
    scaled = tiles / np.where(peaks > 0, peaks, 1)
    images.signed(ax, _joined(scaled, columns, np.nan), title, limit=1)
    ax.set_facecolor("#bbbbbb")


def captioned(tiles: np.ndarray, captions: Sequence[str], title: str, columns: int = 10) -> None:
    """A new figure of the first two rows of images in [0, 1], each under its caption."""
    shown = min(len(tiles), 2 * columns)
    if not shown:
        print(f"{title}: none.")
        return
    rows, lines = -(-shown // columns), captions[0].count("\n") + 1
    size = (9.6, 0.4 + rows * (9.6 / columns + 0.17 * lines))
    figure, axes = plt.subplots(rows, columns, figsize=size, squeeze=False)
    figure.suptitle(title, fontsize=11)
    for ax in axes.flat:
        ax.set_axis_off()
    for ax, tile, caption in zip(axes.flat, _square(tiles), captions, strict=False):
        ax.imshow(tile, vmin=0, vmax=1)
        ax.set_title(caption, fontsize=9, pad=3)
    plt.show()
