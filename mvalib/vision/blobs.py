"""Blobs as extrema, over space and scale, of the normalised Laplacian or of its DoG stand-in."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_above
from mvalib.vision.images import as_grey
from mvalib.vision.peaks import is_round, peaks
from mvalib.vision.scale_space import as_rising, dog_stack, log_stack

Polarity = Literal["bright", "dark", "both"]
SIGNS = {"bright": [-1], "dark": [1], "both": [-1, 1]}
# Responses count as equal if they differ by less than this share of the largest grey value.
ROUNDING = 5e-7


def log_blobs(
    image: ArrayLike,
    sigmas: ArrayLike,
    threshold: float = 0.1,
    polarity: Polarity = "bright",
    edge_ratio: float | None = None,
    interior: bool = False,
) -> np.ndarray:
    """The extrema of `log_stack`: (N, 4) of (row, col, σ, response), the strongest first.

    A blob's radius is √2 σ. Its response is σ² ∇²L, negative if it is bright, and larger in size
    than `threshold`. It beats its 26 neighbours; a plateau of values that are equal but for
    rounding counts once, at its first point. Blobs that overlap are all kept.

    edge_ratio : if given, keep only blobs whose ratio of principal curvatures is below it.
    interior : leave out the image's border and the first and last scale. By default a point there
        is compared with the neighbours that it has, so its σ means "this or beyond".
    """
    grey, scales = as_grey(image), as_rising(sigmas, least=1)
    return _blobs(grey, log_stack(grey, scales), scales, threshold, polarity, edge_ratio, interior)


def dog_blobs(
    image: ArrayLike,
    sigmas: ArrayLike,
    threshold: float = 0.1,
    polarity: Polarity = "bright",
    edge_ratio: float | None = None,
    interior: bool = False,
) -> np.ndarray:
    """As `log_blobs`, from the differences between the blurs at neighbouring sigmas.

    The layer L(b) - L(a) is divided by ln(b / a) and given the scale √(ab). It then approximates
    σ² ∇²L, so that thresholds and radii mean what they do in `log_blobs`.
    """
    grey, scales = as_grey(image), as_rising(sigmas, least=2)
    stack = dog_stack(grey, scales)
    stack /= np.diff(np.log(scales)).astype(np.float32)[:, None, None]
    between = np.sqrt(scales[:-1] * scales[1:])
    return _blobs(grey, stack, between, threshold, polarity, edge_ratio, interior)


def blob_boxes(blobs: ArrayLike) -> np.ndarray:
    """The square around each blob's disc: (N, 4) of (top, left, bottom, right)."""
    found = np.asarray(blobs, float)
    if found.ndim != 2 or found.shape[1] < 3:
        raise UserError(f"Each blob is a row that starts (row, col, σ), not shape {found.shape}.")
    centres, radii = found[:, :2] + 0.5, np.sqrt(2) * found[:, 2:3]
    return np.hstack([centres - radii, centres + radii])


def _blobs(
    grey: np.ndarray,
    stack: np.ndarray,
    scales: np.ndarray,
    threshold: float,
    polarity: Polarity,
    edge_ratio: float | None,
    interior: bool,
) -> np.ndarray:
    require_above(0, threshold=threshold)
    if polarity not in SIGNS:
        raise UserError(f"polarity must be 'bright', 'dark' or 'both', not {polarity!r}.")
    if edge_ratio is not None:
        require_above(1, edge_ratio=edge_ratio)
    if grey.min() == grey.max():
        return np.empty((0, 4))
    noise = ROUNDING * max(float(grey.max()), -float(grey.min()))
    points = np.vstack(
        [
            peaks(stack, max(float(threshold), noise), sign, interior, noise)
            for sign in SIGNS[polarity]
        ]
    )
    if edge_ratio is not None:
        points = points[is_round(*_curvatures(stack, points), edge_ratio)]
    layer, row, col = points.T
    blobs = np.column_stack([row, col, scales[layer], stack[layer, row, col]])
    return blobs[np.argsort(-abs(blobs[:, 3]), kind="stable")]


def _curvatures(stack: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    layer, row, col = points.T
    steps = np.arange(-1, 2)
    rows = np.clip(row + steps[:, None, None], 0, stack.shape[1] - 1)
    cols = np.clip(col + steps[:, None], 0, stack.shape[2] - 1)
    d = stack[layer, rows, cols].astype(float)
    mixed = (d[2, 2] - d[2, 0] - d[0, 2] + d[0, 0]) / 4
    return d[0, 1] - 2 * d[1, 1] + d[2, 1], d[1, 0] - 2 * d[1, 1] + d[1, 2], mixed
