"""A flat collage, and other views of it under a known homography and a known light."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from skimage.transform import matrix_transform

from mvalib.synthetic.sketch import Sketch


@dataclass(frozen=True)
class View:
    """An image, where some chosen (row, col) points lie in it, and how much it is enlarged."""

    image: np.ndarray
    points: np.ndarray
    zoom: float = 1.0


def collage(rng: np.random.Generator, shape: tuple[int, int], repeats: int = 0) -> np.ndarray:
    """Scraps of grey paper in a heap, with a row of `repeats` equal tiles across the middle."""
    sketch = Sketch(shape, 0.5)
    sketch.scatter(rng, shape[0] * shape[1] // 70, (3, 14), (0.05, 0.95))
    for k in range(repeats):
        centre = complex(shape[1] / 2 + 22 * (k - (repeats - 1) / 2), shape[0] / 2)
        sketch.polygon(centre + np.array([-11 - 20j, 11 - 20j, 11 + 20j, -11 + 20j]), 0.85)
        sketch.polygon(centre + np.array([-5 - 4j, 2 - 4j, 2 + 3j, -5 + 3j]), 0.1)
        sketch.polygon(centre + np.array([3 + 5j, 8 + 5j, 3 + 11j]), 0.3)
    return sketch.image()


def warped(image: np.ndarray, H: np.ndarray, shape: tuple[int, ...] | None = None) -> np.ndarray:
    """The view in which the point p of `image` lies at H p. It is NaN where `image` has nothing."""
    shape = shape or image.shape
    sources = matrix_transform(np.indices(shape).reshape(2, -1).T, np.linalg.inv(H))
    return ndimage.map_coordinates(image, sources.T, cval=np.nan, order=3).reshape(shape)


def photograph_pair(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Two noisy, overlapping views of a collage, and the homography from the first to the second.

    The second is taken further to the right, turned, closer, at a slant and in a duller light.
    """
    shape, wall = (150, 200), collage(rng, (290, 440), repeats=6)
    to_first = np.array([[1, 0, -70], [0, 1, -80], [0, 0, 1]])
    aside = np.array([[1, 0, 0], [0, 1, -80], [3e-4, -4e-4, 1]])
    H = similarity(shape, np.radians(25), 1.15) @ aside
    first, second = warped(wall, to_first, shape), 0.2 + 0.6 * warped(wall, H @ to_first, shape)
    return first + rng.normal(0, 0.01, shape), second + rng.normal(0, 0.01, shape), H / H[2, 2]


def changed_views(rng: np.random.Generator) -> tuple[View, dict[str, View]]:
    """25 points of a collage, and the same points after each of five changes."""
    image = collage(rng, (200, 200))
    points = 100.0 + 18 * (np.indices((5, 5)).reshape(2, -1).T - 2)
    light = np.where(np.arange(200) // 36 % 2, 1.0, 0.4)
    changes = {
        "0.4 I + 0.3": View(0.4 * image + 0.3, points),
        "shadows": View(light * image, points),
        "2 pixels off": View(image, points + [0, 2]),
    }
    for name, angle, zoom in (("turned 40°", 40, 1.0), ("zoomed 1.5×", 0, 1.5)):
        H = similarity(image.shape, np.radians(angle), zoom)
        view = np.nan_to_num(warped(image, H), nan=0.5)
        changes[name] = View(view, matrix_transform(points, H), zoom)
    return View(image, points), changes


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
