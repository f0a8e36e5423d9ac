"""The motorcycle pair of the Middlebury 2014 stereo benchmark, at a quarter of its size."""

import numpy as np
from skimage import color, data


def load_stereo_pair() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The left and right views in grey, and the measured disparity, each (500, 741).

    The point at (row, col) on the left is at (row, col - disparity[row, col]) on the right. The
    disparity is NaN where it was not measured.
    """
    left, right, disparity = data.stereo_motorcycle()
    measured = np.where(np.isfinite(disparity), disparity, np.nan).astype(float)
    return color.rgb2gray(left), color.rgb2gray(right), measured
