"""Checks of exercise 1.14."""

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

dimensions = Exercise(
    "pca", "1.14", "PCA and the distance ratio", points=2, further=True, barred=["sklearn"]
)
dimensions.hints(
    "The SVD of the centred data already holds the answer: its right singular vectors are the "
    "components, and its singular values give the variances.",
    "The third result of numpy's SVD has one direction in each row, with the strongest first. A "
    "singular value is not yet a variance: section 5 says how the two are related.",
    "Centre the columns, decompose, and keep the first rows of directions. Square as many singular "
    "values, and divide them by the number of samples. For the ratio, compute the distance from "
    "the point to every row, and divide the smallest by the largest.",
)


def largest_entry_positive(found: tuple[np.ndarray, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    rows = [row * np.sign(row[np.abs(row).argmax()]) for row in found[0]]
    return np.array(rows), found[1]


@dimensions.cases(
    "pca", returns=("components", "variances"), rule=Close(after=largest_entry_positive)
)
def _(rng: np.random.Generator) -> Cases:
    for when, n, k, m in (
        ("there are more samples than features", 12, 4, 2),
        ("there are more features than samples", 5, 9, 3),
        ("every component is asked for", 8, 3, 3),
        ("one component is asked for", 6, 2, 1),
    ):
        X = rng.normal(size=(n, k)) * 1.5 ** rng.permutation(k) + rng.uniform(2, 4, k)
        yield case(when, X=X, m=m)


@dimensions.cases("distance_ratio", returns="ratio")
def _(rng: np.random.Generator) -> Cases:
    yield case("there are few features", X=rng.normal(size=(7, 2)), z=rng.normal(size=2))
    yield case("there are many features", X=rng.normal(size=(4, 9)), z=rng.normal(size=9))


def has_only_its_variances_right(got: tuple, expected: tuple, X: np.ndarray, m: int) -> bool:
    return np.allclose(got[1], expected[1])


dimensions.mistake(
    "X is not centred, so your first component points at its mean.", {"X - X.mean(axis=0)": "X"}
)
dimensions.mistake(
    "Your variances divide by N - 1, as `np.cov` does. In this course they divide by N.",
    {"/ len(X)": "/ (len(X) - 1)"},
)
dimensions.mistake(
    "You return the singular values. How does the variance along a component follow from them?",
    {"d[:m] ** 2 / len(X)": "d[:m]"},
)
dimensions.mistake(
    "These are the directions of least variance. In which order does your decomposition sort them?",
    {
        "_, d, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)": (
            "d2, V = np.linalg.eigh(np.cov(X.T, bias=True))"
        ),
        "Vt[:m], d[:m] ** 2 / len(X)": "V.T[:m], d2[:m]",
    },
)
dimensions.mistake(
    "V and Vᵀ are swapped. The third result of `np.linalg.svd` has the directions in its rows.",
    {"Vt[:m]": "Vt.T[:m]"},
)
dimensions.mistake(
    "This is the ratio of the squared distances.", {"X - z, axis=1)": "X - z, axis=1) ** 2"}
)
dimensions.mistake(
    "Your norms run down the columns. One distance belongs to each row.", {"axis=1": "axis=0"}
)
dimensions.mistake(
    "Your variances are right, but their directions are not. `np.linalg.eigh` has the directions "
    "in its columns, and `np.linalg.svd` in the rows of Vᵀ. Are they sorted with their variances?",
    {"Vt[:m]": "np.linalg.eigh(np.cov(X.T))[1][::-1][:m]"},
    spot=has_only_its_variances_right,
)
dimensions.mistake(
    "Your ratio is always 1, as when one norm is taken of the whole matrix. Each row has its own "
    "distance: give an axis.",
    {", axis=1": ""},
)


@dimensions.also_correct
def _() -> None:
    def pca(X: np.ndarray, m: int) -> tuple[np.ndarray, np.ndarray]:
        values, vectors = np.linalg.eigh(np.cov(X, rowvar=False, bias=True))
        return vectors[:, ::-1][:, :m].T, values[::-1][:m]

    def distance_ratio(X: np.ndarray, z: np.ndarray) -> float:
        squares = sorted(sum((x - z) ** 2) for x in X)
        return (squares[0] / squares[-1]) ** 0.5


@dimensions.also_correct
def _() -> None:
    def pca(X: np.ndarray, m: int) -> tuple[np.ndarray, np.ndarray]:
        Xc = X - X.mean(axis=0)
        values, vectors = np.linalg.eig(Xc.T @ Xc / len(X))
        order = np.argsort(-values)[:m]
        return vectors[:, order].T, values[order]
