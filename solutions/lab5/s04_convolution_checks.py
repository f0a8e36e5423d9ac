"""Checks of exercises 5.8 to 5.10."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from autograder.authoring import Cases, Exercise, case

if TYPE_CHECKING:
    from .s04_convolution import im2col

READY_MADE = ["mvalib.vision"]
# Completes "Fails when", then the shape of X, k, the stride and the padding.
LAYOUTS = (
    ("there is one image with one channel", (1, 4, 4, 1), 2, 1, 0),
    ("there are several images and channels", (2, 4, 5, 3), 3, 1, 0),
    ("the image is padded", (2, 4, 3, 2), 3, 1, 1),
    ("the stride is 2", (2, 4, 6, 2), 2, 2, 0),
    ("the stride leaves a row over", (1, 6, 7, 2), 3, 2, 0),
    ("there is a stride and a padding", (2, 7, 5, 2), 4, 3, 2),
    ("the patches are single pixels", (2, 3, 4, 3), 1, 2, 0),
)


def layouts(rng: np.random.Generator, padded: bool = True) -> Iterator[tuple]:
    """For each layout: its words, X, k, the stride, the padding, and the output's first 3 axes."""
    for when, shape, k, stride, pad in LAYOUTS:
        if padded or not pad:
            places = (len(range(0, side + 2 * pad - k + 1, stride)) for side in shape[1:3])
            yield when, rng.normal(size=shape), k, stride, pad, (shape[0], *places)


forward = Exercise("conv_forward", "5.8", "convolution, forward", points=3, barred=READY_MADE)


@forward.cases("im2col", returns="patches")
def _(rng: np.random.Generator) -> Cases:
    for when, X, k, stride, _, _ in layouts(rng, padded=False):
        yield case(when, X=X, k=k, stride=stride)


@forward.cases("conv_forward", returns="Y")
def _(rng: np.random.Generator) -> Cases:
    for when, X, k, stride, pad, _ in layouts(rng):
        W = rng.normal(size=(k, k, X.shape[3], 2))
        yield case(when, X=X, W=W, b=rng.normal(size=2), stride=stride, pad=pad)


forward.hints(
    "In im2col, first work out how many patches fit down and across, and make an array of zeros "
    "with all six axes. Then fill it.",
    "The patch at place (i, j) covers k rows from stride times i, and k columns from stride times "
    "j. One slice takes it from all the images and channels at once.",
    "In the layer, pad only the rows and the columns, and gather the patches. Reshape them to one "
    "row for each patch, and W to one column for each filter. Multiply, add the biases, and give "
    "the result the first three axes of the patches.",
)
forward.mistake(
    "Each of your patches is transposed. Its first axis goes down the rows, as in the image.",
    {"patches[:, :, :, u, v]": "patches[:, :, :, v, u]"},
)
forward.mistake(
    "You have the right number of patches, but they start one pixel apart. Patch i starts at row "
    "stride × i.",
    {"u::stride, v::stride": "u:, v:"},
)
forward.mistake(
    "You miss the last patch on each axis. There is one patch at 0, and one more for each step.",
    {"stride + 1, (cols - k) // stride + 1": "stride, (cols - k) // stride"},
)
forward.mistake(
    "You flip the filters, as a true convolution does. A convolutional layer does not flip them.",
    {"W.reshape(-1,": "W[::-1, ::-1].reshape(-1,"},
)
forward.mistake("You do not add the biases.", {"@ matrix + b": "@ matrix"})
forward.mistake(
    "You add the bias once for each channel. Each output gets its filter's bias once.",
    {"@ matrix + b": "@ matrix + X.shape[3] * b"},
)
forward.mistake(
    "Your padding repeats the border. It should be zeros.",
    {"(pad, pad), (0, 0)]": "(pad, pad), (0, 0)], 'edge'"},
)
forward.mistake(
    "Your reshape mixes up the filters. Their axis is the last of W, so they become the columns.",
    {"W.reshape(-1, len(b))": "W.reshape(len(b), -1).T"},
)


@forward.also_correct
def _() -> None:
    def im2col(X: np.ndarray, k: int, stride: int) -> np.ndarray:
        tops, lefts = (range(0, side - k + 1, stride) for side in X.shape[1:3])
        return np.array([[[x[i : i + k, j : j + k] for j in lefts] for i in tops] for x in X])

    def conv_forward(
        X: np.ndarray, W: np.ndarray, b: np.ndarray, stride: int, pad: int
    ) -> np.ndarray:
        P = np.zeros((len(X), X.shape[1] + 2 * pad, X.shape[2] + 2 * pad, X.shape[3]))
        P[:, pad : pad + X.shape[1], pad : pad + X.shape[2]] = X
        patches = im2col(P, W.shape[0], stride)
        Y = np.zeros(patches.shape[:3] + b.shape)
        for n, i, j, f in np.ndindex(Y.shape):
            Y[n, i, j, f] = np.sum(patches[n, i, j] * W[..., f]) + b[f]
        return Y


