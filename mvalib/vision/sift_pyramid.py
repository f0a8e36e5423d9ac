"""SIFT's Gaussian pyramid: octaves of blurs, each octave half the size of the last."""

import numpy as np
from numpy.typing import ArrayLike

from mvalib.vision.memory import aligned
from mvalib.vision.scale_space import gaussian
from mvalib.vision.separable import whole_blocks
from mvalib.vision.threads import map_in_threads

LEVELS = 3
SIGMA = 1.6
CAMERA_SIGMA = 0.5
SMALLEST_OCTAVE = 12
# A pyramid whose first octave has fewer pixels is built and searched sooner by one thread.
LEAST_SHARED = 250_000


def level_sigma(level: ArrayLike) -> np.ndarray:
    """The blur at a level, in the pixels of its own octave. It doubles every `LEVELS` levels."""
    return SIGMA * 2 ** np.divide(level, LEVELS)


class Pyramid:
    """The LEVELS + 3 blurs of every octave, in one flat array.

    So one gather serves points of all octaves, and a small octave costs no calls of its own.

    values : the flat array. Each level has some spare rows and columns.
    octaves : views of it, (LEVELS + 3, rows, cols), with the spare rows and columns.
    sizes : (2, octaves), the true heights and widths.
    starts : (octaves,), where each octave begins in `values`.
    strides : (3, octaves), the steps in `values` to the next level, row and column.
    is_large : whether to share the work on it among threads.
    """

    def __init__(self, grey: np.ndarray, upsample: bool) -> None:
        zoom = 2 if upsample else 1
        sizes = [np.multiply(grey.shape, zoom)]
        while min(half := (sizes[-1] + 1) // 2) >= SMALLEST_OCTAVE:
            sizes.append(half)
        shapes = [(LEVELS + 3, whole_blocks(rows), whole_blocks(cols)) for rows, cols in sizes]
        bounds = np.cumsum([0, *np.prod(shapes, axis=1)])
        self.values, self.starts = aligned((bounds[-1],)), bounds[:-1]
        self.octaves = list(map(np.reshape, np.split(self.values, bounds[1:-1]), shapes))
        self.sizes = np.transpose(sizes)
        self.strides = np.transpose([levels.strides for levels in self.octaves]) // 4
        self.is_large = grey.size * zoom**2 >= LEAST_SHARED

        def fill(level: int) -> None:
            present = CAMERA_SIGMA * zoom
            added = np.sqrt(level_sigma(level) ** 2 - present**2)
            gaussian(added, upsample).convolve(grey, self.octaves[0][level])
            if level == LEVELS:
                self._fill_smaller_octaves()

        # The first octave's levels come straight from the image, so none waits for another.
        levels = sorted(range(LEVELS + 3), key=lambda level: level != LEVELS)
        map_in_threads(fill, levels, self.is_large)

    def _fill_smaller_octaves(self) -> None:
        added = np.sqrt(np.diff(level_sigma(np.arange(LEVELS + 3)) ** 2))
        for octave, (rows, cols) in enumerate(self.sizes.T[1:], 1):
            larger, levels = self.octaves[octave - 1 : octave + 1]
            levels[0, rows:] = levels[0, :, cols:] = 0
            levels[0, :rows, :cols] = larger[LEVELS, : 2 * rows : 2, : 2 * cols : 2]
            for level, sigma in enumerate(added):
                gaussian(sigma).convolve(levels[level, :rows, :cols], levels[level + 1])

    def index(self, octave: np.ndarray, points: np.ndarray) -> np.ndarray:
        """The places in `values` of (3, N) whole (level, row, col), each in its own octave."""
        return self.starts[octave] + (points * self.strides[:, octave]).sum(axis=0)
