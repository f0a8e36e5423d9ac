"""Stand-ins for the slow functions of lab 5, with the arguments of its exercises.

Images are (N, rows, cols, C). Convolution and pooling work in float32.
"""

from collections.abc import Iterator

import numpy as np

from mvalib.vision.convolution import Convolution, max_pool

_SPACE = (0, 1, 2)


def _taps(k: int, stride: int, output: np.ndarray) -> Iterator[tuple[tuple[int, int], tuple]]:
    """Each place in a window, and the index of the padded input's pixels that are read there."""
    height, width = (stride * side for side in output.shape[1:3])
    for u, v in np.ndindex(k, k):
        yield (u, v), np.s_[:, u : u + height : stride, v : v + width : stride]


def _framed(X: np.ndarray, pad: int, value: float) -> tuple[np.ndarray, tuple]:
    """X in a border of this value, and the index that takes the border off."""
    N, rows, cols, C = X.shape
    frame = np.full((N, rows + 2 * pad, cols + 2 * pad, C), value, np.float32)
    inside = np.s_[:, pad : pad + rows, pad : pad + cols]
    frame[inside] = X
    return frame, inside


def conv_forward(X: np.ndarray, W: np.ndarray, b: np.ndarray, stride: int, pad: int) -> np.ndarray:
    """The cross-correlation of X with the filters W (k, k, C, F), plus b."""
    return Convolution(W, b, stride, pad)(np.asarray(X, np.float32))


def conv_backward(
    X: np.ndarray, W: np.ndarray, dY: np.ndarray, stride: int, pad: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradients of `conv_forward` with respect to X, W and b."""
    frame, inside = _framed(X, pad, 0)
    back, of_filters = np.zeros_like(frame), np.empty(W.shape, np.float32)
    for tap, read in _taps(len(W), stride, dY):
        of_filters[tap] = np.tensordot(frame[read], dY, (_SPACE, _SPACE))
        back[read] += np.tensordot(dY, W[tap], (3, 1))
    return back[inside], of_filters, np.einsum("nijf->f", dY)


def max_pool_forward(X: np.ndarray, k: int, stride: int, pad: int) -> np.ndarray:
    """The maximum of each k × k window."""
    return max_pool(np.asarray(X, np.float32), k, stride, pad)


def max_pool_backward(X: np.ndarray, dY: np.ndarray, k: int, stride: int, pad: int) -> np.ndarray:
    """The gradient of `max_pool_forward`. Of equal values in a window, the first gets it."""
    frame, inside = _framed(X, pad, -np.inf)
    back, best = np.zeros_like(frame), max_pool_forward(X, k, stride, pad)
    unclaimed = np.ones(best.shape, bool)
    for _, read in _taps(k, stride, dY):
        claims = unclaimed & (frame[read] == best)
        back[read] += claims * dY
        unclaimed ^= claims
    return back[inside]


def _centred(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, tuple[int, ...]]:
    """X less each channel's mean, one over each channel's deviation, and the axes averaged."""
    axes = tuple(range(X.ndim - 1))
    centred = X - X.mean(axes)
    return centred, (np.square(centred).mean(axes) + 1e-5) ** -0.5, axes


def batch_norm_forward(X: np.ndarray, gamma: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """Each channel of X with the mean beta and the standard deviation gamma."""
    centred, precision, _ = _centred(X)
    return centred * (gamma * precision) + beta


def batch_norm_backward(
    X: np.ndarray, gamma: np.ndarray, dY: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradients of `batch_norm_forward` with respect to X, gamma and beta."""
    centred, precision, axes = _centred(X)
    level, slope = dY.mean(axes), (dY * centred).mean(axes) * precision
    unexplained, count = dY - level - centred * (slope * precision), X.size // X.shape[-1]
    return unexplained * (gamma * precision), count * slope, count * level


def shift_images(X: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    """Each image moved by its own (down, right), and filled up with zeros."""
    pad, (rows, cols) = np.abs(shifts).max(), X.shape[1:3]
    framed = np.pad(X, [(0, 0), (pad, pad), (pad, pad), (0, 0)])
    corners = enumerate(pad - shifts)
    return np.array([framed[n, r : r + rows, c : c + cols] for n, (r, c) in corners])


def centre_targets(boxes: np.ndarray, shape: tuple[int, int], stride: float) -> np.ndarray:
    """For each cell: its heat, and the offset and log size of the box that gives it that heat."""
    targets, nearest = np.zeros((*shape, 5)), np.full(shape, np.inf)
    for top, left, bottom, right in np.asarray(boxes) / stride:
        height, width = bottom - top, right - left
        down = (top + bottom - 1) / 2 - np.arange(shape[0])[:, None]
        across = (left + right - 1) / 2 - np.arange(shape[1])
        distance = np.square(down / height) + np.square(across / width)
        distance -= distance.min()
        own = np.broadcast_arrays(np.exp(-18 * distance), down, across, *np.log([height, width]))
        closer = distance < nearest
        targets[closer], nearest[closer] = np.dstack(own)[closer], distance[closer]
    return targets
