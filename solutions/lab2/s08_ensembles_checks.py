"""Checks of exercises 2.13 and 2.14."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case

boosting = Exercise("adaboost", "2.13", "AdaBoost", points=3, further=True, barred=["sklearn"])
boosting.hints(
    "The best stump is found by trying them all. Boosting calls that search again and again, each "
    "time with more weight on the samples that the last stump got wrong.",
    "A stump's error is the sum of the weights of its wrong samples, and not their number. Loop "
    "over the features, their midpoints and the two signs, and remember the stump with the lowest "
    "error.",
    "For boosting, start with equal weights that add up to 1. In each round, find the best stump, "
    "compute its predictions and its weighted error, and from that its coefficient. Update the "
    "weights as in step 3, and divide them by their sum. Collect the stumps and the coefficients, "
    "and return them as two arrays.",
)


def all_sides(X: np.ndarray) -> np.ndarray:
    """One row for each way of cutting the samples along a feature: True above the cut."""
    return np.vstack([column > np.unique(column)[:-1, None] for column in X.T])


def has_no_ties(X: np.ndarray, y: np.ndarray, weights: np.ndarray, rounds: int) -> bool:
    """Whether one stump is clearly the best in each round, so that the answer is unique."""
    wrong = all_sides(X) != (y > 0)
    wrong = np.vstack([wrong, ~wrong])
    for _ in range(rounds):
        errors = wrong @ weights
        lowest, second = np.sort(errors)[:2]
        # A stump that predicts one class everywhere is not on offer, but some answers try it.
        if lowest == 0 or min(second, weights[y > 0].sum(), weights[y < 0].sum()) < lowest + 1e-6:
            return False
        weights = weights / np.where(wrong[errors.argmin()], 2 * lowest, 2 - 2 * lowest)
    return True


@boosting.cases("best_stump", returns=("feature", "threshold", "sign"))
def _(rng: np.random.Generator) -> Cases:
    def problem(feature: int, sign: int, coarse: bool = False) -> dict[str, np.ndarray]:
        while True:
            X = rng.normal(size=(14, 3))
            if coarse:
                X = np.round(1.5 * X) * [1, 0, 1]
            y = np.where(sign * X[:, feature] + rng.normal(0, 0.7, 14) > 0, 1, -1)
            weights = rng.dirichlet(np.ones(14))
            errors = (all_sides(X) != (sign * y > 0)) @ np.column_stack([weights, np.ones(14)])
            needs_weights = errors[errors[:, 0].argmin(), 1] > errors[:, 1].min()
            has_the_sign = errors[:, 0].min() < 1 - errors[:, 0].max()
            if needs_weights and has_the_sign and has_no_ties(X, y, weights, 1):
                return {"X": X, "y": y, "weights": weights}

    yield case("class +1 lies above the threshold", **problem(0, 1))
    yield case("class +1 lies below the threshold", **problem(1, -1))
    yield case("values repeat, and one feature is constant", **problem(2, 1, coarse=True))


@boosting.cases("adaboost", returns=("stumps", "coefficients"))
def _(rng: np.random.Generator) -> Cases:
    for when, n, rounds in [("there is one round", 9, 1), ("there are four rounds", 17, 4)]:
        while True:
            X = rng.normal(size=(n, 2))
            y = np.where(X.sum(axis=1) + rng.normal(0, 0.8, n) > 0, 1, -1)
            if has_no_ties(X, y, np.full(n, 1 / n), rounds):
                break
        yield case(when, X=X, y=y, rounds=rounds)


boosting.mistake(
    "Your stump makes the fewest errors, whatever their weights. So every round picks the same "
    "one.",
    {"!= y) @ weights": "!= y).sum(axis=1)"},
)
boosting.mistake(
    "You try only the sign +1. Class +1 may just as well lie below the threshold.",
    {"(1, -1) if": "(1,) if"},
)
boosting.mistake(
    "Your thresholds are the samples' own values. Put them halfway between neighbours.",
    {"midpoints(column)": "np.unique(column)[:-1]"},
)
boosting.mistake("The ½ is missing from the coefficient.", {"/ error) / 2": "/ error)"})
boosting.mistake(
    "Your weights grow on the samples that are right. The wrong ones need the attention.",
    {"np.exp(-coefficient": "np.exp(coefficient"},
)
boosting.mistake(
    "Your weights no longer add up to 1 after the first round, so ε is not a share of them.",
    {"weights /= weights.sum()": "pass"},
)
boosting.mistake(
    "Your ε is the plain error rate. It should be the total weight of the wrong samples.",
    {"weights[agreement < 0].sum()": "np.mean(agreement < 0)"},
)
boosting.mistake(
    "Your weights remember only the last stump. Multiply the old weights; do not replace them.",
    {"weights * np.exp": "np.exp"},
)
boosting.mistake(
    "Your coefficient takes the logarithm of 0. `1 - e / e` is 1 - 1: mind the brackets.",
    {"(1 - error) / error": "1 - error / error"},
)


@boosting.also_correct
def _() -> None:
    def best_stump(X: Any, y: Any, weights: Any) -> tuple:
        stumps = [
            (k, threshold, sign)
            for k in range(X.shape[1])
            for threshold in (np.unique(X[:, k])[1:] + np.unique(X[:, k])[:-1]) / 2
            for sign in (-1, 1)
        ]
        return max(stumps, key=lambda s: s[2] * (weights * y) @ np.sign(X[:, s[0]] - s[1]))


@boosting.also_correct
def _() -> None:
    def best_stump(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> tuple:
        best, highest = (), -1.0
        for k in range(X.shape[1]):
            values = sorted(set(X[:, k]))
            for low, high in zip(values, values[1:], strict=False):
                edge = np.sum(weights * y * np.sign(X[:, k] - (low + high) / 2))
                if abs(edge) > highest:
                    best, highest = (k, (low + high) / 2, np.sign(edge)), abs(edge)
        return best

    def adaboost(X: np.ndarray, y: np.ndarray, rounds: int) -> tuple:
        F, stumps, coefficients = np.zeros(len(y)), [], []
        for _ in range(rounds):
            u = np.exp(-y * F) / np.exp(-y * F).sum()
            k, threshold, sign = best_stump(X, y, u)
            h = sign * np.sign(X[:, k] - threshold)
            stumps.append((k, threshold, sign))
            coefficients.append(np.arctanh(u @ (y * h)))
            F += coefficients[-1] * h
        return stumps, coefficients


trees = Exercise(
    "random_forest",
    "2.14",
    "a tree's best split, and a forest",
    points=3,
    further=True,
    barred=["sklearn"],
)
trees.hints(
    "The two functions are independent. The first tries every split, as the search for a stump "
    "did, with another score. The second knows nothing about trees: it averages whatever learner "
    "it is given.",
    "Write a small function for the Gini impurity of a list of labels, from the share of each "
    "distinct label. A split's score is the mean of its two sides' impurities, weighted by their "
    "sizes.",
    "For each feature and each midpoint, divide the labels into the two sides, score the split, "
    "and remember the lowest. For bagging, draw in each round as many row numbers as there are "
    "samples, with replacement. Give the learner those rows of both the features and the labels, "
    "and average the scores that it returns.",
)


@trees.cases("best_split", returns=("feature", "threshold", "impurity"))
def _(rng: np.random.Generator) -> Cases:
    def problem(labels: list[int], n: int, feature: int, coarse: bool = False) -> dict[str, Any]:
        while True:
            X = rng.normal(size=(n, 3))
            if coarse:
                X = np.round(1.5 * X) * [0, 1, 1]
            ranks = np.argsort(np.argsort(X[:, feature] + rng.normal(0, 0.6, n)))
            y = np.array(labels)[ranks * len(labels) // n]
            sides, same = all_sides(X), 1.0 * (y[:, None] == y)
            purity = sum(np.sum(s @ same * s, axis=1) / s.sum(axis=1) for s in (sides, ~sides))
            second, highest = np.sort(purity)[-2:]
            if second + 1e-6 < highest < n - 1e-6:
                return {"X": X, "y": y}

    yield case("there are two classes", **problem([-1, 1], 15, 0))
    yield case("the labels are 2, 5 and 9", **problem([2, 5, 9], 19, 1))
    yield case("values repeat, and one feature is constant", **problem([0, 1, 1], 16, 2, True))
    x = np.sort(rng.normal(size=(6, 1)), axis=0)
    yield case("one sample can be cut off cleanly", X=x, y=np.array([3, 3, 3, 3, 3, 1]))


def describe_the_sample(X: np.ndarray, y: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """A learner whose scores tell what it was trained on. Column 0 of X holds the row numbers."""
    rows = X[:, 0].astype(int)
    paired = np.array_equal(y, np.sign(X[:, 1]))
    fingerprint = np.exp(1j * np.sum(rows**2))
    facts = [len(X), paired, len(set(rows)), np.sum(rows == 0), np.sum(rows == Z[0, 0] - 1)]
    return np.array([*facts, fingerprint.real, fingerprint.imag], float)


def flaw_of(got: np.ndarray, n: int, rounds: int) -> str | None:
    size, paired, distinct, first, last = got[:5]
    alike = np.hypot(*got[5:])
    if not np.isclose(size, n):
        return "size" if np.isclose(paired, 1) else "mean"
    if not np.isclose(paired, 1):
        return "labels"
    if distinct > n - 0.5:
        return "replacement"
    if rounds == 1:
        return None if np.isclose(alike, 1) else "rounds"
    if alike > 0.6:
        return "same"
    return "uneven" if min(first, last) < 0.4 or abs(distinct / n - 0.64) > 0.06 else None


def is_a_mean_of_bootstraps(got: np.ndarray, expected: np.ndarray, *inputs: Any) -> str | None:
    n, rounds = len(inputs[1]), inputs[4]
    findings = {
        "mean": f"a learner that always gives the score {n} comes out as {got[0]:.4g}",
        "size": f"your learner is trained on {got[0]:.4g} rows, expected {n}",
        "labels": "your learner gets rows of X with the labels of other rows",
        "replacement": "no row is ever repeated in what your learner is trained on",
        "rounds": "your result is not that of a single call of the learner",
        "same": "your learner is trained on the same rows in every round",
        "uneven": "the rows of X are not all equally likely to be drawn",
    }
    return findings.get(flaw_of(got, n, rounds) or "")


@trees.cases("bagging", returns="scores", rule=Holds(is_a_mean_of_bootstraps))
def _(rng: np.random.Generator) -> Cases:
    for when, rounds in {"there are many rounds": 100, "there is one round": 1}.items():
        n = int(rng.integers(28, 40))
        X = np.column_stack([np.arange(n), rng.normal(size=n)])
        data = {"X": X, "y": np.sign(X[:, 1]).astype(int), "Z": np.full((7, 2), float(n))}
        generator = np.random.default_rng(rng.integers(2**32))
        yield case(when, learner=describe_the_sample, **data, rounds=rounds, rng=generator)


def never_repeats(got: np.ndarray, expected: np.ndarray, *inputs: Any) -> bool:
    return flaw_of(got, len(inputs[1]), inputs[4]) == "replacement"


def loses_the_labels(got: np.ndarray, expected: np.ndarray, *inputs: Any) -> bool:
    return flaw_of(got, len(inputs[1]), inputs[4]) == "labels"


def draws_once(got: np.ndarray, expected: np.ndarray, *inputs: Any) -> bool:
    return flaw_of(got, len(inputs[1]), inputs[4]) == "same"


def misses_the_last_row(got: np.ndarray, expected: np.ndarray, *inputs: Any) -> bool:
    return flaw_of(got, len(inputs[1]), inputs[4]) == "uneven" and got[4] == 0


def has_another_size(got: np.ndarray, expected: np.ndarray, *inputs: Any) -> bool:
    return flaw_of(got, len(inputs[1]), inputs[4]) == "size"


def adds_up(got: np.ndarray, expected: np.ndarray, *inputs: Any) -> bool:
    return bool(np.isclose(got[0], len(inputs[1]) * inputs[4]))


DRAW = "rng.integers(len(X), size=len(X))"
trees.mistake(
    "Both sides count the same in your impurity, so cutting off one sample looks good. Weigh each "
    "side by its share of the samples.",
    {"sizes / len(y) *": "0.5 *"},
)
trees.mistake(
    "You add the impurities of the two sides. Weigh each by its share of the samples.",
    {"sizes / len(y) * ": ""},
)
trees.mistake(
    "You weigh each side by its number of samples. Divide by N, to make that a share.",
    {"sizes / len(y) *": "sizes *"},
)
trees.mistake(
    "You measure a group by its error rate. The Gini impurity uses the squares of all the shares.",
    {"np.sum(shares**2, axis=1)": "shares.max(axis=1)"},
)
trees.mistake(
    "Your split is right, but its threshold is a sample's own value. Put it halfway to the next.",
    {"midpoints(column)": "np.unique(column)[:-1]"},
)
trees.mistake(
    "You draw without replacement, which only shuffles: every learner sees the same samples.",
    {DRAW: "rng.permutation(len(X))"},
    spot=never_repeats,
)
trees.mistake(
    "The samples have lost their labels. Use one draw of row numbers for both X and y.",
    {"y[rows]": "y"},
    spot=loses_the_labels,
)
trees.mistake(
    "Every round gets the same sample. Draw inside the loop, from the rng that you were given.",
    {DRAW: "np.random.default_rng(0).integers(len(X), size=len(X))"},
    spot=draws_once,
)
trees.mistake(
    "The last row is never drawn. `rng.integers` already leaves its upper end out.",
    {"integers(len(X),": "integers(len(X) - 1,"},
    spot=misses_the_last_row,
)
trees.mistake(
    "You return the sum of the scores, not their mean.", {"total / rounds": "total"}, spot=adds_up
)
trees.mistake(
    "Your impurity knows only the classes -1 and +1. Here the labels are any integers.",
    {"y[:, None] == np.unique(y)": "y[:, None] == [-1, 1]"},
)
trees.mistake(
    "Your bootstrap samples have the wrong size. Draw N rows: it is the repeats that leave some "
    "out.",
    {"size=len(X)": "size=int(0.63 * len(X))"},
    spot=has_another_size,
)


@trees.also_correct
def _() -> None:
    def bagging(learner: Any, X: Any, y: Any, Z: Any, rounds: int, rng: Any) -> np.ndarray:
        draws = rng.choice(len(y), (rounds, len(y)))
        return np.mean([learner(X[rows], y[rows], Z) for rows in draws], axis=0)


@trees.also_correct
def _() -> None:
    def best_split(X: np.ndarray, y: np.ndarray) -> tuple:
        def cost(labels: np.ndarray) -> float:
            return np.mean(labels[:, None] != labels) * len(labels) / len(y)

        splits = []
        for k, column in enumerate(X.T):
            for value in set(column) - {column.max()}:
                above = column > value
                threshold = (value + column[above].min()) / 2
                splits.append((k, threshold, cost(y[above]) + cost(y[~above])))
        return min(splits, key=lambda split: split[2])

    def bagging(learner: Any, X: Any, y: Any, Z: Any, rounds: int, rng: Any) -> np.ndarray:
        counts = rng.multinomial(len(y), np.ones(len(y)) / len(y), size=rounds)
        return np.mean([learner(X.repeat(c, axis=0), y.repeat(c), Z) for c in counts], axis=0)
