"""Choosing ridge's penalty: the reference answer of exercise 1.9, beside scikit-learn's RidgeCV."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import RidgeCV

from autograder.authoring import reference
from benchmarks.timing import Row, side_by_side

FOLDS = 10
LAMS = np.logspace(-2, 4, 50)


def _ridge_cv(n: int, k: int) -> Row:
    lab = reference("lab1")
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, k))
    y = X @ rng.normal(size=k) + np.sqrt(k) * rng.normal(size=n)

    def ours() -> tuple[float, np.ndarray]:
        folds = np.array_split(np.arange(n), FOLDS)  # the folds that `cv=10` makes
        lam = lab.best_lambda(LAMS, lab.cross_validate(X, y, LAMS, folds))
        return lam, lab.ridge(X, y, lam)[0]

    def peer() -> tuple[float, np.ndarray]:
        model = RidgeCV(alphas=LAMS, cv=FOLDS, scoring="neg_mean_squared_error").fit(X, y)
        return model.alpha_, model.coef_

    (lam, w), (their_lam, their_w) = ours(), peer()
    np.testing.assert_equal(lam, their_lam)
    np.testing.assert_allclose(w, their_w, atol=1e-9)
    note = f"scikit-learn RidgeCV(cv={FOLDS}); both choose λ = {lam:.3g} and refit to the same w"
    size = f"{n}×{k}, {FOLDS} folds × {len(LAMS)} λ"
    return side_by_side("ridge_cv", size, ours, peer, note)


def ridge_cv() -> Iterator[Row]:
    yield _ridge_cv(1000, 200)
    yield _ridge_cv(2000, 400)


ROWS = {"ridge_cv": ridge_cv}
