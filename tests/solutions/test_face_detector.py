"""What part D of the project claims."""

import numpy as np
import pytest

from autograder.authoring import reference
from mvalib.synthetic.composites import LARGEST, SMALLEST, face_composites
from tests.default_source import written


@pytest.fixture(scope="module")
def lesson():
    names = ["training_windows", "train_with_mining", "detect_on", "false_alarms_at_recall"]
    return written("project").run([*names, "FACE_C"])


@pytest.mark.parametrize("seed", range(3))
def test_composites_hold_faces_that_do_not_overlap(seed):
    training, test = face_composites(np.random.default_rng(seed))
    assert [len(boxes) for boxes in training.boxes + test.boxes] == [10] * 7 + [12] * 5
    for image, boxes in zip(
        training.images + test.images, training.boxes + test.boxes, strict=True
    ):
        assert image.min() >= 0 and image.max() <= 1
        assert boxes.min() >= 0 and boxes.max() <= len(image)
        assert np.isin(boxes[:, 2:] - boxes[:, :2], range(SMALLEST, LARGEST + 1)).all()
        np.testing.assert_array_equal(reference("lab3").box_iou(boxes, boxes), np.eye(len(boxes)))


@pytest.mark.parametrize("seed", range(3))
def test_mining_halves_the_false_alarms_on_unseen_backgrounds(lesson, seed):
    training, test = face_composites(np.random.default_rng(seed))
    windows = lesson["training_windows"](training)

    def false_alarms(rounds):
        w, b, _ = lesson["train_with_mining"](*windows, lesson["FACE_C"], 500, rounds)
        _, scores, hits = map(np.concatenate, lesson["detect_on"](test, w, b))
        return lesson["false_alarms_at_recall"](hits, scores, 60, 0.8)

    assert 2 * false_alarms(10) <= false_alarms(0) < np.inf
