"""Lab 1's answers agree with scikit-learn on real data, and obey the theorems of the lesson."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from skimage.data import lfw_subset
from sklearn import datasets, linear_model
from sklearn.decomposition import PCA
from sklearn.metrics import log_loss, zero_one_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import PolynomialFeatures

from autograder.authoring import reference
from mvalib.synthetic.linear import linear_problem, sparse_problem
from mvalib.synthetic.many_features import gaussian_classes, near_a_subspace


@pytest.fixture(scope="module")
def lab():
    return reference("lab1")


@cache
def diabetes():
    return datasets.load_diabetes(return_X_y=True, scaled=False)


@cache
def faces():
    """140 × 625, with neighbouring pixels nearly equal."""
    return lfw_subset()[30:170].reshape(140, -1).astype(float), np.repeat([1, -1], 70)


@cache
def tumours():
    """The features' scales differ by a factor of 200,000."""
    X, y = datasets.load_breast_cancer(return_X_y=True)
    return X, 2 * y - 1


tall_and_wide = pytest.mark.parametrize("data", [diabetes, faces])


def assert_same_fit(fit, model, tolerance=1e-7):
    theirs = np.append(model.coef_, model.intercept_)
    assert_allclose(np.append(*fit), theirs, rtol=0, atol=tolerance * np.abs(theirs).max())


def lambda_max(X, y):
    return 2 * np.abs((y - y.mean()) @ X).max()


def test_polynomial_features(lab):
    ages = diabetes()[0][:, :1]
    theirs = PolynomialFeatures(12, include_bias=False).fit_transform(ages)
    assert_allclose(lab.polynomial_features(ages[:, 0].astype(int), 12), theirs)


@tall_and_wide
def test_least_squares_and_ridge_without_a_penalty(lab, data):
    model = linear_model.LinearRegression().fit(*data())
    assert_same_fit(lab.least_squares(*data()), model)
    assert_same_fit(lab.ridge(*data(), 0), model)


@tall_and_wide
def test_ridge_and_its_path(lab, data):
    lams = np.array([30, 1e-3, 0.5])
    for lam, w, b in zip(lams, *lab.ridge_path(*data(), lams), strict=True):
        model = linear_model.Ridge(lam, solver="svd").fit(*data())
        assert_same_fit(lab.ridge(*data(), lam), model)
        assert_same_fit((w, b), model)


@tall_and_wide
def test_cross_validation_with_unequal_folds(lab, data):
    X, y = data()
    folds = lab.k_folds(len(y), 6, np.random.default_rng(0))
    fold_of = np.empty(len(y), int)
    for number, fold in enumerate(folds):
        fold_of[fold] = number
    lams = np.array([0.1, 20])
    for lam, error in zip(lams, lab.cross_validate(X, y, lams, folds), strict=True):
        held_out = cross_val_predict(linear_model.Ridge(lam), X, y, cv=PredefinedSplit(fold_of))
        assert_allclose(error, np.mean((held_out - y) ** 2))


@tall_and_wide
def test_leave_one_out(lab, data):
    model = linear_model.RidgeCV([2.0], store_cv_results=True).fit(*data())
    assert_allclose(lab.leave_one_out(*data(), 2.0), model.cv_results_.mean())


@tall_and_wide
@pytest.mark.parametrize("share", [0.3, 0.02])
def test_lasso(lab, data, share):
    X, y = data()
    lam = share * lambda_max(X, y)
    model = linear_model.Lasso(lam / (2 * len(y)), tol=1e-10, max_iter=100_000).fit(X, y)
    w, b = lab.lasso(X, y, lam)
    assert_same_fit((w, b), model, 2e-3)
    assert np.array_equal(w != 0, model.coef_ != 0)


@pytest.mark.parametrize("data", [tumours, faces])
@pytest.mark.parametrize("lam", [0.01, 5])
def test_logistic_regression(lab, data, lam):
    X, y = data()
    model = linear_model.LogisticRegression(C=1 / (2 * lam), solver="newton-cholesky", tol=1e-12)
    w, b = lab.logistic_newton(X, y, lam)
    assert_same_fit((w, b), model.fit(X, y), 1e-4)
    their_loss = log_loss(y, model.predict_proba(X), normalize=False) + lam * np.sum(model.coef_**2)
    assert_allclose(lab.logistic_loss(X, y, w, b, lam)[0], their_loss, rtol=1e-6)
    error = lab.error_rate(y, lab.predict_labels(X, w, b))
    assert error == pytest.approx(zero_one_loss(y, model.predict(X)))


def test_naive_bayes_is_theirs_with_the_variances_pooled(lab):
    X, y = tumours()
    model = GaussianNB(var_smoothing=0).fit(X, y)
    model.var_[:] = model.class_prior_ @ model.var_
    w, b = lab.naive_bayes(X, y)
    assert_allclose(lab.sigmoid(X @ w + b), model.predict_proba(X)[:, 1], atol=1e-9)


@tall_and_wide
def test_pca(lab, data):
    X, _ = data()
    model = PCA(5, svd_solver="full").fit(X)
    components, variances = lab.pca(X, 5)
    assert_allclose(np.abs(components @ model.components_.T), np.eye(5), atol=1e-8)
    assert_allclose(variances, model.explained_variance_ * (1 - 1 / len(X)))


generators = st.integers(0, 2**32).map(np.random.default_rng)
problems = st.builds(linear_problem, st.integers(3, 12), st.integers(1, 12), generators)
penalties = st.floats(0.01, 100)


