"""The window scan beside scikit-image's HOG once per level, and beside OpenCV's detector.

All search the same pyramid with a 64×64 window, a stride of 8 and no grouping. scikit-image must
give the same scores. OpenCV's HOG has other conventions, so each side trains its own template on
the same crops, and their average precisions on unseen scenes are compared.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context

import numpy as np
from skimage import feature, transform

from autograder.authoring import reference
from benchmarks.detectors import (
    CELL,
    STEP,
    WINDOW,
    Detector,
    opencv_detector,
    opencv_hog,
    our_detector,
    time_calls,
)
from benchmarks.photographs import photographs
from benchmarks.timing import Row, engine_rows
from mvalib.svm import linear_svm
from mvalib.synthetic.houses import cluttered_scene
from mvalib.vision.hog import hog
from mvalib.vision.images import as_grey
from mvalib.vision.resampling import crops, resize
from mvalib.vision.scan import Scanner, scan, score_map, template_shape

SCENES, CLUTTER, NOISE, C = 60, 100, 0.06, 0.1
CALLS, PROCESSES = 7, 3
HARD = Scanner(WINDOW, CELL, step=STEP)


def _bytes(image: np.ndarray) -> np.ndarray:
    return np.rint(255 * image).astype(np.uint8)


def _scene(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Doubled, so that no house is smaller than the window, and noisy enough to be hard."""
    image, boxes = cluttered_scene(rng)
    image = (image + rng.normal(0, NOISE, image.shape)).clip(0, 1)
    return _bytes(resize(image, (2 * image.shape[0], 2 * image.shape[1]))), 2 * boxes


@cache
def _training_set() -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    patches, labels = [], []
    for _ in range(SCENES):
        image, houses = _scene(rng)
        sizes = rng.uniform(64, 200, (CLUTTER, 1))
        corners = rng.uniform(0, image.shape - sizes)
        others = np.hstack([corners, corners + sizes])
        others = others[reference("lab3").box_iou(others, houses).max(axis=1) < 0.3]
        jittered = np.repeat(houses, 2, axis=0) + rng.normal(0, 3, (6, 4))
        patches.append(_bytes(crops(image, np.vstack([jittered, others]), WINDOW, CELL)))
        labels += [1] * len(jittered) + [-1] * len(others)
    return np.concatenate(patches), np.array(labels)


def _train(describe: Callable[[np.ndarray], np.ndarray]) -> tuple[np.ndarray, float]:
    patches, labels = _training_set()
    return linear_svm(np.array([describe(patch).ravel() for patch in patches]), labels, C)


def _inner_blocks(patch: np.ndarray, interpolate: bool) -> np.ndarray:
    return hog(patch, CELL, interpolate=interpolate)[1:-1, 1:-1]


def _average_precision(detect: Detector) -> float:
    lab, rng = reference("lab3"), np.random.default_rng(1)
    results = []
    for image, truth in (_scene(rng) for _ in range(SCENES)):
        boxes, scores = detect(image)
        kept = lab.non_max_suppression(boxes, scores, 0.3)
        results.append((boxes[kept], scores[kept], truth))
    return lab.average_precision(*map(list, zip(*results, strict=True)))


def _in_new_process(make: Callable[[], Detector], image: np.ndarray) -> list[float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(time_calls, make, image, CALLS).result()


def _new_process_row(
    size: str, ours: Callable[[], Detector], peer: Callable[[], Detector], image: np.ndarray
) -> Row:
    """The median call of a process that has done nothing else, so its memory is all fresh."""
    times = np.array(
        [[_in_new_process(make, image) for make in (ours, peer)] for _ in range(PROCESSES)]
    )
    first, their_first = 1000 * np.median(times[..., 0], axis=0)
    note = f"the very first call takes {first:.1f} ms, peer {their_first:.1f} ms"
    ours_s, peer_s = np.median(times, axis=(0, 2))
    return Row("scan_opencv", f"{size}, one thread, new process", ours_s, peer_s, note)


def opencv_rows() -> Iterator[Row]:
    their_hog = opencv_hog()
    weights = _train(lambda patch: their_hog.compute(patch, (CELL, CELL), (0, 0), [(CELL, CELL)]))
    peer = partial(opencv_detector, *weights)
    theirs = _average_precision(peer())
    for bins, interpolate in (("hard", False), ("interpolated", True)):
        weights = _train(partial(_inner_blocks, interpolate=interpolate))
        ours = partial(our_detector, *weights, interpolate)
        mine = _average_precision(ours())
        note = f"OpenCV detectMultiScale; AP on drawn houses {mine:.3f}, peer {theirs:.3f}"
        if mine < theirs - 0.02:
            raise AssertionError(f"With {bins} bins the quality is not equal: {note}.")
        for size, image in photographs().items():
            jobs = partial(ours(), image), partial(peer(), image)
            yield from engine_rows("scan_opencv", f"{size}, {bins} bins", *jobs, note)
            yield _new_process_row(f"{size}, {bins} bins", ours, peer, image)


def _skimage_scores(image: np.ndarray, template: np.ndarray) -> np.ndarray:
    """scikit-image has no scan, so it borrows our scoring, which is the fastest at hand."""
    level, scores = image, []
    while True:
        blocks = feature.hog(level, 9, (CELL, CELL), (2, 2), feature_vector=False)
        scores.append(score_map(blocks.reshape(*blocks.shape[:2], -1), template).ravel())
        shape = np.rint(np.divide(image.shape, STEP ** len(scores)))
        if (shape < WINDOW).any():
            return np.concatenate(scores)
        level = transform.resize(level, shape, order=1, mode="edge", anti_aliasing=False)


def skimage_rows() -> Iterator[Row]:
    template = np.random.default_rng(0).normal(size=template_shape(HARD))
    for size, photograph in photographs().items():
        image = as_grey(photograph)
        ours, peer = partial(scan, image, HARD, template), partial(_skimage_scores, image, template)
        # Rounding in the resized levels moves a few votes across the edge of a hard bin.
        alike = np.corrcoef(ours()[1], peer())[0, 1]
        note = f"scikit-image HOG per level; the scores correlate at {alike:.4f}"
        if not alike > 0.99:
            raise AssertionError(f"The scans differ: {note}.")
        yield from engine_rows("scan_skimage", size, ours, peer, note)


ROWS = {"scan_skimage": skimage_rows, "scan_opencv": opencv_rows}
