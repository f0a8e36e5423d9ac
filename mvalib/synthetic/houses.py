"""Cluttered scenes that hold houses, with the box of each."""

import numpy as np

from mvalib.errors import InvalidArgument
from mvalib.synthetic.sketch import Sketch
from mvalib.vision.scan import Scanner, crop_features, window_features

SHAPE = (144, 216)
SIZES = (36, 64)
MOST_TILT = np.radians(40)

# In a box of side 1 about the origin.
_WALLS = np.array([-0.42j, 0.4 - 0.06j, 0.28 - 0.06j, 0.28 + 0.34j])
_OUTLINE = np.concatenate([_WALLS, -_WALLS[:0:-1].conj()])
_DOOR = np.array([-0.19 + 0.08j, -0.04 + 0.08j, -0.04 + 0.34j, -0.19 + 0.34j])
_WINDOW = np.array([0.05 + 0.02j, 0.2 + 0.02j, 0.2 + 0.17j, 0.05 + 0.17j])


def _paint(sketch: Sketch, centre: complex, size: float, tilt: float, grey: float) -> None:
    pose = size * np.exp(1j * tilt)
    sketch.polygon(centre + pose * _OUTLINE, grey)
    for opening in (_DOOR, _WINDOW):
        sketch.polygon(centre + pose * opening, 1 - grey)


def house(size: int = 48) -> np.ndarray:
    """One bright, upright house on a black ground, lit from the right."""
    sketch = Sketch((size, size), 0.0)
    _paint(sketch, size * (0.5 + 0.5j), size, 0, 1.0)
    return sketch.image() * np.minimum(np.geomspace(0.05, 2, size), 1)


def cluttered_scene(
    rng: np.random.Generator, houses: int = 3, tilts: tuple[float, float] = (-MOST_TILT, MOST_TILT)
) -> tuple[np.ndarray, np.ndarray]:
    """An image, and the square boxes (houses, 4) of the houses in it: at most 3.

    Each house is bright or dark, has its own size, and is turned by an angle between the `tilts`.
    Scraps lie behind and in front of them, the light is uneven, and there is noise.
    """
    lane = SHAPE[1] / 3
    if not 0 <= houses <= 3:
        raise InvalidArgument(f"A scene has room for 0 to 3 houses, not {houses}.")
    sketch = Sketch(SHAPE, 0.5)
    sketch.scatter(rng, 90, (5, 24), (0.15, 0.85))
    boxes = np.empty((houses, 4))
    for box, place in zip(boxes, rng.permutation(3), strict=False):
        size = rng.uniform(*SIZES)
        top, left = rng.uniform(0, [SHAPE[0] - size, lane - size]) + [0, place * lane]
        box[:] = top, left, top + size, left + size
        grey = 0.5 + rng.choice([-1, 1]) * rng.uniform(0.3, 0.48)
        _paint(sketch, complex(left + size / 2, top + size / 2), size, rng.uniform(*tilts), grey)
    sketch.scatter(rng, 14, (3, 8), (0.15, 0.85))
    light = np.interp(np.linspace(0, 1, SHAPE[1]), [0, 1], rng.permutation([1, 0.5]))
    return (light * sketch.image() + rng.normal(0, 0.01, SHAPE)).clip(0, 1), boxes


def training_windows(
    rng: np.random.Generator, degrees: float, window: tuple[int, int], cell: int
) -> tuple[np.ndarray, np.ndarray]:
    """HOG blocks (N, rows, cols, 36) and labels: 60 houses, +1, and 1,200 windows of clutter, -1.

    The houses are tilted by `degrees`, give or take 14. Their boxes are a little off, as the
    windows of a scan will be.
    """
    scanner, tilts = Scanner(window, cell), (np.radians(degrees - 14), np.radians(degrees + 14))
    houses: list[np.ndarray] = []
    clutter: list[np.ndarray] = []
    for _ in range(20):
        image, boxes = cluttered_scene(rng, 3, tilts)
        houses.extend(crop_features(image, scanner, boxes + rng.normal(0, 1.5, boxes.shape)))
    for _ in range(4):
        image, _ = cluttered_scene(rng, 0)
        sizes = rng.uniform(*SIZES, (300, 1))
        corners = rng.uniform(0, SHAPE - sizes)
        clutter.extend(window_features(image, scanner, np.hstack([corners, corners + sizes])))
    return np.array(houses + clutter), np.repeat([1, -1], [len(houses), len(clutter)])
