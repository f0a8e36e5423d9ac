"""Lab 2's reference answers, on real measurements that no lesson or check uses."""

import numpy as np
import pytest
from sklearn import datasets
from sklearn.cluster import KMeans
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import Perceptron
from sklearn.metrics import hinge_loss, pairwise
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from autograder.authoring import reference
from mvalib.svm import solve_dual


@pytest.fixture(scope="module")
def lab():
    return reference("lab2")


@pytest.fixture(scope="module")
def wine():
    """Three classes: training samples, their labels, and new samples."""
    X, y = datasets.load_wine(return_X_y=True)
    order = np.random.default_rng(0).permutation(len(y))
    X, y = scale(X)[order, :5], 3 * y[order] + 2
    return X[:120], y[:120], X[120:]


@pytest.fixture(scope="module")
def binary(wine):
    X, y, Z = wine
    return X, np.where(y == 5, 1, -1), Z


def test_distances_and_kernels(lab, wine):
    X, _, Z = wine
    for ours, theirs in [
        (lab.distances_by_loop(X, Z), pairwise.euclidean_distances(X, Z)),
        (lab.pairwise_distances(X, Z), pairwise.euclidean_distances(X, Z)),
        (lab.linear_kernel(X, Z), pairwise.linear_kernel(X, Z)),
        (lab.polynomial_kernel(X, Z, 3), pairwise.polynomial_kernel(X, Z, 3, gamma=1)),
        (lab.rbf_kernel(X, Z, 2.0), pairwise.rbf_kernel(X, Z, gamma=1 / 8)),
        (lab.sigmoid_kernel(X, Z, 0.3, -1), pairwise.sigmoid_kernel(X, Z, 0.3, -1)),
        (lab.quadratic_lift(X) @ lab.quadratic_lift(Z).T, pairwise.polynomial_kernel(X, Z, 2, 1)),
    ]:
        np.testing.assert_allclose(ours, theirs, atol=1e-9)


def test_mercer(lab, wine):
    X = wine[0]
    assert lab.mercer_test(pairwise.laplacian_kernel(X))[0]
    assert lab.mercer_test(pairwise.cosine_similarity(X))[0]
    assert not lab.mercer_test(pairwise.sigmoid_kernel(X))[0]


@pytest.mark.parametrize("k", [1, 4, 15])
def test_neighbours(lab, wine, k):
    X, y, Z = wine
    assert np.array_equal(lab.knn_predict(X, y, Z, k), KNeighborsClassifier(k).fit(X, y).predict(Z))


def test_perceptron(lab, binary):
    X, y, _ = binary
    peer = Perceptron(shuffle=False, max_iter=3, tol=None).fit(X, y)
    ours = np.append(*lab.perceptron(X, y, 3 * len(y)))
    assert ours == pytest.approx(np.append(peer.coef_, peer.intercept_))


def test_margin(lab):
    X, y = datasets.load_iris(return_X_y=True)
    y = np.where(y == 0, 1, -1)
    peer = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X, y)
    margin, support = lab.margin_and_support(X, y, peer.coef_[0], peer.intercept_[0], 1e-4)
    assert margin == pytest.approx(1 / np.linalg.norm(peer.coef_), rel=1e-4)
    assert set(np.flatnonzero(support)) == set(peer.support_)


@pytest.mark.parametrize("C", [0.05, 1, 10])
def test_the_primal_the_dual_and_libsvm_agree(lab, binary, C):
    X, y, _ = binary
    peer = SVC(kernel="linear", C=C / 2, tol=1e-7).fit(X, y)
    w, b = peer.coef_[0], peer.intercept_[0]
    lowest = w @ w + C * len(y) * hinge_loss(y, peer.decision_function(X))
    assert lab.svm_objective(X, y, w, b, C) == pytest.approx(lowest)
    assert lab.svm_objective(X, y, *lab.train_svm(X, y, C), C) == pytest.approx(lowest, rel=0.005)
    assert lab.dual_objective(X @ X.T, y, solve_dual(X @ X.T, y, C)) == pytest.approx(lowest, 1e-5)


@pytest.mark.parametrize(("C", "any_free"), [(0.001, False), (4, True)])
def test_kernel_scores(lab, binary, C, any_free):
    X, y, Z = binary
    balanced = np.concatenate([np.flatnonzero(y == label)[:30] for label in (-1, 1)])
    X, y = X[balanced], y[balanced]
    G = lab.rbf_kernel(X, X, 2.0)
    alpha = solve_dual(G, y, C)
    assert np.any((alpha > 0) & (alpha < C / 2)) == any_free
    ours = lab.dual_scores(lab.rbf_kernel(Z, X, 2.0), y, alpha, lab.dual_bias(G, y, alpha, C))
    peer = SVC(C=C / 2, gamma=1 / 8, tol=1e-7).fit(X, y)
    assert ours == pytest.approx(peer.decision_function(Z), abs=1e-4 * C)


