import threading
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal
from skimage import data, transform
from threadpoolctl import threadpool_limits

from mvalib.errors import UserError
from mvalib.vision.hog import hog
from mvalib.vision.resampling import crops, resize
from mvalib.vision.scan import (
    Scanner,
    crop_features,
    nearest_windows,
    pyramid,
    scan,
    score_map,
    template_shape,
    window_features,
)

PHOTO = data.astronaut()[30:171, 150:317]
seeds, sides = st.integers(0, 2**32 - 1), st.integers(1, 30)


def mean_colours(level):
    rows, cols = level.shape[0] // 4, level.shape[1] // 4
    return level[: 4 * rows, : 4 * cols].reshape(rows, 4, cols, 4, -1).mean(axis=(1, 3))


SCANNERS = [
    Scanner((48, 32)),
    Scanner((32, 40), pad=2, smallest=25, largest=70, step=1.1),
    Scanner((24, 24), 6, partial(hog, cell=6, block=3, interpolate=True), step=2.5),
    Scanner((20, 28), 4, mean_colours),
    Scanner((24, 36), 6, interpolate=True),
]


@given(seeds, sides, sides, st.floats(0.5, 3), st.sampled_from([(), (3,)]))
def test_resize_is_bilinear(seed, height, width, zoom, channels):
    image = np.random.default_rng(seed).random((height, width, *channels))
    shape = int(np.ceil(zoom * height)), int(np.ceil(zoom * width))
    peer = transform.resize(image, shape, order=1, mode="edge", anti_aliasing=False)
    np.testing.assert_allclose(resize(image, shape), peer, atol=1e-6)


@pytest.mark.parametrize("shape", [(530, 101), (700, 230), (300, 160)])
@pytest.mark.parametrize("channels", [0, slice(None)])
def test_resize_is_bilinear_on_many_rows_and_strips(shape, channels, monkeypatch):
    monkeypatch.setattr("mvalib.vision.resampling.STRIP", 20_000)
    image = data.astronaut()[:, :160, channels] / 255
    peer = transform.resize(image, shape, order=1, mode="edge", anti_aliasing=False)
    np.testing.assert_allclose(resize(image, shape), peer, atol=1e-6)


def test_shrinking_far_averages_and_does_not_alias():
    image = np.random.default_rng(0).random((640, 320))
    expected = image.reshape(80, 8, 80, 4).mean(axis=(1, 3))
    np.testing.assert_allclose(resize(image, (80, 80)), expected, atol=1e-6)


def test_too_many_crops_are_refused():
    with pytest.raises(UserError, match="in batches"):
        crops(PHOTO, [[0, 0, 9, 9]] * 1000, (10_000, 10_000))


def test_crops_take_a_margin_and_repeat_the_border():
    image = np.random.default_rng(0).random((9, 11), np.float32)
    found = crops(image, [[0, 5, 4, 11], [-20, -20, -16, -14]], (4, 6), margin=2)
    np.testing.assert_array_equal(found[0], np.pad(image, 2, mode="edge")[:8, 5:])
    assert (found[1] == image[0, 0]).all()


def test_the_pyramid_has_the_stated_shapes_and_keeps_a_ramp_in_place():
    levels = pyramid(np.tile(np.arange(150) + 0.5, (100, 1)), 1.5, (20, 20))
    assert [level.shape for level in levels] == [
        (100, 150),
        (67, 100),
        (44, 67),
        (30, 44),
        (20, 30),
    ]
    for level in levels:
        centres = (np.arange(level.shape[1]) + 0.5) * 150 / level.shape[1]
        np.testing.assert_allclose(level[3], centres, atol=1e-3)


@pytest.mark.parametrize("grey", [0.3, 0.5, 127 / 255])
def test_a_flat_image_scores_the_bias_at_every_level(grey):
    scores = scan(np.full((90, 130), grey), SCANNERS[1], np.ones((3, 4, 36)), bias=-2)[1]
    assert len(scores) and (scores == -2).all()


