"""Checks of exercise 5.1."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

entropy = Exercise(
    "cross_entropy",
    "5.1",
    "softmax and cross-entropy",
    points=2,
    barred=["scipy.special.softmax", "scipy.special.log_softmax", "sklearn"],
)


def score_matrices(rng: np.random.Generator) -> dict[str, np.ndarray]:
    return {
        "the scores are small": rng.normal(size=(5, 3)),
        "there are as many samples as classes": rng.normal(size=(4, 4)),
        "there is one sample": rng.normal(size=(1, 4)),
        "all the scores are near 1000": 1000 + rng.normal(size=(3, 4)),
        "the rows are thousands apart": rng.normal(size=(3, 2)) + [[-2000], [0], [2000]],
        "a row's scores are thousands apart": rng.normal(size=(2, 3)) + [-2000, 0, 2000],
    }


@entropy.cases("softmax", returns="P")
def _(rng: np.random.Generator) -> Cases:
    for when, S in score_matrices(rng).items():
        yield case(when, S=S)


@entropy.cases("cross_entropy", returns=("loss", "dS"))
def _(rng: np.random.Generator) -> Cases:
    for when, S in score_matrices(rng).items():
        yield case(when, S=S, y=rng.permutation(len(S)) % S.shape[1])


def has_a_capped_loss(got: tuple, expected: tuple, S: np.ndarray, y: np.ndarray) -> bool:
    """Whether the loss stops short of -log of the smallest float, where the true one is beyond."""
    return 5 < got[0] < 745 < expected[0] and np.allclose(got[1], expected[1])


entropy.hints(
    "Subtracting a row's maximum from that row changes no probability, and keeps every power at "
    "or below 1. Both functions start with that step.",
    "The loss of a sample is the logarithm of the sum of its shifted powers, minus its shifted "
    "score for the true class. Do not take the logarithm of a probability.",
    "For the gradient, start from the probabilities. In each row, subtract 1 in the column of the "
    "true class. Divide by the number of samples, since the loss is a mean.",
)
entropy.mistake(
    "Your powers overflow for large scores. Subtract each row's maximum before the exponential.",
    {"np.exp(S - S.max(axis=1, keepdims=True))": "np.exp(S)"},
)
entropy.mistake(
    "You subtract the maximum of the whole matrix, so every power of a low row rounds to 0. "
    "Each row needs its own maximum.",
    {"S.max(axis=1, keepdims=True)": "S.max()"},
)
entropy.mistake(
    "Your columns add up to 1. It is each row, one sample's probabilities, that should.",
    {"powers.sum(axis=1,": "powers.sum(axis=0,"},
)
entropy.mistake(
    "You take the logarithm of a probability, which can round to 0. Use the formula for L, with "
    "the shifted scores.",
    {"losses.mean()": "-np.log(softmax(S)[samples, y]).mean()"},
)
entropy.mistake(
    "Your loss stops growing once a probability is tiny, as it does if you add a small number "
    "inside the logarithm. Use the formula for L, with the shifted scores.",
    {"losses.mean()": "-np.log(softmax(S)[samples, y] + 1e-30).mean()"},
    spot=has_a_capped_loss,
)
entropy.mistake(
    "Your dS is N times too large. The loss is a mean, so its gradient is divided by N too.",
    {"dS / len(S)": "dS"},
)
entropy.mistake(
    "You add up the samples' losses. In this lab the loss is their mean.",
    {"losses.mean()), dS / len(S)": "losses.sum()), dS"},
)
entropy.mistake(
    "In dS you subtract 1 from whole columns. Each row loses 1 in its own true class only.",
    {"dS[samples, y]": "dS[:, y]"},
)


@entropy.also_correct
def _() -> None:
    def softmax(S: np.ndarray) -> np.ndarray:
        P = np.zeros(S.shape)
        for i, row in enumerate(S):
            for k, score in enumerate(row):
                P[i, k] = np.exp(score - max(row))
            P[i] /= sum(P[i])
        return P

    def cross_entropy(S: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
        loss, dS = 0.0, softmax(S)
        for i, row in enumerate(S):
            loss += max(row) + np.log(sum(np.exp(s - max(row)) for s in row)) - row[y[i]]
            dS[i, y[i]] -= 1
        return loss / len(y), dS / len(y)
