"""The students' parts of the challenge's data, and which of their detections are scored."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from mvalib.datasets import fetching, trees, voc
from mvalib.datasets.annotated import Annotated
from mvalib.errors import UserError

FOLDER, INDEX = "challenge", "challenge.json"
MOST_BOXES, CONTEST_SECONDS = 1000, 90
# The share of the points that each AP earns on the trees: from just above the notebook's baseline
# to five standard deviations, over secrets, below the reference. See benchmarks/quality.py.
STEPS = {0.35: 3 / 12, 0.40: 5 / 12, 0.45: 7 / 12, 0.50: 9 / 12, 0.54: 11 / 12, 0.58: 1.0}
Detections = tuple[list[np.ndarray], list[np.ndarray]]


@dataclass(frozen=True)
class Challenge:
    """Find the objects of the class `name`. A hit needs an IoU of at least `iou`.

    `steps` are the least APs that earn points in your course, if a handout says so.
    """

    name: str
    iou: float
    training: Annotated
    validation: Annotated
    steps: tuple[float, ...] = ()

    @property
    def scale(self) -> dict[float, float]:
        """The share of the points that each step earns."""
        return dict(zip(self.steps, STEPS.values(), strict=False)) or STEPS

    def share(self, ap: float) -> float:
        """The share of the points that this AP would earn in the contest."""
        return max((share for least, share in self.scale.items() if ap >= least), default=0.0)


def load_challenge(folder: str | Path | None = None) -> Challenge:
    """The training and validation parts: those of the handout, or else those of the trees.

    `folder` is where a handout's mvalib/bundled/data/challenge is, if not in the installed
    mvalib. Raises `Unavailable` if there is no handout and the trees cannot be fetched.
    """
    place = fetching.BUNDLED / FOLDER if folder is None else Path(folder).expanduser()
    if folder is None and not place.exists():
        parts = trees.tiles(trees.TRAINING), trees.tiles(trees.VALIDATION)
        return Challenge(trees.NAME, trees.IOU, *parts)
    try:
        index = json.loads((place / INDEX).read_text(encoding="utf-8"))
        name, iou, steps = index["name"], index["iou"], tuple(index["steps"])
    except (OSError, ValueError, LookupError, TypeError):
        raise UserError(
            f"{place / INDEX} is missing or damaged: unzip the handout again."
        ) from None
    training, validation = (
        voc.read(list(voc.pairs(place / part).values()), name)
        for part in ("training", "validation")
    )
    return Challenge(name, iou, training, validation, steps)


def _numbers(value: Any, what: str) -> np.ndarray:
    try:
        array = np.asarray(value)
    except ValueError:
        raise UserError(f"The {what} have rows of unequal lengths.") from None
    if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        raise UserError(f"The {what} must be real numbers, with no NaN or infinity.")
    return array


def scored_detections(
    result: Any,
    part: Annotated,
    iou: float,
    box_iou: Callable[[np.ndarray, np.ndarray], np.ndarray],
) -> Detections:
    """The boxes and scores that count, of what a detector returned for `part.images`.

    Those are the best `MOST_BOXES` of each image, less any that point to a difficult object.
    Raises `UserError` if `result` is not (boxes, scores), with one array in each for each image.
    """
    count = len(part.images)
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise UserError("A detector returns two lists: (boxes, scores).")
    for items in result:
        is_list = isinstance(items, list | tuple) or isinstance(items, np.ndarray) and items.ndim
        if not is_list or len(items) != count:
            raise UserError(f"Boxes and scores each need one array for each of the {count} images.")
    kept: Detections = [], []
    for i, (truth, difficult) in enumerate(zip(part.boxes, part.difficult, strict=True)):
        boxes = _numbers(result[0][i], f"boxes of image {i}")
        scores = _numbers(result[1][i], f"scores of image {i}")
        boxes = boxes.reshape(0, 4) if boxes.shape == (0,) else boxes
        if scores.ndim != 1 or boxes.shape != (len(scores), 4):
            raise UserError(
                f"Image {i} has boxes of shape {boxes.shape} and scores of shape {scores.shape}, "
                "expected (M, 4) and (M,)."
            )
        with np.errstate(over="ignore"):
            scores = scores.astype(float)
            best = np.argsort(-scores, kind="stable")[:MOST_BOXES]
            # Far beyond any image, and small enough that areas do not overflow.
            boxes, scores = boxes[best].astype(float).clip(-1e9, 1e9), scores[best]
        if len(difficult) and len(boxes):
            overlaps = np.asarray(box_iou(boxes, np.concatenate([truth, difficult])))
            counts = (overlaps.argmax(axis=1) < len(truth)) | (overlaps.max(axis=1) < iou)
            boxes, scores = boxes[counts], scores[counts]
        kept[0].append(boxes)
        kept[1].append(scores)
    return kept