@given(seeds, st.integers(1, 4), st.integers(1, 4), st.integers(0, 5), st.integers(0, 5))
def test_the_score_map_is_a_correlation(seed, rows, cols, taller, wider):
    rng = np.random.default_rng(seed)
    features, template = rng.random((rows + taller, cols + wider, 3)), rng.random((rows, cols, 3))
    peer = signal.correlate(features, template, "valid")[..., 0]
    np.testing.assert_allclose(score_map(features, template), peer, rtol=1e-5)


def test_the_score_map_is_right_across_strips(monkeypatch):
    monkeypatch.setattr("mvalib.vision.scan.STRIP", 1)
    rng = np.random.default_rng(0)
    features, template = rng.random((150, 200, 2)), rng.random((7, 5, 2))
    peer = signal.correlate(features, template, "valid")[..., 0]
    np.testing.assert_allclose(score_map(features, template), peer, rtol=1e-5)


@pytest.mark.parametrize("scanner", SCANNERS)
def test_the_features_of_a_found_window_give_back_its_score(scanner):
    template = np.random.default_rng(0).normal(size=template_shape(scanner, colour=True))
    boxes, scores = scan(PHOTO, scanner, template.ravel(), 0.5)
    some = np.random.default_rng(0).permutation(len(boxes))[:200]
    features = window_features(PHOTO, scanner, boxes[some])
    np.testing.assert_allclose(np.tensordot(features, template, 3) + 0.5, scores[some], atol=1e-4)
    np.testing.assert_allclose(nearest_windows(PHOTO, scanner, boxes + 0.7), boxes)


@pytest.mark.parametrize("scanner", [SCANNERS[0], *SCANNERS[2:]])
def test_a_crop_on_the_grid_has_the_scans_features(scanner):
    box = [[24, 48, 24 + scanner.window[0], 48 + scanner.window[1]]]
    expected = window_features(PHOTO, scanner, box)
    np.testing.assert_allclose(crop_features(PHOTO, scanner, box), expected, atol=1e-6)


@pytest.mark.parametrize("zoom", [0.7, 1, 1.6, 2.3])
def test_a_pattern_is_found_where_it_is_at_any_size(zoom):
    scanner, face = Scanner((64, 64), 4, smallest=40, step=1.1), np.array([40, 25, 140, 125])
    template = crop_features(PHOTO, scanner, [face])[0]
    scene = resize(PHOTO, (round(141 * zoom), round(167 * zoom)))
    boxes, scores = scan(scene, scanner, template - template.mean())
    assert abs(boxes[scores.argmax()] / zoom - face).max() < 7


def test_boxes_keep_to_the_image_the_range_of_sizes_and_the_threshold():
    scanner, template = Scanner((32, 32), smallest=20, largest=50), np.ones((3, 3, 36))
    boxes, scores = scan(PHOTO, scanner, template)
    heights = boxes[:, 2] - boxes[:, 0]
    assert boxes.min() == 0 and (boxes[:, 2:] <= np.add(PHOTO.shape[:2], 1e-9)).all()
    assert heights.min() == pytest.approx(20, abs=0.2) and 42 < heights.max() < 50.5
    middle = np.median(scores)
    kept = scan(PHOTO, scanner, template, threshold=middle)[0]
    np.testing.assert_array_equal(kept, boxes[scores > middle])


@given(seeds, st.integers(2, 8), st.integers(0, 60), st.integers(0, 60), st.booleans())
def test_levels_described_together_score_as_they_do_alone(seed, cell, taller, wider, interpolate):
    rng = np.random.default_rng(seed)
    image, template = rng.random((3 * cell + taller, 2 * cell + wider)), rng.normal(size=72)
    window, pad = (3 * cell, 2 * cell), seed % 2
    alone = Scanner(window, cell, partial(hog, cell=cell, interpolate=interpolate), pad=pad)
    together = Scanner(window, cell, pad=pad, interpolate=interpolate)
    boxes, scores = scan(image, alone, template)
    found = scan(image, together, template)
    np.testing.assert_array_equal(found[0], boxes)
    np.testing.assert_allclose(found[1], scores, atol=1e-5)
    np.testing.assert_allclose(
        crop_features(image, together, boxes[:5]), crop_features(image, alone, boxes[:5]), atol=1e-6
    )


