"""Checks of exercises 2.3 and 2.4."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case

learner = Exercise("perceptron", "2.3", "the perceptron", points=2, barred=["sklearn"])
learner.hints(
    "Follow the table in the text with a pencil. Each line of it is one turn of a single loop, "
    "which counts steps and not passes over the data.",
    "The sample to look at is the remainder of the step's number, divided by the number of "
    "samples. It causes an update when its label times its score is zero or negative.",
    "Start with a zero weight for each feature, and a zero intercept. At each step, pick the "
    "sample and compute its score with the current weights. If it is not strictly on its own side, "
    "add the sample times its label to the weights, and the label to the intercept. Return both "
    "after the last step.",
)


@learner.cases("perceptron", returns=("w", "b"))
def _(rng: np.random.Generator) -> Cases:
    X = rng.normal(0.5, 1, (11, 3))
    noise = rng.permutation(np.resize([-1, 1], 11))
    heights = X @ rng.normal(size=3)
    apart = np.where(heights > np.median(heights), 1, -1)
    yield case("there is one step, on a sample of class +1", X=X, y=noise * noise[0], steps=1)
    yield case("there is one step, on a sample of class -1", X=X, y=-noise * noise[0], steps=1)
    yield case("there are fewer steps than samples", X=X, y=noise, steps=7)
    yield case("the classes are separable", X=X, y=apart, steps=60)
    yield case("the classes overlap", X=X[:, :2], y=noise, steps=47)
    yield case("there are no steps", X=X, y=noise, steps=0)
    small = rng.uniform(0.1, 0.5, (4, 2))
    yield case("a score is right but small", X=small, y=np.array([1, 1, -1, -1]), steps=4)


TEST = "y[i] * (X[i] @ w + b) <= 0"
learner.mistake(
    "Your w never leaves zero. At the start every score is exactly 0: does that cause an update?",
    {"<= 0": "< 0"},
)
learner.mistake("Your b stays at zero. It has an update of its own.", {"b + y[i]": "b"})
learner.mistake(
    "You update at every step. A sample that is on its own side changes nothing.", {TEST: "True"}
)
learner.mistake(
    "You take a score of 0 as right for class +1. In training, it causes an update for both "
    "classes.",
    {TEST: "(1 if X[i] @ w + b >= 0 else -1) != y[i]"},
)
learner.mistake(
    "You update b, but leave it out of the score that decides on an update.",
    {"(X[i] @ w + b)": "(X[i] @ w)"},
)
learner.mistake(
    "You make `steps` passes over all the samples. A step looks at one sample.",
    {"range(steps)": "range(steps * len(X))"},
)
learner.mistake(
    "You stop after the last sample. Go back to the first, until the steps are used up.",
    {"range(steps)": "range(min(steps, len(X)))"},
)
learner.mistake(
    "Your update adds the sample whatever its class. Which way should w move for class -1?",
    {"w + y[i] * X[i]": "w + X[i]"},
)
learner.mistake(
    "You begin with the second sample. Steps and samples are both counted from 0.",
    {"range(steps)": "range(1, steps + 1)"},
)
learner.mistake(
    "In your test, the label multiplies only wᵀx. It should multiply the whole score, b included.",
    {"y[i] * (X[i] @ w + b)": "y[i] * (X[i] @ w) + b"},
)


@learner.also_correct
def _() -> None:
    from itertools import cycle, islice

    def perceptron(X: Any, y: Any, steps: int) -> tuple:
        w, b = np.zeros_like(X[0]), 0
        for x, label in islice(cycle(zip(X, y, strict=True)), steps):
            if np.sign(x @ w + b) != label:
                w += label * x
                b += label
        return w, b


@learner.also_correct
def _() -> None:
    def perceptron(X: np.ndarray, y: np.ndarray, steps: int) -> tuple[np.ndarray, float]:
        signed = np.column_stack([X, np.ones(len(X))]) * y[:, None]
        weights = np.zeros(signed.shape[1])
        for row in np.resize(signed, (steps, len(weights))):
            if not row @ weights > 0:
                weights += row
        return weights[:-1], weights[-1]


band = Exercise("margin_and_support", "2.4", "margin and support vectors", points=2)
band.hints(
    "A score is not yet a distance, because it grows with the length of the weights. Dividing by "
    "that length turns it into one.",
    "Multiply each sample's distance by its label, so that it is positive on the sample's own "
    "side. Do not take absolute values: a sample on the wrong side must make the margin negative.",
    "Compute all the signed distances, and take the smallest as the margin. Then compare every "
    "distance with the margin plus the tolerance. Return the margin, and that array of booleans.",
)


@band.cases("margin_and_support", returns=("margin", "support"))
def _(rng: np.random.Generator) -> Cases:
    def problem(offsets: list[float], nearest: float, features: int, norm: float) -> dict:
        """Samples placed at the signed distances `nearest + offsets` from a random line."""
        unit = rng.normal(size=features)
        unit /= np.linalg.norm(unit)
        y = np.resize([1, -1], len(offsets))
        shift = rng.uniform(0.5, 1.5)
        X = rng.normal(size=(len(y), features))
        X += np.outer(y * (nearest + np.array(offsets)) - shift - X @ unit, unit)
        order = rng.permutation(len(y))
        return {"X": X[order], "y": y[order], "w": norm * unit, "b": norm * shift}

    gap, norm = rng.uniform(0.3, 0.7), rng.uniform(3, 4)
    yield case("one sample is nearest", **problem([0, 0.4, 1, 2, 0.7], gap, 2, norm), tol=0.001)
    touching = problem([2e-4, 0, 4e-4, 0.5, 1, 2], gap + 1, 3, 1 / norm)
    yield case("three samples touch the band", **touching, tol=0.001)
    yield case("tol is large", **problem([0, 0.07, 0.15, 0.25, 1], gap, 4, norm), tol=0.2)
    wrong = problem([0, gap + 0.1, 1.5, 2, 3], -gap, 2, norm)
    yield case("a sample is on the wrong side", **wrong, tol=0.001)


band.mistake(
    "Your margin is a score, not a distance: it would double if w and b did.",
    {" / np.linalg.norm(w)": ""},
)
band.mistake(
    "You divide by ‖w‖². A score is a distance times ‖w‖.", {"np.linalg.norm(w)": "(w @ w)"}
)
band.mistake(
    "An absolute value hides a sample on the wrong side. Let the label give the distance its sign.",
    {"y * (X @ w + b)": "np.abs(X @ w + b)"},
)
band.mistake(
    "This is the width of the whole band. The margin goes from the line to one edge.",
    {"return margin,": "return 2 * margin,"},
)
band.mistake(
    "1/‖w‖ is the margin only if the nearest sample has y f(x) = 1. This w has any scale.",
    {"return margin,": "return 1 / np.linalg.norm(w),"},
)
band.mistake(
    "Your margin is right, but only the very nearest sample is marked. Use tol.",
    {"<= margin + tol": "== margin"},
)
band.mistake(
    "You return the support's indices. The docstring asks for one boolean for each sample.",
    {"distances <= margin + tol": "np.flatnonzero(distances <= margin + tol)"},
)
band.mistake(
    "You count b in the norm. It shifts the line, and has no part in the length of its normal.",
    {"np.linalg.norm(w)": "np.sqrt(w @ w + b**2)"},
)
band.mistake(
    "The label multiplies only wᵀx. It should multiply the whole score, b included.",
    {"y * (X @ w + b)": "(y * (X @ w) + b)"},
)
band.mistake(
    "Your distances ignore the labels, so a sample of class -1 on its own side counts as negative.",
    {"y * (X @ w + b)": "(X @ w + b)"},
)


@band.also_correct
def _() -> None:
    def margin_and_support(X: Any, y: Any, w: Any, b: float, tol: float) -> tuple:
        length, m = np.sqrt(w @ w), y * (X.dot(w) + b)
        return m.min() / length, np.isclose(m, m.min(), rtol=0, atol=tol * length)


@band.also_correct
def _() -> None:
    def margin_and_support(
        X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, tol: float
    ) -> tuple[float, list[bool]]:
        length = sum(w**2) ** 0.5
        signed = [label * (np.dot(w, x) + b) / length for x, label in zip(X, y, strict=True)]
        return min(signed), [abs(d - min(signed)) < tol for d in signed]
