"""Checks of exercises 3.13 and 3.14."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

NO_BOXES, NO_SCORES = np.empty((0, 4)), np.empty(0)


def random_boxes(rng: np.random.Generator, n: int, spread: float = 20) -> np.ndarray:
    corners = rng.uniform(0, spread, (n, 2))
    return np.hstack([corners, corners + rng.uniform(8, 20, (n, 2))])


def strips(rng: np.random.Generator, *spans: tuple[int, int]) -> np.ndarray:
    """Boxes of one height that span these columns. Whole numbers keep each IoU exact."""
    top, left, height = rng.integers(3, 30, 3)
    return np.array([[top, left + a, top + height, left + b] for a, b in spans], dtype=float)


def falling(rng: np.random.Generator, n: int) -> np.ndarray:
    return np.sort(rng.normal(size=n))[::-1].copy()


nms = Exercise(
    "non_max_suppression", "3.13", "IoU and non-maximum suppression", points=3, barred=["sklearn"]
)
nms.hints(
    "Draw two boxes that overlap. Their intersection is a box whose height and width you can find "
    "separately. Suppression then needs only the scores and this measure of overlap.",
    "The intersection's height is the smaller bottom minus the larger top, or zero if that is "
    "negative, and its width is found likewise. Clip each of the two before you multiply them. If "
    "the union has no area, the IoU is zero.",
    "For suppression, make a waiting list of the indices, from the highest score down, with ties "
    "in their given order. Take the first index off the list and keep it. Remove from the list "
    "every box whose IoU with that one is above the threshold. Repeat until the list is empty, and "
    "return the kept indices as integers.",
)


@nms.cases("box_iou", returns="IoU")
def _(rng: np.random.Generator) -> Cases:
    yield case("the boxes overlap", A=random_boxes(rng, 3, 7), B=random_boxes(rng, 4, 7))
    A = random_boxes(rng, 2, 4)
    apart = A[0] + [[25, 0, 25, 0], [0, 26, 0, 26], [25, 27, 25, 27]]
    yield case("the boxes lie apart", A=A, B=apart)
    whole = strips(rng, (0, 8), (8, 12), (2, 5)).astype(int)
    yield case("boxes of integers touch or nest", A=whole[:2], B=whole)
    flat = strips(rng, (3, 3), (0, 8), (5, 5))
    yield case("some boxes have zero area", A=flat, B=flat[:2])
    small = random_boxes(rng, 5, 7) / 50
    yield case("the boxes are smaller than a pixel", A=small[:2], B=small[2:])
    yield case("one set is empty", A=NO_BOXES, B=A)
    yield case("one set is empty", A=A, B=NO_BOXES)


# Exercise 3.14 holds this IoU against its threshold, so a hair too little would fail there.
@nms.cases("box_iou", returns="IoU", rule=Close(rtol=0, atol=0))
def _(rng: np.random.Generator) -> Cases:
    half = strips(rng, (0, 4), (0, 8))
    yield case("one box is exactly half of the other", A=half[:1], B=half[1:])


@nms.cases("non_max_suppression", returns="kept")
def _(rng: np.random.Generator) -> Cases:
    for n, threshold in ((14, 0.2), (25, 0.45)):
        boxes, scores = random_boxes(rng, n), rng.normal(size=n)
        yield case("many boxes overlap", boxes=boxes, scores=scores, threshold=threshold)
    row = strips(rng, (0, 10), (4, 14), (8, 18))
    yield case("only neighbours overlap", boxes=row, scores=falling(rng, 3), threshold=0.3)
    half = strips(rng, (0, 8), (0, 4), (0, 5))
    yield case("an IoU equals the threshold", boxes=half, scores=falling(rng, 3), threshold=0.5)
    tied = rng.permutation(np.arange(20) % 3).astype(float)
    yield case(
        "equal scores need a stable sort",
        boxes=random_boxes(rng, 20, 40),
        scores=tied,
        threshold=0.3,
    )
    flat = strips(rng, (3, 3), (0, 8), (3, 3))
    yield case("some boxes have zero area", boxes=flat, scores=falling(rng, 3), threshold=0.3)
    yield case("there are no boxes", boxes=NO_BOXES, scores=NO_SCORES, threshold=0.3)


nms.mistake(
    "Boxes that lie apart get an overlap with a negative height or width. What should it be?",
    {"np.maximum(height, 0) * np.maximum(width, 0)": "height * width"},
)
nms.mistake(
    "For boxes that lie apart diagonally, a negative height times a negative width is positive. "
    "Deal with each side before you multiply.",
    {"np.maximum(height, 0) * np.maximum(width, 0)": "np.maximum(height * width, 0)"},
)
nms.mistake(
    "You add a pixel to each side. Boxes are half open: bottom and right are already outside.",
    {
        "np.maximum(height, 0) * np.maximum(width, 0)": (
            "np.maximum(height + 1, 0) * np.maximum(width + 1, 0)"
        ),
        "(box[2] - box[0]) * (box[3] - box[1])": "(box[2] - box[0] + 1) * (box[3] - box[1] + 1)",
    },
)
nms.mistake(
    "Your union is the sum of the two areas, which counts their overlap twice.",
    {"area_a + area_b - overlap": "area_a + area_b"},
)
nms.mistake(
    "Two boxes of zero area give 0/0. Their IoU is 0 by convention.",
    {"np.where(union > 0, union, 1)": "union"},
)
nms.mistake(
    "You start from the lowest score. In which direction does `np.argsort` sort?",
    {"argsort(-scores,": "argsort(scores,"},
)
nms.mistake(
    "Of equal scores you take the higher index first, as when a sorted order is reversed.",
    {'np.argsort(-scores, kind="stable")': 'np.argsort(scores, kind="stable")[::-1]'},
)
nms.mistake(
    "You remove a box whose IoU equals the threshold. Only an IoU above it suppresses.",
    {"<= threshold": "< threshold"},
)
nms.mistake(
    "You keep the right boxes, but list them by index. List them from the highest score down.",
    {"np.array(kept, dtype=int)": "np.array(sorted(kept), dtype=int)"},
)


@nms.mistake("A box that was itself removed still removes others. Only a kept box may suppress.")
def _() -> None:
    box_iou: Any

    def non_max_suppression(boxes: np.ndarray, scores: np.ndarray, threshold: float) -> np.ndarray:
        order = np.argsort(-scores, kind="stable")
        overlaps = box_iou(boxes[order], boxes[order]) > threshold  # noqa: F821
        return order[~np.triu(overlaps, 1).any(axis=0)]


nms.mistake(
    "You raise the union to at least 1, which spoils boxes of a smaller area. Only a union of 0 "
    "needs care.",
    {"np.where(union > 0, union, 1)": "np.maximum(union, 1)"},
)
nms.mistake(
    "You keep a box as soon as it is clear of one kept box. It must be clear of all of them.",
    {
        "waiting = rest[box_iou(boxes[[best]], boxes[rest])[0] <= threshold]": (
            "clear = (box_iou(boxes[kept], boxes[rest]) <= threshold).any(axis=0)\n"
            "        waiting = rest[np.cumsum(clear) > 0]"
        ),
    },
)
nms.mistake(
    "Do you add a small number to the union? An IoU of exactly 0.5 then falls short of a "
    "threshold of 0.5. Treat a union of 0 apart.",
    {"np.where(union > 0, union, 1)": "(union + 1e-9)"},
)


@nms.also_correct
def _() -> None:
    def box_iou(A: np.ndarray, B: np.ndarray) -> np.ndarray:
        result = np.zeros((len(A), len(B)))
        for i, (t, left, b, r) in enumerate(A):
            for j, (T, L, D, R) in enumerate(B):
                high, wide = min(b, D) - max(t, T), min(r, R) - max(left, L)
                if high > 0 and wide > 0:
                    both = (b - t) * (r - left) + (D - T) * (R - L)
                    result[i, j] = high * wide / (both - high * wide)
        return result

    def non_max_suppression(boxes: np.ndarray, scores: np.ndarray, threshold: float) -> list[int]:
        iou = box_iou(boxes, boxes)
        kept: list[int] = []
        for i in sorted(range(len(boxes)), key=lambda i: -scores[i]):
            if not any(iou[i, j] > threshold for j in kept):
                kept.append(i)
        return kept


@nms.also_correct
def _() -> None:

    def box_iou(A: Any, B: Any) -> Any:
        both = np.clip(
            np.minimum(A[:, None, 2:], B[:, 2:]) - np.maximum(A[:, None, :2], B[:, :2]), 0, None
        ).prod(2)
        U = np.add.outer((A[:, 2:] - A[:, :2]).prod(1), (B[:, 2:] - B[:, :2]).prod(1)) - both
        with np.errstate(invalid="ignore"):
            return np.nan_to_num(both / U)

    def non_max_suppression(boxes: Any, scores: Any, threshold: Any) -> Any:
        scores = scores.astype(float)
        iou, keep = box_iou(boxes, boxes), []
        while np.isfinite(scores).any():
            i = scores.argmax()
            keep.append(i)
            scores[iou[i] > threshold] = -np.inf
            scores[i] = -np.inf
        return np.array(keep)


ap = Exercise("average_precision", "3.14", "average precision", points=3, barred=["sklearn"])
ap.hints(
    "The three functions are the three numbered steps of the text, and each calls the one before. "
    "Work the example with four objects on paper before you write any of them.",
    "To mark an image, visit its detections from the highest score down, and remember which true "
    "boxes are taken. Each detection looks only at the true box that it overlaps most. Write its "
    "verdict at its original position.",
    "For the curve, mark each image, join all the marks and all the scores, and order the marks by "
    "score. Their running sum, divided by the rank, is the precision; divided by the number of "
    "true boxes, it is the recall. For the area, walk backward through the precisions, keeping the "
    "largest so far. Multiply each by the rise in recall at its rank, counting from zero, and add "
    "up.",
)


def image_with_detections(rng: np.random.Generator, objects: int, n: int) -> list[np.ndarray]:
    """Boxes, scores and truth. Every image has its objects at about the same places."""
    places = 30.0 * np.arange(objects + 1)[:, None] + [0, 0, 16, 20]
    boxes = places[rng.integers(objects + 1, size=n)] + rng.uniform(-3, 3, (n, 4))
    return [boxes, rng.normal(size=n), places[:objects]]


@ap.cases("mark_hits", returns="hits")
def _(rng: np.random.Generator) -> Cases:
    def marked(when: str, *inputs: Any) -> Any:
        return case(
            when, **dict(zip(("boxes", "scores", "truth", "threshold"), inputs, strict=True))
        )

    yield marked("objects are detected several times", *image_with_detections(rng, 4, 12), 0.5)
    yield marked("the threshold is 0.75", *image_with_detections(rng, 5, 12), 0.75)
    row = strips(rng, (0, 10), (0, 8), (0, 10))
    yield marked("the best score comes last", row[:2], falling(rng, 2)[::-1], row[2:], 0.5)
    row = strips(rng, (7, 17), (1, 10), (0, 10))
    yield marked("a poor box outscores a good one", row[:2], falling(rng, 2), row[2:], 0.5)
    row = strips(rng, (0, 4), (0, 8))
    yield marked("an IoU equals the threshold", row[:1], falling(rng, 1), row[1:], 0.5)
    row = strips(rng, (0, 20), (1, 21), (0, 20), (4, 24))
    yield marked("two true boxes overlap", row[:2], falling(rng, 2), row[2:], 0.5)
    row = strips(rng, (2, 12), (0, 10), (0, 10), (4, 14))
    yield marked("a box overlaps two true boxes equally", row[:2], falling(rng, 2), row[2:], 0.5)
    boxes, _, truth = image_with_detections(rng, 4, 20)
    yield marked(
        "equal scores need a stable sort", boxes, rng.permutation(20) % 2 * 1.0, truth, 0.5
    )
    yield marked("there are no true boxes", boxes[:3], falling(rng, 3), NO_BOXES, 0.5)
    yield marked("there are no detections", NO_BOXES, NO_SCORES, truth, 0.5)
    row = strips(rng, (4, 24), (0, 20), (0, 20), (4, 24))
    yield marked("each box is close to two true boxes", row[:2], falling(rng, 2), row[2:], 0.5)


def rankings(rng: np.random.Generator) -> Cases:
    def ranked(when: str, *images: list[np.ndarray], threshold: float = 0.5) -> Any:
        boxes, scores, truths = map(list, zip(*images, strict=True))
        return case(when, boxes=boxes, scores=scores, truths=truths, threshold=threshold)

    def image(objects: int, n: int) -> list[np.ndarray]:
        return image_with_detections(rng, objects, n)

    row = strips(rng, (0, 8), (20, 28), (40, 48), (60, 68), (80, 88), (100, 108))
    yield ranked("precision dips and recovers", [row[[0, 5, 1, 2]], falling(rng, 4), row[:5]])
    yield ranked("there are several images", image(3, 6), image(1, 4), image(5, 7))
    yield ranked("the threshold is 0.7", image(4, 9), image(3, 6), threshold=0.7)
    yield ranked("images lack objects or detections", image(0, 3), image(2, 0), image(3, 6))
    tied = [image(6, 11), image(5, 9)]
    for found in tied:
        found[1] = np.sign(found[1])
    yield ranked("equal scores need a stable sort", *tied)
    yield ranked("there is one object", [row[[1, 0]], falling(rng, 2), row[:1]])
    yield ranked("there are no detections", image(2, 0))
    yield ranked("there are no true boxes", image(0, 3))
    row = strips(rng, (4, 24), (0, 20), (0, 20), (4, 24))
    yield ranked("each box is close to two true boxes", [row[:2], falling(rng, 2), row[2:]])


ap.cases("precision_recall", returns=("precision", "recall"))(rankings)
ap.cases("average_precision", returns="AP")(rankings)

ap.mistake(
    "A second detection of the same object counts as a hit. Each true box can be taken once.",
    {" and nearest[i] not in taken": ""},
)
ap.mistake(
    "Detections take the true boxes in the order of the list. The highest score chooses first.",
    {'np.argsort(-scores, kind="stable")': "range(len(boxes))"},
)
ap.mistake(
    "A detection that overlaps too little still takes its true box. Only a hit does.",
    {"            taken.add(nearest[i])": "        taken.add(nearest[i])"},
)
ap.mistake(
    "A detection takes the first true box whose IoU reaches the threshold. It should be compared "
    "with the one that it overlaps most.",
    {"iou.argmax(axis=1)": "(iou >= threshold).argmax(axis=1)"},
)
ap.mistake(
    "An IoU equal to the threshold is enough for a hit.",
    {">= threshold": "> threshold"},
)
ap.mistake(
    "Your hits come in the order of the scores. Return them in the order of the boxes.",
    {
        "taken.add(nearest[i])\n    return hits": (
            "taken.add(nearest[i])\n    return hits[np.argsort(-scores, kind='stable')]"
        )
    },
)
ap.mistake(
    "Your recall divides by the number of detections. It is a share of what is there to find.",
    {"max(objects, 1)": "max(len(found), 1)"},
)
ap.mistake(
    "Your recall divides by the number of hits, so it always ends at 1. Missed objects count too.",
    {"max(objects, 1)": "max(hits.sum(), 1)"},
)
ap.mistake(
    "You count the hits image after image. Rank the detections of all the images by score first.",
    {"hits[ranking]": "hits"},
)
ap.mistake(
    "Detections are matched to the true boxes of other images. Mark each image alone, then pool.",
    {"zip(boxes, scores, truths, strict=True)": "[map(np.concatenate, (boxes, scores, truths))]"},
)
ap.mistake(
    "`precision_recall` ignores its threshold. Pass it on when you mark the hits.",
    {"mark_hits(*image, threshold)": "mark_hits(*image)"},
)
ap.mistake(
    "You sum the raw precisions. Each is first replaced by the best one at its rank or later.",
    {"np.maximum.accumulate(precision[::-1])[::-1]": "precision"},
)
ap.mistake(
    "You take the best precision up to each rank. It should be the best from that rank on.",
    {"np.maximum.accumulate(precision[::-1])[::-1]": "np.maximum.accumulate(precision)"},
)
ap.mistake(
    "Your sum leaves out the first detection, whose step in recall starts from 0.",
    {"np.diff(recall, prepend=0) @ best_from_here": "np.diff(recall) @ best_from_here[1:]"},
)
ap.mistake(
    "`average_precision` ignores its threshold. Pass it on to `precision_recall`.",
    {
        "= precision_recall(boxes, scores, truths, threshold)": (
            "= precision_recall(boxes, scores, truths)"
        ),
    },
)
ap.mistake(
    "Your recall divides by the number of images. T counts the true boxes in all of them.",
    {"sum(len(truth) for truth in truths)": "len(truths)"},
)
ap.mistake(
    "Your first step in recall starts from the last recall: index −1 wraps round. It starts from "
    "0.",
    {"np.diff(recall, prepend=0)": "(recall - np.roll(recall, 1))"},
)
ap.mistake(
    "Among equal scores you rank the hits first, as when (score, hit) pairs are sorted. Sort by "
    "the score alone.",
    {
        'np.argsort(-np.concatenate(scores), kind="stable")': (
            "np.lexsort((~hits, -np.concatenate(scores)))"
        )
    },
)
ap.mistake(
    "Your best precisions are in reverse order. After a running maximum from the end, turn them "
    "back.",
    {"precision[::-1])[::-1]": "precision[::-1])"},
)
ap.mistake(
    "Of two true boxes with the same IoU, your detection takes the last. It should be the first.",
    {"iou = box_iou(boxes, truth)": "iou = box_iou(boxes, truth[::-1])"},
)
ap.mistake(
    "In an image with no true boxes there is no largest IoU. Deal with that first.",
    {"len(truth) == 0": "False"},
)


@ap.also_correct
def _() -> None:
    box_iou: Any

    def mark_hits(boxes: Any, scores: Any, truth: Any, threshold: float = 0.5) -> list[bool]:
        hits, free = [False] * len(boxes), [True] * len(truth)
        for i in sorted(range(len(boxes)), key=lambda i: -scores[i]):
            overlaps = list(box_iou(boxes[i : i + 1], truth)[0])  # noqa: F821
            if overlaps and max(overlaps) >= threshold:
                j = overlaps.index(max(overlaps))
                hits[i], free[j] = free[j], False
        return hits

    def precision_recall(boxes: Any, scores: Any, truths: Any, threshold: float = 0.5) -> Any:
        pooled: list[tuple[float, bool]] = []
        for b, s, t in zip(boxes, scores, truths, strict=True):
            pooled += zip(s, mark_hits(b, s, t, threshold), strict=True)
        total, found, precision, recall = sum(map(len, truths)), 0, [], []
        for k, (_, hit) in enumerate(sorted(pooled, key=lambda pair: -pair[0]), 1):
            found += hit
            precision.append(found / k)
            recall.append(found / total if total else 0)
        return precision, recall

    def average_precision(boxes: Any, scores: Any, truths: Any, threshold: float = 0.5) -> float:
        p, r = precision_recall(boxes, scores, truths, threshold)
        return sum((r[k] - (r[k - 1] if k else 0)) * max(p[k:]) for k in range(len(p)))


@ap.also_correct
def _() -> None:
    box_iou: Any

    def mark_hits(boxes: Any, scores: Any, truth: Any, threshold: Any = 0.5) -> Any:
        hits = [False] * len(boxes)
        iou = box_iou(boxes, truth)  # noqa: F821
        for j in range(len(truth)):
            mine = [i for i in range(len(boxes)) if iou[i].argmax() == j and iou[i, j] >= threshold]
            if mine:
                hits[max(mine, key=lambda i: scores[i])] = True
        return np.array(hits)

    def precision_recall(boxes: Any, scores: Any, truths: Any, threshold: Any = 0.5) -> Any:
        pairs: list[Any] = []
        for b, s, t in zip(boxes, scores, truths, strict=True):
            pairs += zip(s, mark_hits(b, s, t, threshold), strict=True)
        pairs.sort(key=lambda p: p[0], reverse=True)
        T, h, P, R = max(1, sum(map(len, truths))), 0, [], []
        for k, (_, hit) in enumerate(pairs, 1):
            h += hit
            P.append(h / k)
            R.append(h / T)
        return np.array(P), np.array(R)

    def average_precision(boxes: Any, scores: Any, truths: Any, threshold: Any = 0.5) -> Any:
        p, r = precision_recall(boxes, scores, truths, threshold)
        return np.diff(r, prepend=0) @ np.maximum.accumulate(p[::-1])[::-1]
