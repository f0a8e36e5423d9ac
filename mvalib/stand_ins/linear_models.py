"""Stand-ins for the linear models and the splits of lab 1 and part A, by scikit-learn."""

import warnings
from typing import Any

import numpy as np
from sklearn import linear_model, metrics, model_selection, preprocessing, utils

Model = tuple[np.ndarray, float]


def _fitted(model: Any, X: np.ndarray, y: np.ndarray) -> Model:
    with warnings.catch_warnings(action="ignore"):
        model.fit(np.asarray(X, float), y)
    return model.coef_.ravel(), float(np.ravel(model.intercept_)[0])


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**32))


def least_squares(X: np.ndarray, y: np.ndarray) -> Model:
    """Exercise 1.2, by `LinearRegression`."""
    return _fitted(linear_model.LinearRegression(), X, y)


def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> Model:
    """Exercise 1.7, by `Ridge`."""
    return _fitted(linear_model.Ridge(lam), X, y) if lam else least_squares(X, y)


def lasso(X: np.ndarray, y: np.ndarray, lam: float) -> Model:
    """Exercise 1.12, by `Lasso`, which divides the squared error by 2N."""
    return _fitted(linear_model.Lasso(lam / (2 * len(X)), tol=1e-7, max_iter=10_000), X, y)


def logistic_newton(X: np.ndarray, y: np.ndarray, lam: float) -> Model:
    """Exercise 1.6, by `LogisticRegression`, whose penalty is ‖w‖² / 2C."""
    model = linear_model.LogisticRegression(C=0.5 / lam, solver="newton-cholesky", tol=1e-9)
    return _fitted(model, X, y)


def predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Exercise 1.4, by `binarize`."""
    negative = preprocessing.binarize(-utils.extmath.safe_sparse_dot(X, w)[None], threshold=0.0 + b)
    return 1 - 2 * negative[0].astype(int)


def error_rate(y: np.ndarray, predicted: np.ndarray) -> float:
    """Exercise 1.4, by `zero_one_loss`."""
    return metrics.zero_one_loss(y, predicted)


def k_folds(n: int, k: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Exercise 1.9, by `KFold`."""
    splits = model_selection.KFold(k, shuffle=True, random_state=_seed(rng)).split(range(n))
    return [held_out for _, held_out in splits]


def stratified_split(
    y: np.ndarray, share: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Exercise A.1, by `train_test_split`, which may round the share of a class the other way."""
    train, test = model_selection.train_test_split(
        np.arange(len(y)), train_size=round(share * len(y)), stratify=y, random_state=_seed(rng)
    )
    return train, test
