"""Convolution and max pooling of a batch of images (N, H, W, C), in float32, for a trained network.

A 3 × 3 filter with stride 1 uses Winograd's F(4 × 4, 3 × 3), which needs a quarter of the
multiplications (Lavin and Gray, Fast algorithms for convolutional neural networks, 2016).
"""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

# Patches are gathered this many numbers at a time, so that they are still in the cache when used.
_STRIP = 300_000
# Winograd's filters are four times larger. With fewer tiles, reading them costs more than it saves.
_LEAST_TILES = 16
# A product with fewer rows spends most of its time in reading the filters.
_LEAST_ROWS = 128


def _winograd_transforms() -> list[np.ndarray]:
    """The matrices for a flattened tile, filter and product: Toom-Cook at 0, ±1, ±2 and ∞."""

    def values(terms: int) -> np.ndarray:
        return np.vstack([np.vander([0, 1, -1, 2, -2], terms, increasing=True), np.eye(terms)[-1]])

    along_one_axis = np.linalg.inv(values(6)).T, values(3), values(4).T
    return [np.kron(matrix, matrix).astype(np.float32) for matrix in along_one_axis]


_OF_TILE, _OF_FILTER, _OF_PRODUCT = _winograd_transforms()


def _framed(X: np.ndarray, pad: int, rows: int, cols: int) -> np.ndarray:
    """X at (pad, pad) in zeros of this size."""
    if (rows, cols) == X.shape[1:3]:
        return X
    frame = np.zeros((len(X), rows, cols, X.shape[3]), np.float32)
    frame[:, pad : pad + X.shape[1], pad : pad + X.shape[2]] = X
    return frame


def _strips(count: int, rows: int, cols: int, numbers: int) -> list[tuple[slice, slice]]:
    """The (images, rows) of each strip, where each of rows × cols places holds so many numbers."""
    step = max(1, max(_STRIP // numbers, _LEAST_ROWS) // cols)
    if step >= rows:
        return [np.s_[n : n + step // rows, :] for n in range(0, count, step // rows)]
    step = -(-rows // -(-rows // step))
    return [np.s_[n : n + 1, i : i + step] for n in range(count) for i in range(0, rows, step)]


class Convolution:
    """A layer with filters W (k, k, C, F) and biases b (F,). Call it on X (N, H, W, C)."""

    def __init__(self, W: np.ndarray, b: np.ndarray, stride: int, pad: int) -> None:
        self.W, self.b = np.ascontiguousarray(W, np.float32), np.asarray(b, np.float32)
        self.stride, self.pad = stride, pad

    def __call__(self, X: np.ndarray) -> np.ndarray:
        k = len(self.W)
        rows, cols = ((side + 2 * self.pad - k) // self.stride + 1 for side in X.shape[1:3])
        down, across = -(-rows // 4), -(-cols // 4)
        fills_its_tiles = 2 * rows * cols >= 16 * down * across
        if (
            (k, self.stride) == (3, 1)
            and fills_its_tiles
            and len(X) * down * across >= _LEAST_TILES
        ):
            return self._by_tiles(X, down, across)[:, :rows, :cols]
        return self._by_patches(X, rows, cols)

    def _by_patches(self, X: np.ndarray, rows: int, cols: int) -> np.ndarray:
        k, _, _, filters = self.W.shape
        frame = _framed(X, self.pad, X.shape[1] + 2 * self.pad, X.shape[2] + 2 * self.pad)
        views = sliding_window_view(frame, (k, k), (1, 2))[:, :: self.stride, :: self.stride]
        views, matrix = np.moveaxis(views, 3, 5), self.W.reshape(-1, filters)
        Y = np.empty((len(X), rows, cols, filters), np.float32)
        for strip in _strips(len(X), rows, cols, len(matrix)):
            out = Y[strip].reshape(-1, filters)
            np.matmul(views[strip].reshape(-1, len(matrix)), matrix, out=out)
            out += self.b
        return Y

    @cached_property
    def _transformed(self) -> np.ndarray:
        return (_OF_FILTER @ self.W.reshape(9, -1)).reshape(36, *self.W.shape[2:])

    def _by_tiles(self, X: np.ndarray, down: int, across: int) -> np.ndarray:
        channels, filters = self.W.shape[2:]
        frame = _framed(X, self.pad, 4 * down + 2, 4 * across + 2)
        views = sliding_window_view(frame, (6, 6), (1, 2))[:, ::4, ::4]
        Y = np.empty((len(X), down, 4, across, 4, filters), np.float32)
        for strip in _strips(len(X), down, across, 36 * channels):
            tiles = views[strip].transpose(4, 5, 0, 1, 2, 3)
            spectra = (_OF_TILE @ tiles.reshape(36, -1)).reshape(36, -1, channels)
            products = spectra @ self._transformed
            products[7] += self.b  # the value at (1, 1) reaches each of the 16 outputs once
            outputs = _OF_PRODUCT @ products.reshape(36, -1)
            Y[strip] = outputs.reshape(4, 4, *tiles.shape[2:5], filters).transpose(2, 3, 0, 4, 1, 5)
        return Y.reshape(len(X), 4 * down, 4 * across, filters)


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
