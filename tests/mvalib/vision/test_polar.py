import numpy as np
import pytest

from mvalib.vision.polar import angle_from_vertical, magnitudes, negate_where_negative


@pytest.mark.parametrize("size", [1e-9, 1, 1e12])
def test_angles_and_magnitudes_are_numpys_all_around_the_circle(size):
    turns = np.linspace(-np.pi, np.pi, 40_001)
    gy, gx = (size * np.array([np.sin(turns), np.cos(turns)])).astype(np.float32)
    expected, spare = (
        np.arctan(gx / np.where(gy, gy, 1e-30).astype(float)),
        np.empty((2, len(gy)), "f"),
    )
    magnitude = magnitudes(gy, gx, np.empty_like(gy), spare[0])
    np.testing.assert_allclose(magnitude, size, rtol=1e-6)
    found = negate_where_negative(angle_from_vertical(gy, gx, magnitude, 1, spare), gy)
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-6)


def test_a_gradient_whose_square_underflows_has_an_angle_in_range():
    gx = np.float32([0, 1e-44, 1e-30, 1e-23, 3e-23, 1e-20])
    gy, spare = np.zeros_like(gx), np.empty((2, len(gx)), np.float32)
    found = angle_from_vertical(gy, gx, magnitudes(gy, gx, gy.copy(), spare[0]), 1, spare)
    assert found[0] == 0 and (abs(found) <= np.pi / 2).all()
