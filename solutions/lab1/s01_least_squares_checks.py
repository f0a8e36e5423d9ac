"""Checks of exercises 1.1 and 1.2."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

features = Exercise(
    "polynomial_features",
    "1.1",
    "polynomial features",
    points=1,
    barred=["numpy.vander", "numpy.polynomial", "sklearn"],
)
features.hints(
    "The result is a table with one row for each sample and one column for each power. Write it "
    "out on paper for the samples 2 and -1, up to the power 3.",
    "A whole column comes from one operation, since numpy raises every entry of an array to a "
    "power at once. The first column has the power 1, and the last has the power that the degree "
    "gives.",
    "Convert the samples to floats. For each power from 1 up to and including the degree, raise "
    "the samples to that power. Put the results side by side as columns, and return that table.",
)


@features.cases("polynomial_features", returns="X")
def _(rng: np.random.Generator) -> Cases:
    yield case("x has several samples", x=rng.uniform(-2, 2, 5), degree=3)
    yield case("there are more powers than samples", x=rng.uniform(-2, 2, 3), degree=7)
    yield case("the degree is 1", x=rng.uniform(-2, 2, 4), degree=1)
    yield case("x has one sample", x=rng.uniform(1.1, 2, 1), degree=4)
    yield case("x holds large integers", x=rng.integers(90, 200, 3), degree=11)


features.mistake(
    "Your powers stop one short. `range` and `np.arange` leave their upper end out.",
    {"degree + 1)": "degree)"},
)
features.mistake(
    "Your powers run from the highest down. Column 0 should be x itself.",
    {"np.arange(1, degree + 1)": "np.arange(degree, 0, -1)"},
)
features.mistake(
    "Your first column is x⁰ = 1. The intercept is kept apart, so X has no constant column.",
    {"arange(1, degree + 1)": "arange(degree + 1)"},
)
features.mistake(
    "Your powers run from 0 to degree - 1. Where should they start, and where end?",
    {"arange(1, degree + 1)": "arange(degree)"},
)
features.mistake(
    "Powers of integers overflow 64 bits and wrap around. Convert x before taking powers.",
    {"x.astype(float)": "x"},
)


@features.also_correct
def _() -> None:
    def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
        X = np.empty((len(x), degree))
        column = np.ones(len(x))
        for k in range(degree):
            column = column * x
            X[:, k] = column
        return X


@features.also_correct
def _() -> None:
    def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
        return np.cumprod(np.tile(x[:, None], degree), axis=1, dtype=float)


fit = Exercise("least_squares", "1.2", "least squares", points=2, barred=["sklearn"])
fit.hints(
    "The best line goes through the centre of the data. If you move that centre to the origin, the "
    "intercept drops out and only the weights are left to find.",
    "Centre each column of the features by its own mean, and the targets by theirs. Either solver "
    "that the exercise names then gives the weights, even when there are more features than "
    "samples.",
    "Keep the mean row of the features and the mean target. Subtract them, and solve for the "
    "weights on the centred data. The intercept is the mean target minus what those weights "
    "predict for the mean row. Return the weights, then the intercept.",
)


def plainly_singular(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """More features than samples, with a rank on which all solvers agree.

    `scipy.linalg.lstsq` drops a singular value only below one rounding error of the largest. Whole
    numbers in 8 rows centre exactly, and one large feature lifts that cut well above the noise.
    """
    X = rng.integers(-3, 7, (8, 11)).astype(float)
    y = X @ rng.normal(size=11) + 10 + rng.normal(size=8)
    X[:, 0] = 32 * rng.permutation(8)
    return X, y


@fit.cases("least_squares", returns=("w", "b"))
def _(rng: np.random.Generator) -> Cases:
    def problem(n: int, k: int) -> tuple[np.ndarray, np.ndarray]:
        X = rng.normal(size=(n, k)) + rng.uniform(0.5, 1, k)
        return X, X @ rng.normal(size=k) + 10 + rng.normal(size=n)

    X, y = problem(30, 4)
    yield case("the data is not centred", X=X, y=y)
    X, y = problem(9, 1)
    yield case("there is one feature", X=X, y=y)
    X, y = problem(20, 3)
    X[:, 2] *= 30  # one large feature, for the reason given in plainly_singular
    yield case("two features are equal", X=np.column_stack([X, X[:, 0]]), y=y)
    X, y = plainly_singular(rng)
    yield case("there are more features than samples", X=X, y=y)


def fails_only_when_singular(
    got: tuple[np.ndarray, float], expected: tuple[np.ndarray, float], X: np.ndarray, y: np.ndarray
) -> bool:
    singular = np.linalg.matrix_rank(X - X.mean(axis=0), tol=1e-8) < X.shape[1]
    return bool(singular and not np.allclose(got[0], expected[0]))


fit.mistake(
    "Your fit is right only where XᵀX has an inverse. Here it has none, and `inv` or `solve` "
    "raises, or returns rounding noise. Which solver picks the smallest ‖w‖?",
    {
        "np.linalg.lstsq(X - x_mean, y - y_mean)[0]": (
            "np.linalg.inv((X - x_mean).T @ (X - x_mean)) @ (X - x_mean).T @ (y - y_mean)"
        )
    },
    spot=fails_only_when_singular,
)
fit.mistake(
    "This is the best fit through the origin. Centre X and y first, so that b can take the offset.",
    {"X.mean(axis=0), y.mean()": "np.zeros(X.shape[1]), 0.0"},
)
fit.mistake(
    "Your w is right, but b is the mean of y. That is the intercept for the centred X, not for X.",
    {"y_mean - x_mean @ w": "y_mean"},
)
fit.mistake(
    "Your w is right, but b is 0, as for the centred data. Do you take the means after X and y "
    "have been replaced by their centred versions?",
    {"y_mean - x_mean @ w": "0.0"},
)
ONE_MEAN = (
    "You subtract one mean of all of X. Each feature has its own: which axis do you average over?"
)
fit.mistake(ONE_MEAN, {"X.mean(axis=0)": "np.full(X.shape[1], X.mean())"})
fit.mistake(ONE_MEAN, {"lstsq(X - x_mean,": "lstsq(X - X.mean(),"})
fit.mistake(
    "y is centred but X is not, when you solve for w. Both need centring.",
    {"lstsq(X - x_mean,": "lstsq(X,"},
)


@fit.mistake(
    "Your fit is exact, but it has the smallest ‖w‖² + b², as when a column of ones is added to X. "
    "Only ‖w‖ should be smallest: centre the data, and keep b out of the solver."
)
def _() -> None:
    def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
        weights = np.linalg.pinv(np.column_stack([X, np.ones(len(X))])) @ y
        return weights[:-1], weights[-1]


@fit.also_correct
def _() -> None:
    def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
        w = np.linalg.pinv(X - np.mean(X, axis=0)) @ (y - np.mean(y))
        return w, float(np.mean(y - X @ w))


@fit.also_correct
def _() -> None:
    def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
        import scipy.linalg

        w = scipy.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]
        return w, np.mean(y - X @ w)
