"""Stand-ins for the image features of lab 3, by scikit-image, scikit-learn and `mvalib.vision`."""

import numpy as np
from skimage import feature, filters
from sklearn import preprocessing

from mvalib.vision import hog, scan


def normalise_patches(X: np.ndarray) -> np.ndarray:
    """Exercise 3.1, by `StandardScaler`."""
    scaler = preprocessing.StandardScaler().fit(np.transpose(X))
    return (scaler.transform(np.transpose(X)) * (scaler.var_ >= 1e-16)).T


def gabor_kernel(sigma: float, omega: float, theta: float) -> np.ndarray:
    """Exercise 3.3, by scikit-image's kernel, whose size depends on the angle."""
    half = int(np.ceil(3 * sigma))
    wide = filters.gabor_kernel(omega / (2 * np.pi), theta, 1, sigma, sigma, 2 * half / sigma)
    spare = len(wide) // 2 - half
    return wide[spare : len(wide) - spare, spare : len(wide) - spare]


def orientation_histograms(image: np.ndarray, cell: int, bins: int) -> np.ndarray:
    """Exercise 3.8, by the HOG engine, in single precision."""
    return hog.cell_histograms(image, cell, bins)


def hog_blocks(h: np.ndarray, block: int = 2) -> np.ndarray:
    """Exercise 3.9, by the HOG engine, in single precision."""
    return hog.normalised_blocks(h, block)


def ratio_test_matches(A: np.ndarray, B: np.ndarray, ratio: float = 0.8) -> np.ndarray:
    """Exercise 3.11, by `match_descriptors`."""
    if not len(A) or len(B) < 2:
        return np.empty((0, 2), int)
    # It skips the test at a ratio of 1, and keeps a descriptor that B holds twice.
    pairs = feature.match_descriptors(A, B, cross_check=False, max_ratio=min(ratio, 1 - 1e-12))
    _, kinds, counts = np.unique(B, axis=0, return_inverse=True, return_counts=True)
    return pairs[counts[kinds.ravel()[pairs[:, 1]]] == 1]


def scan_level(
    h: np.ndarray,
    templates: np.ndarray,
    biases: np.ndarray,
    cell: int,
    window: tuple[int, int],
    scale: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Exercise 3.12, by the scanning engine, in single precision."""
    h = np.ascontiguousarray(h, np.float32)
    maps = np.array([scan.score_map(h, template) for template in templates], float)
    scores = (maps.T + biases).max(axis=2).T
    places = np.argwhere(np.ones(scores.shape, bool))
    return scan.window_boxes(places, scale, cell, window), scores.ravel()
