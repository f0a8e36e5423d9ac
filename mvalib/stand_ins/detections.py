"""Stand-ins for the overlaps and scores of detections in lab 3, by scikit-learn."""

import numpy as np
from sklearn import config_context, metrics
from sklearn.metrics.pairwise import manhattan_distances

Arrays = list[np.ndarray]
_AT_A_TIME = 256


def _overlaps(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Each pair's IoU. Two intervals share half of: their lengths, less their ends' distances."""
    A, B = A.astype(float), B.astype(float)
    if not len(A) or not len(B):
        return np.zeros((len(A), len(B)))
    sides = [boxes[:, 2:] - boxes[:, :2] for boxes in (A, B)]
    shared = np.ones((len(A), len(B)))
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for axis in (0, 1):
            lengths = np.add.outer(sides[0][:, axis], sides[1][:, axis])
            twice = lengths - manhattan_distances(A[:, axis::2], B[:, axis::2])
            shared *= np.where(twice > 1e-12 * lengths, twice / 2, 0)
    union = np.add.outer(*(each.prod(axis=1) for each in sides)) - shared
    return np.divide(shared, union, out=np.zeros_like(shared), where=union > 0)


def box_iou(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Exercise 3.13, by `manhattan_distances`."""
    return _overlaps(A, B)


def non_max_suppression(boxes: np.ndarray, scores: np.ndarray, threshold: float) -> np.ndarray:
    """Exercise 3.13, on those overlaps."""
    order, free = np.argsort(-scores, kind="stable"), np.ones(len(boxes), bool)
    for start in range(0, len(order), _AT_A_TIME):
        rows = start + np.flatnonzero(free[start : start + _AT_A_TIME])
        apart = _overlaps(boxes[order[rows]], boxes[order[start:]]) <= threshold
        for row, others in zip(rows, apart, strict=True):
            if free[row]:
                free[row + 1 :] &= others[row + 1 - start :]
    return order[free]


def mark_hits(
    boxes: np.ndarray, scores: np.ndarray, truth: np.ndarray, threshold: float = 0.5
) -> np.ndarray:
    """Exercise 3.14, on those overlaps."""
    order = np.argsort(-scores, kind="stable")
    if not (overlaps := _overlaps(boxes[order], truth)).size:
        return np.zeros(len(boxes), bool)
    claims = np.flatnonzero(overlaps.max(axis=1) >= threshold)
    _, first = np.unique(overlaps[claims].argmax(axis=1), return_index=True)
    return np.isin(np.arange(len(boxes)), order[claims[first]])


def precision_recall(
    boxes: Arrays, scores: Arrays, truths: Arrays, threshold: float = 0.5
) -> tuple[np.ndarray, np.ndarray]:
    """Exercise 3.14, by `precision_recall_curve`, whose recall counts only the objects found."""
    images = zip(boxes, scores, truths, strict=True)
    hits = np.concatenate([mark_hits(*image, threshold) for image in images])
    if not hits.any():
        return np.zeros(len(hits)), np.zeros(len(hits))
    ranks = np.argsort(np.argsort(-np.concatenate(scores), kind="stable"))
    precision, recall, _ = metrics.precision_recall_curve(hits, -ranks)
    return precision[-2::-1], recall[-2::-1] * hits.sum() / sum(map(len, truths))


def average_precision(
    boxes: Arrays, scores: Arrays, truths: Arrays, threshold: float = 0.5
) -> float:
    """Exercise 3.14, by `auc` under the steps of that curve."""
    precision, recall = precision_recall(boxes, scores, truths, threshold)
    if not len(recall):
        return 0.0
    heights = np.fmax.accumulate(precision[::-1]).repeat(2)
    return float(metrics.auc(np.append(recall[::-1], 0).repeat(2)[1:-1], heights))
