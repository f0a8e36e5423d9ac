"""Convolution and max pooling of a batch of images (N, H, W, C), in float32."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from mvalib.vision.memory import aligned, aligned_copy
from mvalib.vision.views import panels, windows
from mvalib.vision.winograd import TILE, TILES_AT_ONCE, Winograd

# A strip gathers about this many numbers, so that they are still in the cache when they are used.
_STRIP = 200_000
# A product with fewer rows spends most of its time in reading the filters.
_LEAST_PATCHES = 200
# Winograd's filters are four times larger. With fewer tiles, reading them costs more than it saves.
_LEAST_TILES = 16
_FEW_CHANNELS, _MANY_CHANNELS = 8, 32


def _framed(X: np.ndarray, top: int, left: int, rows: int, cols: int) -> np.ndarray:
    """So many rows and columns of X from (top, left), with zeros where that is outside it."""
    above, before = max(-top, 0), max(-left, 0)
    inside = X[:, top + above : max(top + rows, 0), left + before : left + cols]
    below, after = above + inside.shape[1], before + inside.shape[2]
    frame = aligned((len(X), rows, cols, X.shape[3]))
    frame[:, :above] = frame[:, below:] = frame[:, :, :before] = frame[:, :, after:] = 0
    frame[:, above:below, before:after] = inside
    return frame


def _strips(count: int, rows: int, cols: int, places: int) -> list[tuple[slice, int, int]]:
    """The (images, top, bottom) of each strip of about so many of the rows × cols places."""
    step = max(1, places // cols)
    if step >= rows:
        return [(slice(n, n + step // rows), 0, rows) for n in range(0, count, step // rows)]
    step = -(-rows // -(-rows // step))
    tops = range(0, rows, step)
    return [(slice(n, n + 1), top, min(top + step, rows)) for n in range(count) for top in tops]


class Convolution:
    """A layer with filters W (k, k, C, F) and biases b (F,)."""

    def __init__(self, W: np.ndarray, b: np.ndarray, stride: int, pad: int) -> None:
        self.W, self.b = np.asarray(W, np.float32), np.asarray(b, np.float32)
        self.stride, self.pad = stride, pad

    def __call__(
        self, X: np.ndarray, plus: np.ndarray | None = None, relu: bool = False
    ) -> np.ndarray:
        """The layer's output for X (N, H, W, C), with `plus` added, and then rectified if asked."""
        k, stride, pad = len(self.W), self.stride, self.pad
        rows, cols = ((side + 2 * pad - k) // stride + 1 for side in X.shape[1:3])
        method, tile, at_once = self._plan(len(X), rows, cols)
        down, across = -(-rows // tile), -(-cols // tile)
        Y = aligned((len(X), tile * down, tile * across, len(self.b)))
        for images, first, last in _strips(len(X), down, across, at_once):
            top, bottom = tile * first, tile * last
            out = Y[images, top:bottom]
            height, width = ((side - 1) * stride + k for side in out.shape[1:3])
            method(_framed(X[images], top * stride - pad, -pad, height, width), out)
            if plus is not None:
                out[:, : rows - top, :cols] += plus[images, top:bottom]
            if relu:
                out.clip(0, np.inf, out=out)  # thrice as quick as np.maximum with a scalar
        return Y[:, :rows, :cols]

    def _plan(self, count: int, rows: int, cols: int) -> tuple[Callable, int, int]:
        """The quickest method, the side of its tiles of outputs, and how many make a strip."""
        k, _, channels, filters = self.W.shape
        tiles = -(-rows // TILE) * -(-cols // TILE)
        if channels < _FEW_CHANNELS:
            return self._by_lines, 1, _STRIP // filters
        pays = channels >= _MANY_CHANNELS and count * tiles >= _LEAST_TILES
        if (k, self.stride) == (3, 1) and pays and 2 * rows * cols >= TILE**2 * tiles:
            return self._by_tiles, TILE, TILES_AT_ONCE
        return self._by_patches, 1, max(_STRIP // (k * k * channels), _LEAST_PATCHES)

    @cached_property
    def _by_tiles(self) -> Winograd:
        return Winograd(self.W, self.b)

    @cached_property
    def _filter_rows(self) -> np.ndarray:
        return aligned_copy(self.W.reshape(-1, len(self.b)).T)

    def _by_patches(self, X: np.ndarray, Y: np.ndarray) -> None:
        k, filters, out = len(self.W), self._filter_rows, Y.reshape(-1, len(self.b))
        patches = windows(windows(X, 2, k, self.stride), 1, k, self.stride).swapaxes(2, 3)
        patches = patches.reshape(len(out), -1)
        # BLAS is quicker with the larger matrix on the left.
        if 4 * len(patches) < len(filters):
            out[:] = (filters @ patches.T).T
        else:
            np.matmul(patches, filters.T, out=out)
        out += self.b

    def _by_lines(self, X: np.ndarray, Y: np.ndarray) -> None:
        """Each column of outputs gets one copy of its k columns of X, in which its patches overlap.

        With few channels, to gather each patch would cost as much as to multiply it.
        """
        k, matrix = len(self.W), aligned_copy(panels(self.W.reshape(-1, len(self.b)), 32))
        lines = windows(X, 2, k, self.stride).swapaxes(1, 2).copy()
        patches = windows(lines, 2, k, self.stride).swapaxes(1, 2)
        np.matmul(patches.reshape(*Y.shape[:2], 1, Y.shape[2], -1), matrix, out=panels(Y, 32))
        Y += self.b


def max_pool(X: np.ndarray, size: int, stride: int, pad: int) -> np.ndarray:
    """The largest value of each window, down and then across. The padding never wins."""
    for axis in (1, 2):
        lines = np.moveaxis(X, axis, 0)
        count = (len(lines) + 2 * pad - size) // stride + 1
        X = np.full((*X.shape[:axis], count, *X.shape[axis + 1 :]), -np.inf, X.dtype)
        for shift in range(-pad, size - pad):
            first = max(0, -(shift // stride))
            taken = lines[first * stride + shift :: stride][: count - first]
            best = np.moveaxis(X, axis, 0)[first : first + len(taken)]
            np.maximum(best, taken, out=best)
    return X
