"""Noisy evidence, pixel by pixel, of where an object is."""

import numpy as np


def box_votes(shape: tuple[int, int], rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A (rows, cols) map of votes, mostly positive inside one box and negative outside, and it."""
    size = rng.integers(np.floor_divide(shape, 3), np.floor_divide(shape, 2) + 1)
    top, left = rng.integers(1, shape - size)
    bottom, right = size + (top, left)
    votes = rng.normal(-0.6, 0.7, shape)
    votes[top:bottom, left:right] += 1.2
    return votes, np.array([top, left, bottom, right])


def noisy_shape(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A (32, 40) image of a key, 1 on a ground of 0 with noise of deviation 0.7, and its mask."""
    rows, cols = np.indices((32, 40))
    ring = abs(np.hypot(rows - 15.5, cols - 12) - 7.5) < 3
    shaft = (abs(rows - 14) <= 2) & (cols > 19) & (cols < 38)
    tooth = (rows > 14) & (rows < 24) & (abs(cols - 33) <= 2)
    mask = (ring | shaft | tooth).astype(int)
    return mask + rng.normal(0, 0.7, mask.shape), mask
