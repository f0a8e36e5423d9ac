"""Checks of exercise 3.11."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case

matching = Exercise(
    "ratio_test_matches",
    "3.11",
    "the ratio test",
    points=2,
    barred=["skimage.feature.match_descriptors"],
)
matching.hints(
    "For each descriptor of the first set you need three things: which descriptor of the second "
    "set is nearest, how far it is, and how far the second nearest is.",
    "Compute the table of distances, with one row for each descriptor of the first set. Ordering a "
    "row's positions by distance puts the two that you need in front. The test is on distances, "
    "and not on their squares.",
    "If the second set has fewer than two rows, return an integer array with no rows and two "
    "columns. Otherwise go through the rows in order, and keep the pair of the row's number and "
    "its nearest neighbour's when the nearest distance is strictly below the ratio times the "
    "second. Give the result two columns and an integer type even if it is empty.",
)


@matching.cases("ratio_test_matches", returns="matches")
def _(rng: np.random.Generator) -> Cases:
    def between(B: np.ndarray, ratios: list[float]) -> np.ndarray:
        """Points between two rows of B, at about these ratios of distances from them."""
        ends = np.array([rng.choice(len(B), 2, replace=False) for _ in ratios])
        share = rng.permutation([r / (1 + r) for r in ratios])[:, None]
        return (1 - share) * B[ends[:, 0]] + share * B[ends[:, 1]]

    B = rng.normal(size=(9, 16))
    A = between(B, [0.1, 0.3, 0.7, 0.78, 0.82, 0.87, 0.95])
    yield case("some neighbours are clear and some are not", A=A, B=B, ratio=0.8)
    B = rng.normal(size=(5, 12)) + 1
    A = between(B, [0.1, 0.2, 0.3, 0.4, 0.48, 0.52, 0.6, 0.68, 0.9])
    yield case("the ratio is 0.5", A=A, B=B, ratio=0.5)
    A, B = rng.normal(size=(30, 3)), rng.normal(size=(40, 3))
    yield case("there are many descriptors", A=A, B=B, ratio=0.7)
    B = rng.normal(size=(6, 8))
    yield case("some descriptors are in both sets", A=B[rng.permutation(6)[:4]], B=B, ratio=0.8)
    start = rng.integers(-9, 9, 2) * 1.0
    A, B = start + [[0, 1], [0, 2], [0, 5]], start + [[0, 0], [0, 6]]
    yield case("d₁ equals ratio · d₂", A=A, B=B, ratio=0.5)
    yield case("the nearest descriptor is in B twice", A=A[:1], B=B[[0, 1, 0]], ratio=0.8)
    yield case("A has one descriptor", A=A[2:], B=B, ratio=0.8)
    yield case("B has one descriptor", A=A, B=B[:1], ratio=0.8)
    yield case("one set is empty", A=A, B=B[:0], ratio=0.8)
    yield case("one set is empty", A=A[:0], B=B, ratio=0.8)


matching.mistake(
    "You compare squared distances with the ratio, which lets too many through. "
    "The test is on the distances themselves.",
    {"d1 < ratio * d2": "d1**2 < ratio * d2**2"},
)
matching.mistake(
    "You keep the ambiguous matches and drop the clear ones. Is a small ratio good or bad?",
    {"d1 < ratio * d2": "d1 > ratio * d2"},
)
matching.mistake(
    "Every descriptor passes your test. Which of the two distances does the ratio multiply?",
    {"d1 < ratio * d2": "ratio * d1 < d2"},
)
matching.mistake(
    "You keep a match with d₁ equal to ratio · d₂. The inequality is strict.",
    {"d1 < ratio * d2": "d1 <= ratio * d2"},
)
matching.mistake(
    "Your pairs are (j, i). The index into A comes first.",
    {"[clear, two_nearest[clear, 0]]": "[two_nearest[clear, 0], clear]"},
)
matching.mistake(
    "You look in A for the neighbours of each row of B. Along which axis do you search?",
    {
        "    if len(B) < 2:": "    A, B = B, A\n    if len(B) < 2:",
        "[clear, two_nearest[clear, 0]]": "[two_nearest[clear, 0], clear]",
    },
)
matching.mistake(
    "With fewer than two descriptors in B there is no second nearest. Deal with that first.",
    {"len(B) < 2": "False"},
)
matching.mistake(
    "Your ratio is always 0.8. Use the one that you are given.",
    {"ratio * d2": "0.8 * d2"},
)
matching.mistake(
    "You give up when A has one row. Only B needs two, for a nearest and a second nearest.",
    {"len(B) < 2": "min(len(A), len(B)) < 2"},
)


@matching.also_correct
def _() -> None:
    def ratio_test_matches(A: np.ndarray, B: np.ndarray, ratio: float = 0.8) -> np.ndarray:
        pairs = []
        for i, a in enumerate(A):
            ranked = sorted((np.sqrt(np.sum((a - b) ** 2)), j) for j, b in enumerate(B))
            if len(ranked) > 1 and ranked[0][0] < ratio * ranked[1][0]:
                pairs.append((i, ranked[0][1]))
        return np.array(pairs, dtype=int).reshape(-1, 2)


@matching.also_correct
def _() -> None:
    from scipy.spatial import KDTree

    def ratio_test_matches(A: Any, B: Any, ratio: Any = 0.8) -> Any:
        if len(B) < 2 or len(A) == 0:
            return np.empty((0, 2), int)
        d, j = KDTree(B).query(A, k=2)
        i = np.where(d[:, 0] < ratio * d[:, 1])[0]
        return np.c_[i, j[i, 0]]
