"""Checks of exercises 2.1 and 2.2."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

distances = Exercise(
    "pairwise_distances", "2.1", "pairwise distances", points=2, barred=["scipy.spatial", "sklearn"]
)
distances.hints(
    "The result has a row for each point of the first set, and a column for each point of the "
    "second. In the slow version, fill that table one entry at a time.",
    "For the fast version, work on squared distances. They are made of three pieces: the squared "
    "norms of the first set, those of the second, and the table of all the inner products.",
    "Sum the squares along each row of both sets. Stand the first result up as a column and leave "
    "the second as a row, so that their sum is a table. Subtract twice the table of inner "
    "products, raise any negative entry to zero, and take the square root.",
)
# The expansion leaves about 1e-14 of a zero, and the square root makes that 1e-7.
AFTER_A_ROOT = Close(atol=1e-5)


@distances.cases("distances_by_loop", returns="D")
def _(rng: np.random.Generator) -> Cases:
    yield case("X has more rows than Z", X=rng.normal(size=(5, 3)), Z=rng.normal(size=(2, 3)))
    yield case("X has fewer rows than Z", X=rng.normal(size=(1, 2)), Z=rng.normal(size=(4, 2)))


@distances.cases("pairwise_distances", returns="D", rule=AFTER_A_ROOT)
def _(rng: np.random.Generator) -> Cases:
    def rows(n: int, k: int) -> np.ndarray:
        return rng.normal(1, 2, (n, k))

    yield case("X and Z have different numbers of rows", X=rows(5, 3), Z=rows(7, 3))
    yield case("X and Z have the same shape", X=rows(4, 2), Z=rows(4, 2))
    yield case("Z has one row", X=rows(6, 4), Z=rows(1, 4))
    X = rows(40, 9)
    yield case("rows of Z equal rows of X, up to rounding", X=X, Z=X[:36] + 1e-12 * rows(36, 9))


def is_nan_only_at_zero(D: np.ndarray, expected: np.ndarray, X: np.ndarray, Z: np.ndarray) -> bool:
    return bool(np.isnan(D).any() and np.allclose(np.nan_to_num(D), expected, atol=1e-5))


distances.mistake(
    "These are the squared distances. One step is left.",
    {"np.sqrt(np.maximum(squared, 0))": "np.maximum(squared, 0)"},
)
distances.mistake(
    "Your loop gives the squared distances. One step is left.",
    {"np.sqrt(np.sum((x - z) ** 2))": "np.sum((x - z) ** 2)"},
)
distances.mistake(
    "Your loop adds up absolute differences. The Euclidean distance takes one root, of the sum.",
    {"np.sqrt(np.sum((x - z) ** 2))": "np.sum(np.abs(x - z))"},
)
distances.mistake(
    "This is ‖x + z‖. Look at the sign of the cross term.", {"- 2 * X @ Z.T": "+ 2 * X @ Z.T"}
)
distances.mistake(
    "The cross term counts only once. Expand (x - z)² for two numbers, and compare.",
    {"- 2 * X @ Z.T": "- X @ Z.T"},
)
distances.mistake(
    "Where two points coincide, rounding leaves a tiny negative number, and its root is NaN. "
    "Deal with that before the root.",
    {"np.maximum(squared, 0)": "squared"},
    spot=is_nan_only_at_zero,
)
distances.mistake(
    "Your matrix is transposed. Row i belongs to X[i], and column j to Z[j].",
    {"np.maximum(squared, 0))": "np.maximum(squared, 0)).T"},
)
distances.mistake(
    "The norms of X run along the columns. They differ from row to row: what shape must they have?",
    {"np.sum(X**2, axis=1)[:, None]": "np.sum(X**2, axis=1)"},
)
distances.mistake(
    "`np.max` reduces an array along an axis. To raise each entry to at least 0, you need its "
    "entry-by-entry cousin.",
    {"np.maximum(squared, 0)": "np.max(squared, 0)"},
)
distances.mistake(
    "Your first two terms are the norms themselves. The expansion has their squares.",
    {
        "np.sum(X**2, axis=1)": "np.linalg.norm(X, axis=1)",
        "np.sum(Z**2, axis=1)": "np.linalg.norm(Z, axis=1)",
    },
)


@distances.also_correct
def _() -> None:
    import math

    def distances_by_loop(X: Any, Z: Any) -> list:
        return [[math.dist(x, z) for z in Z] for x in X]

    def pairwise_distances(X: Any, Z: Any) -> np.ndarray:
        squared = (X * X).sum(1, keepdims=True) - 2 * X.dot(Z.T) + (Z * Z).sum(1)
        squared[squared < 0] = 0
        return np.sqrt(squared)


@distances.also_correct
def _() -> None:
    def distances_by_loop(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        return np.array([[np.linalg.norm(x - z) for z in Z] for x in X])

    def pairwise_distances(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        return np.linalg.norm(X[:, None] - Z[None], axis=2)


@distances.also_correct
def _() -> None:
    def pairwise_distances(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        norms = np.add.outer(np.einsum("ik,ik->i", X, X), np.einsum("jk,jk->j", Z, Z))
        return np.abs(norms - 2 * np.inner(X, Z)) ** 0.5


neighbours = Exercise("knn_predict", "2.2", "k nearest neighbours", points=2, barred=["sklearn"])
neighbours.hints(
    "Solve it for one new point first: which training samples are nearest to it, and which label "
    "is the most common among them?",
    "Your pairwise distances give that point's distance to every sample. You need the positions of "
    "the smallest distances, and not the distances themselves, because the positions lead to the "
    "labels.",
    "List the distinct labels in ascending order. For each new point, order the samples by "
    "distance, and take the labels of the first k. Count how often each distinct label occurs "
    "among them, and pick the first with the highest count. Return the label itself, and not its "
    "place in the list.",
)


@neighbours.cases("knn_predict", returns="labels")
def _(rng: np.random.Generator) -> Cases:
    def problem(labels: list[int], n: int, features: int) -> dict[str, np.ndarray]:
        y = rng.permutation(np.resize(labels, n))
        return {"X": rng.normal(size=(n, features)), "y": y, "Z": rng.normal(size=(40, features))}

    yield case("k is 1", **problem([0, 1, 2], 14, 2), k=1)
    yield case("the labels are 0 and 1", **problem([0, 1], 20, 3), k=3)
    yield case("the labels are -1 and +1", **problem([-1, 1], 25, 3), k=5)
    yield case("the labels are 2, 5 and 9", **problem([2, 5, 9], 30, 4), k=7)
    yield case("many votes are tied", **problem([0, 1, 2, 3], 24, 2), k=2)
    few = problem([4, 7, 7], 9, 2)
    yield case("all the samples vote", X=few["X"], y=few["y"], Z=few["Z"][:1], k=9)


VOTE = "classes[np.argmax(votes, axis=1)]"
neighbours.mistake(
    "The k farthest samples vote. Which end of a sorted row holds the small distances?",
    {"[:, :k]": "[:, -k:]"},
)
neighbours.mistake(
    "You skip the nearest sample. The rows of Z are new points, so every neighbour counts.",
    {"[:, :k]": "[:, 1 : k + 1]"},
)
neighbours.mistake("Only the nearest sample decides, whatever k is.", {"[:, :k]": "[:, :1]"})
neighbours.mistake(
    "You return the winner's position among the classes. That is its label only for 0, 1, 2, ...",
    {VOTE: "np.argmax(votes, axis=1)"},
)
neighbours.mistake(
    "You vote on the neighbours' row numbers. Look up their labels first.",
    {VOTE: "nearest.min(axis=1)"},
)
neighbours.mistake(
    "You average the labels. They are names: halfway between class 2 and class 9 means nothing.",
    {VOTE: "np.round(y[nearest].mean(axis=1))"},
)
neighbours.mistake(
    "The sign of a sum is a vote only between -1 and +1. Count each class separately.",
    {VOTE: "np.sign(y[nearest].sum(axis=1))"},
)
neighbours.mistake(
    "Your count cannot take a negative label, as `np.bincount` cannot. Labels are any integers.",
    {VOTE: "np.array([np.bincount(row).argmax() for row in y[nearest]])"},
)
neighbours.mistake(
    "Your tied votes go to the largest label. The rule here is the smallest.",
    {"np.unique(y)": "np.unique(y)[::-1]"},
)
neighbours.mistake(
    "Your tied votes go to the label that is met first. The rule here is the smallest label.",
    {VOTE: "np.array([max(row, key=row.count) for row in y[nearest].tolist()])"},
)
neighbours.mistake(
    "You return the winner's position among the labels of the k neighbours. Look up which label "
    "stands there.",
    {"classes[np.argmax(votes, axis=1)]": "np.array([np.argmax(row[row > 0]) for row in votes])"},
)
neighbours.mistake(
    "Your code stops only when k equals N. If you use `np.argpartition`, it takes a position, and "
    "the k-th nearest is at position k - 1.",
    {"np.argsort": "np.argpartition", "X), axis=1)[": "X), k)["},
)


@neighbours.also_correct
def _() -> None:
    from scipy.stats import mode

    def knn_predict(X: Any, y: Any, Z: Any, k: int) -> np.ndarray:
        D = np.linalg.norm(Z[:, None] - X, axis=2)
        return mode(y[np.argpartition(D, k - 1, axis=1)[:, :k]], axis=1).mode


@neighbours.also_correct
def _() -> None:
    def knn_predict(X: np.ndarray, y: np.ndarray, Z: np.ndarray, k: int) -> list[int]:
        predicted = []
        for z in Z:
            ranked = sorted(zip(np.linalg.norm(X - z, axis=1), y, strict=True))
            labels = sorted(label for _, label in ranked[:k])
            predicted.append(max(labels, key=labels.count))
        return predicted
