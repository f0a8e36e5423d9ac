"""Checks of exercise 2.12."""

from itertools import combinations
from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case

from .close_calls import scores_and_doubt

schemes = Exercise(
    "many_classes",
    "2.12",
    "one against the rest, and one against one",
    points=3,
    barred=["sklearn.multiclass"],
)
schemes.hints(
    "Both schemes turn the labels into -1 and +1 in several ways, and call the two-class machine "
    "above once for each. They differ in which samples a machine sees, and in how the answers are "
    "combined.",
    "Against the rest, the kernel matrices stay whole and only the labels change. For a pair, keep "
    "only the samples of its two classes: in the labels, along both axes of the Gram matrix, and "
    "in the columns of the new points' matrix.",
    "List the distinct labels in ascending order. Against the rest, collect one row of scores for "
    "each class, and find the highest for each new point. In pairs, keep a table of votes for each "
    "class and each new point, and let the sign of each machine's score give one vote. In both, "
    "turn the winning position back into a label.",
)
# Scores this far from deciding otherwise do not depend on the solver's tolerance.
CLEAR = 0.02


def scores_of(X: np.ndarray, positive: np.ndarray, Z: np.ndarray, C: float) -> np.ndarray:
    """NaN if the intercept is not unique, so that no point counts as clear."""
    scores, doubt = scores_and_doubt(X @ X.T, np.where(positive, 1, -1), Z @ X.T, C)
    return scores if doubt < CLEAR / 4 else np.full(len(Z), np.nan)


def problem(rng: np.random.Generator, labels: list[int], n: int, C: float) -> dict[str, Any]:
    """Overlapping classes, and new points: first those with tied votes, then the closest calls."""
    while True:
        which = rng.permutation(np.arange(n) % len(labels))
        X = rng.normal(size=(n, 3)) + 0.8 * rng.normal(size=(len(labels), 3))[which]
        Z, classes = rng.normal(0, 1.5, (600, 3)), range(len(labels))
        ranked = np.sort([scores_of(X, which == c, Z, C) for c in classes], axis=0)
        nearest, votes = ranked[-1] - ranked[-2], np.zeros((len(labels), len(Z)))
        for i, j in combinations(classes, 2):
            pair = np.isin(which, (i, j))
            duel = scores_of(X[pair], which[pair] == i, Z, C)
            nearest = np.minimum(nearest, np.abs(duel))
            votes[np.where(duel > 0, i, j), np.arange(len(Z))] += 1
        clear = np.flatnonzero(nearest > CLEAR)
        tied = clear[np.sum(votes == votes.max(axis=0), axis=0)[clear] > 1]
        if len(clear) > 100 and (len(tied) >= 3 or len(labels) == 2):
            close = clear[np.argsort((ranked[-1] - ranked[-2])[clear])]
            chosen = np.concatenate([tied[:5], close[:15], clear[:15]])
            return {"G": X @ X.T, "y": np.array(labels)[which], "G_new": Z[chosen] @ X.T, "C": C}


def problems(rng: np.random.Generator) -> Cases:
    yield case("the classes are 0, 1 and 2", **problem(rng, [0, 1, 2], 17, 3.0))
    yield case("the classes are 2, 5, 6 and 9", **problem(rng, [2, 5, 6, 9], 22, 0.4))
    yield case("the classes are -1 and +1", **problem(rng, [-1, 1], 11, 1.5))


schemes.cases("one_vs_rest", returns="labels")(problems)
schemes.cases("one_vs_one", returns="labels")(problems)

