"""Training windows, the course of mining, and a detector's errors."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullFormatter, ScalarFormatter

from mvalib.plots import detections, galleries, images
from mvalib.plots.style import GREY, NEGATIVE, POSITIVE, YELLOW
from mvalib.vision.resampling import crops

ABOVE: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "frameon": False}


def labelled(axes: np.ndarray, image: np.ndarray, boxes: np.ndarray, labels: np.ndarray) -> None:
    """The positive windows, and the centres of those that are left out."""
    left_out = boxes[labels == 0]
    images.show(axes[0], image, f"{np.sum(labels == 1)} positive")
    detections.outlines(axes[0], boxes[labels == 1], POSITIVE)
    images.show(axes[1], image, f"centres of {len(left_out)} left out")
    rows, cols = (left_out[:, :2] + left_out[:, 2:]).T / 2
    axes[1].plot(cols, rows, ".", color=YELLOW, markersize=2)


def loosest(ax: Axes, image: np.ndarray, boxes: np.ndarray, overlaps: np.ndarray) -> None:
    """The 30 of these windows that overlap their object least, on one sheet."""
    tiles = np.ones((30, 24, 24))
    worst = np.argsort(overlaps)[:30]
    tiles[: len(worst)] = crops(image, boxes[worst], (24, 24))
    galleries.sheet(ax, tiles, 10, f"{len(boxes)} positives; the loosest come first")


def level_counts(ax: Axes, counts: Mapping[str, np.ndarray]) -> None:
    """Two ways of sampling, by how many windows each takes from each level."""
    for (label, heights), shift, colour in zip(
        counts.items(), (-0.2, 0.2), (GREY, NEGATIVE), strict=True
    ):
        places = np.arange(len(heights)) + shift
        ax.bar_label(ax.bar(places, heights, 0.4, color=colour, label=label))
    ax.set(xlabel="level of the pyramid (0 has the smallest windows)", ylabel="negatives drawn")
    ax.margins(y=0.1)
    ax.legend(ncols=2, **ABOVE)


def false_alarm_curves(ax: Axes, recalls: np.ndarray, curves: Mapping[str, np.ndarray]) -> None:
    """False alarms against recall. A curve ends where its detector can recall no more."""
    for label, counts in curves.items():
        ax.plot(recalls, counts, drawstyle="steps-pre", label=label)
    ax.set_yscale("symlog", linthresh=1, linscale=0.4)
    ax.yaxis.set_major_formatter(ScalarFormatter())
    ax.set(xlabel="recall", ylabel="false alarms", xlim=(0, 1), ylim=(-0.2, 500))
    ax.grid(alpha=0.3)
    ax.legend(ncols=2, **ABOVE)


def objectives(ax: Axes, history: np.ndarray) -> None:
    """`history` has a row for each round: the objective on the cache, and on the whole pool."""
    ax.plot(history[:, 1], "o-", label="on the whole pool")
    ax.plot(history[:, 0], "s--", label="on the cache")
    ax.set(xlabel="rounds of mining", ylabel="objective of the cache's SVM", yscale="log")
    ax.yaxis.set_major_formatter(ScalarFormatter())
    ax.yaxis.set_minor_formatter(NullFormatter())
    ax.legend(ncols=2, **ABOVE)


def score_ranges(axes: np.ndarray, ranges: Mapping[str, np.ndarray]) -> None:
    """For each title, (20, 3): a low, a middle and a high score of each exemplar."""
    for ax, (title, values) in zip(axes, ranges.items(), strict=True):
        low, middle, high = values.T
        ax.vlines(np.arange(len(low)), low, high, color=NEGATIVE)
        ax.plot(middle, "o", color=NEGATIVE, markersize=3)
        ax.set(title=title, xlabel="exemplar", ylabel="score of background", xticks=[0, 5, 10, 15])


def detection_errors(
    pictures: Sequence[np.ndarray],
    truths: Sequence[np.ndarray],
    boxes: Sequence[np.ndarray],
    scores: Sequence[np.ndarray],
    iou: float,
    mark_hits: Callable,
    box_iou: Callable,
) -> None:
    """The `error_galleries` of some detections, as these two functions of lab 3 judge them."""
    scored = []
    for found, score, truth in zip(boxes, scores, truths, strict=True):
        hits = np.asarray(mark_hits(found, score, truth, iou), bool)
        scored.append((found, score, hits, np.asarray(box_iou(found, truth))))
    error_galleries(pictures, truths, scored)


def error_galleries(
    pictures: Sequence[np.ndarray],
    truths: Sequence[np.ndarray],
    scored: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]],
) -> None:
    """The ten best-scoring false alarms, and the ten objects found last or never.

    `scored` has, for each picture, its detections' boxes, scores and hits, and their IoU with the
    true boxes. Each tile shows a box with some of its surroundings.
    """
    alarms, objects = [], []
    for picture, truth, (boxes, scores, hits, overlaps) in zip(
        pictures, truths, scored, strict=True
    ):
        for i in np.flatnonzero(~hits):
            caption = f"score {scores[i]:.2f}\nIoU {overlaps[i].max(initial=0):.2f}"
            alarms.append((-scores[i], caption, picture, boxes[i]))
        found = {overlaps[i].argmax(): scores[i] for i in np.flatnonzero(hits)}
        for j, box in enumerate(truth):
            caption = f"score {found[j]:.2f}" if j in found else "missed"
            height = f"{box[2] - box[0]:.0f} px"
            objects.append((found.get(j, -np.inf), f"{caption}\n{height}", picture, box))
    for title, errors in (
        ("The most confident false alarms, and their IoU with the nearest object", alarms),
        ("The objects found last or never, and their height", objects),
    ):
        worst = sorted(errors, key=lambda error: error[0])[:10]
        tiles = [_framed(picture, box) for _, _, picture, box in worst]
        galleries.captioned(np.array(tiles), [error[1] for error in worst], title)


def _framed(picture: np.ndarray, box: np.ndarray, side: int = 48, margin: int = 14) -> np.ndarray:
    """The box and its surroundings in colour, with the box outlined."""
    box = np.r_[box[:2], np.maximum(box[2:], box[:2] + 1)]  # a detector may return empty boxes
    tile = np.atleast_3d(crops(picture, [box], (side, side), margin)[0]) * np.ones(3)
    edges, span = [margin - 1, margin + side], slice(margin - 1, margin + side + 1)
    tile[edges, span] = tile[span, edges] = (1, 1, 0)
    return tile.clip(0, 1)