@pytest.mark.parametrize("interpolate", [False, True])
def test_threads_change_no_bit_of_the_result(interpolate):
    scanner, results = Scanner((64, 64), interpolate=interpolate), []
    for count in (1, 3):
        with threadpool_limits(count):
            results.append(np.column_stack(scan(data.camera(), scanner, np.sin(np.arange(1764)))))
    np.testing.assert_array_equal(*results)


def test_a_users_feature_function_runs_on_the_users_thread():
    seen = set()

    def features(level):
        seen.add(threading.current_thread())
        return hog(level)

    with threadpool_limits(2):
        scan(data.camera(), Scanner((64, 64), features=features), np.ones(1764))
    assert seen == {threading.current_thread()}


def test_no_windows_are_empty_arrays_of_the_right_shape():
    boxes, scores = scan(PHOTO, SCANNERS[0], np.ones((5, 3, 36)), threshold=np.inf)
    assert boxes.shape == (0, 4) and scores.shape == (0,)
    for features in (window_features, crop_features):
        assert features(PHOTO, SCANNERS[0], boxes).shape == (0, 5, 3, 36)


def test_an_image_of_the_windows_size_has_one_window():
    boxes = scan(PHOTO[:48, :32], SCANNERS[0], np.ones((5, 3, 36)))[0]
    assert boxes.tolist() == [[0, 0, 48, 32]]


def scan_with(**settings):
    return scan(PHOTO, Scanner((32, 32), **settings), np.ones((3, 3, 36)))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: scan(PHOTO[:47], SCANNERS[0], np.ones(540)), "smaller than the smallest window"),
        (lambda: scan(PHOTO, SCANNERS[0], np.ones((3, 5, 36))), r"have \(5, 3, 36\)"),
        (lambda: scan(PHOTO, SCANNERS[0], np.full(540, np.nan)), "NaN"),
        (lambda: scan(PHOTO, SCANNERS[0], np.ones(540), threshold=np.nan), "threshold"),
        (lambda: Scanner((30, 32)), "whole cells"),
        (lambda: Scanner(32), r"\(height, width\)"),
        (lambda: Scanner((8, 32)), "two cells"),
        (lambda: scan_with(features=hog, interpolate=True), "default HOG"),
        (lambda: scan_with(step=1), "step"),
        (lambda: scan_with(step=1.000001), "step"),
        (lambda: scan_with(largest=20), "below smallest"),
        (lambda: scan_with(smallest=0.1), "enlarge"),
        (lambda: scan_with(features=partial(hog, cell=4)), "same cell"),
        (lambda: scan_with(features=partial(hog, cell=16)), "same cell"),
        (lambda: scan_with(features=lambda level: hog(level).ravel()), "returned shape"),
        (lambda: scan_with(features=lambda level: hog(level) * np.nan), "NaN"),
        (lambda: window_features(PHOTO, SCANNERS[0], [[5, 5, 5, 9]]), "no area"),
        (lambda: window_features(PHOTO, SCANNERS[0], [[500, 5, 550, 40]]), "outside"),
        (lambda: crop_features(PHOTO, SCANNERS[0], [5, 5, 50, 40]), r"\(N, 4\)"),
        (lambda: crops(PHOTO, [[0, 0, 1e9, 1e9]], (8, 8)), "check the size or the box"),
        (lambda: score_map(np.ones((3, 3, 2)), np.ones((4, 3, 2))), "does not fit"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(UserError, match=cause):
        call()
