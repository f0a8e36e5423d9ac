"""A loose-jointed figure of four parts, among stray copies of those same parts."""

import numpy as np
from scipy import ndimage

SHAPE = (64, 88)
ANCHORS = np.array([[-13, 0], [11, -10], [11, 10]])
_REACH, _STRAYS, _WOBBLE = 3, 8, 2.5


def _glyphs() -> np.ndarray:
    """The root, a block; then the parts: a ring and two slanted strokes."""
    y, x = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
    block = (abs(x) <= 1) & (abs(y) <= 3)
    ring = abs(np.hypot(x, y) - 2.6) < 0.7
    return np.array([block, ring, abs(x + y) <= 1, abs(x - y) <= 1], dtype=float)


def figure_among_parts(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """An image, the score maps of the root and 3 parts (4, rows, cols), and their true places.

    Each score is the correlation with that glyph, scaled to be about 1 on a copy of it.
    """
    root = rng.integers([22, 20], np.subtract(SHAPE, 20))
    wobble = rng.normal(0, _WOBBLE, ANCHORS.shape).round().clip(-4, 4).astype(int)
    truth = np.vstack([root, root + ANCHORS + wobble])
    places = list(truth)
    while len(places) < len(truth) * (1 + _STRAYS):
        place = rng.integers(_REACH, np.subtract(SHAPE, _REACH))
        if np.abs(places - place).max(axis=1).min() > 2 * _REACH + 1:
            places.append(place)

    glyphs = _glyphs()
    image = rng.normal(0.2, 0.05, SHAPE)
    for k, (row, col) in enumerate(np.array(places) - _REACH):
        image[row : row + 2 * _REACH + 1, col : col + 2 * _REACH + 1] += 0.6 * glyphs[k % 4]
    templates = glyphs - glyphs.mean(axis=(1, 2), keepdims=True)
    scores = [ndimage.correlate(image, w / (0.6 * np.sum(w**2))) for w in templates]
    return image.clip(0, 1), np.array(scores), truth
