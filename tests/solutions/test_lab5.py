"""Lab 5's stand-ins, its detector's two halves and its handout, with no need of PyTorch."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mvalib.datasets import pretrained, trees
from mvalib.errors import Unavailable
from mvalib.vision import layers as engine
from solutions.lab5.handout_data import lab5_data
from tests.default_source import written

lab = written("lab5").reference
seeds = st.integers(0, 10**6)


@pytest.mark.parametrize(
    "key",
    [
        "conv_forward",
        "conv_backward",
        "max_pooling",
        "batch_normalisation",
        "augmentation",
        "centre_targets",
    ],
)
def test_the_stand_ins_give_what_the_checks_expect(key):
    cases = written("lab5").exercise(key).suite(np.random.default_rng(0)).cases
    cases = [case for case in cases if hasattr(engine, case.function)]
    assert cases
    for case in cases:
        found = getattr(engine, case.function)(**case.inputs)
        for mine, expected in zip(found, case.expected, strict=True):
            np.testing.assert_allclose(mine, expected, rtol=1e-4, atol=1e-4)


@given(seeds, st.sampled_from([2, 4, 8]))
def test_decoding_the_targets_gives_the_boxes_back(seed, stride):
    rng = np.random.default_rng(seed)
    centres = [[20, 20], [60, 90]] + rng.uniform(-8, 8, (2, 2))
    half = rng.uniform(2, 20, (2, 2))
    boxes = np.hstack([centres - half, centres + half])
    maps = lab.centre_targets(boxes, (80 // stride, 120 // stride), stride)
    np.testing.assert_allclose(lab.decode_boxes(maps, stride, 0.5)[0], boxes, atol=1e-9)


def test_the_detectors_loss_has_the_gradient_that_it_returns():
    rng = np.random.default_rng(0)
    Y, T, way = rng.normal(size=(2, 3, 3, 5)), *rng.random((2, 2, 3, 3, 5))
    above, below = (lab.detection_loss(Y + h * way, T)[0] for h in (1e-6, -1e-6))
    assert np.sum(lab.detection_loss(Y, T)[1] * way) == pytest.approx((above - below) / 2e-6)


def test_the_handout_carries_the_weights_and_no_test_tile():
    try:
        files = dict(lab5_data({}))
    except Unavailable as error:
        pytest.skip(str(error))
    assert files["resnet18/model.safetensors"] == pretrained.locate(pretrained.WEIGHTS).read_bytes()
    assert b"Apache License 2.0" in files["resnet18/NOTICE.txt"]
    assert b"TERMS AND CONDITIONS FOR USE" in files["resnet18/LICENSE.txt"]
    assert {name.partition("/")[0] for name in files} == {"resnet18", "digits", "challenge"}
    assert sum(name.endswith(".png") for name in files) == len(trees.TRAINING + trees.VALIDATION)
