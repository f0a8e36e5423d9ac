# %% tags=["source-only"]
import time
from functools import cache

import matplotlib.pyplot as plt
import numpy as np

from mvalib import needs
from mvalib.plots import galleries, networks

from .s01_softmax import cross_entropy
from .s03_backpropagation import (
    NETWORK,
    forward_pass,
    layer_forward,
    new_linear,
    noise,
    predicted,
    train_layers,
)
from .s04_convolution import new_conv
from .s05_going_deep import jitter, new_norm

# isort: split

# %% [markdown]
# ## 7. Real digits (40 minutes)
#
# One thing is missing before a network can be used. With batch normalisation, the answer for one
# image depends on the other images in its batch. So after training, each channel's mean $\mu$ and
# variance $\sigma^2$ are **frozen** at their values on the training set. This is what PyTorch's
# `model.eval()` switches on.
#
# The frozen layer only scales and shifts each channel. If it follows a convolution, whose output is
# $z = w \cdot x + b$, the two together compute
#
# $$\gamma\, \frac{z - \mu}{s} + \beta =
# \Bigl( \frac{\gamma}{s}\, w \Bigr) \cdot x + \Bigl( \frac{\gamma}{s}\, (b - \mu) + \beta \Bigr),
# \qquad s = \sqrt{\sigma^2 + 10^{-5}} .$$
#
# That is one convolution with other weights. **Folding** the normalisation into it saves a layer.
#
# **By hand.** With $w = 1$, $b = 5$, $\gamma = 6$, $\beta = 1$, $\mu = 3$ and $\sigma^2 = 4$, the
# factor $\gamma / s$ is 3. The new weight is 3, and the new bias is $3 \cdot (5 - 3) + 1 = 7$.
#
# ### Exercise 5.16: folding a batch normalisation