@given(problems, penalties, generators)
def test_gradients_and_the_hessian_match_differences(lab, problem, lam, rng):
    X, y = problem
    labels, theta = rng.choice([-1, 1], len(y)), rng.normal(size=X.shape[1] + 1)

    def squared(theta):
        return lab.squared_loss(X, y, theta[:-1], theta[-1])

    def logistic(theta):
        return lab.logistic_loss(X, labels, theta[:-1], theta[-1], lam)

    for loss in (squared, logistic):
        measured = lab.numerical_gradient(lambda t, loss=loss: loss(t)[0], theta, 1e-5)
        assert_allclose(np.append(*loss(theta)[1:]), measured, atol=1e-5)
    measured = lab.numerical_gradient(lambda t: np.append(*logistic(t)[1:]), theta, 1e-5)
    assert_allclose(lab.logistic_hessian(X, theta[:-1], theta[-1], lam), measured, atol=1e-5)


@given(generators, st.floats(1e-3, 10))
def test_newton_converges_on_heavy_tailed_features(lab, rng, lam):
    X, y = 3 * rng.standard_cauchy((6, 2)).clip(-30, 30), np.array([1, 1, -1, -1, -1, -1])
    _, *gradient = lab.logistic_loss(X, y, *lab.logistic_newton(X, y, lam), lam)
    assert_allclose(np.append(*gradient), 0, atol=5e-3)


@given(problems, penalties, st.floats(-100, 100))
def test_shifting_the_data_moves_only_the_intercept(lab, problem, lam, shift):
    X, y = problem
    w, b = lab.ridge(X, y, lam)
    moved_w, moved_b = lab.ridge(X + shift, y - shift, lam)
    assert_allclose((X + shift) @ moved_w + moved_b, X @ w + b - shift, atol=1e-7)
    assert_allclose(moved_w, w, atol=1e-7)


@given(problems)
def test_a_larger_penalty_shrinks_the_weights_and_the_degrees_of_freedom(lab, problem):
    X, y = problem
    lams = np.logspace(-3, 3, 7)
    df = lab.degrees_of_freedom(X, lams)
    assert np.all(np.diff(np.linalg.norm(lab.ridge_path(X, y, lams)[0], axis=1)) < 0)
    assert np.all(np.diff(df) < 0) and df[0] < min(len(X) - 1, X.shape[1])


@given(problems, penalties)
def test_two_equal_features_shrink_by_the_lessons_factor(lab, problem, lam):
    x, y = problem[0][:, :1], problem[1]
    d2 = 2 * len(x) * x.var()
    w, _ = lab.ridge(x[:, [0, 0]], y, lam)
    assert_allclose(w, d2 / (d2 + lam) * lab.least_squares(x, y)[0][0] / 2, atol=1e-9)


@given(problems, penalties)
def test_one_fit_gives_the_leave_one_out_error(lab, problem, lam):
    X, y = problem
    lams, singles = np.array([lam]), list(np.arange(len(y))[:, None])
    assert_allclose(lab.leave_one_out(X, y, lam), lab.cross_validate(X, y, lams, singles), 1e-6)
    assert_allclose(lab.leverages(X, lam).sum(), lab.degrees_of_freedom(X, lams) + 1)


@given(problems, st.floats(0.05, 0.95))
def test_the_lasso_meets_its_optimality_conditions(lab, problem, share):
    X, y = problem
    lam = share * lambda_max(X, y)
    w, b = lab.lasso(X, y, lam)
    pull = 2 * X.T @ (y - X @ w - b)
    assert w.any()
    assert_allclose(pull[w != 0], lam * np.sign(w[w != 0]), atol=1e-3)
    assert np.all(np.abs(pull) <= lam + 1e-3)
    assert not lab.lasso(X, y, 1.0001 * lambda_max(X, y))[0].any()


def test_the_lasso_gives_the_weight_of_two_copies_to_the_first(lab):
    X, y = linear_problem(20, 1, np.random.default_rng(0))
    assert_allclose(lab.lasso(X[:, [0, 0]], y, 1.0)[0], [*lab.lasso(X, y, 1.0)[0], 0], atol=1e-12)


@given(st.floats(-5, 5), st.floats(0, 3))
def test_the_soft_threshold_minimises_its_objective(lab, z, t):
    w = np.linspace(-5, 5, 2001)
    best = w[np.argmin((w - z) ** 2 + 2 * t * np.abs(w))]
    assert lab.soft_threshold(z, t) == pytest.approx(best, abs=0.005)


@given(generators, st.integers(1, 9), st.integers(1, 9))
def test_without_noise_the_error_is_exactly_bias_plus_variance(lab, rng, repeats, points):
    predictions, truth = rng.normal(size=(repeats, points)), rng.normal(size=points)
    error, bias2, variance = lab.bias_variance(predictions, truth, np.tile(truth, (repeats, 1)))
    assert error == pytest.approx(bias2 + variance)


@pytest.mark.parametrize("correlation", [0, 0.5])
def test_the_true_posterior_is_what_logistic_regression_tends_to(lab, correlation):
    X, y, posterior = gaussian_classes(20_000, correlation, np.random.default_rng(0))
    w, b = lab.logistic_newton(X, y, 0.01)
    assert np.abs(lab.sigmoid(X @ w + b) - posterior).mean() < 0.015


def test_the_lasso_can_find_the_features_that_the_lesson_hides(lab):
    X, y, w = sparse_problem(1040, 60, np.random.default_rng(2))
    assert np.array_equal(lab.lasso(X[:40], y[:40], 50)[0] != 0, w != 0)


@pytest.mark.parametrize(
    "draw, size, message",
    [
        (sparse_problem, 3, "at least 4"),
        (near_a_subspace, 2, "at least 3"),
        (gaussian_classes, 1.0, "below 1"),
    ],
)
def test_impossible_data_is_refused(draw, size, message):
    with pytest.raises(ValueError, match=message):
        draw(10, size, np.random.default_rng(0))
