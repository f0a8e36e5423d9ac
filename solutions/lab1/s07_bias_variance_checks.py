"""Checks of exercise 1.10."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

split = Exercise("bias_variance", "1.10", "bias and variance", points=2)
split.hints(
    "A column of the predictions holds what all the repeats say at one point. The bias is how far "
    "that column's mean is from the truth, and the variance is how much the column spreads around "
    "its own mean.",
    "Average over the repeats first, which leaves one mean prediction for each point. Square each "
    "point's bias before you average over the points, or biases of opposite signs will cancel.",
    "The error is the mean squared difference between the predictions and the noisy targets. The "
    "squared bias is the mean squared difference between the mean predictions and the truth. The "
    "variance is the mean squared difference between the predictions and their own column's mean. "
    "Return the three in that order.",
)


@split.cases("bias_variance", returns=("error", "bias²", "variance"))
def _(rng: np.random.Generator) -> Cases:
    for when, repeats, points in (
        ("there are more repeats than points", 7, 3),
        ("there are more points than repeats", 2, 6),
        ("there are as many repeats as points", 4, 4),
    ):
        truth = 3 * rng.normal(size=points)
        bias = rng.uniform(1, 2, points) * (-1) ** np.arange(points)
        scatter, noise = rng.normal(size=(2, repeats, points))
        yield case(when, predictions=truth + bias + scatter, truth=truth, targets=truth + noise)


BIAS = "np.mean((predictions.mean(axis=0) - truth) ** 2)"

split.mistake(
    "Your bias is not squared, so misses above and below the truth cancel.",
    {BIAS: "np.mean(predictions.mean(axis=0) - truth)"},
)
split.mistake(
    "You average the bias over the points and then square it, so misses above and below cancel. "
    "Square it at each point first.",
    {BIAS: "np.mean(predictions.mean(axis=0) - truth) ** 2"},
)
split.mistake(
    "Your bias² compares each prediction with the truth, so it holds the variance too. The bias is "
    "that of the mean prediction.",
    {"predictions.mean(axis=0) - truth": "predictions - truth"},
)
split.mistake(
    "Your bias is measured against the noisy targets, so it holds the noise too. Which argument "
    "is f?",
    {"- truth)": "- targets)"},
)
split.mistake(
    "Your variance is taken along each fitted curve. Take it across the repeats, at each point.",
    {"var(axis=0)": "var(axis=1)"},
)
split.mistake(
    "Your variance is that of all the predictions together, which includes the shape of the curve. "
    "Take it across the repeats, at each point.",
    {"var(axis=0)": "var()"},
)
split.mistake(
    "Your variance divides by R - 1. The parts add up when it divides by R.",
    {"var(axis=0)": "var(axis=0, ddof=1)"},
)
split.mistake(
    "Your error is measured against the truth, so it lacks the noise. Use the new measurements.",
    {"predictions - targets": "predictions - truth"},
)
split.mistake(
    "Your bias² uses one mean of all the predictions. Each point has its own, across the repeats.",
    {"predictions.mean(axis=0)": "predictions.mean()"},
)


@split.also_correct
def _() -> None:
    def bias_variance(predictions: np.ndarray, truth: np.ndarray, targets: np.ndarray) -> tuple:
        R, M = predictions.shape
        error = bias2 = variance = 0.0
        for j in range(M):
            mean = sum(predictions[:, j]) / R
            error += sum((targets[:, j] - predictions[:, j]) ** 2) / R
            bias2 += (truth[j] - mean) ** 2
            variance += sum(predictions[:, j] ** 2) / R - mean**2
        return error / M, bias2 / M, variance / M


@split.also_correct
def _() -> None:
    def bias_variance(
        predictions: np.ndarray, truth: np.ndarray, targets: np.ndarray
    ) -> np.ndarray:
        parts = [
            (np.mean((column - measured) ** 2), (np.mean(column) - f) ** 2, np.std(column) ** 2)
            for column, f, measured in zip(predictions.T, truth, targets.T, strict=True)
        ]
        return np.mean(parts, axis=0)
