"""Checks of exercise 5.16."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

folding = Exercise(
    "fold_batch_norm", "5.16", "folding a batch normalisation", points=1, barred=["mvalib.vision"]
)


@folding.cases("fold_batch_norm", returns=("W", "b"))
def _(rng: np.random.Generator) -> Cases:
    for when, shape, spread in (
        ("there are as many filters as channels", (3, 3, 3, 3), 1),
        ("there are more filters than channels", (1, 1, 2, 4), 1),
        ("the variances are tiny", (2, 2, 1, 3), 1e-6),
    ):
        b, gamma, beta, mean = rng.normal(size=(4, shape[3]))
        W, variance = rng.normal(size=shape), spread * rng.uniform(2, 5, shape[3])
        yield case(when, W=W, b=b, gamma=gamma, beta=beta, mean=mean, variance=variance)


folding.hints(
    "The two brackets in the lesson's formula are the new weights and the new bias. They share "
    "one factor, which has an entry for each filter.",
    "You are given the variance, so s still needs the small constant and the square root. The "
    "filters are the last axis of W, so a vector with one entry for each filter broadcasts as it "
    "should.",
    "Compute the factor, γ over s. The new weights are W times the factor. For the new bias, "
    "subtract the mean from b, multiply by the factor, and then add β.",
)
folding.mistake(
    "You divide by the variance. Divide by the standard deviation s.",
    {"np.sqrt(variance + 1e-5)": "(variance + 1e-5)"},
)
folding.mistake(
    "You leave out the 10⁻⁵. A trained network can have channels whose variance is almost 0.",
    {"variance + 1e-5": "variance"},
)
folding.mistake(
    "Your new bias ignores the old one. The convolution adds b before the mean is subtracted.",
    {"(b - mean)": "-mean"},
)
folding.mistake("You scale β too. It is added after the scaling.", {"mean) + beta": "mean + beta)"})
folding.mistake(
    "You scale the input channels of W. The normalisation acts on the outputs, its last axis.",
    {"factor * W": "factor[:, None] * W"},
)


@folding.also_correct
def _() -> None:
    def fold_batch_norm(W: np.ndarray, b: np.ndarray, *norm: np.ndarray) -> tuple:
        W, b = W.copy(), b.copy()
        for f, (gamma, beta, mean, variance) in enumerate(zip(*norm, strict=True)):
            s = (variance + 1e-5) ** 0.5
            W[..., f] *= gamma / s
            b[f] = beta + gamma * (b[f] - mean) / s
        return W, b
