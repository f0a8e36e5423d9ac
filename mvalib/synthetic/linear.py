"""Targets that are a noisy linear function of their features."""

import numpy as np

from mvalib.errors import InvalidArgument


def linear_problem(n: int, k: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """`X` (n, k), with columns of unequal means and spreads, and `y` (n,), far from zero."""
    X = rng.normal(size=(n, k)) * rng.uniform(0.6, 1.8, k) + rng.uniform(0.5, 1, k)
    return X, X @ rng.normal(size=k) + 10 + rng.normal(size=n)


def sparse_problem(
    n: int, k: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`X` (n, k), `y` (n,) with noise of variance 1, and the true `w` (k,), with four non-zeros."""
    if k < 4:
        raise InvalidArgument(f"Four features matter, so k must be at least 4, not {k}.")
    w = np.zeros(k)
    w[(2 * np.arange(4) + 1) * k // 8] = 3.0, -2.0, 1.5, -1.0
    X = rng.standard_normal((n, k))
    return X, X @ w + 2 + rng.standard_normal(n), w
