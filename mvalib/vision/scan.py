"""Slide a linear template over an image pyramid, and get the features of the windows it visits.

scanner = Scanner(window=(48, 32))
X = window_features(image, scanner, training_boxes)       # (N, *template_shape(scanner))
...                                                       # fit w and b to X.reshape(N, -1)
boxes, scores = scan(image, scanner, w, b, threshold=0)   # then suppress the overlaps
"""

import math
from itertools import chain

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_number
from mvalib.vision.images import as_float, as_grey
from mvalib.vision.memory import aligned, whole_lines
from mvalib.vision.resampling import as_boxes, crops
from mvalib.vision.scanner import (
    Scanner,
    describe,
    in_batches,
    level_shapes,
    make_levels,
    padded,
    unstack,
)
from mvalib.vision.threads import LEAST_PIXELS, map_in_threads

# Scores are computed in strips of about this many partial products.
STRIP = 1 << 19


def pyramid(
    image: ArrayLike, step: float = 1.2, least: tuple[int, int] = (16, 16)
) -> list[np.ndarray]:
    """The image and ever smaller copies: level k has shape round((H, W) / step**k).

    It ends with the last level that is at least `least` (height, width). These are the levels that
    `scan` visits. A box on a level maps back by the factors H / level height and W / level width.
    """
    pixels = as_float(image)
    # Each pixel is its own cell and its own feature, so that any least size is a valid window.
    return list(make_levels(pixels, level_shapes(pixels.shape, Scanner(least, 1, as_float, step))))


def template_shape(scanner: Scanner, colour: bool = False) -> tuple[int, ...]:
    """(rows, cols, D) of one window's features, for grey or for colour images."""
    blank = np.zeros((*scanner.window, 3) if colour else scanner.window, np.float32)
    return describe([blank], scanner)[1]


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
    sums = np.empty((rows - r + 1, cols), np.float32)
    strip = min(len(sums), max(4 * r, STRIP // (r * c * cols)))
    products = aligned((r * c, whole_lines((strip + r - 1) * cols)))
    down = products.strides[0]
    for top in range(0, len(sums), strip):
        # One product scores every template cell at every place. A window's terms then lie along
        # a diagonal of the result, which a strided view sums without a copy.
        places = grid[top : top + strip + r - 1].reshape(-1, depth)
        np.matmul(weights.reshape(-1, depth), places.T, out=products[:, : len(places)])
        out = sums[top : top + strip].ravel()[: len(places) - (r - 1) * cols - (c - 1)]
        strides = (c * down + 4 * cols, down + 4, 4)
        terms = np.ndarray((r, c, len(out)), np.float32, products, 0, strides)
        np.add.reduce(terms, axis=(0, 1), out=out)
    return sums[:, : cols - c + 1].copy()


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
    shapes = level_shapes(pixels.shape, scanner)

    def score(levels: list[np.ndarray]) -> list[np.ndarray]:
        batch = [padded(level, scanner) for level in levels]
        grid, shape = describe(batch, scanner)
        if weights.shape not in (shape, (math.prod(shape),)):
            raise UserError(
                f"The template has shape {weights.shape}, but a window's features have {shape}."
            )
        return unstack(score_map(grid, weights.reshape(shape)), batch, scanner.cell)

    # A user's feature function may not be safe to run on two threads at once.
    shared = scanner.features is None and math.prod(shapes[0]) >= LEAST_PIXELS
    work = in_batches(make_levels(pixels, shapes), scanner)
    maps = list(chain.from_iterable((map_in_threads if shared else map)(score, work)))
    scores = np.concatenate(maps, axis=None) + np.float32(bias)
    kept = np.flatnonzero(scores > threshold)
    sizes, widths = np.array([(each.size, each.shape[1]) for each in maps]).T
    ends = sizes.cumsum()
    counts = np.diff(kept.searchsorted(ends), prepend=0)
    places = np.divmod(kept - (ends - sizes).repeat(counts), widths.repeat(counts))
    scales = np.divide(pixels.shape[:2], shapes).repeat(counts, axis=0)
    return _boxes(np.column_stack(places), scales, scanner), scores[kept]


def nearest_windows(image: ArrayLike, scanner: Scanner, boxes: ArrayLike) -> np.ndarray:
    """For each box, the box of the scan's nearest window: nearest in area, then in centre."""
    shape = as_float(image).shape
    shapes = level_shapes(shape, scanner)
    levels, places = _locate(as_boxes(boxes), shape, shapes, scanner)
    return _boxes(places, np.divide(shape[:2], shapes)[levels], scanner)


def window_features(image: ArrayLike, scanner: Scanner, boxes: ArrayLike) -> np.ndarray:
    """The features of `nearest_windows`, exactly as the scan computes them: (N, rows, cols, D).

    For a box that `scan` returned, they give back its score: use this to mine hard negatives.
    """
    pixels = _pixels(image, scanner)
    shapes = level_shapes(pixels.shape, scanner)
    levels, places = _locate(as_boxes(boxes), pixels.shape, shapes, scanner)
    found = np.empty((len(places), *template_shape(scanner, pixels.ndim == 3)), np.float32)
    for k, level in enumerate(make_levels(pixels, shapes[: levels.max(initial=-1) + 1])):
        if (here := levels == k).any():
            grid, shape = describe([padded(level, scanner)], scanner)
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
    grids = chain.from_iterable(
        unstack(describe(batch, scanner)[0], batch, scanner.cell)
        for batch in in_batches(patches, scanner)
    )
    for features, grid in zip(found, grids, strict=True):
        features[:] = grid[1:-1, 1:-1]
    return found


def _pixels(image: ArrayLike, scanner: Scanner) -> np.ndarray:
    return as_grey(image) if scanner.features is None else as_float(image)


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