backward = Exercise("conv_backward", "5.9", "convolution, backward", points=3, barred=READY_MADE)


@backward.cases("col2im", returns="dX")
def _(rng: np.random.Generator) -> Cases:
    for when, X, k, stride, _, places in layouts(rng, padded=False):
        dpatches = rng.normal(size=(*places, k, k, X.shape[3]))
        yield case(when, dpatches=dpatches, shape=X.shape, stride=stride)


@backward.cases("conv_backward", returns=("dX", "dW", "db"))
def _(rng: np.random.Generator) -> Cases:
    for when, X, k, stride, pad, places in layouts(rng):
        W, dY = rng.normal(size=(k, k, X.shape[3], 2)), rng.normal(size=(*places, 2))
        yield case(when, X=X, W=W, dY=dY, stride=stride, pad=pad)


backward.hints(
    "Wherever im2col copied a slice of the image into the patches, col2im adds that part of the "
    "patches' gradient into the same slice of an array of zeros.",
    "The layer is a linear layer whose samples are the patches. Rebuild its two matrices as in the "
    "forward pass, and reshape dY to one row for each patch and one column for each filter.",
    "The linear layer's backward pass gives three results. Reshape the first to the six axes of "
    "the patches, scatter it into the shape of the padded input, and cut off the border. Reshape "
    "the second to the shape of W. The third is db.",
)
backward.mistake(
    "dX keeps only the last patch that covers each pixel. Where patches overlap, add them up.",
    {"+= dpatches": "= dpatches"},
)
backward.mistake(
    "dX ignores the stride. Each patch's gradient goes back to where that patch was taken from.",
    {"u::stride, v::stride": "u:, v:"},
)
backward.mistake(
    "dX still has its padding. Cut off the border, so that it has the shape of X.",
    {"dP[:, pad : pad + rows, pad : pad + cols]": "dP"},
)
backward.mistake(
    "dX is empty when there is no padding, because a slice that ends at -0 ends at 0.",
    {"pad : pad + rows, pad : pad + cols": "pad:-pad, pad:-pad"},
)
backward.mistake(
    "dX is shifted by the padding. The image starts at row and column pad of the padded array.",
    {"pad : pad + rows, pad : pad + cols": ":rows, :cols"},
)
backward.mistake(
    "dW and db are right, but dX uses flipped filters. Going through the patches needs no flip.",
    {"W.reshape(-1, F)": "W[::-1, ::-1].reshape(-1, F)"},
)
backward.mistake(
    "db is a mean. A bias is added at every place of every image, so all those gradients add up.",
    {"dW.reshape(W.shape), db": "dW.reshape(W.shape), db * F / dY.size"},
)
backward.mistake(
    "dW comes from the last image alone. The filters serve every image, so add over all of them.",
    {"dW.reshape(W.shape)": "np.tensordot(patches[-1], dY[-1], [(0, 1), (0, 1)])"},
)
backward.mistake(
    "dW has the right numbers in the wrong places: its matrix is transposed before the reshape.",
    {"dW.reshape(W.shape)": "dW.T.reshape(W.shape)"},
)


@backward.also_correct
def _() -> None:
    def col2im(dpatches: np.ndarray, shape: tuple, stride: int) -> np.ndarray:
        dX = np.zeros(shape)
        for n, i, j, u, v in np.ndindex(dpatches.shape[:5]):
            dX[n, stride * i + u, stride * j + v] += dpatches[n, i, j, u, v]
        return dX

    def conv_backward(X: np.ndarray, W: np.ndarray, dY: np.ndarray, stride: int, pad: int) -> tuple:
        dX, dW = np.zeros(X.shape), np.zeros(W.shape)
        for n, i, j, u, v in np.ndindex(dY.shape[:3] + W.shape[:2]):
            row, col = stride * i + u - pad, stride * j + v - pad
            if 0 <= row < X.shape[1] and 0 <= col < X.shape[2]:
                dX[n, row, col] += W[u, v] @ dY[n, i, j]
                dW[u, v] += np.outer(X[n, row, col], dY[n, i, j])
        return dX, dW, dY.sum(axis=(0, 1, 2))


pooling = Exercise("max_pooling", "5.10", "max pooling", points=2, barred=READY_MADE)


