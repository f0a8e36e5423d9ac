"""Checks of exercises 1.7 and 1.8."""

import numpy as np

from autograder.authoring import Cases, Exercise, case
from mvalib.synthetic.linear import linear_problem

from .s01_least_squares_checks import plainly_singular

ridge = Exercise("ridge", "1.7", "ridge", points=3, barred=["sklearn"])
ridge.hints(
    "Ridge is least squares with one change: the penalty is added along the diagonal of the normal "
    "equations. The centring and the intercept are as in exercise 1.2.",
    "The matrix of the system has one row and one column for each feature, and so has the identity "
    "matrix that carries the penalty. Adding a plain number to a matrix would add it to every "
    "entry.",
    "If the penalty is zero, hand the problem to your least squares. Otherwise centre the features "
    "and the targets, build the matrix and the right-hand side, and solve for the weights. Recover "
    "the intercept from the two means. Once that passes, add the smaller system for when features "
    "outnumber samples.",
)


@ridge.cases("ridge", returns=("w", "b"))
def _(rng: np.random.Generator) -> Cases:
    X, y = linear_problem(30, 4, rng)
    yield case("the targets have a large mean", X=X, y=y, lam=5.0)
    X, y = linear_problem(5, 24, rng)
    yield case("there are far more features than samples", X=X, y=y, lam=0.3)
    X, y = linear_problem(9, 1, rng)
    yield case("there is one feature", X=X, y=y, lam=1.0)
    X, y = linear_problem(12, 2, rng)
    yield case("two features are equal", X=X[:, [0, 1, 0]], y=y, lam=0.05)
    X, y = plainly_singular(rng)
    yield case("λ is 0 and there are more features than samples", X=X, y=y, lam=0.0)
    X, y = linear_problem(10, 3, rng)
    X = np.column_stack([X[:, 0], X[:, 1], X[:, 0] + X[:, 1], 50 * X[:, 2]])
    yield case("λ is 0 and one feature is the sum of two others", X=X, y=y, lam=0.0)


def penalty_as(term: str) -> dict[str, str]:
    """Edits that put `term` in place of `lam * np.eye(n)` in both systems."""
    return {f"lam * np.eye({n})": term.format(n=n) for n in "KN"}


def fails_only_without_penalty(
    got: tuple[np.ndarray, float],
    expected: tuple[np.ndarray, float],
    X: np.ndarray,
    y: np.ndarray,
    lam: float,
) -> bool:
    return lam == 0


@ridge.mistake(
    "Your numbers are what comes out if the intercept is penalised too. Which entries belong in "
    "λ‖w‖²?"
)
def _() -> None:
    def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
        A = np.column_stack([X, np.ones(len(X))])
        theta = np.linalg.pinv(A.T @ A + lam * np.eye(A.shape[1])) @ A.T @ y
        return theta[:-1], theta[-1]


ridge.mistake(
    "λ is added to every entry of the matrix. It belongs on the diagonal only.",
    penalty_as("lam"),
)
ridge.mistake(
    "Your penalty is N times too strong, as if the loss were a mean. Here it is a sum.",
    penalty_as("lam * N * np.eye({n})"),
)
ridge.mistake("λ is squared. The penalty is λ‖w‖².", penalty_as("lam**2 * np.eye({n})"))
ridge.mistake(
    "Your penalty is twice too strong. Both terms of the gradient have a 2, and it cancels.",
    penalty_as("2 * lam * np.eye({n})"),
)
ridge.mistake(
    "Your penalty is half as strong as it should be. The gradient of λ‖w‖² has a factor 2 too.",
    penalty_as("lam / 2 * np.eye({n})"),
)
ridge.mistake(
    "Your w is right, but b is the intercept for the centred X. Undo the centring, as in 1.2.",
    {"y_mean - x_mean @ w": "y_mean"},
)
ridge.mistake(
    "X is not centred when you solve for w. Centring both X and y is what removes b.",
    {"X - x_mean, y": "X, y"},
)
for edits in ({"lam == 0": "False"}, {"lam == 0": "False", "K <= N": "True"}):
    ridge.mistake(
        "Only λ = 0 fails. Nothing then makes the matrix invertible: which exercise dealt with "
        "that?",
        edits,
        spot=fails_only_without_penalty,
    )
ridge.mistake(
    "Your w is right, but b is 0, as for the centred data. Take the means before you centre.",
    {"y_mean - x_mean @ w": "0.0"},
)


@ridge.also_correct
def _() -> None:
    def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
        K = X.shape[1]
        taller = np.vstack([X - X.mean(axis=0), np.sqrt(lam) * np.eye(K)])
        w = np.linalg.lstsq(taller, np.append(y - y.mean(), np.zeros(K)))[0]
        return w, np.mean(y - X @ w)


@ridge.also_correct
def _() -> None:
    def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
        import scipy.linalg

        Xc, yc = X - X.mean(axis=0), y - y.mean()
        if lam > 0:
            w = Xc.T @ np.linalg.solve(Xc @ Xc.T + lam * np.eye(len(X)), yc)
        else:
            w = scipy.linalg.lstsq(Xc, yc)[0]
        return w, y.mean() - X.mean(axis=0) @ w


