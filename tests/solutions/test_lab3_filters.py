"""Lab 3's filters: the answers equal the engines and the libraries, and the claims hold."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage, stats
from skimage import feature, filters, transform

from autograder.authoring import reference
from mvalib.errors import UserError
from mvalib.synthetic import patterns
from mvalib.vision import blobs, gabor, scale_space
from tests.default_source import written

seeds = st.integers(0, 2**32 - 1).map(np.random.default_rng)
shapes = st.tuples(st.integers(14, 30), st.integers(14, 30))
gains, offsets = st.floats(0.05, 5), st.floats(-2, 2)
angles = st.floats(-np.pi, np.pi)
SIGMAS = 1.2 * 2 ** (np.arange(7) / 3)


@pytest.fixture(scope="module")
def lab():
    return reference("lab3")


def lesson(name):
    return written("lab3").run([name])[name]


def in_order(rows):
    return rows[np.lexsort(rows.T[::-1])]


# Patches


@given(seeds, gains, offsets)
def test_normalised_patches_are_z_scores_under_any_light(lab, rng, a, b):
    X = rng.random((5, 12))
    assert np.allclose(lab.normalise_patches(a * X + b), stats.zscore(X, axis=1))


@given(seeds, shapes, gains, offsets)
def test_ncc_is_match_template_under_any_light(lab, rng, shape, a, b):
    image, template = rng.random(shape), rng.random((4, 7))
    expected = feature.match_template(image, template)
    assert np.allclose(lab.ncc_map(a * image + b, template), expected)


@given(seeds)
def test_the_distance_between_normalised_patches_is_2k_times_one_minus_rho(lab, rng):
    pair = rng.random((2, 3, 5))
    first, second = lab.normalise_patches(pair.reshape(2, -1))
    assert np.sum((first - second) ** 2) == pytest.approx(30 * (1 - lab.ncc_map(*pair).item()))


def test_the_template_is_found_in_the_shadow(lab):
    assert lab.find_patch(lesson("second_photo"), lesson("cut_out")) == (52, 20)


# Gabor filters


@given(st.floats(1, 4), st.floats(0.2, 3), angles)
def test_the_gabor_kernel_is_scikit_images_where_both_are_sampled(lab, sigma, omega, theta):
    theirs = filters.gabor_kernel(omega / (2 * np.pi), theta, sigma_x=sigma, sigma_y=sigma)
    ours = lab.gabor_kernel(sigma, omega, theta)
    trim = (len(ours) - len(theirs)) // 2  # scikit-image cuts an oblique kernel shorter
    assert np.allclose(ours[trim : len(ours) - trim, trim : len(ours) - trim], theirs)


@given(seeds, shapes, st.floats(1, 2), st.floats(0.3, 3), angles)
def test_the_gabor_engine_equals_the_answer(lab, rng, shape, sigma, omega, theta):
    image = rng.random(shape)
    envelope, phase = lab.envelope_and_phase(image, lab.gabor_kernel(sigma, omega, theta))
    engine = gabor.gabor_bank(image, [omega], [theta], sigma)[0, 0]
    assert np.allclose(engine, envelope * np.exp(1j * phase), atol=1e-5)


def test_the_engines_default_widths_are_those_of_the_bank(lab):
    image = np.random.default_rng(0).random((40, 51))
    engine = gabor.gabor_bank(image, [0.7, 1.4], np.arange(3) * np.pi / 3)
    assert np.allclose(abs(engine), lab.bank_envelopes(image, [0.7, 1.4], 3), atol=1e-5)


@given(st.floats(0.9, 2), angles, angles, st.floats(0.1, 0.5))
def test_matched_stripes_give_half_their_amplitude_and_their_phase(lab, omega, theta, phi, A):
    kernel = lab.gabor_kernel(np.pi / omega, omega, theta)
    h = len(kernel) // 2
    envelope, phase = lab.envelope_and_phase(
        A * patterns.wave(kernel.shape, omega, theta, phi), kernel
    )
    true_phase = omega * h * (np.cos(theta) + np.sin(theta)) + phi
    assert envelope[h, h] == pytest.approx(A / 2, rel=0.01)
    assert abs(np.angle(np.exp(1j * (phase[h, h] - true_phase)))) < 0.01


@given(st.floats(1.5, 5), st.floats(0.2, 1.5), angles)
def test_the_even_filter_leaks_what_the_lesson_says(lab, sigma, omega, theta):
    leak = lab.gabor_kernel(sigma, omega, theta).sum()
    assert leak == pytest.approx(np.exp(-((sigma * omega) ** 2) / 2), abs=0.005)


def test_envelopes_separate_textures_and_grey_levels_do_not(lab):
    label, train = lesson("label_textures"), lesson("textures")
    test, truth = patterns.texture_mosaic(96, np.random.default_rng(1))
    banks = [lab.bank_envelopes(x, [0.7, 1.4], 4).reshape(8, 96, 96) for x in (train, test)]
    assert np.mean(label(*banks) == truth) > 0.85
    assert np.mean(label(train[None], test[None]) == truth) < 0.35


def test_both_colleagues_of_the_written_question_go_wrong_as_its_answer_says(lab):
    label, train = lesson("label_textures"), lesson("textures")
    test, truth = patterns.texture_mosaic(96, np.random.default_rng(1))
    near_a_boundary = ndimage.morphological_gradient(truth, 17) > 0

    def right(widen, part):
        omegas, thetas = np.array([0.7, 1.4]), np.arange(4) * np.pi / 4
        banks = (gabor.gabor_bank(x, omegas, thetas, widen * np.pi / omegas) for x in (train, test))
        return label(*(part(bank).reshape(8, 96, 96) for bank in banks)) == truth

    wide = right(4, np.abs)
    assert right(1, np.real).mean() < 0.45
    assert wide[~near_a_boundary].mean() > 0.9
    assert wide[near_a_boundary].mean() < right(1, np.abs)[near_a_boundary].mean() - 0.15


# Scale space and blobs


@given(seeds, shapes, st.floats(0.8, 5))
def test_the_log_equals_scipys_and_the_engines(lab, rng, shape, sigma):
    image = rng.random(shape)
    ours = lab.normalised_log(image, sigma)
    assert np.allclose(ours, sigma**2 * ndimage.gaussian_laplace(image, sigma))
    assert np.allclose(ours, scale_space.log_stack(image, [sigma])[0], atol=1e-5)


@pytest.mark.parametrize("radius", [4, 6.5, 11])
def test_a_disc_answers_most_at_its_radius_over_root_two(lab, radius):
    image = patterns.discs((81, 81), np.array([[40, 40, radius]]))
    factors = 1.02 ** np.arange(-8, 9)
    centre = [lab.normalised_log(image, f * radius / np.sqrt(2))[40, 40] for f in factors]
    assert factors[np.argmin(centre)] == pytest.approx(1, abs=0.021)
    assert min(centre) == pytest.approx(-2 / np.e, rel=0.02)


@given(seeds, shapes)
def test_the_dog_engine_equals_the_answer(lab, rng, shape):
    image = rng.random(shape)
    ours = lab.difference_of_gaussians(image, SIGMAS)
    assert np.allclose(ours, scale_space.dog_stack(image, SIGMAS), atol=1e-4)
    assert np.allclose(
        ours[0], -filters.difference_of_gaussians(image, *SIGMAS[:2], mode="reflect"), atol=1e-4
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_log_blob_engine_equals_the_answer(lab, seed):
    image = patterns.collage((60, 83), 80, 8, np.random.default_rng(seed))
    engine = blobs.log_blobs(image, SIGMAS, 0.05, "both", interior=True)
    ours = lab.find_blobs(image, SIGMAS, 0.05)
    assert len(ours) > 10
    assert np.allclose(in_order(engine[:, :3] * [1, 1, np.sqrt(2)]), in_order(ours))


@pytest.mark.parametrize("seed", range(4))
def test_the_dog_blob_engine_keeps_the_points_that_the_answers_keep(lab, seed):
    image, _ = patterns.dots_and_wires(np.random.default_rng(seed))
    # Both start from one stack: along a wire, the last digits decide which point is lowest.
    D = scale_space.dog_stack(image, SIGMAS).astype(float)
    points = lab.scale_space_extrema(D, 0)
    keep = lab.stable_points(D[tuple(points.T)], lesson("hessians")(D, points), 0.02, 10)
    layers, rows, cols = points[keep].T
    engine = blobs.dog_blobs(image, SIGMAS, 0.02 / np.log(2 ** (1 / 3)), "both", 10, interior=True)
    ours = np.column_stack([rows, cols, SIGMAS[layers] * 2 ** (1 / 6)])
    assert 0 < keep.sum() < len(keep)
    assert np.allclose(in_order(engine[:, :3]), in_order(ours))


def test_every_polka_dot_is_found_once_with_its_radius(lab):
    truth = lesson("true_dots")
    found = lab.find_blobs(lesson("dotted"), lesson("dot_sigmas"), 0.2)
    apart = np.linalg.norm(truth[:, None, :2] - found[:, :2], axis=2)
    assert len(found) == len(truth) and apart.min(axis=1).max() < 1
    assert np.allclose(found[apart.argmin(axis=1), 2], truth[:, 2], rtol=0.08)


@given(seeds)
def test_blobs_turn_with_the_image(lab, rng):
    image = rng.random((24, 31))
    rows, cols, radii = lab.find_blobs(image, SIGMAS[:4], 0.02).T
    turned = lab.find_blobs(np.rot90(image), SIGMAS[:4], 0.02)
    assert np.allclose(in_order(turned), in_order(np.column_stack([30 - cols, rows, radii])))


@given(seeds, gains, st.floats(1.5, 20))
def test_the_curvature_test_bounds_the_eigenvalues_ratio_at_any_gain(lab, rng, a, r):
    H = rng.normal(size=(30, 2, 2))
    H += H.transpose(0, 2, 1)
    low, high = np.linalg.eigvalsh(H).T
    expected = (low * high > 0) & (np.maximum(low / high, high / low) < r)
    assert np.array_equal(lab.stable_points(np.ones(30), a * H, 0.5, r), expected)


def test_the_sieve_keeps_the_dots_and_nothing_else():
    for seed in (0, 1):
        image, dots = patterns.dots_and_wires(np.random.default_rng(seed))
        kept = lesson("sieve_keypoints")(image)["kept"][:, 1:]
        assert np.array_equal(in_order(kept), in_order(dots[:, :2]))


# Going further


@given(seeds, st.integers(0, 5), st.integers(0, 7), gains, offsets)
def test_the_fourier_descriptor_ignores_shifts_and_light(lab, rng, down, right, a, b):
    samples = rng.random((6, 8))
    changed = a * np.roll(samples, (down, right), axis=(0, 1)) + b
    assert np.allclose(lab.fourier_descriptor(changed), lab.fourier_descriptor(samples))


@given(seeds, angles, st.floats(0.7, 1.5))
def test_a_badge_keeps_its_descriptor_when_turned_and_zoomed(lab, rng, angle, zoom):
    badge = patterns.badge(101, rng)
    first, second = (
        lab.fourier_descriptor(lab.log_polar(image, (50, 50), 1.5, 49, (40, 48)))
        for image in (badge, patterns.view(badge, (50, 50), 101, angle, zoom))
    )
    assert np.linalg.norm(first - second) < 0.08


def test_steep_zero_crossings_trace_clean_outlines(lab):
    image, to_outline = patterns.outlines()
    edges = lab.zero_crossings(lab.normalised_log(image, 2.0), 0.02)
    assert to_outline[edges].max() < 1.5
    assert ndimage.label(edges, np.ones((3, 3)))[1] == 3
    assert ndimage.label(~edges)[1] == 4  # three closed curves, and the ground around them


@given(seeds, shapes)
def test_box_sums_are_sums_and_the_table_is_scikit_images(lab, rng, shape):
    image = rng.random(shape)
    S = lab.integral_image(image)
    boxes = np.sort(rng.integers(0, np.add(shape, 1), (9, 2, 2)), axis=1).reshape(9, 4)
    assert np.allclose(S[1:, 1:], transform.integral_image(image))
    assert np.allclose(lab.box_sums(S, boxes), [image[t:b, le:r].sum() for t, le, b, r in boxes])


@given(seeds, gains, offsets)
def test_haar_features_and_half_discs_follow_the_gain_and_ignore_the_offset(lab, rng, a, b):
    image, boxes = rng.random((9, 12)), np.array([[1, 2, 6, 10], [0, 0, 9, 12]])
    for measure in (
        lambda x: lab.haar_features(lab.integral_image(x), boxes),
        lambda x: lab.half_disc_contrast(x, 2),
    ):
        assert np.allclose(measure(a * image + b), a * measure(image))


def test_the_learned_boundary_detector_beats_each_cue():
    best = {
        name: np.max(2 * precision * recall / np.maximum(precision + recall, 1e-12))
        for name, (precision, recall) in lesson("boundary_curves")().items()
    }
    assert best["learned"] > max(best["brightness"], best["texture"])
    assert best["gradient"] < min(best["brightness"], best["texture"])


def test_dots_that_cannot_fit_are_refused():
    with pytest.raises(UserError, match="no room"):
        patterns.polka_dots((20, 20), [9], np.random.default_rng(0))
