"""Checks of exercises 2.7 to 2.9."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case

kernels = Exercise("four_kernels", "2.7", "four kernels", points=2, barred=["sklearn"])
kernels.hints(
    "Each kernel is a table with one entry for each pair of points. Three of the four start from "
    "the table of inner products, and the Gaussian starts from the table of distances.",
    "One matrix product gives all the inner products, if the second set is transposed. What "
    "remains of each formula is applied to that table entry by entry.",
    "Write the linear kernel, and call it in the polynomial and the sigmoid kernels. For the "
    "Gaussian, square your pairwise distances, divide by twice the squared width, and take the "
    "exponential of the negative. Put brackets around the whole denominator.",
)


def pairs_of_sets(rng: np.random.Generator) -> Iterator[tuple[str, dict[str, np.ndarray]]]:
    X = rng.normal(0.2, 0.7, (5, 3))
    yield "X and Z have different numbers of rows", {"X": X, "Z": rng.normal(size=(2, 3))}
    yield "X and Z differ but have one shape", {"X": X[:4, :2], "Z": rng.normal(size=(4, 2))}
    yield "Z is X", {"X": X, "Z": X.copy()}


@kernels.cases("linear_kernel", returns="G")
def _(rng: np.random.Generator) -> Cases:
    for when, sets in pairs_of_sets(rng):
        yield case(when, **sets)


@kernels.cases("polynomial_kernel", returns="G")
def _(rng: np.random.Generator) -> Cases:
    for (when, sets), degree in zip(pairs_of_sets(rng), (3, 2, 5), strict=True):
        yield case(when, **sets, degree=degree)


@kernels.cases("rbf_kernel", returns="G")
def _(rng: np.random.Generator) -> Cases:
    for (when, sets), sigma in zip(pairs_of_sets(rng), (1.7, 0.8, 2.5), strict=True):
        yield case(when, **sets, sigma=sigma)


@kernels.cases("sigmoid_kernel", returns="G")
def _(rng: np.random.Generator) -> Cases:
    for when, sets in pairs_of_sets(rng):
        yield case(when, **sets, beta0=rng.uniform(0.3, 0.7), beta1=rng.uniform(-0.9, -0.2))


kernels.mistake(
    "Your Gaussian is too narrow: the 2 beside σ² is missing.", {"(2 * sigma**2)": "sigma**2"}
)
kernels.mistake(
    "You multiply by σ² where you should divide. `a / 2 * b` is (a / 2) · b.",
    {"(2 * sigma**2)": "2 * sigma**2"},
)
kernels.mistake(
    "σ is not squared. It is a length, like the distance.", {"(2 * sigma**2)": "(2 * sigma)"}
)
kernels.mistake(
    "You square the 2 along with σ. Mind the brackets.", {"(2 * sigma**2)": "(2 * sigma) ** 2"}
)
kernels.mistake(
    "The distance in your Gaussian is not squared. `pairwise_distances` has taken the root.",
    {"(pairwise_distances(X, Z) ** 2)": "pairwise_distances(X, Z)"},
)
kernels.mistake(
    "Your Gaussian grows with the distance. Is the minus sign missing, or inside the square?",
    {"np.exp(-(": "np.exp(("},
)
kernels.mistake(
    "The 1 is missing from your polynomial kernel, and with it every term of lower degree.",
    {"(1 + linear_kernel(X, Z))": "linear_kernel(X, Z)"},
)
kernels.mistake(
    "You add the 1 after taking the power. It belongs inside.",
    {"(1 + linear_kernel(X, Z))": "1 + linear_kernel(X, Z)"},
)
kernels.mistake(
    "Your Gaussian kernel compares X with itself. To classify new points it has to use Z.",
    {"pairwise_distances(X, Z)": "pairwise_distances(X, X)"},
)
kernels.mistake(
    "Your matrices are transposed. Row i belongs to X[i], and column j to Z[j].",
    {"X @ Z.T": "Z @ X.T"},
)
kernels.mistake(
    "β₀ multiplies β₁ too. It should scale only the inner product.",
    {"beta0 * linear_kernel(X, Z) + beta1": "beta0 * (linear_kernel(X, Z) + beta1)"},
)
kernels.mistake(
    "Your sigmoid kernel uses tan. It should be the hyperbolic tangent.", {"np.tanh": "np.tan"}
)


@kernels.also_correct
def _() -> None:
    from scipy.spatial.distance import cdist

    def rbf_kernel(X: Any, Z: Any, sigma: float) -> np.ndarray:
        return np.exp(-0.5 * cdist(X / sigma, Z / sigma, "sqeuclidean"))


@kernels.also_correct
def _() -> None:
    def linear_kernel(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        return np.array([[sum(x * z) for z in Z] for x in X])

    def polynomial_kernel(X: np.ndarray, Z: np.ndarray, degree: int) -> np.ndarray:
        return np.power(np.inner(X, Z) + 1, degree)

    def rbf_kernel(X: np.ndarray, Z: np.ndarray, sigma: float) -> np.ndarray:
        return np.exp(-0.5 * ((X[:, None] - Z) / sigma) ** 2).prod(axis=2)

    def sigmoid_kernel(X: np.ndarray, Z: np.ndarray, beta0: float, beta1: float) -> np.ndarray:
        return 2 / (1 + np.exp(-2 * (beta0 * np.inner(X, Z) + beta1))) - 1


lift = Exercise("quadratic_lift", "2.8", "an explicit lift", points=2, barred=["sklearn"])
lift.hints(
    "Expand the kernel on paper for two features. Each of its six terms is something in the first "
    "point times the same thing in the second, and that thing is one column of the lift.",
    "A term with the coefficient 2 must get it from the product of two equal factors, so its "
    "column carries the square root of 2. Which kinds of term have that coefficient?",
    "Collect the columns in a list: a column of ones, each feature with its factor, each feature "
    "squared, and the product of each pair of different features with its factor. Take each pair "
    "once only. Put the columns side by side.",
)


def has_the_inner_products(got: np.ndarray, expected: np.ndarray, X: np.ndarray) -> str | None:
    mine, wanted = np.inner(got, got), np.inner(expected, expected)
    if np.allclose(mine, wanted, rtol=1e-5, atol=1e-5):
        return None
    i, j = np.unravel_index(np.abs(mine - wanted).argmax(), mine.shape)
    return (
        f"your rows {i} and {j} have the inner product {mine[i, j]:.6g}, "
        f"but the kernel gives {wanted[i, j]:.6g}"
    )


@lift.cases("quadratic_lift", returns="features", rule=Holds(has_the_inner_products))
def _(rng: np.random.Generator) -> Cases:
    yield case("there are two features", X=rng.normal(size=(9, 2)))
    yield case("there is one feature", X=rng.normal(size=(5, 1)))
    yield case("there are four features", X=rng.normal(size=(18, 4)))
    yield case("there is one sample", X=rng.uniform(0.5, 2, (1, 3)))


def off_by(got: np.ndarray, expected: np.ndarray, linear: float, cross: float) -> bool:
    """Whether the inner products are those of the lift with two groups of columns rescaled."""
    K = round((np.sqrt(8 * expected.shape[1] + 1) - 3) / 2)
    scaled = expected * np.repeat([1, linear, 1, cross], [1, K, K, K * (K - 1) // 2])
    return bool(np.allclose(np.inner(got, got), np.inner(scaled, scaled)))


def cross_terms_unscaled(got: np.ndarray, expected: np.ndarray, X: np.ndarray) -> bool:
    return off_by(got, expected, 1, 0.5**0.5)


def linear_terms_unscaled(got: np.ndarray, expected: np.ndarray, X: np.ndarray) -> bool:
    return off_by(got, expected, 0.5**0.5, 1)


def nothing_scaled(got: np.ndarray, expected: np.ndarray, X: np.ndarray) -> bool:
    return off_by(got, expected, 0.5**0.5, 0.5**0.5)


def scaled_by_two(got: np.ndarray, expected: np.ndarray, X: np.ndarray) -> bool:
    return off_by(got, expected, 2**0.5, 2**0.5)


LINEAR, CROSS = "np.sqrt(2) * X,", "np.sqrt(2) * products"
lift.mistake(
    "Your products of two different features count once. How often does each occur in the square?",
    {CROSS: "products"},
    spot=cross_terms_unscaled,
)
lift.mistake(
    "Your linear terms add up to xᵀz. What is their coefficient in the expansion?",
    {LINEAR: "X,"},
    spot=linear_terms_unscaled,
)
lift.mistake(
    "You have the right terms, all with the coefficient 1. Two of the sums carry a 2.",
    {LINEAR: "X,", CROSS: "products"},
    spot=nothing_scaled,
)
lift.mistake(
    "A factor of 2 in φ(x) meets the same factor in φ(z), which makes 4. They must share the 2.",
    {LINEAR: "2 * X,", CROSS: "2 * products"},
    spot=scaled_by_two,
)
lift.mistake(
    "The constant column is missing. The kernel's 1 is a term like the others.",
    {"np.ones(len(X)), ": ""},
)
lift.mistake("The linear terms are missing: you have only degrees 0 and 2.", {LINEAR: ""})
lift.mistake(
    "Your pairs include a feature with itself. The squares have their own columns: take k < l.",
    {"X.shape[1], 1)": "X.shape[1])"},
)


@lift.also_correct
def _() -> None:
    def quadratic_lift(X: Any) -> np.ndarray:
        padded = np.c_[np.ones(len(X)), X]
        i, j = np.triu_indices(padded.shape[1])
        return padded[:, i] * padded[:, j] * np.where(i == j, 1, 2**0.5)


@lift.also_correct
def _() -> None:
    def quadratic_lift(X: np.ndarray) -> np.ndarray:
        padded = [*X.T, np.ones(len(X))]
        columns = []
        for i, left in enumerate(padded):
            for j, right in enumerate(padded[: i + 1]):
                columns.append(left * right * (1 if i == j else 2**0.5))
        return np.array(columns).T


mercer = Exercise("mercer_test", "2.9", "Mercer's test", points=2)
mercer.hints(
    "The matrix must pass two separate tests: it is symmetric, and it has no negative eigenvalue. "
    "Both allow the same small error.",
    "Compute the allowed error first, from the largest absolute entry. Test the symmetry on the "
    "matrix as it was given, because the mean of a matrix and its transpose is always symmetric.",
    "Find the largest absolute difference between the matrix and its transpose. Find the lowest "
    "eigenvalue of their mean. The matrix is valid if the difference is at most the allowed error, "
    "and the eigenvalue is at least minus that error. Return the verdict and the eigenvalue, "
    "whatever the verdict is.",
)


@mercer.cases("mercer_test", returns=("valid", "lowest"))
def _(rng: np.random.Generator) -> Cases:
    def with_eigenvalues(*values: float) -> np.ndarray:
        basis = np.linalg.qr(rng.normal(size=(len(values), len(values))))[0]
        G = basis * (values * rng.uniform(0.8, 1.2, len(values))) @ basis.T
        return (G + G.T) / 2

    G = with_eigenvalues(0.5, 1, 2, 4)
    flip = np.array([-np.sign(G[0, 1]), 1, 1, 1])
    yield case("G is valid, with negative entries", G=G * np.outer(flip, flip))
    positive = rng.uniform(2, 2.4, (4, 4))
    np.fill_diagonal(positive, 1)
    yield case("all entries are positive, but G is not valid", G=(positive + positive.T) / 2)
    yield case("two eigenvalues are negative", G=with_eigenvalues(-0.4, -0.2, 3, 4, 5))
    yield case("an eigenvalue is only just negative", G=with_eigenvalues(-7e-9, 1, 1.5))
    yield case("rounding has made a zero negative", G=with_eigenvalues(-1e-12, 0, 0, 1, 3))
    skew = np.triu(rng.uniform(0.1, 0.2, (4, 4)), 1)
    yield case("G is not symmetric", G=G + skew)
    yield case("G is only just not symmetric", G=G + 4 + 1e-5 * skew)
    yield case("G is symmetric up to rounding", G=G + 1e-13 * skew)
    yield case("G is not valid, and tiny", G=1e-11 * with_eigenvalues(-1, 1, 2))
    large = np.pad(1e4 * with_eigenvalues(-1e-11, 1, 2), (0, 1))
    yield case("G is valid up to rounding, and large", G=large)
    yield case("G is all zeros", G=np.zeros((2, 2)))


SIGN_TEST = "lowest >= -allowed"
mercer.mistake(
    "You test the signs of the entries. A kernel may be negative; its eigenvalues may not.",
    {SIGN_TEST: "G.min() >= -allowed"},
)
mercer.mistake(
    "You test the determinant. It is the product of the eigenvalues, so two negative ones cancel.",
    {SIGN_TEST: "np.linalg.det(G) >= -allowed"},
)
mercer.mistake(
    "You reject an eigenvalue that is zero but for rounding. Allow it to be as low as -ε.",
    {SIGN_TEST: "lowest >= 0"},
)
mercer.mistake(
    "You ask the eigenvalues to be above +ε. Zero is allowed, so the limit lies just below zero.",
    {SIGN_TEST: "lowest > allowed"},
)
mercer.mistake(
    "You accept a matrix that is not symmetric. An inner product is the same both ways round.",
    {"symmetric and ": ""},
)
mercer.mistake(
    "You ask for exact symmetry. Rounding can break that too, so allow ε here as well.",
    {".max() <= allowed": ".max() == 0"},
)
mercer.mistake(
    "Your tolerance is a fixed number. Multiplying G by a positive constant must not change the "
    "verdict, so ε has to follow the size of its entries.",
    {"1e-9 * np.abs(G).max()": "1e-9"},
)
mercer.mistake(
    "Your eigenvalue comes from one triangle of G. Take the symmetric part first.",
    {"(G + G.T) / 2": "G"},
)
mercer.mistake(
    "With a strict inequality, the zero matrix fails. An error of exactly ε is still allowed.",
    {SIGN_TEST: "lowest > -allowed"},
)
mercer.mistake(
    "You allow far more than ε between G and its transpose. `np.allclose` does: it adds a "
    "relative tolerance of its own, unless you set that to 0.",
    {"np.abs(G - G.T).max() <= allowed": "np.allclose(G, G.T, atol=allowed)"},
)
mercer.mistake(
    "Your ε is too large. In Python, 10⁻⁹ is `1e-9`, and `10e-9` is ten times that.",
    {"1e-9": "10e-9"},
)


@mercer.also_correct
def _() -> None:
    from scipy.linalg import eigh

    def mercer_test(G: Any) -> tuple:
        eps, lowest = 10**-9 * np.max(abs(G)), eigh(G / 2 + G.T / 2)[0][0]
        if np.any(eps < G - G.T) or lowest < -eps:
            return False, lowest
        return True, lowest


@mercer.also_correct
def _() -> None:
    def mercer_test(G: np.ndarray) -> tuple[bool, float]:
        eps = max(abs(entry) for entry in G.flat) / 1e9
        values = np.linalg.eigvals(0.5 * G + 0.5 * G.T).real
        return np.allclose(G, G.T, rtol=0, atol=eps) and not any(values < -eps), min(values)
