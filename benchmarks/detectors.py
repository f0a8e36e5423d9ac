"""The two detectors that `detection.py` compares. A new process can time one and import no more."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks.timing import one_thread, seconds

WINDOW, CELL, STEP, LEAST_SCORE = (64, 64), 8, 1.2, -0.8

Detector = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


def our_detector(w: np.ndarray, b: float, interpolate: bool) -> Detector:
    from mvalib.vision.scan import Scanner, scan

    scanner = Scanner(WINDOW, CELL, step=STEP, interpolate=interpolate)
    return lambda image: scan(image, scanner, w, b, LEAST_SCORE)


def opencv_hog() -> Any:
    import cv2

    return cv2.HOGDescriptor(WINDOW, (16, 16), (CELL, CELL), (CELL, CELL), 9)


def opencv_detector(w: np.ndarray, b: float) -> Detector:
    peer = opencv_hog()
    peer.setSVMDetector(np.append(w, b).astype(np.float32))

    def detect(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        found, scores = peer.detectMultiScale(image, LEAST_SCORE, (CELL, CELL), (0, 0), STEP, 0)
        left, top, width, height = np.reshape(found, (-1, 4)).T
        return np.column_stack([top, left, top + height, left + width]), np.ravel(scores)

    return detect


def time_calls(make: Callable[[], Detector], image: np.ndarray, count: int) -> list[float]:
    """The seconds of each of a new detector's first calls, on one thread."""
    job = partial(make(), image)
    with one_thread():
        return [seconds(job) for _ in range(count)]
