import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

from mvalib.plots import classifiers
from mvalib.synthetic import points

BINARY = [points.separable, points.overlapping, points.rings, points.moons, points.xor]


@pytest.mark.parametrize(
    "kind", [*BINARY, points.with_outliers, points.several_classes, points.streaks]
)
def test_a_set_depends_on_its_seed_and_fits_the_window(kind):
    (X, y), (again, _), (other, _) = (kind(300, np.random.default_rng(s)) for s in (0, 0, 1))
    assert X.shape == (300, 2) and y.shape == (300,)
    assert np.array_equal(X, again) and not np.array_equal(X, other)
    assert np.mean(np.abs(X).max(axis=1) < classifiers.WINDOW.right) > 0.97
    assert np.ptp(np.unique(y, return_counts=True)[1]) <= 2


@given(st.integers(0, 1000), st.integers(2, 50), st.floats(0, 2))
def test_separable_leaves_its_gap(seed, n, gap):
    X, y = points.separable(n, np.random.default_rng(seed), gap)
    assert np.min(y * ((X - points.CENTRE) @ points.NORMAL)) >= gap / 2


def test_only_the_outliers_are_on_the_wrong_side():
    X, y = points.with_outliers(40, np.random.default_rng(0), count=3, across=-1)
    assert np.flatnonzero(y * ((X - points.CENTRE) @ points.NORMAL) < 0).tolist() == [37, 38, 39]


@pytest.mark.parametrize("kind", BINARY)
def test_one_point_cannot_make_two_classes(kind):
    with pytest.raises(ValueError, match="classes"):
        kind(1, np.random.default_rng(0))


def test_the_boundary_and_the_margins_lie_where_the_scores_say():
    ax, w = Figure().subplots(), np.array([2.0, -0.5])
    classifiers.boundary(ax, classifiers.GRID @ w + 0.3, margins=True)
    for curves, score in zip(ax.collections[1:], (0, -1, 1), strict=True):
        assert np.vstack(curves.get_segments()) @ w + 0.3 == pytest.approx(score)


def test_constant_scores_and_a_zero_w_draw_no_line():
    ax = Figure().subplots()
    classifiers.boundary(ax, np.zeros(len(classifiers.GRID)))
    classifiers.line(ax, np.zeros(2), 1.0)
    assert not ax.collections[1].get_segments() and not ax.lines


def test_values_of_the_wrong_shape_are_named():
    with pytest.raises(ValueError, match="one value for each"):
        classifiers.regions(Figure().subplots(), np.zeros(5))
