"""The check of exercise E.1, and its contest."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from autograder.authoring import Case, Cases, Exercise, Holds, case, reference
from mvalib.datasets.annotated import Annotated
from mvalib.datasets.challenge import CONTEST_SECONDS, STEPS, Detections, scored_detections
from mvalib.errors import UserError
from mvalib.synthetic.orchards import orchard, orchards

from .challenge_data import disguised, load_split

# Where the steps lie, from the baseline's AP (0) to the reference's (1), and the least room.
PLACES, LEAST_SPAN = (0.2, 0.33, 0.45, 0.57, 0.66, 0.76), 0.15

challenge = Exercise("challenge", "E.1", "the challenge", points=12, seconds=30)
challenge.hints(
    "A detector is the pipeline of part D: describe windows, train a classifier on them, scan each "
    "test image, and suppress the duplicates. Get the simplest version to run under validation "
    "first, and then change one thing at a time.",
    "Look at the training boxes and at your detector's errors before you change the classifier. "
    "The sizes of the boxes say which window sizes to scan. Ask what tells the objects from their "
    "background: it may be colour or texture more than outline.",
    "Choose a few window sizes from the training boxes. Describe each window, with some of its "
    "surroundings, by coarse cells of colour and texture. Train on the windows that overlap an "
    "object well, against a sample of the others, and add hard negatives. Scan at every size, and "
    "convert the boxes to the image's own pixels. Suppress overlaps, and return low-scoring boxes "
    "too, since they cannot lower the average precision.",
)


def objects_found(
    boxes: list[np.ndarray], scores: list[np.ndarray], truth: list[np.ndarray]
) -> int:
    """How many objects are under one of the best boxes, taking as many boxes as there are objects.

    This travels to students, so it does without IoU: each side may be off by 30% of the object.
    """
    owners = np.repeat(np.arange(len(boxes)), [len(each) for each in boxes])
    best = np.argsort(-np.concatenate(scores).astype(float), kind="stable")[: sum(map(len, truth))]
    chosen, found = np.concatenate(boxes)[best], 0
    for i, objects in enumerate(truth):
        for box in objects:
            errors = np.abs(chosen[owners[best] == i] - box).max(axis=1)
            found += bool(np.any(errors <= 0.3 * (box[2] - box[0])))
    return found


def is_enough(boxes: list[np.ndarray], scores: list[np.ndarray], truth: list[np.ndarray]) -> bool:
    return 2 * objects_found(boxes, scores, truth) >= sum(map(len, truth))


def finds_the_obvious(
    got: Detections, expected: Detections, *inputs: object, truth: list[np.ndarray]
) -> str | None:
    boxes, scores = got
    if len(boxes) != len(truth) or len(scores) != len(truth):
        return (
            f"you return {len(boxes)} arrays of boxes and {len(scores)} of scores, "
            f"expected {len(truth)} of each: one for each test image"
        )
    for i in range(len(truth)):
        if len(boxes[i]) != len(scores[i]):
            return f"image {i} has {len(boxes[i])} boxes but {len(scores[i])} scores"
    if is_enough(boxes, scores, truth):
        return None
    total, found = sum(map(len, truth)), objects_found(boxes, scores, truth)
    return f"your {total} best boxes find {found} of the {total} objects, expected at least half"


@challenge.cases("find_objects", ("boxes", "scores"), Holds(finds_the_obvious, any_length=True))
def _(rng: np.random.Generator) -> Cases:
    train_images, train_boxes = orchards([5, 0, 4, 5], rng)
    # Long images, so that few boxes with their axes swapped can land on other objects.
    tests = [orchard((1, 6), 5, rng), orchard((5, 1), 4, rng), orchard((1, 2), 0, rng)]
    test_images, truth = zip(*(tests[i] for i in rng.permutation(3)), strict=True)
    yield case(
        "the objects are obvious, and some images have none",
        train_images=train_images,
        train_boxes=train_boxes,
        test_images=list(test_images),
    ).knowing(truth=list(truth))


def has_x_first(got: Detections, *_: object, truth: list[np.ndarray]) -> bool:
    return is_enough([boxes[:, [1, 0, 3, 2]] for boxes in got[0]], got[1], truth)


def has_sizes(got: Detections, *_: object, truth: list[np.ndarray]) -> bool:
    corners = [np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]]) for boxes in got[0]]
    return is_enough(corners, got[1], truth)


def is_on_another_scale(got: Detections, *_: object, truth: list[np.ndarray]) -> bool:
    sides = np.concatenate([boxes[:, 2:] - boxes[:, :2] for boxes in got[0]])
    if not len(sides) or not 0 < np.median(sides) < 22:
        return False
    factors = 36 / np.median(sides) * np.geomspace(0.7, 1.4, 40)
    return any(is_enough([boxes * k for boxes in got[0]], got[1], truth) for k in factors)


def ranks_backwards(got: Detections, *_: object, truth: list[np.ndarray]) -> bool:
    return is_enough(got[0], [-scores.astype(float) for scores in got[1]], truth)


def repeats_itself(got: Detections, *_: object, truth: list[np.ndarray]) -> bool:
    boxes, scores = [], []
    for each, values in zip(*got, strict=True):
        best = np.argsort(-values.astype(float), kind="stable")[:2000]
        gaps = np.abs(each[best, None] - each[best]).max(axis=2)
        alone = best[~np.tril(gaps < 12, -1).any(axis=1)]
        boxes.append(each[alone])
        scores.append(values[alone])
    return is_enough(boxes, scores, truth)


KEEP, RANK = "all_boxes.append(boxes)", "all_scores.append(scores)"
challenge.mistake(
    "Your boxes have x before y. Here a box is (top, left, bottom, right): rows come first.",
    {KEEP: "all_boxes.append(boxes[:, [1, 0, 3, 2]])"},
    spot=has_x_first,
)
challenge.mistake(
    "Your boxes end in a height and a width. They should end in the bottom and the right side.",
    {KEEP: "all_boxes.append(np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]]))"},
    spot=has_sizes,
)
challenge.mistake(
    "Your boxes are in the pixels or cells of a shrunken image. Scale them back to the image.",
    {KEEP: "all_boxes.append(boxes / 3)"},
    spot=is_on_another_scale,
)
challenge.mistake(
    "Your best boxes have the lowest scores. A surer box scores higher: is yours a distance?",
    {
        KEEP: "all_boxes.append(np.vstack([boxes, np.tile([0.0, 0, 30, 9], (9, 1))]))",
        RANK: "all_scores.append(np.r_[-scores, np.zeros(9)])",
    },
    spot=ranks_backwards,
)
challenge.mistake(
    "Your best boxes crowd on the same few objects, and all but one on each are false alarms. "
    "Suppress the overlaps.",
    {
        KEEP: "all_boxes.append(np.vstack([boxes + shift for shift in range(-3, 4)]))",
        RANK: "all_scores.append(np.tile(scores, 7))",
    },
    spot=repeats_itself,
)


@challenge.also_correct
def _() -> None:
    from scipy import ndimage

    def find_objects(
        train_images: list[np.ndarray], train_boxes: list[np.ndarray], test_images: list[np.ndarray]
    ) -> tuple[list[list[list[int]]], list[list[int]]]:
        centres = [
            image[int(top + bottom) // 2, int(left + right) // 2]
            for image, boxes in zip(train_images, train_boxes, strict=True)
            for top, left, bottom, right in boxes
        ]
        found = []
        for image in test_images:
            alike = np.linalg.norm(image - np.mean(centres, axis=0), axis=2) < 45
            regions = ndimage.find_objects(ndimage.label(alike)[0])
            found.append([[r.start, c.start, r.stop, c.stop] for r, c in regions])
        return found, [[(b - t) * (r - c) for t, c, b, r in boxes] for boxes in found]


def held_out_ap(
    got: Any,
    train_images: list[np.ndarray],
    train_boxes: list[np.ndarray],
    test_images: list[np.ndarray],
    *,
    truth: list[np.ndarray],
    difficult: list[np.ndarray],
    iou: float,
) -> float:
    """The AP of whatever a detector returned. It is 0 for anything but boxes and scores."""
    box_iou, average_precision = reference("lab3").box_iou, reference("lab3").average_precision
    try:
        counted = scored_detections(got, Annotated(test_images, truth, difficult), iou, box_iou)
    except UserError:
        return 0.0
    return average_precision(*counted, truth, iou)


def steps_for(settings: Mapping[str, Any]) -> dict[float, float]:
    """On an instructor's own data, the steps lie between its baseline's AP and its reference's."""
    if "folder" not in settings:
        return STEPS
    split = load_split(settings)
    known, test = split.training + split.validation, split.test
    inputs = known.images, known.boxes, test.images
    detectors = reference("project").one_size_detector, reference("project").find_objects
    truth: dict[str, Any] = {"truth": test.boxes, "difficult": test.difficult, "iou": split.iou}
    low, high = (held_out_ap(detector(*inputs), *inputs, **truth) for detector in detectors)
    high = max(high, LEAST_SPAN)
    low = min(low, high - LEAST_SPAN)
    leasts = (round(low + place * (high - low), 2) for place in PLACES)
    return dict(zip(leasts, STEPS.values(), strict=True))


@challenge.ranked("find_objects", held_out_ap, "AP", steps_for, seconds=CONTEST_SECONDS)
def _(rng: np.random.Generator, settings: Mapping[str, Any]) -> Case:
    split = load_split(settings)
    known, test = disguised(split, rng)
    return case(
        "the images are the held-out ones",
        train_images=known.images,
        train_boxes=known.boxes,
        test_images=test.images,
    ).knowing(truth=test.boxes, difficult=test.difficult, iou=split.iou)