def pooled(rng: np.random.Generator) -> Iterator[tuple]:
    yield from layouts(rng)
    yield "every value is negative", -rng.uniform(1, 2, (1, 4, 5, 2)), 3, 2, 1, (1, 2, 3)
    tied = rng.integers(2, size=(2, 4, 6, 3)).astype(float)
    tied[0, :2, :2, 0] = [[0, 1], [1, 0]]
    yield "several entries tie for the maximum", tied, 2, 2, 0, (2, 2, 3)


@pooling.cases("max_pool_forward", returns="Y")
def _(rng: np.random.Generator) -> Cases:
    for when, X, k, stride, pad, _ in pooled(rng):
        yield case(when, X=X, k=k, stride=stride, pad=pad)


@pooling.cases("max_pool_backward", returns="dX")
def _(rng: np.random.Generator) -> Cases:
    for when, X, k, stride, pad, places in pooled(rng):
        yield case(
            when, X=X, dY=rng.normal(size=(*places, X.shape[3])), k=k, stride=stride, pad=pad
        )


pooling.hints(
    "Forward, pad with minus infinity, gather the patches, and take the maximum over the two axes "
    "that run inside a patch.",
    "Backward, build the gradient of the patches: it is zero, except at each patch's winner in "
    "each channel, where it is that patch's dY. The rest is as for the convolution.",
    "Merge the two axes inside a patch into one of length k², and find the position of the maximum "
    "along it. Comparing that position with the numbers below k² gives a mask of the winners. "
    "Multiply it by dY, restore the six axes, scatter, and cut off the border.",
)
pooling.mistake(
    "You pad with zeros, which beat negative values. Pad with minus infinity.",
    {", constant_values=-np.inf)\n    return": ")\n    return"},
)
pooling.mistake(
    "You take the mean of each patch. That is average pooling.", {".max(axis=(3": ".mean(axis=(3"}
)
pooling.mistake(
    "dX loses gradient at the border: in the backward pass, a padding of zeros wins some patches.",
    {", constant_values=-np.inf)\n    patches": ")\n    patches"},
)
pooling.mistake(
    "dX gives the gradient to every entry that ties for the maximum. Only the first should get it.",
    {"np.arange(k * k)[:, None] == entries.argmax(": "entries == entries.max("},
)
pooling.mistake(
    "dX spreads the gradient over the whole patch. Only the entry that won affects the output.",
    {"has_won * dY": "np.ones_like(entries) / k**2 * dY"},
)
pooling.mistake(
    "dX marks the winners, but does not pass dY on to them.",
    {"has_won * dY.reshape(-1, 1, C)": "has_won * 1.0"},
)


@pooling.mistake(
    "dX keeps one gradient for an entry that wins in several patches. It should get their sum."
)
def _() -> None:
    def max_pool_backward(
        X: np.ndarray, dY: np.ndarray, k: int, stride: int, pad: int
    ) -> np.ndarray:
        P = np.pad(X, [(0, 0), (pad, pad), (pad, pad), (0, 0)], constant_values=-np.inf)
        patches, dX = im2col(P, k, stride), np.zeros(X.shape)
        for n, i, j, c in np.ndindex(dY.shape):
            u, v = divmod(patches[n, i, j, :, :, c].argmax(), k)
            dX[n, stride * i + u - pad, stride * j + v - pad, c] = dY[n, i, j, c]
        return dX


@pooling.also_correct
def _() -> None:
    def winner(image: np.ndarray, top: int, left: int, k: int) -> tuple:
        rows = range(max(top, 0), min(top + k, image.shape[0]))
        cols = range(max(left, 0), min(left + k, image.shape[1]))
        return max(((row, col) for row in rows for col in cols), key=lambda at: image[at])

    def max_pool_forward(X: np.ndarray, k: int, stride: int, pad: int) -> np.ndarray:
        down, across = ((side + 2 * pad - k) // stride + 1 for side in X.shape[1:3])
        Y = np.zeros((len(X), down, across, X.shape[3]))
        for n, i, j, c in np.ndindex(Y.shape):
            row, col = winner(X[n, :, :, c], stride * i - pad, stride * j - pad, k)
            Y[n, i, j, c] = X[n, row, col, c]
        return Y

    def max_pool_backward(
        X: np.ndarray, dY: np.ndarray, k: int, stride: int, pad: int
    ) -> np.ndarray:
        dX = np.zeros(X.shape)
        for n, i, j, c in np.ndindex(dY.shape):
            row, col = winner(X[n, :, :, c], stride * i - pad, stride * j - pad, k)
            dX[n, row, col, c] += dY[n, i, j, c]
        return dX