# %% exercise="fold_batch_norm"
def fold_batch_norm(
    W: np.ndarray,
    b: np.ndarray,
    gamma: np.ndarray,
    beta: np.ndarray,
    mean: np.ndarray,
    variance: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The filters and biases of one convolution that also does a frozen batch normalisation.

    W : (k, k, C, F).  All the others : (F,), one entry for each filter.  Returns the new (W, b).

    >>> b, gamma, beta, mean, variance = np.array([[5.0], [6.0], [1.0], [3.0], [4.0]])
    >>> W = np.ones((1, 1, 1, 1))
    >>> print(*[new.round(3) for new in fold_batch_norm(W, b, gamma, beta, mean, variance)])
    [[[[3.]]]] [7.]
    """
    ### BEGIN SOLUTION
    factor = gamma / np.sqrt(variance + 1e-5)
    return factor * W, factor * (b - mean) + beta
    ### END SOLUTION


# %% [markdown]
# `frozen` measures the statistics on some images, and folds every normalisation of a network. On
# those same images, the frozen network must give the same output as before.


# %%
def frozen(layers: list, X: np.ndarray) -> list:
    """The network without its normalisations, each of which must follow a convolution."""
    result: list[tuple] = []
    for layer in layers:
        if layer[0] == "norm":
            _, W, b, stride, pad = result.pop()
            mean, variance = X.mean(axis=(0, 1, 2)), X.var(axis=(0, 1, 2))
            W, b = fold_batch_norm(W, b, layer[1], layer[2], mean, variance)
            result.append(("conv", np.asarray(W), np.asarray(b), stride, pad))
        else:
            result.append(layer)
        X = layer_forward(layer, X)
    return result


with needs("backpropagation", "fold_batch_norm"):
    pair = [("conv", noise(3, 3, 2, 4), noise(4), 1, 1), ("norm", 2 + noise(4), np.ones(4))]
    X_any = noise(5, 6, 6, 2)
    gap = forward_pass(pair, X_any)[-1] - forward_pass(frozen(pair, X_any), X_any)[-1]
    print(f"Two layers and one differ by at most {np.abs(gap).max():.0e}.")

# %% [markdown]
# ### The experiment
#
# The data is the project's 5,000 handwritten digits, from MNIST (LeCun, Cortes and Burges). We
# train on 3,500 of them. Another 500 form the **validation** set, by which you may judge any change
# that you try. The last 1,000 are the **test** set, which is scored once, at the end.
#
# The network has the usual form. As the feature maps get smaller, they get more channels. Training
# takes about half a minute.

# %%
from mvalib.datasets.digits import load_digits


@cache
def digit_part(part: str) -> tuple[np.ndarray, np.ndarray]:
    """The images (N, 28, 28, 1) and labels of the "training", "validation" or "test" set."""
    X, y = load_digits()
    last_figures = {"training": range(7), "validation": [7], "test": [8, 9]}[part]
    chosen = np.isin(np.arange(len(X)) % 10, last_figures)
    return X[chosen, :, :, None].astype(np.float32), y[chosen]


def new_digit_net(rng: np.random.Generator) -> list:
    layers = [new_conv(5, 1, 16, rng, stride=2), new_norm(16), ("relu",)]  # 14 × 14 × 16
    layers += [new_conv(3, 16, 32, rng, stride=2), new_norm(32), ("relu",)]  # 7 × 7 × 32
    layers += [new_conv(3, 32, 48, rng), new_norm(48), ("relu",), ("pool", 3, 2, 0)]  # 3 × 3 × 48
    return [*layers, ("flatten",), new_linear(3 * 3 * 48, 10, rng, gain=0.1)]


def learn_digits(seed: int = 0, epochs: int = 10) -> tuple[list, np.ndarray]:
    """The trained and frozen network, and its losses."""
    layers, (X, y) = new_digit_net(np.random.default_rng(seed)), digit_part("training")
    losses = train_layers(layers, cross_entropy, X, y, epochs, rate=0.01, augment=jitter)
    return frozen(layers, X[::7]), losses


DIGITS = [*NETWORK, "fold_batch_norm"]
with needs(*DIGITS, seconds=300):
    frozen(new_digit_net(np.random.default_rng(0)), noise(2, 28, 28, 1))  # fail before training
    started = time.perf_counter()
    digit_net, losses = learn_digits()
    X_held, y_held = digit_part("validation")
    accuracy = np.mean(predicted(digit_net, X_held) == y_held)
    print(f"Validation accuracy {accuracy:.1%}, after {time.perf_counter() - started:.0f} seconds.")
    networks.losses_by_step(plt.figure(figsize=(6.4, 2.8)).gca(), losses)
    plt.show()

# %% [markdown]
# Now the test, beside designed features: lab 3's HOG with lab 2's Gaussian SVM, trained on the same
# 3,500 digits. (In the project, Gist with an SVM reaches 98.2% from 4,000.) Each range is a 95%
# interval. Both methods read the same images, so there is a sharper comparison too. Count the
# digits that only one of them gets right. If the methods were equally good, each of those digits
# would fall to either side like a coin. The **sign test** gives the probability $p$ of a split at
# least as uneven as the one seen. **Is the difference large enough to believe?**

# %%
from scipy.stats import binomtest
from sklearn.svm import SVC

from mvalib.vision.hog import hog


def hog_rows(X: np.ndarray, cell: int) -> np.ndarray:
    """One row of HOG features for each image."""
    return np.array([hog(image, cell, interpolate=True).ravel() for image in X])


def read_by_svm(X_new: np.ndarray) -> np.ndarray:
    X, y = digit_part("training")
    F, F_new = hog_rows(X, 4), hog_rows(X_new, 4)

    def kernel(A: np.ndarray) -> np.ndarray:
        squares = np.sum(A**2, axis=1)[:, None] + np.sum(F**2, axis=1) - 2 * A @ F.T
        return np.exp(-squares / (2 * F.var(axis=0).sum()))

    return SVC(C=10, kernel="precomputed").fit(kernel(F), y).predict(kernel(F_new))


with needs(*DIGITS):
    X_test, y_test = digit_part("test")
    guesses = predicted(digit_net, X_test)
    by_net, by_svm = guesses == y_test, read_by_svm(X_test) == y_test
    for name, right in (("Your network", by_net), ("HOG and an SVM", by_svm)):
        low, high = binomtest(right.sum(), len(right)).proportion_ci(method="wilson")
        print(f"{name}: {right.mean():.1%} ({low:.1%} to {high:.1%})")
    only_net, only_svm = np.sum(by_net & ~by_svm), np.sum(by_svm & ~by_net)
    p = binomtest(only_net, max(1, only_net + only_svm)).pvalue
    print(f"Only the network reads {only_net} digits, and only the SVM {only_svm}: p = {p:.2f}.")
    captions = [f"{y_test[i]} read as {guesses[i]}" for i in np.flatnonzero(~by_net)]
    galleries.captioned(X_test[~by_net, :, :, 0], captions, "Digits that your network gets wrong")
