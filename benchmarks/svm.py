"""The linear SVM on HOG features of faces and backgrounds, beside scikit-learn's `LinearSVC`."""

import time
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from skimage import data
from skimage.transform import resize
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from benchmarks.timing import Row, engine_rows, one_thread
from mvalib.svm import linear_svm
from mvalib.vision.hog import hog

C = 1.0
SAME_OBJECTIVE = 1.001
PHOTOGRAPHS = ("brick", "grass", "gravel", "coffee", "rocket", "coins", "page", "moon", "text")


def windows(count: int, side: int) -> tuple[np.ndarray, np.ndarray]:
    """A detector's training set: a fifth is shifted, noisy faces, and the rest is background."""
    rng = np.random.default_rng(0)
    faces = [resize(face, (side + 8, side + 8)) for face in data.lfw_subset()[:100]]
    rows = []
    for index in range(count // 5):
        top, left = rng.integers(9, size=2)
        crop = faces[index % 100][top : top + side, left : left + side]
        rows.append(hog(np.clip(crop + rng.normal(0, 0.02, crop.shape), 0, 1)).ravel())
    blocks = side // 8 - 1
    views = [
        sliding_window_view(hog(getattr(data, name)()), (blocks, blocks), axis=(0, 1))
        for name in PHOTOGRAPHS
    ]
    pool = np.vstack([view.transpose(0, 1, 3, 4, 2).reshape(-1, len(rows[0])) for view in views])
    background = pool[rng.choice(len(pool), count - len(rows), replace=False)]
    y = np.repeat([1, -1], [len(rows), len(background)])
    return np.vstack([rows, background]), y


def objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    return float(w @ w + C * np.sum(np.maximum(0, 1 - y * (X @ w + b)) ** 2))


def quickest_peer(X: np.ndarray, y: np.ndarray, goal: float) -> LinearSVC:
    """The quickest settings that reach `goal`.

    liblinear penalises the intercept, less so as `intercept_scaling` grows. For each solver and
    scaling, it gets the loosest tolerance that suffices.
    """
    quickest, least = None, np.inf
    for dual, scaling in product((True, False), (3, 10, 30)):
        for tol in (1, 0.3, 0.1, 0.01) if dual else (1e-2, 1e-3, 3e-4, 1e-4):
            peer = LinearSVC(C=C / 2, dual=dual, tol=tol, intercept_scaling=scaling, random_state=0)
            start = time.process_time()  # one run each, so other load must not sway the choice
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                peer.fit(X, y)
            taken = time.process_time() - start
            if taken > least:  # and a tighter tolerance would take longer still
                break
            if objective(X, y, peer.coef_[0], peer.intercept_[0]) <= goal:
                quickest, least = peer, taken
                break
    if quickest is None:
        raise AssertionError("No setting of LinearSVC reaches the objective of linear_svm.")
    return quickest


def linear_svm_rows() -> Iterator[Row]:
    for count, side in ((5_000, 48), (15_000, 64)):
        X, y = windows(count, side)
        ours = objective(X, y, *linear_svm(X, y, C))
        # The peer gets its own precision, and centred features, neither on its clock. Centring
        # leaves the minimum as it is, and shrinks the intercept that liblinear penalises.
        X64 = X - X.mean(axis=0, dtype=float)
        with one_thread():
            peer = quickest_peer(X64, y, SAME_OBJECTIVE * ours)
        theirs = objective(X64, y, peer.coef_[0], peer.intercept_[0])
        if ours > SAME_OBJECTIVE * theirs:
            raise AssertionError(f"linear_svm reaches {ours}, but LinearSVC {theirs}.")
        note = (
            f"LinearSVC(dual={peer.dual}, tol={peer.tol}, intercept_scaling="
            f"{peer.intercept_scaling}); objective {ours:.5g}, the peer's {theirs:.5g}"
        )
        jobs = partial(linear_svm, X, y, C), partial(peer.fit, X64, y)
        yield from engine_rows("linear_svm", f"{count} × {X.shape[1]}", *jobs, note)


ROWS = {"linear_svm": linear_svm_rows}
