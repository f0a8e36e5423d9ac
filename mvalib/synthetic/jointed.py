"""Figures whose parts move: a tree of parts in clutter, and small figures to learn parts from."""

import numpy as np

PART_NAMES = ("torso", "head", "left elbow", "left hand", "right elbow", "right hand")
PARENTS = [-1, 0, 0, 2, 0, 4]
OFFSETS = np.array([[0, 0], [-9, 0], [-2, -8], [8, -3], [-2, 8], [8, 3]])

_SHAPE, _STRAYS = (36, 48), 9
_SIDE, _SHIFT = 5, 2
_CORNERS = np.array([[2, 7], [11, 2], [11, 12]])
_MOVES = np.argwhere(np.ones((2 * _SHIFT + 1,) * 2)) - _SHIFT


def tree_scores(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The (6, 36, 48) score maps of six weak part detectors, and the (6, 2) true places.

    Each map has a peak on its part, and nine false peaks that are as high on average.
    """
    truth = [rng.integers([13, 17], [24, 31])]
    for parent, offset in zip(PARENTS[1:], OFFSETS[1:], strict=True):
        truth.append(truth[parent] + offset + rng.integers(-2, 3, 2))
    pixels = np.moveaxis(np.indices(_SHAPE), 0, -1)[:, :, None]
    maps = []
    for place in truth:
        peaks = np.vstack([place, rng.integers(0, _SHAPE, (_STRAYS, 2))])
        bumps = np.exp(-((pixels - peaks) ** 2).sum(axis=3) / 2)
        maps.append((bumps * rng.uniform(0.85, 1.15, len(peaks))).max(axis=2))
    return np.array(maps) + rng.normal(0, 0.02, (len(maps), *_SHAPE)), np.array(truth)


def jointed_figures(count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """(count, 18, 19) images, and their (count,) labels, which alternate between +1 and -1.

    A positive has a cross above two slanted strokes, each up to 2 pixels off its usual place. In a
    negative, the pixels of each part are shuffled, so it has as much ink in the same places.
    """
    y, x = np.indices((_SIDE, _SIDE)) - _SIDE // 2
    glyphs = np.array([x * y == 0, abs(x + y) <= 1, abs(x - y) <= 1], float)
    images, labels = rng.normal(0, 0.25, (count, 18, 19)), np.resize([1, -1], count)
    for image, label in zip(images, labels, strict=True):
        for glyph, (r, c) in zip(glyphs, _CORNERS + rng.choice(_MOVES, len(glyphs)), strict=True):
            ink = glyph if label > 0 else rng.permutation(glyph.ravel()).reshape(glyph.shape)
            image[r : r + _SIDE, c : c + _SIDE] += ink
    return images, labels


def placement_features(images: np.ndarray) -> np.ndarray:
    """The (N, 3, 25, 26) features of each of 25 placements of each part of `jointed_figures`.

    They are the 5×5 pixels there, less their mean, and then minus a tenth of the squared
    distance from the usual place.
    """
    windows = np.lib.stride_tricks.sliding_window_view(images, (_SIDE, _SIDE), axis=(1, 2))
    rows, cols = np.moveaxis(_CORNERS[:, None] + _MOVES, 2, 0)
    pixels = windows[:, rows, cols].reshape(len(images), *rows.shape, -1)
    stretch = np.broadcast_to((_MOVES**2).sum(axis=1)[:, None] / 10, (*pixels.shape[:3], 1))
    return np.concatenate([pixels - pixels.mean(axis=3, keepdims=True), -stretch], axis=3)
