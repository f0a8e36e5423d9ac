"""Slide a linear template over an image pyramid, and get the features of the windows it visits.

scanner = Scanner(window=(48, 32))
X = window_features(image, scanner, training_boxes)       # (N, *template_shape(scanner))
...                                                       # fit w and b to X.reshape(N, -1)
boxes, scores = scan(image, scanner, w, b, threshold=0)   # then suppress the overlaps
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_above, require_number, require_whole
from mvalib.vision.hog import hog
from mvalib.vision.images import as_float, as_grey
from mvalib.vision.resampling import MOST_PIXELS, as_boxes, as_size, crops, resample

# A level is made from the nearest one that is at least this much larger. Each interpolation blurs
# a little: at this spacing the blur settles at about what is needed against aliasing.
LEAST_SHRINK = 1.18
# Scores are computed in strips of about this many partial products.
STRIP = 1 << 18


@dataclass(frozen=True)
class Scanner:
    """Which windows to visit, and how to describe them.

    window : (height, width) in pixels of a level; multiples of `cell`.
    cell : the stride of the window, and of the features, in pixels of a level.
    features : maps a level (float32; grey or RGB, as the image is) to (rows, cols, D), where entry
        [i, j] describes a square of n × n cells whose first cell is [i, j]. So rows is
        H // cell - n + 1; n is 2 for HOG blocks and 1 for plain cells. None is `hog(level, cell)`.
    step : the ratio of sizes between neighbouring levels.
    smallest, largest : the range of box heights to look for, in pixels of the image. By default,
        from the window's own height to whatever fits. A lower `smallest` enlarges the image.
    pad : cells added around each level by repeating its edge, so that boxes may overhang.
    """

    window: tuple[int, int]
    cell: int = 8
    features: Callable[[np.ndarray], np.ndarray] | None = None
    step: float = 1.2
    smallest: float | None = None
    largest: float | None = None
    pad: int = 0

    def __post_init__(self) -> None:
        require_whole(cell=self.cell)
        require_whole(0, pad=self.pad)
        require_above(1.005, step=self.step)
        height, width = as_size(self.window, "window")
        if height % self.cell or width % self.cell:
            raise UserError(f"The window {self.window} must be whole cells of {self.cell} pixels.")
        if self.features is None and min(height, width) < 2 * self.cell:
            raise UserError(f"The window {self.window} must hold a HOG block: two cells each way.")
        smallest = height if self.smallest is None else self.smallest
        require_above(0, smallest=smallest)
        if self.largest is not None:
            require_number(largest=self.largest)
            if self.largest < smallest:
                raise UserError(f"largest ({self.largest}) is below smallest ({smallest}).")


def pyramid(
    image: ArrayLike, step: float = 1.2, least: tuple[int, int] = (16, 16)
) -> list[np.ndarray]:
    """The image and ever smaller copies: level k has shape round((H, W) / step**k).

    It ends with the last level that is at least `least` (height, width). These are the levels that
    `scan` visits. A box on a level maps back by the factors H / level height and W / level width.
    """
    pixels = as_float(image)
    # Each pixel is its own cell and its own feature, so that any least size is a valid window.
    return list(_levels(pixels, _level_shapes(pixels.shape, Scanner(least, 1, as_float, step))))


def template_shape(scanner: Scanner, colour: bool = False) -> tuple[int, ...]:
    """(rows, cols, D) of one window's features, for grey or for colour images."""
    blank = np.zeros((*scanner.window, 3) if colour else scanner.window, np.float32)
    return _describe(blank, scanner).shape


