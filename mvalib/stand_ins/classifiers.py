"""Stand-ins for the classifiers and kernels of lab 2, by scikit-learn."""

import numpy as np
from sklearn import multiclass, neighbors, svm
from sklearn.metrics import pairwise


def knn_predict(X: np.ndarray, y: np.ndarray, Z: np.ndarray, k: int) -> np.ndarray:
    """Exercise 2.2, by `KNeighborsClassifier`."""
    return neighbors.KNeighborsClassifier(k, algorithm="brute").fit(X, y).predict(Z)


def linear_kernel(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """Exercise 2.7, by `linear_kernel`."""
    return pairwise.linear_kernel(X, Z)


def rbf_kernel(X: np.ndarray, Z: np.ndarray, sigma: float) -> np.ndarray:
    """Exercise 2.7, by `rbf_kernel`."""
    return pairwise.rbf_kernel(X, Z, gamma=0.5 / sigma**2)


def one_vs_one(G: np.ndarray, y: np.ndarray, G_new: np.ndarray, C: float) -> np.ndarray:
    """Exercise 2.12, by `OneVsOneClassifier`."""
    duels = multiclass.OneVsOneClassifier(svm.SVC(C=C / 2, kernel="precomputed", tol=1e-5))
    votes = duels.fit(G, y).decision_function(G_new)
    if votes.ndim == 1:
        return duels.predict(G_new)
    # It adds less than a third to each count to break ties, which here go to the smallest label.
    return duels.classes_[votes.round().argmax(axis=1)]
