"""Checks of exercises 5.11 to 5.13."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from autograder.authoring import Cases, Exercise, case

from .s03_backpropagation_checks import linear

if TYPE_CHECKING:
    from .s03_backpropagation import backward_pass, forward_pass, layer_forward

norm = Exercise(
    "batch_normalisation",
    "5.11",
    "batch normalisation",
    points=3,
    barred=["mvalib.vision", "sklearn"],
)


def batches(rng: np.random.Generator) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    for when, X in (
        ("X is a matrix", rng.normal(2, 3, (6, 3))),
        ("X is a batch of images", rng.normal(1, 2, (2, 3, 4, 3))),
        ("the values hardly vary", rng.normal(0, 0.003, (5, 3))),
        ("a channel is constant", rng.normal(size=(5, 3)) * [1, 0, 1]),
    ):
        yield when, X, rng.uniform(1.5, 3, 3) * [1, 1, -1]


@norm.cases("batch_norm_forward", returns="Y")
def _(rng: np.random.Generator) -> Cases:
    for when, X, gamma in batches(rng):
        yield case(when, X=X, gamma=gamma, beta=rng.normal(size=3))


@norm.cases("batch_norm_backward", returns=("dX", "dgamma", "dbeta"))
def _(rng: np.random.Generator) -> Cases:
    for when, X, gamma in batches(rng):
        yield case(when, X=X, gamma=gamma, dY=rng.normal(size=X.shape))


norm.hints(
    "Reshape X, and dY too, to a matrix with one column for each channel. Every mean, variance and "
    "sum then runs down the columns, and M is the number of rows.",
    "The backward function is not given the standardised values, so compute them and s again, "
    "exactly as in the forward function.",
    "Find dbeta and dgamma first, since the formula for dx uses both. At the end, give dx the "
    "shape of X again.",
)
norm.mistake(
    "You standardise each pixel on its own. A channel's statistics run over all its pixels too.",
    {"values = X.reshape(-1, len(gamma))": "values = X"},
)
norm.mistake(
    "Your 10⁻⁵ is added to the standard deviation. It belongs under the root, with the variance.",
    {"np.sqrt(values.var(axis=0) + 1e-5)": "(values.std(axis=0) + 1e-5)"},
)
norm.mistake(
    "Your variance divides by M - 1. Here it divides by M.",
    {"values.var(axis=0)": "values.var(axis=0, ddof=1)"},
)
norm.mistake(
    "dX treats the mean and the variance as constants. Both depend on every input of the channel.",
    {"(dy - dbeta / len(x) - x_hat * dgamma / len(x))": "dy"},
)
norm.mistake(
    "dX lacks the path through the variance, which is the last term of the formula.",
    {" - x_hat * dgamma / len(x)": ""},
)
norm.mistake(
    "dX lacks the path through the mean, which is the middle term of the formula.",
    {" - dbeta / len(x)": ""},
)
norm.mistake("dX lacks the factor γ, by which the layer scales its output.", {"gamma / s": "1 / s"})
norm.mistake(
    "dX divides by the number of images. M counts every pixel of every image.",
    {"dbeta / len(x)": "dbeta / len(X)", "dgamma / len(x)": "dgamma / len(X)"},
)
norm.mistake(
    "dgamma uses the raw input. What γ multiplies is the standardised input.",
    {"(dy * x_hat)": "(dy * x)"},
)


@norm.also_correct
def _() -> None:
    def batch_norm_forward(X: np.ndarray, gamma: np.ndarray, beta: np.ndarray) -> np.ndarray:
        Y = np.zeros(X.shape)
        for c in range(len(gamma)):
            x = X[..., c]
            Y[..., c] = gamma[c] * (x - x.mean()) / (x.var() + 1e-5) ** 0.5 + beta[c]
        return Y

    def batch_norm_backward(X: np.ndarray, gamma: np.ndarray, dY: np.ndarray) -> tuple:
        dX, dgamma, dbeta = np.zeros(X.shape), [], []
        for c in range(len(gamma)):
            centred, dy = X[..., c] - X[..., c].mean(), dY[..., c]
            variance = np.mean(centred**2) + 1e-5
            dvariance = -0.5 * gamma[c] * np.sum(dy * centred) * variance**-1.5
            dcentred = gamma[c] * dy * variance**-0.5 + 2 * centred * dvariance / dy.size
            dX[..., c] = dcentred - dcentred.mean()
            dgamma.append(np.sum(dy * centred) * variance**-0.5)
            dbeta.append(np.sum(dy))
        return dX, dgamma, dbeta


residual = Exercise("residual_block", "5.12", "a residual block", points=2)


def blocks(rng: np.random.Generator) -> Iterator[tuple[str, list, list, int]]:
    yield "the shortcut is empty", [linear(rng, 3, 4), ("relu",), linear(rng, 4, 3)], [], 3
    yield "the shortcut has a layer", [linear(rng, 3, 3)], [linear(rng, 3, 3)], 3
    shortcut = [linear(rng, 3, 4), linear(rng, 4, 2)]
    yield "the block changes the width", [linear(rng, 3, 2)], shortcut, 2


@residual.cases("residual_forward", returns="Y")
def _(rng: np.random.Generator) -> Cases:
    for when, branch, shortcut, _ in blocks(rng):
        yield case(when, X=rng.normal(0, 3, (10, 3)), branch=branch, shortcut=shortcut)


@residual.cases("residual_backward", returns=("dX", "gradients"))
def _(rng: np.random.Generator) -> Cases:
    for when, branch, shortcut, width in blocks(rng):
        X, dY = rng.normal(0, 3, (10, 3)), rng.normal(size=(10, width))
        yield case(when, X=X, branch=branch, shortcut=shortcut, dY=dY)


residual.hints(
    "The output of a list of layers is the last of its activations. An empty list needs no special "
    "case, since its only activation is X.",
    "Follow the diagram from right to left. The ReLU's input was the sum Z, so you need Z before "
    "you can take dY through it.",
    "Run both paths forward and keep their activations. Take dY back through the ReLU. Send that "
    "one result back through each path. Add the two input gradients, and join the two lists.",
)
residual.mistake(
    "Your ReLU acts on the branch alone. It comes after the sum.",
    {"X)[-1] + forward_pass(shortcut, X)[-1])": "X)[-1]) + forward_pass(shortcut, X)[-1]"},
)
residual.mistake(
    "You add X itself, and ignore the shortcut's layers.", {"forward_pass(shortcut, X)[-1]": "X"}
)
residual.mistake(
    "dX lacks what comes back through the shortcut. X was used twice, so add both gradients.",
    {"dX_branch + dX_shortcut": "dX_branch"},
)
residual.mistake(
    "Your gradients skip the final ReLU. Take dY back through it before the paths divide.",
    {"relu_backward(in_branch[-1] + in_shortcut[-1], dY)": "dY"},
)
residual.mistake(
    "The shortcut gets dY. It lies before the ReLU, as the branch does, so it gets dZ too.",
    {"in_shortcut, dZ": "in_shortcut, dY"},
)
residual.mistake(
    "Your backward ReLU looks at the branch's output alone. Its input was the sum of both paths.",
    {"in_branch[-1] + in_shortcut[-1]": "in_branch[-1]"},
)
residual.mistake(
    "Your backward ReLU looks at X, the block's input. Its own input was the sum of both paths.",
    {"in_branch[-1] + in_shortcut[-1]": "X"},
)
residual.mistake(
    "The shortcut's gradients come first in your list. The branch's should.",
    {"of_branch + of_shortcut": "of_shortcut + of_branch"},
)


@residual.also_correct
def _() -> None:
    def residual_forward(X: np.ndarray, branch: list, shortcut: list) -> np.ndarray:
        Z = 0
        for path in (branch, shortcut):
            A = X
            for layer in path:
                A = layer_forward(layer, A)
            Z = Z + A
        return np.clip(Z, 0, None)

    def residual_backward(X: np.ndarray, branch: list, shortcut: list, dY: np.ndarray) -> tuple:
        dZ = np.where(residual_forward(X, branch, shortcut) > 0, dY, 0)
        dX, gradients = np.zeros(X.shape), []
        for path in (branch, shortcut):
            back, own = backward_pass(path, forward_pass(path, X), dZ)
            dX += back
            gradients.extend(own)
        return dX, gradients


shifting = Exercise("augmentation", "5.13", "shifting images", points=1, barred=["mvalib.vision"])


@shifting.cases("shift_images", returns="images")
def _(rng: np.random.Generator) -> Cases:
    for when, shifts in (
        ("one image moves down and right", [[1, 2]]),
        ("one image moves up and left", [[-3, -1]]),
        ("each image has its own shift", [[2, -1], [0, 3], [-1, 0]]),
        ("nothing moves", [[0, 0], [0, 0]]),
    ):
        yield case(when, X=rng.uniform(1, 2, (len(shifts), 4, 5, 2)), shifts=np.array(shifts))


shifting.hints(
    "A pixel of the result comes from the pixel of the input whose row and column are smaller by "
    "the shift, if there is such a pixel.",
    "Pad the rows and columns by the size of the largest shift. With no shift, an image's window "
    "starts at that padding. To move the content down, start the window higher up.",
    "Find the largest absolute shift, and pad the rows and columns by it. For each image, the "
    "window's top left corner is that padding minus the image's shift. Copy a window of the old "
    "size from there into a new array.",
)
shifting.mistake(
    "Your images move the opposite way. To move the content down, the window must move up.",
    {"pad - shifts": "pad + shifts"},
)
shifting.mistake(
    "What leaves your images comes back in on the other side. Zeros should come in there.",
    {"(pad, pad), (0, 0)]": "(pad, pad), (0, 0)], 'wrap'"},
)
shifting.mistake(
    "You swap the two shifts. The first moves the rows, and the second moves the columns.",
    {"(top, left)": "(left, top)"},
)
shifting.mistake(
    "All your images move by the first shift. Each has its own.",
    {"pad - shifts": "pad - shifts[[0] * len(X)]"},
)


@shifting.also_correct
def _() -> None:
    def shift_images(X: np.ndarray, shifts: np.ndarray) -> np.ndarray:
        moved = np.zeros(X.shape)
        for n, (down, right) in enumerate(shifts.tolist()):
            for i in range(max(down, 0), X.shape[1] + min(down, 0)):
                for j in range(max(right, 0), X.shape[2] + min(right, 0)):
                    moved[n, i, j] = X[n, i - down, j - right]
        return moved
