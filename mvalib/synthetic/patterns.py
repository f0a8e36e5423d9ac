"""Images whose truth is known: overlapping shapes, waves, textures and dots."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from mvalib.errors import InvalidArgument

Shape = tuple[int, int]
Numbers = Sequence[float] | np.ndarray


def _along(shape: Shape, angle: float, origin: Numbers = (0, 0)) -> np.ndarray:
    """How far each pixel lies from `origin` in the direction `angle`."""
    rows, cols = np.indices(shape)
    return (cols - origin[1]) * np.cos(angle) + (rows - origin[0]) * np.sin(angle)


def _distance(shape: Shape, centre: Numbers) -> np.ndarray:
    rows, cols = np.indices(shape)
    return np.hypot(rows - centre[0], cols - centre[1])


def _coverage(depth: np.ndarray) -> np.ndarray:
    """The share of each pixel that a shape covers, from how deep inside it the centre lies."""
    return np.clip(depth + 0.5, 0, 1)


def _rectangle_depth(
    shape: Shape, centre: Numbers, angle: float, length: float, width: float
) -> np.ndarray:
    return np.minimum(
        length / 2 - np.abs(_along(shape, angle, centre)),
        width / 2 - np.abs(_along(shape, angle + np.pi / 2, centre)),
    )


def collage(shape: Shape, count: int, size: float, rng: np.random.Generator) -> np.ndarray:
    """`count` discs and rectangles about `size` pixels across, in random greys, one on another."""
    image = np.full(shape, 0.5)
    for k in range(count):
        centre, (length, width) = rng.uniform(0, shape), size * rng.uniform(0.5, 1.5, 2)
        if k % 2:
            depth = width / 2 - _distance(shape, centre)
        else:
            depth = _rectangle_depth(shape, centre, rng.uniform(0, np.pi), length, width)
        image += _coverage(depth) * (rng.uniform(0.1, 0.9) - image)
    return image


def half_in_shadow(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The image with its left side in shadow and its right side in glare, and a little noise."""
    light = np.linspace(0, 1, image.shape[1]) ** 2
    return (0.25 + 0.45 * light) * image + 0.3 * light + rng.normal(0, 0.004, image.shape)


def view(
    image: np.ndarray, centre: Numbers, side: int, angle: float = 0, zoom: float = 1
) -> np.ndarray:
    """A square of `side` pixels around `centre`, its content turned by `angle` and magnified."""
    middle = ((side - 1) / 2,) * 2
    rows = centre[0] + _along((side, side), angle + np.pi / 2, middle) / zoom
    cols = centre[1] + _along((side, side), angle, middle) / zoom
    return ndimage.map_coordinates(image, [rows, cols], order=1, mode="nearest")


def badge(side: int, rng: np.random.Generator) -> np.ndarray:
    """A square of mid grey, with a random ring of light and dark spots around its centre."""
    image = np.full((side, side), 0.5)
    for sign in (1, -1) * 4:
        radius, angle = side * rng.uniform(0.08, 0.2), rng.uniform(0, 2 * np.pi)
        centre = (side - 1) / 2 + radius * np.array([np.sin(angle), np.cos(angle)])
        image += 0.3 * sign * np.exp(-0.5 * (_distance(image.shape, centre) / (radius / 4)) ** 2)
    return np.clip(image, 0, 1)


def wave(shape: Shape, omega: float, theta: float, phase: float = 0) -> np.ndarray:
    """A cosine between -1 and 1, of `omega` radians per pixel in the direction `theta`."""
    return np.cos(omega * _along(shape, theta) + phase)


def fading_stripes(shape: Shape, omega: float) -> tuple[np.ndarray, np.ndarray]:
    """Upright, slightly bent stripes on mid grey, and their amplitude at each pixel."""
    rows, cols = shape
    amplitude = sum(
        height * np.exp(-0.5 * (_distance(shape, (rows / 2, at * cols)) / (cols / 8)) ** 2)
        for height, at in ((0.4, 0.3), (0.2, 0.72))
    )
    bend = np.sin(2 * np.pi * np.arange(rows) / rows)[:, None]
    return 0.5 + amplitude * np.cos(omega * np.arange(cols) + 0.6 * bend), np.asarray(amplitude)


