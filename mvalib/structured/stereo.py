"""What comes before and after the chains in stereo matching: matching costs, and occlusions."""

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole

_REACH = 2
_BITS = (2 * _REACH + 1) ** 2 - 1


def _pair(left: ArrayLike, right: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    left, right = np.asarray(left), np.asarray(right)
    if left.ndim != 2 or left.shape != right.shape or not left.size:
        raise UserError(
            f"left and right must both be (rows, cols), not {left.shape} and {right.shape}. "
            "Convert colour to grey, and crop them to one size."
        )
    if any(view.dtype.kind not in "biuf" or not np.isfinite(view).all() for view in (left, right)):
        raise UserError("left and right must hold finite numbers: fill in any NaN first.")
    return left, right


def _census(image: np.ndarray) -> np.ndarray:
    """For each pixel, one bit for each pixel of its window, which is set if that one is darker."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, _REACH, "edge"), image.shape)
    code = np.zeros(image.shape, np.uint32)
    for offset in np.ndindex(windows.shape[:2]):
        code <<= 1
        code |= windows[offset] < image
    return code


def census_costs(left: ArrayLike, right: ArrayLike, disparities: int) -> np.ndarray:
    """How unlike left[r, c] and right[r, c - d] are, by the census of their 5×5 windows.

    The cost is the number of the 24 neighbours that are darker than the centre in one view and
    not in the other. Where c - d is outside the image it is 12, which is what chance gives.

    left, right : (rows, cols) grey, rectified.  Returns (rows, cols, disparities) uint8.
    """
    require_whole(disparities=disparities)
    left, right = map(_census, _pair(left, right))
    rows, cols = left.shape
    if disparities > cols:
        raise UserError(f"The views are {cols} pixels wide: ask for at most {cols} disparities.")
    costs = np.full((disparities, rows, cols), _BITS // 2, np.uint8)
    for d in range(disparities):
        costs[d, :, d:] = np.bitwise_count(left[:, d:] ^ right[:, : cols - d])
    return costs.transpose(1, 2, 0)


def fill_occlusions(left: ArrayLike, right: ArrayLike) -> np.ndarray:
    """The left view's disparities, with those that the right view's do not confirm replaced.

    A pixel is confirmed if the pixel that it matches has the same disparity, to within 1. Any
    other takes the smaller disparity of the nearest confirmed pixels on either side in its row,
    since what one camera cannot see is background. A row with none is left as it is.

    left, right : (rows, cols) disparities of each view, not negative.  Returns (rows, cols).
    """
    left, right = (view.astype(float) for view in _pair(left, right))
    if min(left.min(), right.min()) < 0:
        raise UserError("Disparities must not be negative, in the right view too: drop the sign.")
    cols = left.shape[1]
    at = np.arange(cols)
    match = np.rint(at - left).astype(int)
    confirmed = (match >= 0) & (abs(left - np.take_along_axis(right, match.clip(0), 1)) <= 1)
    # Columns -1 and `cols` both fall on the padding.
    padded = np.pad(left, ((0, 0), (0, 1)), constant_values=np.inf)
    before = np.maximum.accumulate(np.where(confirmed, at, -1), axis=1)
    after = np.minimum.accumulate(np.where(confirmed, at, cols)[:, ::-1], axis=1)[:, ::-1]
    filled = np.minimum(*(np.take_along_axis(padded, side, 1) for side in (before, after)))
    return np.where(np.isfinite(filled), filled, left)
