"""Pairs of views under a known homography, and cluttered scenes with known boxes."""

import numpy as np
from skimage.transform import matrix_transform


def similarity(shape: tuple[int, ...], angle: float = 0, zoom: float = 1) -> np.ndarray:
    """The homography on (row, col) that turns an image by `angle` and zooms it about its centre."""
    cos, sin = zoom * np.cos(angle), zoom * np.sin(angle)
    H = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    centre = (np.array(shape[:2]) - 1) / 2
    H[:2, 2] = centre - H[:2, :2] @ centre
    return H


def random_homography(rng: np.random.Generator, size: int) -> np.ndarray:
    """A turn, a zoom and clear perspective, for points in a square of this size."""
    H = similarity((size, size), rng.uniform(0.3, 1), rng.uniform(1.1, 1.4))
    H[2, :2] = rng.uniform(0.1, 0.25, 2) * [1, -1] / size
    return H


def noisy_matches(
    rng: np.random.Generator, good: int, wrong: int, noise: float, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Points P, their partners Q, which of these matches are good, and the true homography.

    A good match is off by Gaussian `noise`, and a wrong one by a tenth to a half of `size`.
    """
    H = random_homography(rng, size)
    P = rng.uniform(0, size, (good + wrong, 2))
    is_good = rng.permutation(len(P)) < good
    away = size * rng.uniform(0.1, 0.5, len(P)) * np.exp(2j * np.pi * rng.random(len(P)))
    errors = np.where(is_good[:, None], rng.normal(0, noise, P.shape), np.c_[away.real, away.imag])
    return P, matrix_transform(P, H) + errors, is_good, H