path = Exercise("ridge_path", "1.8", "the ridge path", points=3, barred=["sklearn"])
path.hints(
    "Along the directions that the SVD finds, ridge is a separate problem in one unknown for each "
    "direction. The penalty changes only one factor in each, so the rest can be computed once.",
    "Before you look at any penalty, decompose the centred features, and take the inner product of "
    "the centred targets with each left singular vector. That gives one number for each singular "
    "value.",
    "For each penalty, multiply those numbers by the factors in the formula for the weights, and "
    "use the products to combine the right singular vectors. That is one row of the result, and "
    "its intercept comes from the means. The degrees of freedom need only the singular values of "
    "the centred features: add up their shrinkage factors for each penalty.",
)

SHAPES = (
    ("there are more samples than features", 12, 4, 3),
    ("there are more features than samples", 5, 9, 4),
    ("there is one λ", 8, 3, 1),
)


def penalties(count: int, rng: np.random.Generator) -> np.ndarray:
    """Out of order, and none of them near 1."""
    return np.array([4.0, 0.2, 30.0, 0.01])[:count] * rng.uniform(1, 2, count)


@path.cases("ridge_path", returns=("W", "b"))
def _(rng: np.random.Generator) -> Cases:
    for when, n, k, count in SHAPES:
        X, y = linear_problem(n, k, rng)
        yield case(when, X=X, y=y, lams=penalties(count, rng))
    X, y = linear_problem(10, 2, rng)
    yield case("two features are equal", X=X[:, [0, 1, 0]], y=y, lams=penalties(2, rng))


@path.cases("degrees_of_freedom", returns="df")
def _(rng: np.random.Generator) -> Cases:
    for when, n, k, count in SHAPES:
        yield case(when, X=linear_problem(n, k, rng)[0], lams=penalties(count, rng))


def by_svd(W: str) -> dict[str, str]:
    """An edit that computes W again, by this formula on the SVD."""
    svd = "U, d, Vt = np.linalg.svd(Xc, full_matrices=False)"
    return {"    return W,": f"    {svd}\n    lam = lams[:, None]\n    W = {W}\n    return W,"}


path.mistake(
    "Your factors are d/(d + λ). λ is added to the eigenvalues of XᵀX: how do those relate to d?",
    by_svd("(yc @ U * d / (d + lam)) @ Vt"),
)
path.mistake(
    "You use d²/(d² + λ) for the weights. That factor shrinks the fit Xw; the weights have "
    "another.",
    by_svd("(yc @ U * d**2 / (d**2 + lam)) @ Vt"),
)
path.mistake(
    "V and Vᵀ are swapped. The third result of `np.linalg.svd` has the directions in its rows.",
    by_svd("(yc @ U * d / (d**2 + lam)) @ Vt.T"),
)
path.mistake(
    "You decompose X as it is. The formulas hold for the centred X.", {"X - x_mean, y": "X, y"}
)
path.mistake(
    "Your W is right, but every b is the mean of y. Each row of W needs its own intercept.",
    {"y_mean - W @ x_mean": "np.full(len(lams), y_mean)"},
)
path.mistake(
    "You count the non-zero singular values, which is the rank. Each direction should count for "
    "its shrinkage factor, between 0 and 1.",
    {"np.sum(d**2 / np.add.outer(lams, d**2), axis=1)": "np.full(len(lams), np.sum(d > 1e-9))"},
)
path.mistake(
    "Your degrees of freedom add up d/(d + λ). The shrinkage factors have the squares of d.",
    {"d**2 / np.add.outer(lams, d**2)": "d / np.add.outer(lams, d)"},
)
path.mistake(
    "Your degrees of freedom use the singular values of X as it is. Centre it first.",
    {"svd(X - X.mean(axis=0),": "svd(X,"},
)
path.mistake(
    "Your degrees of freedom have d⁴ in place of d². The eigenvalues of XᵀX are already squares.",
    {"d**2 / np.add.outer(lams, d**2)": "d**4 / np.add.outer(lams, d**4)"},
)


@path.also_correct
def _() -> None:
    def ridge_path(X: np.ndarray, y: np.ndarray, lams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        U, d, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
        W = np.array([Vt.T @ np.diag(d / (d**2 + lam)) @ U.T @ (y - y.mean()) for lam in lams])
        return W, np.array([np.mean(y - X @ w) for w in W])

    def degrees_of_freedom(X: np.ndarray, lams: np.ndarray) -> list[float]:
        gram = (X - X.mean(axis=0)).T @ (X - X.mean(axis=0))
        return [np.trace(np.linalg.solve(gram + lam * np.eye(len(gram)), gram)) for lam in lams]


@path.also_correct
def _() -> None:
    def ridge_path(X: np.ndarray, y: np.ndarray, lams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        Xc = X - X.mean(axis=0)
        values, V = np.linalg.eigh(Xc.T @ Xc)
        W = (V.T @ Xc.T @ (y - y.mean()) / (values + lams[:, None])) @ V.T
        return W, (y[:, None] - X @ W.T).mean(axis=0)
