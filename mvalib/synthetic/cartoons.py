"""Cartoon faces that vary in three known ways."""

import numpy as np

SIDE = 25


def _spot(row: float, col: float, height: float, width: float) -> np.ndarray:
    rows, cols = np.indices((SIDE, SIDE))
    return np.exp(-((((rows - row) / height) ** 2 + ((cols - col) / width) ** 2) ** 2))


def cartoon_faces(n: int, rng: np.random.Generator) -> np.ndarray:
    """(n, 625) flattened faces. The side light varies most, then the mouth, then the eyes."""
    head = _spot(12, 12, 11, 9)
    eyes, mouth = _spot(9, 8, 1.6, 2.2) + _spot(9, 16, 1.6, 2.2), _spot(17, 12, 1.8, 4.5)
    side_light = head * np.linspace(-1, 1, SIDE)
    mean = 0.1 + 0.6 * head - 0.35 * eyes - 0.3 * mouth
    amounts = rng.uniform(-1, 1, (n, 3)) * [0.4, 0.3, 0.18]
    variations = np.reshape([side_light, mouth, eyes], (3, -1))
    return mean.ravel() + amounts @ variations + rng.normal(0, 0.01, (n, SIDE**2))
