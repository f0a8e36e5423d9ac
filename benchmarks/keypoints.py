"""SIFT beside scikit-image's and OpenCV's, each at its defaults, which are Lowe's.

Their keypoints differ in detail, so quality is compared: each matches a photograph to a turned,
shrunk and relit view of it, and the known warp says which matches are right.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from skimage import feature, transform

from autograder.authoring import reference
from benchmarks.photographs import photographs
from benchmarks.timing import Row, engine_rows
from mvalib.synthetic.scenes import similarity, warped
from mvalib.vision.images import as_grey
from mvalib.vision.scale_space import blur
from mvalib.vision.sift import sift

Features = tuple[np.ndarray, np.ndarray]


def _skimage(image: np.ndarray) -> Features:
    peer = feature.SIFT()
    peer.detect_and_extract(as_grey(image))
    return peer.positions, peer.descriptors


def _opencv(image: np.ndarray) -> Features:
    import cv2

    keypoints, descriptors = cv2.SIFT.create().detectAndCompute(image, None)
    return np.array(cv2.KeyPoint.convert(keypoints))[:, ::-1], descriptors


def _quality(find: Callable[[np.ndarray], Features], image: np.ndarray) -> tuple[int, float]:
    """The number of matches that land within 2 pixels, and their share of all matches."""
    H = similarity(image.shape, np.radians(40), 0.6)
    view = np.nan_to_num(warped(blur(image, 0.67), H), nan=0.5).clip(0, 1)
    (P, A), (Q, B) = find(image), find(np.rint(255 * (0.15 + 0.7 * view**0.8)).astype(np.uint8))
    i, j = reference("lab3").ratio_test_matches(A.astype(float), B.astype(float), 0.8).T
    right = np.linalg.norm(transform.matrix_transform(P[i, :2], H) - Q[j, :2], axis=1) < 2
    return int(right.sum()), float(right.mean())


def _compared(name: str, peer: Callable[[np.ndarray], Features], image: np.ndarray) -> str:
    """A row's note on the quality of both sides. It is an error if ours is clearly the lower."""
    (count, share), (their_count, their_share) = _quality(sift, image), _quality(peer, image)
    note = (
        f"{name}; {count} right matches ({share:.0%} of all),"
        f" peer {their_count} ({their_share:.0%})"
    )
    # OpenCV is the one to equal. scikit-image finds our keypoints, so either may lead by chance.
    slack = 0 if peer is _opencv else 0.05
    if count < (1 - 2 * slack) * their_count or share < their_share - slack:
        raise AssertionError(f"The features are not of equal quality: {note}.")
    return note


def rows(row: str, name: str, peer: Callable[[np.ndarray], Features]) -> Iterator[Row]:
    for size, image in photographs().items():
        note = _compared(name, peer, image)
        yield from engine_rows(row, size, partial(sift, image), partial(peer, image), note)


ROWS = {
    "sift": partial(rows, "sift", "scikit-image", _skimage),
    "sift_opencv": partial(rows, "sift_opencv", "OpenCV", _opencv),
}