def score_map(features: ArrayLike, template: ArrayLike) -> np.ndarray:
    """s[i, j] = Σ features[i + u, j + v] · template[u, v], wherever the template fits whole.

    features : (R, C, D).  template : (r, c, D).  Returns (R - r + 1, C - c + 1).
    """
    grid, weights = np.asarray(features, np.float32), np.asarray(template, np.float32)
    if not (
        grid.ndim == weights.ndim == 3
        and weights.size
        and grid.shape[2] == weights.shape[2]
        and grid.shape[0] >= weights.shape[0]
        and grid.shape[1] >= weights.shape[1]
    ):
        raise UserError(f"A template of shape {weights.shape} does not fit features {grid.shape}.")
    (rows, cols, depth), (r, c) = grid.shape, weights.shape[:2]
    scores = np.empty((rows - r + 1, cols - c + 1), np.float32)
    strip = max(4 * r, STRIP // (r * c * cols))
    for top in range(0, len(scores), strip):
        count = min(strip, len(scores) - top)
        # One product scores every template cell at every place. A window's terms then lie along
        # a diagonal of the result, which a strided view sums without a copy.
        parts = weights.reshape(-1, depth) @ grid[top : top + count + r - 1].reshape(-1, depth).T
        size, span = parts.shape[1], count * cols - c + 1
        terms = as_strided(parts, (r, c, span), (4 * (c * size + cols), 4 * (size + 1), 4))
        sums = np.empty((count, cols), np.float32)
        np.add.reduce(terms, axis=(0, 1), out=sums.ravel()[:span])
        scores[top : top + count] = sums[:, : cols - c + 1]
    return scores


def scan(
    image: ArrayLike,
    scanner: Scanner,
    template: ArrayLike,
    bias: float = 0.0,
    threshold: float = -np.inf,
) -> tuple[np.ndarray, np.ndarray]:
    """Every window whose score, ⟨features, template⟩ + bias, is above the threshold.

    template : of shape `template_shape(scanner)`, or that flattened.
    Returns boxes (N, 4), as (top, left, bottom, right) in the image's own pixels, and scores (N,).
    They come level by level, smallest boxes first, then row by row. Overlaps are not suppressed.
    An image in which no window fits is an error.
    """
    require_number(bias=bias, threshold=threshold)
    weights = np.asarray(template, np.float32)
    if not np.isfinite(weights).all():
        raise UserError("The template holds NaN or infinity.")
    pixels = _pixels(image, scanner)
    shapes = _level_shapes(pixels.shape, scanner)
    kept, scores, widths = [], [], []
    for level in _levels(pixels, shapes):
        grid, shape = _feature_map(level, scanner)
        if weights.shape not in (shape, (shape[0] * shape[1] * shape[2],)):
            raise UserError(
                f"The template has shape {weights.shape}, but a window's features have {shape}."
            )
        level_scores = score_map(grid, weights.reshape(shape)) + np.float32(bias)
        kept.append(np.flatnonzero(level_scores > threshold))
        scores.append(level_scores.take(kept[-1]))
        widths.append(level_scores.shape[1])
    counts = [len(each) for each in kept]
    places = np.column_stack(np.divmod(np.concatenate(kept), np.repeat(widths, counts)))
    scales = np.divide(pixels.shape[:2], shapes).repeat(counts, axis=0)
    return _boxes(places, scales, scanner), np.concatenate(scores)


def nearest_windows(image: ArrayLike, scanner: Scanner, boxes: ArrayLike) -> np.ndarray:
    """For each box, the box of the scan's nearest window: nearest in area, then in centre."""
    shape = as_float(image).shape
    shapes = _level_shapes(shape, scanner)
    levels, places = _locate(as_boxes(boxes), shape, shapes, scanner)
    return _boxes(places, np.divide(shape[:2], shapes)[levels], scanner)


def window_features(image: ArrayLike, scanner: Scanner, boxes: ArrayLike) -> np.ndarray:
    """The features of `nearest_windows`, exactly as the scan computes them: (N, rows, cols, D).

    For a box that `scan` returned, they give back its score: use this to mine hard negatives.
    """
    pixels = _pixels(image, scanner)
    shapes = _level_shapes(pixels.shape, scanner)
    levels, places = _locate(as_boxes(boxes), pixels.shape, shapes, scanner)
    found = np.empty((len(places), *template_shape(scanner, pixels.ndim == 3)), np.float32)
    for k, level in enumerate(_levels(pixels, shapes[: levels.max(initial=-1) + 1])):
        if (here := levels == k).any():
            grid, shape = _feature_map(level, scanner)
            found[here] = sliding_window_view(grid, shape)[places[here, 0], places[here, 1], 0]
    return found


def crop_features(image: ArrayLike, scanner: Scanner, boxes: ArrayLike) -> np.ndarray:
    """The features of each box stretched to fit the window exactly: (N, rows, cols, D).

    Use this for positives, which rarely lie on the scan's grid. Each is cut with a spare ring of
    cells, so that its outer cells see real neighbours, as they do in the scan.
    """
    pixels = _pixels(image, scanner)
    patches = crops(pixels, boxes, scanner.window, scanner.cell)
    found = np.empty((len(patches), *template_shape(scanner, pixels.ndim == 3)), np.float32)
    for features, patch in zip(found, patches, strict=True):
        features[:] = _describe(patch, scanner)[1:-1, 1:-1]
    return found


def _pixels(image: ArrayLike, scanner: Scanner) -> np.ndarray:
    return as_grey(image) if scanner.features is None else as_float(image)


def _level_shapes(shape: tuple[int, ...], scanner: Scanner) -> list[tuple[int, int]]:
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


def _levels(pixels: np.ndarray, shapes: list[tuple[int, int]]) -> Iterator[np.ndarray]:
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


def _describe(level: np.ndarray, scanner: Scanner) -> np.ndarray:
    if scanner.features is None:
        return hog(level, scanner.cell)
    grid = np.asarray(scanner.features(level), np.float32)
    rows, cols = level.shape[0] // scanner.cell, level.shape[1] // scanner.cell
    lost = rows - len(grid) if grid.ndim == 3 else -1
    if not 0 <= lost < min(scanner.window) // scanner.cell or cols - grid.shape[1] != lost:
        raise UserError(
            f"For {rows}×{cols} cells of {scanner.cell} pixels the feature function returned shape"
            f" {grid.shape}, not ({rows} - n + 1, {cols} - n + 1, D): does it use the same cell?"
        )
    if not np.isfinite(grid).all():
        raise UserError("The feature function returned NaN or infinity: is a flat patch to blame?")
    return grid


def _feature_map(level: np.ndarray, scanner: Scanner) -> tuple[np.ndarray, tuple[int, int, int]]:
    """The features of a padded level, and the shape of one window's share of them."""
    if margin := scanner.pad * scanner.cell:
        level = np.pad(level, [(margin, margin)] * 2 + [(0, 0)] * (level.ndim - 2), mode="edge")
    grid = _describe(level, scanner)
    lost = len(level) // scanner.cell - len(grid)
    rows, cols = (side // scanner.cell - lost for side in scanner.window)
    return grid, (rows, cols, grid.shape[2])


def window_boxes(
    places: np.ndarray, scale: np.ndarray, cell: int, window: tuple[int, int]
) -> np.ndarray:
    """The boxes (N, 4), in the image, of the windows that start at these cells of a level."""
    corner = places * cell
    return np.hstack([corner * scale, (corner + window) * scale])


def _boxes(places: np.ndarray, scale: np.ndarray, scanner: Scanner) -> np.ndarray:
    return window_boxes(places - scanner.pad, scale, scanner.cell, scanner.window)


def _locate(
    boxes: np.ndarray, shape: tuple[int, ...], shapes: list[tuple[int, int]], scanner: Scanner
) -> tuple[np.ndarray, np.ndarray]:
    """The level, and the (row, col) in its score map, of the window nearest to each box."""
    outside = (boxes[:, 2:] <= 0).any(axis=1) | (boxes[:, :2] >= shape[:2]).any(axis=1)
    if outside.any() and not scanner.pad:
        raise UserError(
            f"Box {boxes[outside][0].tolist()} lies outside the {shape[0]}×{shape[1]} image:"
            " is it (top, left, bottom, right)?"
        )
    scales = np.divide(shape[:2], shapes)
    areas = np.log((boxes[:, 2:] - boxes[:, :2]).prod(axis=1))
    levels = abs(areas[:, None] - np.log((scales * scanner.window).prod(axis=1))).argmin(axis=1)
    corners = ((boxes[:, :2] + boxes[:, 2:]) / scales[levels] - scanner.window) / 2
    last = (np.subtract(shapes, scanner.window) // scanner.cell + 2 * scanner.pad)[levels]
    return levels, np.clip(np.rint(corners / scanner.cell) + scanner.pad, 0, last).astype(np.intp)
