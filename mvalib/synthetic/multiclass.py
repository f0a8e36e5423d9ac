"""Points and small images of several classes, for networks to learn. Labels take turns."""

import numpy as np

GLYPHS = ("nothing", "ring", "cross", "square")
_SIDE = 16


def spirals(count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Points (count, 2) on three arms that each make one turn, and the arm of each."""
    labels, radii = np.arange(count) % 3, rng.uniform(0.15, 1, count)
    angles = 2 * np.pi * (radii + labels / 3) + rng.normal(0, 0.2, count)
    return 2 * radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]), labels


def stripes(count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Noisy images (count, 16, 16, 1) of a wave of any phase, and which of 8 directions it has."""
    labels = np.arange(count) % 8
    rows, cols = np.indices((_SIDE, _SIDE))
    angles = np.pi / 8 * labels[:, None, None]
    along = cols * np.cos(angles) + rows * np.sin(angles)
    waves = np.cos(1.2 * along + rng.uniform(0, 2 * np.pi, angles.shape))
    return (waves + rng.normal(size=waves.shape))[..., None], labels


def glyphs(count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Images (count, 16, 16, 1) of `GLYPHS`, up to 2.5 pixels off centre, and their labels."""
    labels = np.arange(count) % len(GLYPHS)
    centres = (_SIDE - 1) / 2 + rng.uniform(-2.5, 2.5, (2, count, 1, 1))
    down, across = np.abs(np.indices((_SIDE, _SIDE))[:, None] - centres)
    radii = rng.uniform(3, 4.5, (count, 1, 1))
    outer, inner = np.maximum(down, across), np.minimum(down, across)
    to_cross = np.hypot(inner, np.maximum(outer - radii, 0))
    distances = [np.inf, np.hypot(down, across) - radii, to_cross, outer - radii]
    ink = np.exp(-(np.choose(labels[:, None, None], distances) ** 2))
    return (ink + rng.normal(0, 0.05, ink.shape))[..., None], labels
