import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.svm import SVC, LinearSVC

from mvalib import squared_hinge, svm
from mvalib.errors import UserError
from mvalib.svm import kernel_svm, linear_svm, solve_dual

SEEDS = st.integers(0, 2**32 - 1)


def problem(seed, n=60, features=5, noise=1.0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, features))
    heights = X @ rng.normal(size=features) + noise * rng.normal(size=n)
    return X, np.where(heights > np.quantile(heights, 0.6), 1, -1)


def objective(X, y, cost, w, b):
    return w @ w + np.sum(cost * np.maximum(0, 1 - y * (X @ w + b)) ** 2)


def lowest(X, y, cost):
    def value_and_gradient(p):
        pull = 2 * cost * y * np.maximum(0, 1 - y * (X @ p[:-1] + p[-1]))
        return objective(X, y, cost, p[:-1], p[-1]), np.append(2 * p[:-1] - pull @ X, -pull.sum())

    start, options = np.zeros(X.shape[1] + 1), {"ftol": 1e-14, "gtol": 1e-10}
    return minimize(value_and_gradient, start, jac=True, method="L-BFGS-B", options=options).fun


@given(
    SEEDS,
    st.integers(2, 120),
    st.integers(1, 90),
    st.sampled_from([0.001, 0.3, 50]),
    st.sampled_from([np.float32, np.float64]),
)
def test_linear_svm_reaches_the_minimum(seed, n, features, C, dtype):
    X, y = problem(seed, n, features)
    X, weights = X.astype(dtype), np.random.default_rng(seed).uniform(0.1, 3, n)
    before = X.copy()
    w, b = linear_svm(X, y, C, weights)
    assert objective(X, y, C * weights, w, b) <= 1.0002 * lowest(X, y, C * weights)
    assert np.array_equal(X, before)


def test_its_c_is_twice_that_of_linear_svc():
    X, y = problem(0, 200)
    peer = LinearSVC(C=0.05, intercept_scaling=100, tol=1e-8).fit(X, y)
    assert np.append(*linear_svm(X, y, 0.1)) == pytest.approx(
        np.append(peer.coef_, peer.intercept_), abs=0.01
    )


def test_a_whole_weight_repeats_a_sample_and_zero_drops_it():
    X, y = problem(1)
    counts = np.arange(len(y)) % 4
    repeated = linear_svm(X.repeat(counts, axis=0), y.repeat(counts), 0.5)
    assert np.append(*linear_svm(X, y, 0.5, counts)) == pytest.approx(np.append(*repeated))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("shape", [(200, 6), (30, 80)])
@pytest.mark.parametrize(("scale", "shift"), [(255, 128), (1e4, 0), (1, 1e5), (1e-4, 0)])
def test_unscaled_features_reach_the_minimum(dtype, shape, scale, shift):
    X, y = problem(2, *shape)
    X = (scale * X + shift).astype(dtype)
    # Scaling the features by s is the same problem as scaling C by s², up to a factor s².
    best = lowest((X.astype(float) - shift) / scale, y, scale**2) / scale**2
    assert objective(X, y, 1, *linear_svm(X, y, 1.0)) <= 1.0002 * best


def test_features_that_say_nothing_give_only_an_intercept():
    w, b = linear_svm(np.ones((4, 3), np.uint8), [1, 1, 1, -1], 1.0)
    assert np.append(w, b) == pytest.approx([0, 0, 0, 0.5])


def test_failure_to_converge_is_an_error(monkeypatch):
    X, y = problem(3)
    with pytest.raises(ArithmeticError, match="Scale the features"):
        linear_svm(1e200 * X, y, 1.0)
    monkeypatch.setattr(squared_hinge, "_STEPS", 1)
    with pytest.raises(ArithmeticError, match="did not converge"):
        linear_svm(X, y, 1.0)
    monkeypatch.setattr(svm, "_LIBSVM_ITERATIONS", 2)
    with pytest.raises(ArithmeticError, match="did not converge"):
        solve_dual(X @ X.T, y, 1.0)


@pytest.mark.parametrize("solver", [linear_svm, solve_dual])
@pytest.mark.parametrize(
    ("X", "y", "C", "message"),
    [
        (np.eye(2), [1, 1], 1, "both classes"),
        (np.eye(2), [0, 1], 1, r"-1 and \+1"),
        (np.eye(2), [[-1], [1]], 1, "y has shape"),
        (np.diag([1, np.nan]), [-1, 1], 1, "NaN or infinity, first in row 1"),
        (np.ones(2), [-1, 1], 1, "must be a matrix"),
        (np.ones((0, 0)), [], 1, "must be a matrix"),
        (np.eye(2), [-1, 1], 0, "C must be positive"),
        (np.eye(2), [-1, 1], np.nan, "C must be positive"),
    ],
)
def test_bad_input_is_named(solver, X, y, C, message):
    with pytest.raises(ValueError, match=message):
        solver(X, y, C)


@pytest.mark.parametrize(
    ("weights", "message"), [([1], "shape"), ([1, -1], "not negative"), ([0, 1], "both classes")]
)
def test_bad_weights_are_named(weights, message):
    with pytest.raises(ValueError, match=message):
        linear_svm(np.eye(2), [-1, 1], 1, weights)


@pytest.mark.parametrize(("G", "message"), [(np.ones((2, 3)), "square"), (np.tri(2), "symmetric")])
def test_a_bad_gram_matrix_is_named(G, message):
    with pytest.raises(ValueError, match=message):
        solve_dual(G, [-1, 1], 1)


@given(SEEDS, st.sampled_from([0.01, 0.7, 20]))
def test_the_dual_weights_are_feasible_and_close_the_gap(seed, C):
    X, y = problem(seed, 30, 3)
    alpha, b = kernel_svm(X @ X.T, y, C)
    w = (alpha * y) @ X
    assert 0 <= alpha.min() <= alpha.max() <= C / 2
    assert alpha @ y == pytest.approx(0, abs=1e-9)
    primal = w @ w + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
    assert 2 * alpha.sum() - w @ w == pytest.approx(primal, rel=1e-3)
    assert w == pytest.approx(SVC(kernel="linear", C=C / 2, tol=1e-6).fit(X, y).coef_[0], abs=1e-3)


def test_importing_does_not_load_scikit_learn():
    code = "import sys, mvalib.svm; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_bad_input_is_both_a_user_error_and_a_value_error():
    with pytest.raises(UserError, match="both classes") as raised:
        linear_svm(np.eye(2), np.ones(2), 1.0)
    assert isinstance(raised.value, ValueError)
