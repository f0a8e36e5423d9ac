"""Checks of exercise 2.15."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case

network = Exercise(
    "two_layer_network", "2.15", "a two-layer network", points=2, further=True, barred=["sklearn"]
)
network.hints(
    "Write down the shape of every quantity first. The hidden values are a table with a row for "
    "each sample and a column for each unit, and the scores have one entry for each sample.",
    "The gradients need the hidden values and the scores, so compute those again. Then follow the "
    "four numbered steps in order. Step 1 gives one number for each sample, and step 3 gives a "
    "table of the same shape as the hidden values.",
    "Step 2 combines the hidden values with the numbers of step 1, summing over the samples. For "
    "step 3, multiply each sample's number by each unit's output weight, and then by the slope of "
    "that unit at that sample. Step 4 combines the inputs with this table, again summing over the "
    "samples. Return the gradients in the order of the arguments.",
)


def networks(rng: np.random.Generator) -> Iterator[tuple[str, np.ndarray, dict[str, Any]]]:
    sizes = {"N, K and H all differ": (7, 3, 4), "K equals H": (5, 2, 2), "H is 1": (4, 3, 1)}
    for when, (n, features, units) in sizes.items():
        weights = {
            "W": rng.normal(0, 0.6, (features, units)),
            "c": rng.normal(0, 0.5, units),
            "v": rng.normal(size=units),
            "b": rng.uniform(0.3, 1),
        }
        yield when, rng.normal(size=(n, features)), weights


@network.cases("network_scores", returns="scores")
def _(rng: np.random.Generator) -> Cases:
    for when, X, weights in networks(rng):
        yield case(when, X=X, **weights)


@network.cases("network_gradients", returns=("g_W", "g_c", "g_v", "g_b"))
def _(rng: np.random.Generator) -> Cases:
    for when, X, weights in networks(rng):
        yield case(when, X=X, y=rng.permutation(np.resize([1, -1], len(X))), **weights)


network.mistake(
    "Without the tanh, two linear layers make one linear layer.",
    {"return np.tanh(X @ W + c)": "return (X @ W + c)"},
)
network.mistake(
    "You squash the score too. Only the hidden units have a tanh.",
    {"return np.tanh(X @ W + c) @ v + b": "return np.tanh(np.tanh(X @ W + c) @ v + b)"},
)
network.mistake(
    "The slope of tanh is missing on the way back to W and c.", {" * (1 - hidden**2)": ""}
)
network.mistake(
    "You apply tanh twice in its slope. The hidden values have been through it already.",
    {"hidden**2": "np.tanh(hidden) ** 2"},
)
network.mistake(
    "h(1 - h) is the slope of the logistic sigmoid. That of tanh is different.",
    {"(1 - hidden**2)": "hidden * (1 - hidden)"},
)
network.mistake(
    "v is missing on the way back. A unit with v = 0 cannot affect the loss.",
    {"np.outer(delta, v)": "delta[:, None]"},
)
network.mistake(
    "The exponent in your δ has the wrong sign. δ should fade for a sample that is safely right.",
    {"np.exp(y *": "np.exp(-y *"},
)
network.mistake(
    "Your gradients are those of the mean loss. Here it is summed.", {"-y /": "-y / len(y) /"}
)
network.mistake(
    "Your gradients in c and v have changed places. The order is W, c, v, b.",
    {"back.sum(axis=0), hidden.T @ delta": "hidden.T @ delta, back.sum(axis=0)"},
)
network.mistake(
    "Your gradient in c is one number. Each unit has its own: sum over the samples only.",
    {"back.sum(axis=0)": "back.sum()"},
)


@network.also_correct
def _() -> None:
    from scipy.special import expit

    def network_gradients(X: Any, y: Any, W: Any, c: Any, v: Any, b: float) -> tuple:
        h = np.tanh(X @ W + c)
        delta = -y * expit(-y * (h @ v + b))
        e = np.einsum("i,j,ij->ij", delta, v, (1 - h) * (1 + h))
        return np.einsum("ik,ij->kj", X, e), sum(e), delta @ h, sum(delta)


@network.also_correct
def _() -> None:
    def network_scores(X: Any, W: Any, c: Any, v: Any, b: float) -> list[float]:
        return [b + sum(v * np.tanh(W.T @ x + c)) for x in X]

    def network_gradients(X: Any, y: Any, W: Any, c: Any, v: Any, b: float) -> list:
        totals: list[Any] = [0, 0, 0, 0]
        for x, label, score in zip(X, y, network_scores(X, W, c, v, b), strict=True):
            delta = (np.tanh(score / 2) - label) / 2
            e = delta * v / np.cosh(x @ W + c) ** 2
            parts = [np.outer(x, e), e, delta * np.tanh(x @ W + c), delta]
            totals = [total + part for total, part in zip(totals, parts, strict=True)]
        return totals