schemes.mistake(
    "You compare the machines' signs. Where none says yes, or two do, only their scores can "
    "decide.",
    {"np.argmax(scores,": "np.argmax(np.sign(scores),"},
)
schemes.mistake(
    "You take the score that is largest in size. A very negative score is a confident no.",
    {"np.argmax(scores,": "np.argmax(np.abs(scores),"},
)
schemes.mistake(
    "The least likely class wins. Is each class +1 in its own machine, and do you take the "
    "highest?",
    {"y == label, 1, -1": "y == label, -1, 1"},
)
schemes.mistake(
    "one_vs_rest returns the winner's position among the classes, not its label.",
    {"classes[np.argmax(scores, axis=0)]": "np.argmax(scores, axis=0)"},
)
schemes.mistake(
    "one_vs_one returns the winner's position among the classes, not its label.",
    {"classes[votes.argmax(axis=0)]": "votes.argmax(axis=0)"},
)
schemes.mistake(
    "Both functions return the winner's position among the classes. Look up its label.",
    {
        "classes[np.argmax(scores, axis=0)]": "np.argmax(scores, axis=0)",
        "classes[votes.argmax(axis=0)]": "votes.argmax(axis=0)",
    },
)
schemes.mistake(
    "Each vote goes to the loser of its duel. Which of the two classes did you call +1?",
    {"classes[i], 1, -1": "classes[i], -1, 1"},
)
schemes.mistake(
    "Each duel is trained on all the samples. Keep only those of its two classes.",
    {"(y == classes[i]) | (y == classes[j])": "np.ones(len(y), bool)"},
)
schemes.mistake(
    "Only the first class of each pair can get a vote. A negative score is a vote too.",
    {"votes[j] += duel < 0": "pass"},
)
schemes.mistake(
    "You add up the duels' scores. Each duel has one vote, however sure it is.",
    {"+= duel >= 0": "+= duel", "+= duel < 0": "-= duel"},
)
schemes.mistake(
    "Your tied votes go to the largest label. The rule here is the smallest.",
    {"classes[votes.argmax(axis=0)]": "classes[::-1][votes[::-1].argmax(axis=0)]"},
)
schemes.mistake(
    "A duel gets data that it cannot use. With n samples in the two classes, it needs an n × n "
    "block of G (`G[pair, pair]` is only its diagonal), n labels of -1 and +1, and n columns of "
    "G_new.",
    {"G[np.ix_(pair, pair)]": "G[pair, pair]"},
)
schemes.mistake(
    "Your duels work only for the classes 0, 1, 2, ... Do you compare y with a class's position, "
    "where its label belongs?",
    {
        "(y == classes[i]) | (y == classes[j])": "(y == i) | (y == j)",
        "y[pair] == classes[i]": "y[pair] == i",
    },
)


@schemes.also_correct
def _() -> None:
    from scipy.stats import mode

    from mvalib.svm import kernel_svm

    def one_vs_one(G: Any, y: Any, G_new: Any, C: float) -> np.ndarray:
        winners = []
        for low, high in [(a, b) for a in set(y) for b in set(y) if a < b]:
            pair = np.isin(y, [low, high])
            signs = 2.0 * (y[pair] == high) - 1
            alpha, b = kernel_svm(G[pair][:, pair], signs, C)
            winners.append(np.where(G_new[:, pair] @ (alpha * signs) + b > 0, high, low))
        return mode(winners, axis=0).mode


@schemes.also_correct
def _() -> None:
    from mvalib.svm import kernel_svm

    def one_vs_rest(G: np.ndarray, y: np.ndarray, G_new: np.ndarray, C: float) -> np.ndarray:
        best, predicted = np.full(len(G_new), -np.inf), np.zeros(len(G_new))
        for label in set(y):
            signs = 2.0 * (y == label) - 1
            alpha, b = kernel_svm(G, signs, C)
            scores = G_new @ (alpha * signs) + b
            predicted[scores > best] = label
            best = np.maximum(best, scores)
        return predicted

    def one_vs_one(G: np.ndarray, y: np.ndarray, G_new: np.ndarray, C: float) -> list[int]:
        winners = []
        for high in set(y):
            for low in set(y[y < high]):
                rows = np.concatenate([np.flatnonzero(y == low), np.flatnonzero(y == high)])
                signs = np.where(y[rows] == high, 1, -1)
                alpha, b = kernel_svm(G[rows][:, rows], signs, C)
                winners.append(np.where(G_new[:, rows] @ (alpha * signs) + b > 0, high, low))
        return [max(sorted(row), key=row.count) for row in np.transpose(winners).tolist()]
