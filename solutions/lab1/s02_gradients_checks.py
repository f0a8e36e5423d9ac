"""Checks of exercise 1.3."""

from collections.abc import Callable

import numpy as np

from autograder.authoring import Cases, Exercise, case
from mvalib.synthetic.linear import linear_problem

gradient = Exercise(
    "loss_and_gradient",
    "1.3",
    "loss and gradient",
    points=2,
    barred=["scipy.optimize", "sklearn"],
)
gradient.hints(
    "The loss and both of its derivatives are made from one vector, the residuals. The second "
    "function knows no formula: it measures a slope by calling the function that it is given.",
    "The gradient in the weights has one entry for each feature: that feature's column, multiplied "
    "by the residuals and summed, times minus two. A measured slope also gives one entry at a "
    "time, from two points that differ in that coordinate alone.",
    "In the first function, compute the residuals, and then the three results from the formulas "
    "above. In the second, go through the coordinates. For each, make two copies of the point, "
    "raise that coordinate by the step in one and lower it in the other, and divide the difference "
    "of the two values by the distance between the copies.",
)


@gradient.cases("squared_loss", returns=("loss", "grad_w", "grad_b"))
def _(rng: np.random.Generator) -> Cases:
    for when, n, k in (
        ("there are several features", 7, 3),
        ("there is one feature", 5, 1),
        ("there are more features than samples", 3, 6),
    ):
        X, y = linear_problem(n, k, rng)
        yield case(when, X=X, y=y, w=rng.normal(size=k), b=rng.uniform(1, 3))


def wavy(w: np.ndarray) -> float:
    return float(np.sin(w[0] * w[-1]) + np.sum(w**3) * w[0])


@gradient.cases("numerical_gradient", returns="gradient")
def _(rng: np.random.Generator) -> Cases:
    yield case("the step is large", f=wavy, w=rng.uniform(1, 2, 4), h=rng.uniform(0.2, 0.4))
    yield case("w has one entry", f=wavy, w=rng.uniform(1, 2, 1), h=0.1)
    yield case("the step is small", f=wavy, w=rng.uniform(1, 2, 3), h=1e-4)
    # Here w + h - h is never w, so an answer that nudges its input is caught on every seed.
    yield case("w is smaller than the step", f=wavy, w=rng.uniform(1e-4, 2e-4, 4), h=0.3)


def is_right(got: np.ndarray, expected: np.ndarray, *inputs: object) -> bool:
    return np.allclose(got, expected)


gradient.mistake(
    "Your gradients point downhill. A gradient points uphill: what is the derivative of a "
    "residual in w?",
    {"-2 * X.T @ r, -2 *": "2 * X.T @ r, 2 *"},
)
gradient.mistake(
    "Your gradients are half what they should be. The loss has no ½, so the square leaves a 2.",
    {"-2 * X.T @ r, -2 * r": "-X.T @ r, -r"},
)
gradient.mistake(
    "You average over the samples. In this course a loss is a sum.",
    {"r @ r, -2 * X.T @ r, -2 * r.sum()": "r @ r / len(r), -2 * X.T @ r / len(r), -2 * r.mean()"},
)
gradient.mistake(
    "Your loss is the norm of the residuals. It should be the square of that norm.",
    {"r @ r": "np.linalg.norm(r)"},
)
gradient.mistake(
    "Your residuals add b. The prediction is Xw + b, and all of it is taken from y.",
    {"X @ w - b": "X @ w + b"},
)
gradient.mistake(
    "This is a one-sided difference, whose error is of order h. Step to both sides of w.",
    {"f(w - e)) / (2 * h)": "f(w)) / h"},
)
gradient.mistake(
    "Your differences are twice too large. How far apart are the two points where you call f?",
    {"/ (2 * h)": "/ h"},
)
gradient.mistake(
    "You divide by 2 and then multiply by h. The whole denominator needs brackets.",
    {"/ (2 * h)": "/ 2 * h"},
)
gradient.mistake(
    "Only your first entry is right: the earlier nudges are still there when you make the next. "
    "Each difference moves one coordinate alone.",
    {"np.eye(len(w))": "np.tri(len(w))"},
)


@gradient.mistake(
    "Your gradient is right, but you nudge the caller's w itself, and it does not come back "
    "exactly: with floats, w + h - h need not be w. Nudge a copy.",
    spot=is_right,
)
def _() -> None:
    def numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:
        slopes = np.zeros(len(w))
        for k in range(len(w)):
            w[k] += h
            above = f(w)
            w[k] -= 2 * h
            slopes[k] = (above - f(w)) / (2 * h)
            w[k] += h
        return slopes


@gradient.also_correct
def _() -> None:
    def squared_loss(
        X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float
    ) -> tuple[float, np.ndarray, float]:
        loss, grad_w, grad_b = 0.0, np.zeros(len(w)), 0.0
        for row, target in zip(X, y, strict=True):
            excess = np.dot(row, w) + b - target
            loss, grad_w, grad_b = loss + excess**2, grad_w + 2 * excess * row, grad_b + 2 * excess
        return loss, grad_w, grad_b

    def numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:
        slopes = np.zeros_like(w)
        for k in range(len(w)):
            above, below = w.copy(), w.copy()
            above[k] += h
            below[k] -= h
            slopes[k] = 0.5 * (f(above) - f(below)) / h
        return slopes


@gradient.also_correct
def _() -> None:
    def numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> list:
        slopes = []
        for k, kept in enumerate(w.tolist()):
            w[k] = kept + h
            above = f(w)
            w[k] = kept - h
            slopes.append((above - f(w)) / (2 * h))
            w[k] = kept
        return slopes
