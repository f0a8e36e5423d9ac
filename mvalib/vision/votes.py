"""The inner loop of HOG: each pixel's gradient votes for an orientation bin of its cell.

The work goes in strips, which are flattened so that each step is one long loop. A large image is
cut into several strips, and small images share one.
"""

import math
from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from mvalib.vision.memory import STRIP, aligned, aligned_rows, batches, short_buffers, whole_lines
from mvalib.vision.polar import angle_from_vertical, magnitudes, negate_where_negative


class _Band(NamedTuple):
    """Some whole rows of cells of one image: `size` pixels of `flat`, from `start` on."""

    flat: np.ndarray
    start: int
    size: int
    width: int


@short_buffers
@np.errstate(all="ignore")
def count_votes(greys: Sequence[np.ndarray], cell: int, bins: int, interpolate: bool) -> np.ndarray:
    """The `hog.cell_histograms` of float32 images, one below another, as (bins, rows, cols).

    The cells to the right of a narrower image mean nothing. No argument is checked.
    """
    rows = sum(len(grey) // cell for grey in greys)
    cols = max(grey.shape[1] for grey in greys) // cell
    # A cell has a spare bin at each end, for votes that wrap around, and each row of cells has a
    # spare cell, for the columns left over.
    sums = np.empty((rows, cols + 1, bins + 2), np.float32)
    vote, top = _share_votes if interpolate else _cast_votes, 0
    for strip in batches(_bands(greys, cell), lambda band: band.size, STRIP):
        tally = _tally(tuple((band.size, band.width) for band in strip), cell, cols, bins)
        gy, gx = aligned_rows(2, tally.size)
        for band, part in zip(strip, tally.parts, strict=True):
            _difference(band, band.width, gy, part)
            _difference(band, 1, gx, part)
            gx[part][:: band.width] = gx[part][band.width - 1 :: band.width] = 0
        vote(gy, gx, tally, sums[top : top + tally.rows])
        top += tally.rows
    planes = sums[:, :cols].transpose(2, 0, 1).copy()
    planes[1] += planes[-1]
    planes[-2] += planes[0]
    return planes[1:-1]


def _bands(greys: Sequence[np.ndarray], cell: int) -> Iterator[_Band]:
    for grey in greys:
        rows, width = len(grey) // cell, grey.shape[1]
        count = math.ceil(rows / math.ceil(grey.size / STRIP))
        flat, end, size = grey.ravel(), rows * cell * width, count * cell * width
        for start in range(0, end, size):
            yield _Band(flat, start, min(size, end - start), width)


def _difference(band: _Band, reach: int, out: np.ndarray, part: slice) -> None:
    """Fill out[part] with the pixel `reach` ahead minus the one behind, or 0 if one is missing."""
    origin = part.start - band.start  # where the image's first pixel would be in `out`
    first = max(part.start, origin + reach)
    last = max(first, min(part.stop, origin + len(band.flat) - reach))
    out[part.start : first] = out[last : part.stop] = 0
    # The long second stretch starts on a cache line.
    middle = min(last, whole_lines(first))
    flat, ahead, behind = band.flat, reach - origin, -reach - origin
    for a, b in (first, middle), (middle, last):
        if a < b:
            np.subtract(flat[ahead + a : ahead + b], flat[behind + a : behind + b], out[a:b])


class _Tally:
    """Adds up the votes of any strip whose bands have these sizes and widths.

    The votes are a sparse matrix with a row for each row of cells, and an entry for each pixel.
    Its `toarray` adds the entries that share a slot, twice as fast as `np.add.at`, and without
    holding up other threads. It does not check that the slots are in range.
    """

    def __init__(self, bands: tuple[tuple[int, int], ...], cell: int, cols: int, bins: int) -> None:
        self.bins, self.size, self.parts, self._first_slots = bins, 0, [], []
        starts: list[int] = []
        for size, width in bands:
            self.parts.append(slice(self.size, self.size + size))
            self._first_slots.append(_first_slots(width, cell, bins))
            starts += range(self.size, self.size + size, cell * width)
            self.size += size
        self.rows = len(starts)
        self._matrix = csr_array((self.rows, (cols + 1) * (bins + 2)), dtype=np.float32)
        self._matrix.indptr = np.array([*starts, self.size], np.int32)

    def slots(self, bins: np.ndarray, memory: np.ndarray) -> np.ndarray:
        """The slot of each pixel, from its bin (-1 to `bins`), written over a float32 array."""
        slots = memory.view(np.int32)
        slots[:] = bins
        for part, firsts in zip(self.parts, self._first_slots, strict=True):
            rows = slots[part].reshape(-1, len(firsts))
            rows += firsts
        return slots

    def add(self, weights: np.ndarray, slots: np.ndarray, out: np.ndarray) -> np.ndarray:
        """Fill `out` with the sum of the weights in each slot."""
        matrix = copy(self._matrix)  # far quicker than a new one, and other threads share this one
        matrix.data, matrix.indices = weights, slots
        matrix.toarray(out=out.reshape(len(out), -1))
        return out


_tally = lru_cache(maxsize=64)(_Tally)


@lru_cache(maxsize=64)
def _first_slots(width: int, cell: int, bins: int) -> np.ndarray:
    """For each pixel of a row of cells, the slot of its cell's first bin, after the spare one."""
    return np.tile(np.arange(width, dtype=np.int32) // cell * (bins + 2) + 1, cell)


def _cast_votes(gy: np.ndarray, gx: np.ndarray, tally: _Tally, sums: np.ndarray) -> None:
    # cot θ falls steadily from 0 to π, so a pixel's bin is the number of edges that it has passed.
    # A flat pixel gives NaN and passes none.
    cotangent = np.divide(gx, gy, out=aligned(gx.shape))
    magnitude = magnitudes(gy, gx, out=gy, spare=gx)
    passed = aligned_rows(tally.bins, tally.size, bool)
    np.less_equal(cotangent, _edge_cotangents(tally.bins), out=passed)
    counts = gx.view(np.min_scalar_type(tally.bins))[: tally.size]
    np.add.reduce(passed.view(np.uint8), dtype=counts.dtype, out=counts)
    tally.add(magnitude, tally.slots(counts, cotangent), sums)


def _share_votes(gy: np.ndarray, gx: np.ndarray, tally: _Tally, sums: np.ndarray) -> None:
    spare = aligned_rows(3, tally.size)
    magnitude = magnitudes(gy, gx, out=spare[2], spare=spare[0])
    # θ = π/2 - arctan(gx / gy), counted in bins from the centre of the first.
    place = angle_from_vertical(gy, gx, magnitude, -np.pi / tally.bins, spare[:2])
    negate_where_negative(place, gy)
    place += (tally.bins - 1) / 2
    lower = np.floor(place, out=gy)
    place -= lower
    place *= magnitude
    slots = tally.slots(lower, spare[0])
    # The lower bin gets the whole vote, and then hands the upper bin its share.
    tally.add(magnitude, slots, sums)
    upper = tally.add(place, slots, np.empty_like(sums))
    sums -= upper
    sums.ravel()[1:] += upper.ravel()[:-1]


@lru_cache
def _edge_cotangents(bins: int) -> np.ndarray:
    """Rounded, so that edges at 45° and 90° are met exactly; the edge at 180° is -inf."""
    inner = np.round(1 / np.tan(np.arange(1, bins) * np.pi / bins), 12)
    return np.append(inner, -np.inf).astype(np.float32)[:, None]
