"""The geometry of a mosaic: fit a homography to matches, and warp views onto one canvas.

Points are (row, col), and a homography is the 3×3 matrix that acts on (row, col, 1).
"""

import warnings
from collections.abc import Sequence

import numpy as np
from scipy import ndimage
from skimage.measure import ransac
from skimage.transform import ProjectiveTransform, matrix_transform

from mvalib.errors import UserError

LEAST_INLIERS = 12
# A canvas this many times the area of all the views means that some homography is wild.
LARGEST_CANVAS = 8


def robust_homography(
    P: np.ndarray, Q: np.ndarray, rng: np.random.Generator, tolerance: float = 2.0
) -> tuple[np.ndarray, np.ndarray]:
    """The homography that takes most of P to within `tolerance` pixels of Q, and which those are.

    P, Q : (N, 2) matched points.  Returns H : (3, 3), and inliers : (N,) booleans.
    """
    P, Q = np.asarray(P, float), np.asarray(Q, float)
    if P.shape != Q.shape or P.shape[1:] != (2,) or not np.isfinite([P, Q]).all():
        raise UserError(f"P and Q must be finite, and both (N, 2): they are {P.shape}, {Q.shape}.")
    agreeing = 0
    if len(P) >= LEAST_INLIERS:
        _require_spread(P, tolerance)
        # Four points on a line make a singular trial, which loses the vote but may warn first.
        with warnings.catch_warnings(action="ignore"):
            model, inliers = ransac(
                (P, Q),
                ProjectiveTransform,
                4,
                tolerance,
                max_trials=1000,
                stop_probability=0.9999,
                rng=rng,
            )
        if model:
            inliers = model.residuals(P, Q) < tolerance
            # Several points that match one and the same point agree with a map that collapses.
            agreeing = len(np.unique(Q[inliers], axis=0))
    if agreeing < LEAST_INLIERS:
        raise UserError(
            f"Fewer than {LEAST_INLIERS} of the {len(P)} matches agree on a homography. "
            "Neighbouring views should overlap by a third or more, on something with texture."
        )
    _require_spread(P[inliers], tolerance)
    return model.params / model.params[2, 2], inliers


def _require_spread(points: np.ndarray, tolerance: float) -> None:
    if np.linalg.eigvalsh(np.cov(points.T))[0] < tolerance**2:
        raise UserError(
            "The matches lie along one line, which many homographies would fit: the views should"
            " overlap on something with texture all over."
        )


def corners(shape: tuple[int, ...], H: np.ndarray) -> np.ndarray:
    """Where H takes the four corner pixels of an image of this shape, clockwise: (4, 2)."""
    own = np.array([[0, 0], [0, 1], [1, 1], [1, 0]]) * (np.array(shape[:2]) - 1)
    depths = own @ H[2, :2] + H[2, 2]
    if not ((depths > 0).all() or (depths < 0).all()):
        raise UserError("A view reaches past the horizon of the canvas: use a narrower sweep.")
    return matrix_transform(own, H)


def lay_out(
    views: Sequence[np.ndarray], homographies: Sequence[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Warp each view by its homography, onto the smallest canvas that holds them all.

    views : V images, all grey or all in colour.  Returns layers : (V, rows, cols), with a last axis
    for colour, and masks : (V, rows, cols), True where a view is. A layer is 0 elsewhere.
    """
    if not views or len(views) != len(homographies) or len({v.shape[2:] for v in views}) > 1:
        raise UserError("Give one homography for each view, and views all grey or all in colour.")
    outline = np.vstack([corners(v.shape, H) for v, H in zip(views, homographies, strict=True)])
    origin = np.floor(outline.min(axis=0) + 1e-6)
    extent = np.ceil(outline.max(axis=0) - 1e-6) - origin + 1
    if not extent.prod() <= LARGEST_CANVAS * sum(v.shape[0] * v.shape[1] for v in views):
        raise UserError(
            f"The mosaic would be {extent[0]:.0f}×{extent[1]:.0f} pixels: use a narrower sweep, "
            "and check that the views are in order."
        )
    shape = tuple(extent.astype(int))
    places = np.indices(shape).reshape(2, -1).T + origin
    layers, masks = [], []
    for view, H in zip(views, homographies, strict=True):
        sources = matrix_transform(places, np.linalg.inv(H))
        inside = ((sources > -1e-6) & (sources < np.array(view.shape[:2]) - 1 + 1e-6)).all(axis=1)
        channels = np.moveaxis(np.atleast_3d(view), 2, 0)
        layer = np.zeros((len(places), len(channels)))
        for k, channel in enumerate(channels):
            values = ndimage.map_coordinates(channel, sources[inside].T, order=1, mode="nearest")
            layer[inside, k] = values
        layers.append(layer.reshape(shape + view.shape[2:]))
        masks.append(inside.reshape(shape))
    return np.array(layers), np.array(masks)
