"""The settings of a scan, and what follows from them: the pyramid's levels, and their features."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from mvalib.errors import UserError
from mvalib.vision.arguments import require_above, require_number, require_whole
from mvalib.vision.hog import stacked_hog
from mvalib.vision.memory import batches
from mvalib.vision.resampling import MOST_PIXELS, as_size, resample

# A level is made from the nearest one that is at least this much larger. Each interpolation blurs
# a little: at this spacing the blur settles at about what is needed against aliasing.
LEAST_SHRINK = 1.18
# Small levels, or patches, are described together, up to this many pixels.
BATCH = 220_000


@dataclass(frozen=True)
class Scanner:
    """The settings of a scan: which windows to visit, and how to describe them.

    window : (height, width) in pixels of a level; multiples of `cell`.
    cell : the stride of the window, and of the features, in pixels of a level.
    features : maps a level (float32; grey or RGB, as the image is) to (rows, cols, D), where entry
        [i, j] describes a square of n × n cells whose first cell is [i, j]. So rows is
        H // cell - n + 1; n is 2 for HOG blocks and 1 for plain cells. None is `hog(level, cell)`.
    step : the ratio of sizes between neighbouring levels.
    smallest, largest : the range of box heights to look for, in pixels of the image. By default,
        from the window's own height to whatever fits. A lower `smallest` enlarges the image.
    pad : cells added around each level by repeating its edge, so that boxes may overhang.
    interpolate : whether the default HOG shares each vote between two bins, as in `hog`.
    """

    window: tuple[int, int]
    cell: int = 8
    features: Callable[[np.ndarray], np.ndarray] | None = None
    step: float = 1.2
    smallest: float | None = None
    largest: float | None = None
    pad: int = 0
    interpolate: bool = False

    def __post_init__(self) -> None:
        require_whole(cell=self.cell)
        require_whole(0, pad=self.pad)
        require_above(1.005, step=self.step)
        height, width = as_size(self.window, "window")
        if height % self.cell or width % self.cell:
            raise UserError(f"The window {self.window} must be whole cells of {self.cell} pixels.")
        if self.features is None and min(height, width) < 2 * self.cell:
            raise UserError(f"The window {self.window} must hold a HOG block: two cells each way.")
        if self.interpolate and self.features is not None:
            raise UserError("interpolate is for the default HOG: do not give features too.")
        smallest = height if self.smallest is None else self.smallest
        require_above(0, smallest=smallest)
        if self.largest is not None:
            require_number(largest=self.largest)
            if self.largest < smallest:
                raise UserError(f"largest ({self.largest}) is below smallest ({smallest}).")


def level_shapes(shape: tuple[int, ...], scanner: Scanner) -> list[tuple[int, int]]:
    """The (height, width) of each level that is scanned in an image of this shape."""
    height, width = scanner.window
    least = [max(1, side - 2 * scanner.pad * scanner.cell) for side in scanner.window]
    first = (scanner.smallest or height) / height
    if first < 1 and shape[0] * shape[1] > MOST_PIXELS * first**2:
        raise UserError(
            f"smallest={scanner.smallest} would enlarge the image {1 / first:.0f} times: raise it."
        )
    shapes: list[tuple[int, int]] = []
    while True:
        scale = first * scanner.step ** len(shapes)
        rows, cols = round(shape[0] / scale), round(shape[1] / scale)
        if (
            rows < least[0]
            or cols < least[1]
            or scale * height > (scanner.largest or np.inf) + 1e-9
        ):
            break
        shapes.append((rows, cols))
    if not shapes:
        raise UserError(
            f"The image is {shape[0]}×{shape[1]} pixels, smaller than the smallest window of"
            f" {first * height:g}×{first * width:g}: use a larger image or a smaller window."
        )
    return shapes


def make_levels(pixels: np.ndarray, shapes: list[tuple[int, int]]) -> Iterator[np.ndarray]:
    """The image at each of these ever smaller shapes."""
    sources = [pixels]
    for shape in shapes:
        while len(sources) > 1 and sum(sources[1].shape[:2]) >= LEAST_SHRINK * sum(shape):
            del sources[0]
        source = sources[0]
        same = shape == source.shape[:2]
        level = source if same else resample(source, (0, 0, *source.shape[:2]), shape)
        if level.size < pixels.size:
            sources.append(level)
        yield level


def padded(level: np.ndarray, scanner: Scanner) -> np.ndarray:
    """The level with the scanner's `pad` around it."""
    if margin := scanner.pad * scanner.cell:
        return np.pad(level, [(margin, margin)] * 2 + [(0, 0)] * (level.ndim - 2), mode="edge")
    return level


def in_batches(images: Iterable[np.ndarray], scanner: Scanner) -> Iterator[list[np.ndarray]]:
    """The images in lists that `describe` takes: a user's feature function takes one at a time."""
    return batches(images, np.size, BATCH if scanner.features is None else 0)


def describe(images: list[np.ndarray], scanner: Scanner) -> tuple[np.ndarray, tuple[int, ...]]:
    """The features of a batch of images, one below another, and the shape of one window's."""
    if scanner.features is None:
        grid = stacked_hog(images, scanner.cell, interpolate=scanner.interpolate)
    else:
        grid = _checked(np.asarray(scanner.features(images[0]), np.float32), images[0], scanner)
    lost = images[0].shape[1] // scanner.cell - grid.shape[1]
    rows, cols = (side // scanner.cell - lost for side in scanner.window)
    return grid, (rows, cols, grid.shape[2])


def _checked(grid: np.ndarray, image: np.ndarray, scanner: Scanner) -> np.ndarray:
    rows, cols = image.shape[0] // scanner.cell, image.shape[1] // scanner.cell
    lost = rows - len(grid) if grid.ndim == 3 else -1
    if not 0 <= lost < min(scanner.window) // scanner.cell or cols - grid.shape[1] != lost:
        raise UserError(
            f"For {rows}×{cols} cells of {scanner.cell} pixels the feature function returned shape"
            f" {grid.shape}, not ({rows} - n + 1, {cols} - n + 1, D): does it use the same cell?"
        )
    if not np.isfinite(grid).all():
        raise UserError("The feature function returned NaN or infinity: is a flat patch to blame?")
    return grid


def unstack(stacked: np.ndarray, images: list[np.ndarray], cell: int) -> list[np.ndarray]:
    """Each image's own part of the features, or scores, of a batch. The first is the widest."""
    sizes = [(image.shape[0] // cell, image.shape[1] // cell) for image in images]
    tops = list(accumulate((rows for rows, _ in sizes), initial=0))
    lost_rows, lost_cols = tops[-1] - len(stacked), sizes[0][1] - stacked.shape[1]
    return [
        stacked[top : top + rows - lost_rows, : cols - lost_cols]
        for top, (rows, cols) in zip(tops, sizes, strict=False)
    ]
