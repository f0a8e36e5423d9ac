"""Noisy samples of a known curve."""

import numpy as np

NOISE = 0.2


def true_curve(x: np.ndarray) -> np.ndarray:
    """The function to be learnt, on [-1, 1]. It is smooth, and no polynomial."""
    return np.sin(np.pi * x) + 0.5 * x + 1.0


def noisy_curve(
    n: int, rng: np.random.Generator, noise: float = NOISE
) -> tuple[np.ndarray, np.ndarray]:
    """`x` (n,), ascending, one in each n-th of [-1, 1], and `y = true_curve(x)` + noise."""
    x = 2 * (np.arange(n) + rng.random(n)) / n - 1
    return x, true_curve(x) + noise * rng.standard_normal(n)
