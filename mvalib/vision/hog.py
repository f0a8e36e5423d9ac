"""Dense histograms of oriented gradients (Dalal and Triggs, 2005), and their picture."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole
from mvalib.vision.images import as_grey

EPSILON = 1e-5
CLIP = 0.2
# The work goes in strips of about this many pixels, or blocks, which stay in the cache.
STRIP = 1 << 15
BLOCKS = 1 << 12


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
    return np.moveaxis(_histogram_planes(image, cell, bins, interpolate, 1), 0, 2)


def hog(
    image: ArrayLike, cell: int = 8, bins: int = 9, block: int = 2, interpolate: bool = False
) -> np.ndarray:
    """Normalised blocks of cells: (H // cell - block + 1, W // cell - block + 1, block² bins).

    Entry [i, j] starts as v = cell_histograms(...)[i : i + block, j : j + block].ravel(). It is
    divided by sqrt(‖v‖² + ε²) with ε = 1e-5, clipped at 0.2, and divided in the same way again
    (L2-Hys). A flat block gives zeros. With hard bins this is scikit-image's `hog` of
    cell² × image: it averages each cell, so that its ε counts for cell² times as much.
    """
    require_whole(block=block)
    return _blocks(_histogram_planes(image, cell, bins, interpolate, block), block)


def normalised_blocks(histograms: ArrayLike, block: int = 2) -> np.ndarray:
    """The blocks of `hog`, from cell histograms of shape (rows, cols, bins)."""
    require_whole(block=block)
    return _blocks(np.moveaxis(np.asarray(histograms), 2, 0), block)


def _blocks(cells: np.ndarray, block: int) -> np.ndarray:
    bins = len(cells)
    rows, cols = cells.shape[1] - block + 1, cells.shape[2] - block + 1
    planes = np.empty((block, block, bins, rows, cols), np.float32)
    strip = max(1, BLOCKS // cols)
    for top in range(0, rows, strip):
        part = planes[..., top : top + strip, :]
        count = part.shape[-2]
        for i in range(block):
            for j in range(block):
                part[i, j] = cells[:, top + i : top + i + count, j : j + cols]
        flat = part.reshape(-1, count * cols)
        flat *= _inverse_lengths(flat)
        flat.clip(np.float32(0), np.float32(CLIP), out=flat)
        flat *= _inverse_lengths(flat)
    return planes.reshape(-1, rows, cols).transpose(1, 2, 0)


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


def _inverse_lengths(columns: np.ndarray) -> np.ndarray:
    return 1 / np.sqrt(np.einsum("ij,ij->j", columns, columns) + np.float32(EPSILON**2))


def _histogram_planes(
    image: ArrayLike, cell: int, bins: int, interpolate: bool, least: int
) -> np.ndarray:
    """(bins, rows, cols): with the bins first, every later step runs along long rows."""
    require_whole(cell=cell, bins=bins)
    grey = as_grey(image)
    height, width = grey.shape
    rows, cols = height // cell, width // cell
    if min(rows, cols) < least:
        raise UserError(
            f"The image is {height}×{width} pixels, smaller than one"
            f" {'cell' if least == 1 else 'block'} of {least * cell}×{least * cell}:"
            " use a larger image or a smaller cell."
        )
    strip = min(rows, max(1, STRIP // (cell * width)))
    # A cell has a spare bin at each end, for votes that wrap around, and each row of cells has a
    # spare cell, for the columns left over.
    sums = np.zeros((rows, cols + 1, bins + 2), np.float32)
    # Narrow integers are much faster to add, and a strip seldom needs more than 16 bits.
    index = np.min_scalar_type(sums[:strip].size)
    down = np.arange(0, sums[:strip].size, sums[0].size, dtype=index).repeat(cell)
    across = np.arange(0, sums[0].size, bins + 2, dtype=index).repeat(cell)[:width]
    owner = (down[:, None] + across).ravel()
    if interpolate:
        owner = owner.astype(np.int32)
    vote = _share_votes if interpolate else _cast_votes
    with np.errstate(all="ignore"):
        for top in range(0, rows, strip):
            gy, gx = _gradient(grey, top * cell, min(top + strip, rows) * cell)
            vote(gy, gx, owner[: len(gy)], sums[top:].ravel(), bins)
    planes = sums[:, :cols].transpose(2, 0, 1).copy()
    planes[1] += planes[-1]
    planes[-2] += planes[0]
    return planes[1:-1]


def _gradient(grey: np.ndarray, top: int, bottom: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows top to bottom of gy and gx, flattened so that each is one long subtraction."""
    height, width = grey.shape
    gy, gx = np.empty((2, bottom - top, width), np.float32)
    first, last = max(top, 1), min(bottom, height - 1)
    gy[: first - top] = gy[last - top :] = 0
    if first < last:
        np.subtract(
            grey[first + 1 : last + 1], grey[first - 1 : last - 1], gy[first - top : last - top]
        )
    flat = grey[top:bottom].ravel()
    np.subtract(flat[2:], flat[:-2], gx.ravel()[1:-1])
    gx[:, 0] = gx[:, -1] = 0
    return gy.ravel(), gx.ravel()


def _magnitude(gy: np.ndarray, gx: np.ndarray) -> np.ndarray:
    """Overwrites both arguments."""
    gy *= gy
    gx *= gx
    gy += gx
    return np.sqrt(gy, out=gy)


@lru_cache
def _edge_cotangents(bins: int) -> np.ndarray:
    """Rounded, so that edges at 45° and 90° are met exactly; the edge at 180° is -inf."""
    inner = np.round(1 / np.tan(np.arange(1, bins) * np.pi / bins), 12)
    return np.append(inner, -np.inf).astype(np.float32)[:, None]


def _cast_votes(
    gy: np.ndarray, gx: np.ndarray, owner: np.ndarray, sums: np.ndarray, bins: int
) -> None:
    # cot θ falls steadily from 0 to π, so a pixel's bin is the number of edges that it has passed.
    # A flat pixel gives NaN and passes none.
    passed = gx / gy <= _edge_cotangents(bins)
    slot = owner + np.add.reduce(passed.view(np.uint8), dtype=np.min_scalar_type(bins))
    np.add.at(sums[1:], slot.astype(np.intp), _magnitude(gy, gx))


def _share_votes(
    gy: np.ndarray, gx: np.ndarray, owner: np.ndarray, sums: np.ndarray, bins: int
) -> None:
    # θ = π/2 - arctan(cot θ), and fmin (slow with a scalar) replaces the NaN of a flat pixel.
    place = gx / gy
    np.fmin(place, np.full_like(place, 1e30), out=place)
    np.arctan(place, out=place)
    place *= np.float32(-bins / np.pi)
    place += np.float32((bins + 1) / 2)
    magnitude = _magnitude(gy, gx)
    lower = np.floor(place, out=gx)
    slot = lower.astype(np.int32)
    slot += owner
    slot = slot.astype(np.intp)
    place -= lower
    place *= magnitude
    magnitude -= place
    np.add.at(sums, slot, magnitude)
    np.add.at(sums[1:], slot, place)
