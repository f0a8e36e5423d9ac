"""The Gabor bank and DAISY."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal
from skimage import data, feature, filters

from mvalib.errors import UserError
from mvalib.vision.daisy import daisy
from mvalib.vision.gabor import gabor_bank, gabor_energy

PHOTO = data.camera()[100:161, 200:275] / 255
seeds, sides, angles = st.integers(0, 2**32 - 1), st.integers(1, 40), st.floats(-7, 7)


@given(seeds, sides, sides, st.floats(0.1, np.pi), angles, st.floats(0.5, 8))
def test_gabor_is_convolution_with_the_stated_kernel(seed, height, width, omega, theta, sigma):
    image, r = np.random.default_rng(seed).random((height, width)), int(np.ceil(3 * sigma))
    y, x = np.mgrid[-r : r + 1, -r : r + 1]
    wave = 1j * omega * (x * np.cos(theta) + y * np.sin(theta))
    kernel = np.exp(wave - (x**2 + y**2) / (2 * sigma**2)) / (2 * np.pi * sigma**2)
    expected = signal.fftconvolve(np.pad(image, r, mode="symmetric"), kernel, "valid")
    np.testing.assert_allclose(gabor_bank(image, omega, theta, sigma), [[expected]], atol=2e-6)


def test_gabor_equals_scikit_image_along_the_axes():
    bank = gabor_bank(PHOTO, [1.0, 0.5], [0, np.pi / 2], [2.5, 3.5])
    even, odd = filters.gabor(PHOTO, 0.5 / (2 * np.pi), np.pi / 2, sigma_x=3.5, sigma_y=3.5)
    np.testing.assert_allclose(bank[1, 1], even + 1j * odd, atol=1e-6)


@given(st.integers(0, 2), st.integers(0, 5), angles)
def test_a_wave_excites_its_own_filter_most_whatever_its_phase(f, a, phase):
    rows, cols = np.indices((51, 51)) - 25
    along = cols * np.cos(a * np.pi / 6) + rows * np.sin(a * np.pi / 6)
    centre = gabor_bank(np.cos(np.pi / 2 ** (f + 1) * along + phase))[:, :, 25, 25]
    assert abs(centre).argmax() == 6 * f + a
    assert centre[f, a] == pytest.approx(0.5 * np.exp(1j * phase), abs=0.01)


def test_gabor_energy_is_the_mean_envelope_of_each_cell():
    envelopes = abs(gabor_bank(PHOTO)).reshape(24, 61, 75)
    energy = gabor_energy(PHOTO, 10)
    assert energy.shape == (6, 7, 24)
    np.testing.assert_allclose(energy[2, 6], envelopes[:, 20:30, 60:70].mean(axis=(1, 2)), 1e-5)


def test_a_flat_image_leaks_under_one_percent_through_the_default_bank():
    assert abs(gabor_bank(np.ones((20, 20)))).max() < 0.01


@given(*[st.integers(*span) for span in ((1, 7), (4, 16), (1, 3), (1, 8), (2, 9))])
def test_daisy_equals_scikit_image(step, radius, rings, petals, bins):
    peer = feature.daisy(PHOTO, step, radius, rings, petals, bins, normalization="daisy")
    np.testing.assert_allclose(daisy(PHOTO, step, radius, rings, petals, bins), peer, atol=2e-5)


DAISIES = daisy(PHOTO)


@given(st.floats(0.2, 10), st.floats(-1, 1))
def test_daisy_ignores_the_light(gain, offset):
    np.testing.assert_allclose(daisy(gain * PHOTO + offset), DAISIES, atol=2e-4)


def test_daisy_of_a_flat_image_is_zero():
    found = daisy(np.full((31, 40), 0.4))
    assert found.shape == (1, 3, 200) and not found.any()


@pytest.mark.filterwarnings("error")
def test_daisy_does_not_overflow_with_many_bins_and_large_values():
    lengths = np.linalg.norm(daisy(1e12 * PHOTO, bins=32).reshape(-1, 32), axis=1)
    np.testing.assert_allclose(lengths, 1, atol=1e-5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gabor_bank(PHOTO, [0]), "frequencies"),
        (lambda: gabor_bank(PHOTO, [8]), "radians per pixel"),
        (lambda: gabor_bank(PHOTO, angles=[np.nan]), "angles"),
        (lambda: gabor_bank(PHOTO, sigmas=[1, 2]), "one for each"),
        (lambda: gabor_energy(PHOTO, 64), "smaller than one cell"),
        (lambda: daisy(PHOTO, radius=31), "smaller than one descriptor"),
        (lambda: daisy(PHOTO, step=0), "step"),
        (lambda: daisy(PHOTO, bins=500), "bins"),
        (lambda: daisy(PHOTO, petals=10**6), "at most 1000"),
    ],
)
def test_bad_settings_are_named(call, cause):
    with pytest.raises(UserError, match=cause):
        call()


def test_gabor_is_right_across_strips_and_leaves_numpy_as_it_was(monkeypatch):
    monkeypatch.setattr("mvalib.vision.separable.STRIP", 1)
    image, before = np.random.default_rng(0).random((151, 131)), np.getbufsize()
    even, odd = filters.gabor(image, 1 / (2 * np.pi), np.pi / 2, sigma_x=1.5, sigma_y=1.5)
    np.testing.assert_allclose(
        gabor_bank(image, 1, np.pi / 2, 1.5)[0, 0], even + 1j * odd, atol=1e-6
    )
    assert np.getbufsize() == before
