"""Labelled points in the plane. Each function returns `X` (n, 2) and `y` (n,), in random order.

Two-class sets have the labels -1 and +1, half of each. All lie roughly within [-3, 3]².
"""

import numpy as np

from mvalib.errors import InvalidArgument

Labelled = tuple[np.ndarray, np.ndarray]

# `separable` and `overlapping` are best split by the line through CENTRE that is normal to NORMAL.
CENTRE = np.array([0.3, 0.2])
NORMAL = np.array([0.8, 0.6])
_ALONG = np.array([-0.6, 0.8])


def _labels(n: int, classes: int, rng: np.random.Generator) -> np.ndarray:
    if not 2 <= classes <= n:
        raise InvalidArgument(
            f"Cannot draw {n} points from {classes} classes: need 2 ≤ classes ≤ n."
        )
    return rng.permutation(np.arange(n) % classes)


def _signs(n: int, rng: np.random.Generator) -> np.ndarray:
    return 2 * _labels(n, 2, rng) - 1


def _directions(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def separable(n: int, rng: np.random.Generator, gap: float = 0.8) -> Labelled:
    """Two clouds on either side of an empty band that is at least `gap` wide."""
    y = _signs(n, rng)
    across = y * (gap / 2 + rng.rayleigh(0.55, n))
    return CENTRE + np.outer(across, NORMAL) + np.outer(rng.normal(0, 0.9, n), _ALONG), y


def overlapping(
    n: int, rng: np.random.Generator, distance: float = 2.0, spread: float = 0.8
) -> Labelled:
    """Two round Gaussians of standard deviation `spread`, with their means `distance` apart."""
    y = _signs(n, rng)
    return CENTRE + np.outer(y * distance / 2, NORMAL) + rng.normal(0, spread, (n, 2)), y


def with_outliers(
    n: int, rng: np.random.Generator, count: int = 1, across: float = -0.35, along: float = 1.5
) -> Labelled:
    """A `separable` set whose last `count` points are strays of class +1.

    They lie `across` from the best line, and `along` it. A negative `across` is the wrong side; a
    large positive one makes points that are "too right".
    """
    X, y = separable(n - count, rng)
    strays = CENTRE + across * NORMAL + along * _ALONG + rng.normal(0, 0.05 * count, (count, 2))
    return np.vstack([X, strays]), np.concatenate([y, np.ones(count, int)])


def rings(n: int, rng: np.random.Generator, noise: float = 0.2) -> Labelled:
    """Class +1 on a circle of radius 0.9, inside class -1 on a circle of radius 2.1."""
    y = _signs(n, rng)
    radii = np.where(y > 0, 0.9, 2.1) + rng.normal(0, noise, n)
    return radii[:, None] * _directions(rng.uniform(0, 2 * np.pi, n)), y


def moons(n: int, rng: np.random.Generator, noise: float = 0.3) -> Labelled:
    """Two half circles that hook into each other."""
    y = _signs(n, rng)
    arc = 1.6 * _directions(rng.uniform(0, np.pi, n)) - (0.8, 0.4)
    return y[:, None] * arc + rng.normal(0, noise, (n, 2)), y


def xor(n: int, rng: np.random.Generator, noise: float = 0.5) -> Labelled:
    """Four clouds at (±1.2, ±1.2). The label is the product of the signs of the cloud's centre."""
    y = _signs(n, rng)
    side = rng.choice([-1, 1], n)
    return 1.2 * np.column_stack([side, side * y]) + rng.normal(0, noise, (n, 2)), y


def several_classes(
    n: int, rng: np.random.Generator, classes: int = 4, spread: float = 0.45
) -> Labelled:
    """Round clouds labelled 0, 1, ...: class 0 in the middle, and the others on a circle."""
    y = _labels(n, classes, rng)
    centres = 1.9 * (y > 0)[:, None] * _directions(0.4 + 2 * np.pi * y / (classes - 1))
    return centres + rng.normal(0, spread, (n, 2)), y


def streaks(n: int, rng: np.random.Generator) -> Labelled:
    """Two long parallel clouds and a small round one, labelled 0, 1 and 2."""
    y = _labels(n, 3, rng)
    centres = np.array([[-0.3, 0.7], [0.1, -0.2], [1.6, -2.1]])
    spreads = np.array([[1.15, 0.16], [1.15, 0.16], [0.3, 0.3]])
    along, across = _directions(np.array([0.45, 0.45 + np.pi / 2]))
    return centres[y] + rng.normal(0, spreads[y]) @ np.array([along, across]), y