def _grain(shape: Shape, omega: float, theta: float, rng: np.random.Generator) -> np.ndarray:
    """Irregular stripes of mean 0 and variance 1: many waves, all near this one."""
    waves = rng.normal((omega, theta, 0), (0.1 * omega, 0.12, 10), (24, 3))
    total = np.sum([wave(shape, *settings) for settings in waves], axis=0)
    return (total - total.mean()) / total.std()


def texture_mosaic(side: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Four textures of one mean and one variance, and the label, 0 to 3, of each pixel."""
    shape = (side, side)
    labels = 2 * (_along(shape, 1.75, (side / 2,) * 2) > 0) + (
        _along(shape, 0.3, (side / 2,) * 2) > 0
    )
    image = np.zeros(shape)
    for label, settings in enumerate([(1.4, 0), (0.7, np.pi / 4), (0.7, 0), (1.4, np.pi / 2)]):
        grain = _grain(shape, *settings, rng)[labels == label]
        image[labels == label] = 0.5 + 0.13 * (grain - grain.mean()) / grain.std()
    return np.clip(image, 0, 1), labels


def discs(shape: Shape, where: np.ndarray, contrast: float | np.ndarray = 1.0) -> np.ndarray:
    """Discs of this contrast on a ground of 0. Each row of `where` is (row, col, radius)."""
    image = np.zeros(shape)
    for (*centre, radius), height in zip(where, np.broadcast_to(contrast, len(where)), strict=True):
        image += height * _coverage(radius - _distance(shape, centre))
    return image


def polka_dots(
    shape: Shape, radii: Numbers, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Light and dark dots on mid grey, well apart, and the (row, col, radius) of each."""
    dots = np.empty((0, 3))
    for radius in sorted(radii, reverse=True):
        places = rng.uniform(0, shape, (2000, 2))
        gaps = np.linalg.norm(places[:, None] - dots[:, :2], axis=2) - 1.5 * dots[:, 2]
        room = np.column_stack([gaps, places, np.subtract(shape, 1) - places]).min(axis=1)
        free = places[room > 1.5 * radius + 1]
        if not len(free):
            raise InvalidArgument(
                f"A dot of radius {radius:g} finds no room: use fewer, or more pixels."
            )
        dots = np.vstack([dots, [*free[0], radius]])
    return 0.5 + discs(shape, dots, 0.45 * (-1) ** np.arange(len(dots))), dots


def dots_and_wires(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Eight dots between two long wires, and the dots' (row, col, radius). Only noise is random."""
    shape = (96, 144)
    dots = np.array([(40 + 16 * (k % 2), 16 + 16 * k, 3.2 + 0.4 * k) for k in range(8)])
    rows, cols = np.indices(shape)
    wires = [14 + 4 * np.sin(cols / 30), 82 + 3 * np.cos(cols / 24)]
    image = 0.3 + discs(shape, dots, 0.5) + sum(0.5 * _coverage(3 - abs(rows - y)) for y in wires)
    return image + rng.normal(0, 0.04, shape), dots


def outlines() -> tuple[np.ndarray, np.ndarray]:
    """A disc, a square and a faint disc, and each pixel's distance to the nearest outline."""
    shape = (64, 144)
    depths = [
        17 - _distance(shape, (31.3, 26.4)),
        _rectangle_depth(shape, (32, 73), 0.4, 32, 32),
        15 - _distance(shape, (32.4, 119.2)),
    ]
    layers = (c * _coverage(depth) for c, depth in zip((0.5, 0.5, 0.2), depths, strict=True))
    return 0.25 + np.sum(list(layers), axis=0), np.abs(depths).min(axis=0)


def patchwork(shape: Shape, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Six regions that differ in grey, in stripes or in both, and a mask of their boundaries."""
    seeds = (np.indices((2, 3)).reshape(2, -1).T + rng.uniform(0.15, 0.85, (6, 2))) / (2, 3) * shape
    labels = np.argmin([_distance(shape, seed) for seed in seeds], axis=0)
    looks = [(0.3, None), (0.5, None), (0.7, None), (0.5, 0), (0.5, np.pi / 4), (0.5, np.pi / 2)]
    image = rng.normal(0, 0.02, shape)
    for label, (grey, theta) in zip(rng.permutation(6), looks, strict=True):
        stripes = 0 if theta is None else 0.25 * wave(shape, 1.3, theta + rng.normal(0, 0.1))
        image += (labels == label) * (grey + stripes)
    return image, ndimage.maximum_filter(labels, 2) != ndimage.minimum_filter(labels, 2)