def test_grid_search(lab, binary):
    X, y, _ = binary
    Cs, sigmas, fold = np.array([0.5, 20]), np.array([0.5, 2, 8]), np.arange(len(y)) % 4
    grid = {"C": Cs / 2, "gamma": 0.5 / sigmas**2}
    peer = GridSearchCV(SVC(tol=1e-6), grid, cv=PredefinedSplit(fold)).fit(X, y)
    folds = [np.flatnonzero(fold == k) for k in range(4)]
    errors, C, sigma = lab.grid_search(X, y, Cs, sigmas, folds)
    assert errors.ravel() == pytest.approx(1 - peer.cv_results_["mean_test_score"])
    assert {"C": C / 2, "gamma": 0.5 / sigma**2} == peer.best_params_


def test_many_classes(lab):
    X, y = datasets.load_digits(return_X_y=True)
    X, y, Z = X[:150] / 16, y[:150], X[150:450] / 16
    problem = (lab.rbf_kernel(X, X, 3.0), y, lab.rbf_kernel(Z, X, 3.0), 6.0)
    peer = SVC(C=3, gamma=1 / 18, tol=1e-6)
    assert np.array_equal(lab.one_vs_one(*problem), peer.fit(X, y).predict(Z))
    assert np.array_equal(lab.one_vs_rest(*problem), OneVsRestClassifier(peer).fit(X, y).predict(Z))


def test_boosting(lab, binary):
    """scikit-learn picks stumps by impurity, so its boosting is given ours to weigh."""

    class Stump(DecisionTreeClassifier):
        def fit(self, X, y, sample_weight):
            self.classes_, self.stump_ = np.unique(y), lab.best_stump(X, y, sample_weight)
            return self

        def predict(self, X):
            feature, threshold, sign = self.stump_
            return np.where(X[:, feature] > threshold, sign, -sign)

    X, y, _ = binary
    peer = AdaBoostClassifier(Stump(), n_estimators=8).fit(X, y)
    stumps, says = lab.adaboost(X, y, 8)
    assert 2 * says == pytest.approx(peer.estimator_weights_)
    np.testing.assert_allclose(stumps, [found.stump_ for found in peer.estimators_])


def test_best_split(lab, wine):
    X, y, _ = wine
    peer = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    impurity = peer.impurity[1:] @ peer.n_node_samples[1:] / len(y)
    assert lab.best_split(X, y) == pytest.approx(
        (peer.feature[0], peer.threshold[0], impurity), 1e-5
    )


def test_network(lab, binary):
    """One plain gradient step of scikit-learn's network shows its gradient of the mean loss."""

    def weights(peer):
        (W, v), (c, b) = peer.coefs_, peer.intercepts_
        return [W.copy(), c.copy(), v[:, 0].copy(), b.item()]

    X, y, _ = binary
    plain = {"solver": "sgd", "alpha": 0, "momentum": 0, "learning_rate_init": 1, "random_state": 0}
    peer = MLPClassifier((4,), "tanh", **plain).partial_fit(X, y, classes=[-1, 1])
    before, odds = weights(peer), np.diff(peer.predict_log_proba(X))[:, 0]
    assert lab.network_scores(X, *before) == pytest.approx(odds)
    after = weights(peer.partial_fit(X, y))
    for ours, old, new in zip(lab.network_gradients(X, y, *before), before, after, strict=True):
        np.testing.assert_allclose(ours / len(y), old - new, atol=1e-9)


def test_k_means(lab, wine):
    X = wine[0]
    peer = KMeans(4, init=X[:4], n_init=1, max_iter=3, tol=0).fit(X)
    centres, labels = lab.k_means(X, X[:4], 3)
    np.testing.assert_allclose(centres, peer.cluster_centers_)
    assert np.array_equal(labels, peer.labels_)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_em(lab, wine):
    X = wine[0]
    mixture = (np.array([0.2, 0.3, 0.5]), X[:3], np.array([np.eye(5)] * 3))
    start = dict(zip(["weights_init", "means_init", "precisions_init"], mixture, strict=True))
    peer = GaussianMixture(3, reg_covar=0, max_iter=4, tol=0, **start).fit(X)
    for _ in range(4):
        mixture = lab.m_step(X, lab.e_step(X, *mixture)[0])
    for ours, theirs in zip(mixture, (peer.weights_, peer.means_, peer.covariances_), strict=True):
        np.testing.assert_allclose(ours, theirs)
    R, likelihood = lab.e_step(X, *mixture)
    np.testing.assert_allclose(R, peer.predict_proba(X), atol=1e-9)
    assert likelihood == pytest.approx(len(X) * peer.score(X))
