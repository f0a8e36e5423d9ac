"""Overlapping views of one picture, as a camera would take them from left to right."""

import numpy as np
from skimage.transform import estimate_transform

from mvalib.synthetic.scenes import warped


def camera_sweep(
    picture: np.ndarray, rng: np.random.Generator
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Three noisy grey views of unequal exposure, and the homography of each to the middle one."""
    size = np.array(picture.shape) * [0.8, 0.44]
    shape = tuple(size.astype(int))
    own = np.array([[0, 0], [0, 1], [1, 1], [1, 0]]) * size
    views, to_picture = [], []
    for left, exposure in ((0.04, 0.65), (0.28, 1.0), (0.52, 0.75)):
        shake = rng.uniform(-1, 1, (4, 2)) * [0.08, 0.03]
        H = estimate_transform(
            "projective", own, own + ([0.1, left] + shake) * picture.shape
        ).params
        view = exposure * warped(picture, np.linalg.inv(H), shape)
        views.append(np.clip(view + rng.normal(0, 0.01, shape), 0, 1))
        to_picture.append(H)
    return views, [np.linalg.solve(to_picture[1], H) for H in to_picture]
