"""Samples with many features, whose true structure is known."""

import numpy as np
from scipy.special import expit

from mvalib.errors import InvalidArgument


def gaussian_classes(
    n: int, correlation: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`X` (n, 20), labels `y` (n,), half of each, and the true P(y = +1 | x) of each sample.

    Within a class, the features have variance 1 and every two have this `correlation`.
    """
    if not 0 <= correlation < 1:
        raise InvalidArgument(f"The correlation must be at least 0 and below 1, not {correlation}.")
    mean = np.linspace(0, 0.5, 20)
    covariance = correlation + (1 - correlation) * np.eye(len(mean))
    y = rng.permutation(2 * (np.arange(n) % 2) - 1)
    X = np.outer(y, mean) + rng.standard_normal((n, len(mean))) @ np.linalg.cholesky(covariance).T
    return X, y, expit(X @ np.linalg.solve(covariance, 2 * mean))


def near_a_subspace(n: int, k: int, rng: np.random.Generator) -> np.ndarray:
    """`X` (n, k): variances 9, 4 and 1 along three directions, plus 0.04 of noise along all."""
    if k < 3:
        raise InvalidArgument(f"Three directions need at least 3 features, not {k}.")
    directions = np.linalg.qr(rng.standard_normal((k, 3)))[0]
    return rng.normal(0, (3, 2, 1), (n, 3)) @ directions.T + rng.normal(0, 0.2, (n, k))
