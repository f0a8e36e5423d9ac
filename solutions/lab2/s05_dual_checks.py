"""Checks of exercise 2.10."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

dual = Exercise(
    "dual_svm",
    "2.10",
    "from dual weights to a classifier",
    points=4,
    barred=["sklearn", "mvalib.svm"],
)
dual.hints(
    "You do not have to solve the dual, only to use its solution. All three functions start from "
    "the same vector: each dual weight times its label.",
    "A kernel matrix times that vector gives the scores without the intercept. So each label minus "
    "that sample's score is the intercept that would put the sample exactly on its edge, which the "
    "text calls r.",
    "The objective and the scores are one formula each. For the intercept, compute r for every "
    "sample, and mark the weights that are strictly between zero and half of C. If there are any, "
    "return the mean of their r. Otherwise sort the samples into lower and upper limits with the "
    "second table, and return the midpoint of the largest lower limit and the smallest upper one.",
)


def solved(rng: np.random.Generator, free: int, C: float) -> dict[str, Any]:
    """A problem built around its optimal weights, with `free` free support vectors.

    Any weights are optimal if each sample has the margin that its weight calls for. So choose the
    weights and the margins, and then a Gram matrix that produces them.
    """
    shares = rng.uniform(-0.03, 0.03, free)
    if free:
        # All the free ones are of one class, so that the limits on b do not give it away.
        shares += 1 - 1 / free - shares.mean()
    y = np.array([1, -1, 1, -1, 1, -1, 1, -1, -1, *[-1] * (free - 1), *[1] * free])
    y *= rng.choice([-1, 1])
    alpha = C / 2 * np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, *[1] * (free - 1), *shares])
    margins = 1 + np.where(alpha == 0, 1, -1) * rng.uniform(0.2, 0.7, len(y))
    margins[len(y) - free :] = 1
    signed, along = alpha * y, y * margins - rng.uniform(0.5, 1.5) * rng.choice([-1, 1])
    noise = rng.normal(size=(len(y), 3))
    noise -= np.outer(signed, signed @ noise) / (signed @ signed)
    G = np.outer(along, along) / (signed @ along) + noise @ noise.T
    order = rng.permutation(len(y))
    return {"G": G[np.ix_(order, order)], "y": y[order], "alpha": alpha[order]}


@dual.cases("dual_objective", returns="D")
def _(rng: np.random.Generator) -> Cases:
    yield case("some support vectors are free", **solved(rng, 2, 3.0))
    yield case("all the weights are at a bound", **solved(rng, 0, 0.6))


@dual.cases("dual_bias", returns="b", rule=Close(atol=1e-6))
def _(rng: np.random.Generator) -> Cases:
    yield case("some support vectors are free and some bounded", **solved(rng, 2, 3.0), C=3.0)
    yield case("C is small, and some support vectors are free", **solved(rng, 4, 0.4), C=0.4)
    for C in (0.6, 0.2, 5.0):
        yield case("no support vector is free", **solved(rng, 0, C), C=C)


@dual.cases("dual_scores", returns="scores")
def _(rng: np.random.Generator) -> Cases:
    for when, rows in {"M and N differ": 5, "M equals N": 12, "there is one new point": 1}.items():
        known = solved(rng, 2, 3.0)
        G_new = rng.normal(size=(rows, 12))
        yield case(when, G_new=G_new, y=known["y"], alpha=known["alpha"], b=rng.uniform(0.5, 2))


FREE = "(alpha > 0) & (alpha < C / 2)"
MIDPOINT = "(r[lower].max() + r[~lower].min()) / 2"
dual.mistake(
    "This is the dual of the objective with ½‖w‖². Ours is twice that.",
    {"2 * alpha.sum() - signed @ G @ signed": "alpha.sum() - signed @ G @ signed / 2"},
)
dual.mistake("The sum of the weights in D has a factor 2.", {"2 * alpha.sum()": "alpha.sum()"})
dual.mistake(
    "The labels are missing from the double sum in D. It is ‖w‖²: what is w made of?",
    {"signed = alpha * y": "signed = alpha"},
)
dual.mistake(
    "Bounded support vectors count as free, and spoil your b. Only those strictly below the bound "
    "lie on the edge, and here the bound is C/2, not C.",
    {FREE: "alpha > 0"},
)
dual.mistake(
    "Samples with α = 0 count as free in your b. They are clear of the band, not on its edge.",
    {FREE: "alpha < C / 2"},
)
dual.mistake(
    "The labels are missing from the sum in rᵢ, or applied twice, which is the same.",
    {"y - G @ (alpha * y)": "y - G @ alpha"},
)
dual.mistake(
    "Your rᵢ puts every sample at the score +1. The edge of class -1 is at -1.",
    {"r = y - G": "r = 1 - G"},
)
dual.mistake(
    "When no support vector is free, you take the mean of nothing. That case has its own rule.",
    {"if free.any():": "if True:"},
)
dual.mistake(
    "With no free support vector, you average over the bounded ones. They give only limits on b.",
    {MIDPOINT: "r[alpha > 0].mean()"},
)
dual.mistake(
    "With no free support vector, you take the loosest limits on b. The tightest ones count.",
    {MIDPOINT: "(r[lower].min() + r[~lower].max()) / 2"},
)
dual.mistake(
    "The labels are missing from your scores, or applied twice. Each α is positive: what makes a "
    "sample of class -1 pull the score down?",
    {"G_new @ (alpha * y)": "G_new @ alpha"},
)
dual.mistake("Your scores leave out the intercept.", {"(alpha * y) + b": "(alpha * y)"})
dual.mistake(
    "You return labels. Return the scores themselves: later exercises need their size.",
    {"G_new @ (alpha * y) + b": "np.sign(G_new @ (alpha * y) + b)"},
)
dual.mistake(
    "You sum over the rows of G_new. Those are the new points; the training samples are its "
    "columns.",
    {"G_new @ (alpha * y)": "(alpha * y) @ G_new"},
)
dual.mistake(
    "The first sum in D has the weights alone. With the labels in it, it is always 0.",
    {"2 * alpha.sum()": "2 * signed.sum()"},
)
dual.mistake(
    "With no free support vector, some of your limits on b are on the wrong side. Two kinds of "
    "sample give a lower limit, one kind in each class.",
    {"(y > 0) == (alpha == 0)": "(y > 0) & (alpha == 0)"},
)
dual.mistake(
    "If the error speaks of a truth value: `and`, `or` and chains like `a < x < b` do not work on "
    "arrays. Join two bracketed comparisons with `&` or `|`.",
    {"(alpha > 0) & (alpha < C / 2)": "0 < alpha < C / 2"},
)


@dual.also_correct
def _() -> None:
    def dual_bias(G: Any, y: Any, alpha: Any, C: float) -> float:
        r = y - (G * alpha * y).sum(axis=1)
        at_zero, at_bound = np.isclose(alpha, 0), np.isclose(alpha, C / 2)
        if not np.all(at_zero | at_bound):
            return np.mean(r[~at_zero & ~at_bound])
        lower = np.r_[r[(y == 1) & at_zero], r[(y == -1) & at_bound]]
        upper = np.r_[r[(y == -1) & at_zero], r[(y == 1) & at_bound]]
        return (max(lower) + min(upper)) / 2


@dual.also_correct
def _() -> None:
    def dual_objective(G: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> float:
        return 2 * sum(alpha) - np.sum(np.outer(alpha, alpha) * np.outer(y, y) * G)

    def dual_bias(G: np.ndarray, y: np.ndarray, alpha: np.ndarray, C: float) -> float:
        low, high = -np.inf, np.inf
        for i in range(len(y)):
            r = y[i] - sum(alpha * y * G[i])
            if 1e-8 < alpha[i] < C / 2 - 1e-8:
                return r
            if y[i] * (C / 4 - alpha[i]) > 0:
                low = max(low, r)
            else:
                high = min(high, r)
        return (low + high) / 2

    def dual_scores(G_new: np.ndarray, y: np.ndarray, alpha: np.ndarray, b: float) -> list[float]:
        return [b + sum(alpha * y * row) for row in G_new]
