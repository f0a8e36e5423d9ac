"""Exercises 3.8 to 3.16 and 3.20: engines against answers, invariances, awkward inputs, claims."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import color, data, feature
from sklearn.metrics import precision_recall_curve

from autograder.authoring import reference
from mvalib.synthetic import houses, scenes
from mvalib.vision import daisy, hog, scan, sift, sift_patches
from tests.default_source import written

seeds = st.integers(0, 2**32 - 1)
NO_BOXES = np.empty((0, 4))


@pytest.fixture(scope="module")
def lab():
    return reference("lab3")


@cache
def lesson(*names):
    return SimpleNamespace(**written("lab3").run(names))


def noise(seed, *shape):
    return np.random.default_rng(seed).random(shape)


def random_boxes(seed, n):
    corners = 30 * noise(seed, n, 2)
    return np.hstack([corners, corners + 5 + 15 * noise(seed + 1, n, 2)])


def hog_of(lab, image, cell=4, bins=9, block=2):
    return lab.hog_blocks(lab.orientation_histograms(image, cell, bins), block)


# The engines equal the answers.


@given(seeds, st.integers(18, 40), st.integers(18, 40), st.integers(2, 6), st.integers(1, 3))
def test_the_hog_engine_equals_the_answer(lab, seed, rows, cols, cell, block):
    image = np.round(256 * noise(seed, rows, cols)) / 256
    cells = lab.orientation_histograms(image, cell, 9)
    np.testing.assert_allclose(hog.cell_histograms(image, cell), cells, atol=1e-5)
    blocks = lab.hog_blocks(cells, block)
    np.testing.assert_allclose(hog.hog(image, cell, 9, block), blocks, atol=1e-5)


def test_the_hog_answer_equals_scikit_image(lab):
    image = noise(0, 43, 58)
    theirs = feature.hog(image, 9, (8, 8), (2, 2), feature_vector=False)
    np.testing.assert_allclose(hog_of(lab, image, 8), theirs.reshape(4, 6, 36), atol=1e-6)


def test_the_scan_engine_equals_the_answer(lab):
    image, template = noise(0, 70, 95), noise(1, 3, 4, 36) - 0.5
    found = []
    for level in scan.pyramid(image, 1.2, (24, 30)):
        h, scale = hog_of(lab, level.astype(float), 6), np.divide(image.shape, level.shape)
        found.append(lab.scan_level(h, template[None], np.array([0.5]), 6, (24, 30), scale))
    boxes, scores = scan.scan(image, scan.Scanner((24, 30), 6), template, 0.5)
    assert len(found) > 4
    np.testing.assert_allclose(boxes, np.concatenate([b for b, _ in found]))
    np.testing.assert_allclose(scores, np.concatenate([s for _, s in found]), atol=1e-4)


@given(seeds, st.floats(0.3, 2), st.floats(0, 2 * np.pi))
def test_the_sift_engine_equals_the_answer(lab, seed, spacing, angle):
    image, point = noise(seed, 30, 37).astype(np.float32), 29 * noise(seed + 1, 2)
    patch = lab.turned_patch(image.astype(float), point, spacing, angle)
    vectors = sift_patches.patch_descriptors(patch[None])
    np.testing.assert_allclose(vectors[0], lab.patch_descriptor(patch), atol=1e-5)


@pytest.mark.parametrize("settings", [(1, 4, 1, 4, 4), (3, 7, 2, 8, 8), (4, 15, 3, 8, 5)])
def test_the_daisy_engine_and_scikit_image_equal_the_answer(lab, settings):
    image = noise(0, 41, 52)
    answer = lab.dense_daisy(image, *settings)
    np.testing.assert_allclose(daisy.daisy(image, *settings), answer, atol=1e-5)
    theirs = feature.daisy(image, *settings, normalization="daisy")
    np.testing.assert_allclose(theirs, answer, atol=1e-6)


def test_the_ratio_test_equals_scikit_image(lab):
    A, B = noise(0, 300, 4), noise(1, 200, 4)
    theirs = feature.match_descriptors(A, B, cross_check=False, max_ratio=0.7)
    assert len(theirs) > 30
    np.testing.assert_array_equal(lab.ratio_test_matches(A, B, 0.7), theirs)


def test_precision_and_recall_equal_scikit_learn_where_every_object_is_found(lab):
    places = 10.0 * np.arange(40)[:, None] + [0, 0, 5, 5]
    scores, real = noise(0, 40), noise(1, 40) < 0.5
    precision, recall, _ = precision_recall_curve(real, scores)
    found = lab.precision_recall([places], [scores], [places[real]])
    np.testing.assert_allclose(found, [precision[-2::-1], recall[-2::-1]])


# The invariances that the lessons claim.


@given(seeds, st.floats(0.2, 5), st.floats(-1, 1))
def test_the_descriptors_ignore_gain_and_offset(lab, seed, a, b):
    image = noise(seed, 18, 18)
    for describe in (
        lambda x: hog_of(lab, x),
        lab.dominant_orientation,
        lab.patch_descriptor,
        lambda x: lab.dense_daisy(x, 3, 4, 2, 4, 4),
    ):
        np.testing.assert_allclose(describe(a * image + b), describe(image), atol=1e-6)


@given(seeds)
def test_hog_ignores_the_sign_of_the_contrast_and_sift_does_not(lab, seed):
    image = noise(seed, 18, 18)
    np.testing.assert_allclose(hog_of(lab, 1 - image), hog_of(lab, image), atol=1e-9)
    assert np.linalg.norm(lab.patch_descriptor(1 - image) - lab.patch_descriptor(image)) > 0.05


@given(seeds, st.integers(1, 12))
def test_votes_add_up_to_the_magnitudes(lab, seed, bins):
    image = noise(seed, 18, 18)
    magnitude = np.hypot(*lab.image_gradients(image))
    assert lab.orientation_histograms(image, 6, bins).sum() == pytest.approx(magnitude.sum())
    votes = lab.direction_votes(image, bins + 1)
    np.testing.assert_allclose(votes.sum(axis=2), magnitude[1:-1, 1:-1])


@given(seeds, st.integers(1, 3))
def test_sift_follows_a_quarter_turn_exactly(lab, seed, turns):
    frame, image, centre = lesson("sift_frame").sift_frame, noise(seed, 41, 41), np.array([20, 20])
    angle, patch = frame(image, centre, 1.7)
    turned_angle, turned = frame(np.rot90(image, -turns), centre, 1.7)
    assert np.exp(1j * (turned_angle - angle)) == pytest.approx(1j**turns)
    np.testing.assert_allclose(lab.patch_descriptor(turned), lab.patch_descriptor(patch), atol=1e-9)


@given(seeds, st.floats(0.01, 100), st.floats(-50, 50))
def test_iou_is_symmetric_and_ignores_the_frame(lab, seed, zoom, shift):
    A, B = random_boxes(seed, 5), random_boxes(seed + 2, 7)
    iou = lab.box_iou(A, B)
    assert ((iou >= 0) & (iou <= 1)).all()
    np.testing.assert_allclose(lab.box_iou(zoom * B + shift, zoom * A + shift).T, iou, atol=1e-9)
    np.testing.assert_allclose(np.diag(lab.box_iou(A, A)), 1)


@given(seeds, st.floats(0, 0.9))
def test_suppression_leaves_no_overlap_and_removes_nothing_without_cause(lab, seed, threshold):
    boxes, scores = random_boxes(seed, 30), np.round(noise(seed + 2, 30), 1)
    kept = lab.non_max_suppression(boxes, scores, threshold)
    clashes = lab.box_iou(boxes, boxes[kept]) > threshold
    np.testing.assert_array_equal(clashes[kept], np.eye(len(kept)))
    assert (clashes & (scores[kept] >= scores[:, None])).any(axis=1).all()


@given(seeds, st.floats(0, 1))
def test_ap_depends_on_the_ranking_alone_and_a_threshold_never_raises_it(lab, seed, least):
    boxes, scores = random_boxes(seed, 30), noise(seed + 2, 30)
    truth, kept = [boxes[::4] + 1], scores > least
    whole = lab.average_precision([boxes], [scores], truth)
    assert 0 < whole <= 1
    assert lab.average_precision([boxes[::-1]], [np.exp(scores[::-1])], truth) == whole
    assert lab.average_precision([boxes[kept]], [scores[kept]], truth) <= whole + 1e-12


@given(seeds, st.floats(0, 3))
def test_the_star_model_equals_a_search_of_every_arrangement(lab, seed, stiffness):
    (root, *parts), anchors = noise(seed, 3, 3, 4), np.array([[1, -1], [0, 2]])
    pixels = np.indices(root.shape).reshape(2, -1).T
    first, second = (
        U.ravel() - stiffness * ((pixels - pixels[:, None] - anchor) ** 2).sum(axis=2)
        for U, anchor in zip(parts, anchors, strict=True)
    )
    totals = root.reshape(-1, 1, 1) + first[:, :, None] + second[:, None, :]
    score, places = lab.best_arrangement(root, np.array(parts), anchors, stiffness)
    assert score == pytest.approx(totals.max())
    assert totals[tuple(places @ [4, 1])] == pytest.approx(score)


# Awkward inputs. Warnings are errors, so that no NaN hides behind a right answer.


@pytest.mark.filterwarnings("error")
class TestAwkwardInputs:
    def test_a_flat_image_gives_zeros_no_keypoints_and_no_matches(self, lab):
        flat = np.full((18, 18), 0.3)
        assert not hog_of(lab, flat).any()
        assert not lab.patch_descriptor(flat).any()
        assert not lab.dense_daisy(flat, 2, 4, 2, 4, 4).any()
        nothing, some = sift.sift(np.full((40, 40), 0.3))[1], noise(0, 3, 128)
        for A, B in ((nothing, some), (some, nothing), (nothing, nothing)):
            assert lab.ratio_test_matches(A, B).shape == (0, 2)

    def test_a_gradient_at_180_degrees_is_in_the_first_bin(self, lab):
        h = lab.orientation_histograms(np.tile(np.linspace(1, 0, 8), (8, 1)), 8, 9)
        assert np.flatnonzero(h).tolist() == [0]

    def test_suppression_with_ties_and_empty_boxes(self, lab):
        boxes = np.array([[0, 0, 4, 4], [0, 0, 4, 4], [2, 2, 2, 2], [2, 2, 2, 2]])
        assert lab.non_max_suppression(boxes, np.ones(4), 0.0).tolist() == [0, 2, 3]
        assert boxes[lab.non_max_suppression(NO_BOXES, np.empty(0), 0.5)].shape == (0, 4)

    def test_ap_with_no_detections_or_no_truth(self, lab):
        boxes, scores = random_boxes(0, 3), noise(0, 3)
        assert lab.average_precision([NO_BOXES], [scores[:0]], [boxes]) == 0
        assert lab.average_precision([boxes], [scores], [NO_BOXES]) == 0
        assert lab.average_precision([NO_BOXES], [scores[:0]], [NO_BOXES]) == 0
        assert lab.average_precision([boxes], [scores], [boxes]) == pytest.approx(1)

    def test_a_box_cannot_hit_an_object_of_another_image(self, lab):
        boxes, scores = random_boxes(0, 3), noise(0, 3)
        assert (
            lab.average_precision([boxes, NO_BOXES], [scores, scores[:0]], [NO_BOXES, boxes]) == 0
        )

    @pytest.mark.parametrize(
        "P, Q",
        [
            (np.empty((0, 2)), np.empty((0, 2))),
            (100 * noise(0, 3, 2), 100 * noise(0, 3, 2)),
            (np.arange(30.0)[:, None] * [3, 4], np.arange(30.0)[:, None] * [4, 1] + 5),
            (np.full((30, 2), 7.0), np.full((30, 2), 9.0)),
            (500 * noise(0, 30, 2), np.full((30, 2), 9.0)),
            (500 * noise(0, 60, 2), 500 * noise(1, 60, 2)),
        ],
        ids=["none", "three", "collinear", "one point", "all to one point", "no consensus"],
    )
    def test_ransac_says_when_there_is_no_homography(self, lab, P, Q):
        H, inliers = lab.ransac_homography(P, Q, 2.0, 500, np.random.default_rng(0))
        assert H is None
        assert inliers.tolist() == [False] * len(P)


# Whole pipelines, and the figures that the lessons quote.


@pytest.mark.parametrize("name", ["camera", "astronaut"])
def test_sift_matching_and_ransac_recover_the_warp_of_a_photograph(lab, name):
    photo = getattr(data, name)() / 255
    photo = color.rgb2gray(photo) if photo.ndim == 3 else photo
    truth = scenes.similarity(photo.shape, np.radians(40), 0.6)
    relit = 0.7 * np.nan_to_num(scenes.warped(photo, truth), nan=0.5).clip(0, 1) ** 0.8 + 0.15
    (first, A), (second, B) = sift.sift(photo), sift.sift(relit)
    i, j = lab.ratio_test_matches(A, B).T
    H, _ = lab.ransac_homography(first[i, :2], second[j, :2], 2.0, 500, np.random.default_rng(0))
    corners = np.array([[0, 0], [0, 511], [511, 0], [511, 511]])
    misses = lab.apply_homography(H, corners) - lab.apply_homography(truth, corners)
    assert np.linalg.norm(misses, axis=1).max() < 1


def test_each_descriptor_changes_as_the_lesson_says(lab):
    run = lesson(
        "measure_changes", "raw_pixels", "hog_descriptors", "sift_descriptors", "daisy_descriptors"
    )
    measure = run.measure_changes
    pixels = measure(lambda view: lab.normalise_patches(run.raw_pixels(view)))
    blocks, flowers = measure(run.hog_descriptors), measure(run.daisy_descriptors)
    fixed = measure(lambda view: run.sift_descriptors(view, False, False))
    framed = measure(lambda view: run.sift_descriptors(view, True, True))
    for change in ("shadows", "2 pixels off"):
        assert blocks[change] < 0.75 * pixels[change]
        assert framed[change] > fixed[change]
    assert min(row["turned 40°"] for row in (pixels, blocks, fixed, flowers)) > 0.75
    assert max(framed["turned 40°"], framed["zoomed 1.5×"]) < 0.2


def test_the_ratio_test_and_the_stitch_do_what_the_lesson_says():
    run = lesson("is_right", "matched_points", "two_stitches", "stitch_errors")
    nearest, clear = (run.is_right(*run.matched_points(ratio)) for ratio in (1.0, 0.8))
    assert nearest.mean() < 0.5 < 0.85 < clear.mean()
    plain, robust = map(run.stitch_errors, run.two_stitches().values())
    assert robust[0] < 1 < 20 < plain[0]
    assert robust[0] < robust[1] < 2


def test_the_demos_take_an_empty_result_of_floats_which_the_checks_accept():
    names = written("lab3").run(["select", "matched_points"])
    names["non_max_suppression"] = names["ratio_test_matches"] = lambda *inputs: np.array([])
    boxes, scores = names["select"](random_boxes(0, 3), np.zeros(3), least=1)
    assert (boxes.shape, scores.shape) == ((0, 4), (0,))
    assert [ends.shape for ends in names["matched_points"](0.2)] == [(0, 2), (0, 2)]


def test_daisy_finds_its_point_among_the_shadows():
    distances = lesson("daisy_distances").daisy_distances()
    assert np.unravel_index(distances.argmin(), distances.shape) == (33, 38)


def test_each_piece_of_the_detector_raises_its_ap():
    whole, *others = (float(label[-4:]) for label in lesson("detector_curves").detector_curves())
    assert whole > 0.85
    assert max(others) < whole - 0.15


@given(seeds, st.integers(0, 3))
def test_houses_lie_inside_their_scene_and_apart(lab, seed, count):
    image, boxes = houses.cluttered_scene(np.random.default_rng(seed), count)
    assert 0 <= image.min() <= image.max() <= 1
    assert (boxes >= 0).all() and (boxes[:, 2:] <= image.shape).all()
    np.testing.assert_allclose(lab.box_iou(boxes, boxes), np.eye(count))
