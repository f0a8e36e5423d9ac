"""Dense histograms of oriented gradients (Dalal and Triggs, 2005), and their picture."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole
from mvalib.vision.images import as_grey
from mvalib.vision.memory import aligned_rows, short_buffers
from mvalib.vision.votes import count_votes

EPSILON = 1e-5
CLIP = 0.2
# Far more bins would be narrower than the rounding of an angle, and a vote could miss them all.
MOST_BINS = 3600
# Blocks are normalised this many at a time, which stay in the cache.
BLOCKS = 1 << 13


def cell_histograms(
    image: ArrayLike, cell: int = 8, bins: int = 9, interpolate: bool = False
) -> np.ndarray:
    """The orientation histogram of each cell × cell square: (H // cell, W // cell, bins).

    Gradient: on the grey image, gy[i, j] = I[i+1, j] - I[i-1, j] and gx[i, j] = I[i, j+1] -
    I[i, j-1], with no halving. gy is 0 in the first and last row, gx in the first and last column.
    Rows and columns left over at the bottom and right are dropped after the gradient is taken.

    Votes: each pixel adds its magnitude to its own cell alone (a sum, not a mean), at the unsigned
    angle θ = arctan2(gy, gx) mod π, so 180° is 0°. Bin k covers [k, k + 1) π / bins. With
    `interpolate` the vote is shared linearly between the two nearest bin centres,
    (k + ½) π / bins, and the last bin is next to the first: 0° gives half to each of them.
    """
    grey = _checked_grey(image, cell, bins, 1)
    return count_votes([grey], cell, bins, interpolate).transpose(1, 2, 0)


def hog(
    image: ArrayLike, cell: int = 8, bins: int = 9, block: int = 2, interpolate: bool = False
) -> np.ndarray:
    """Normalised blocks of cells: (H // cell - block + 1, W // cell - block + 1, block² bins).

    Entry [i, j] starts as v = cell_histograms(...)[i : i + block, j : j + block].ravel(). It is
    divided by sqrt(‖v‖² + ε²) with ε = 1e-5, clipped at 0.2, and divided in the same way again
    (L2-Hys). A flat block gives zeros. With hard bins this is scikit-image's `hog` of
    cell² × image: it averages each cell, so that its ε counts for cell² times as much.
    """
    return stacked_hog([_checked_grey(image, cell, bins, block)], cell, bins, block, interpolate)


def stacked_hog(
    greys: Sequence[np.ndarray], cell: int, bins: int = 9, block: int = 2, interpolate: bool = False
) -> np.ndarray:
    """The `hog` of finite float32 images, one below another. It checks no argument.

    Each image takes H // cell rows. The blocks that reach beyond an image mean nothing. Small
    images are described much sooner together than one by one.
    """
    return _blocks(count_votes(greys, cell, bins, interpolate), block)


def normalised_blocks(histograms: ArrayLike, block: int = 2) -> np.ndarray:
    """The blocks of `hog`, from cell histograms of shape (rows, cols, bins)."""
    require_whole(block=block)
    return _blocks(np.moveaxis(np.maximum(histograms, 0), 2, 0), block)


def hog_picture(features: ArrayLike, bins: int = 9, size: int = 16) -> np.ndarray:
    """Draw each cell as a star of strokes along its edges: (rows × size, cols × size) in [0, 1].

    features : what `cell_histograms` or `hog` returns, or a template of that shape. Blocks are
    averaged back into cells. Negative entries are left out: draw `-template` to see those.
    """
    require_whole(bins=bins, size=size)
    values = np.asarray(features, np.float32)
    block = round((values.shape[-1] / bins) ** 0.5) if values.ndim == 3 and values.size else 0
    if not block or block * block * bins != values.shape[2] or not np.isfinite(values).all():
        raise UserError(
            f"Expected finite features of shape (rows, cols, block² × {bins}), not {values.shape}."
        )
    rows, cols = values.shape[:2]
    blocks = np.maximum(values, 0).reshape(rows, cols, block, block, bins)
    cells = np.zeros((rows + block - 1, cols + block - 1, bins), np.float32)
    counts = np.zeros_like(cells)
    for i, j in np.ndindex(block, block):
        cells[i : i + rows, j : j + cols] += blocks[:, :, i, j]
        counts[i : i + rows, j : j + cols] += 1
    cells /= counts
    y, x = np.indices((size, size)) - (size - 1) / 2
    disc = np.clip(size / 2 - np.hypot(y, x), 0, 1)
    picture = np.zeros((len(cells), size, cells.shape[1], size), np.float32)
    for k in range(bins):
        angle = (k + 0.5) * np.pi / bins
        stroke = disc * np.clip(1 - abs(x * np.cos(angle) + y * np.sin(angle)), 0, 1)
        drawn = cells[:, None, :, None, k] * stroke.astype(np.float32)[:, None]
        np.maximum(picture, drawn, out=picture)
    return picture.reshape(len(cells) * size, -1) / (picture.max() or 1)


@short_buffers
def _blocks(cells: np.ndarray, block: int) -> np.ndarray:
    """L2-Hys blocks from (bins, rows, cols). With the bins first, each step is one long loop."""
    bins = len(cells)
    rows, cols = cells.shape[1] - block + 1, cells.shape[2] - block + 1
    count = rows * cols
    # shifted[j] holds each block's column j. Flattened, the cell below is `cols` further on.
    shifted = np.empty((block, bins, cells.shape[1], cols), np.float32)
    for j in range(block):
        shifted[j] = cells[..., j : j + cols]
    strides = (4 * cols, *shifted.strides[:2], 4)
    raw = np.ndarray((block, block, bins, count), np.float32, shifted, 0, strides)
    by_row = _squared_lengths(shifted.reshape(block * bins, -1))
    squares = by_row[:count] + EPSILON**2
    for i in range(1, block):
        squares += by_row[i * cols : i * cols + count]
    # Clipping v / n at 0.2 is clipping v at 0.2 n, so the two divisions can be made one.
    caps, floors = CLIP * np.sqrt(squares), EPSILON**2 * squares
    planes = aligned_rows(block * block * bins, count)
    for start in range(0, count, BLOCKS):
        part = slice(start, start + BLOCKS)
        clipped = planes[:, part]
        np.minimum(raw[..., part], caps[part], out=clipped.reshape(block, block, bins, -1))
        clipped *= 1 / np.sqrt(_squared_lengths(clipped) + floors[part])
    return planes.reshape(-1, rows, cols).transpose(1, 2, 0)


def _squared_lengths(columns: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", columns, columns)


def _checked_grey(image: ArrayLike, cell: int, bins: int, block: int) -> np.ndarray:
    require_whole(cell=cell, bins=bins, block=block)
    if bins > MOST_BINS:
        raise UserError(f"bins must be at most {MOST_BINS}, not {bins}.")
    grey = as_grey(image)
    if min(grey.shape) < block * cell:
        raise UserError(
            f"The image is {grey.shape[0]}×{grey.shape[1]} pixels, smaller than one"
            f" {'cell' if block == 1 else 'block'} of {block * cell}×{block * cell}:"
            " use a larger image or a smaller cell."
        )
    return grey
