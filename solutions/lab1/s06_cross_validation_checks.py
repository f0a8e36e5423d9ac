"""Checks of exercise 1.9."""

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case
from mvalib.synthetic.linear import linear_problem

Folds = list[np.ndarray]

validation = Exercise("cross_validation", "1.9", "cross-validation", points=4, barred=["sklearn"])
validation.hints(
    "Every sample must be predicted once, by a model that was fitted without it. A fold is only a "
    "list of row numbers, which says whose turn it is to be left out.",
    "To make the folds, shuffle all the row numbers and cut the result into nearly equal pieces. "
    "To use a fold, fit on the rows that are not in it, and predict the rows that are.",
    "Keep one running total for each penalty. For each fold, fit the whole ridge path on the other "
    "rows, and add each penalty's squared errors on the fold to its total. Divide by the number of "
    "samples at the very end. To choose a penalty, find the lowest error, and take the largest of "
    "the penalties that reach it.",
)


def loses_indices(got: Folds, expected: Folds, n: int, k: int, rng: object) -> bool:
    dealt = np.concatenate(got)
    return len(set(dealt)) == len(dealt) == n - n % k < n


def repeats_indices(got: Folds, expected: Folds, n: int, k: int, rng: object) -> bool:
    dealt = np.concatenate(got)
    return len(set(dealt)) < len(dealt)


def is_uneven(got: Folds, expected: Folds, n: int, k: int, rng: object) -> bool:
    return max(map(len, got)) - min(map(len, got)) > 1


def is_unshuffled(got: Folds, expected: Folds, n: int, k: int, rng: object) -> bool:
    # Small folds can be evenly spaced by chance.
    return n >= 8 * k and all(len(set(np.diff(np.sort(fold)))) == 1 for fold in got)


def is_a_random_split(got: Folds, expected: Folds, n: int, k: int, rng: object) -> str | None:
    if len(got) != k:
        return f"you return {len(got)} folds, expected {k}"
    dealt = np.concatenate(got)
    if dealt.dtype.kind not in "iu":
        return "your folds do not hold integers, so they cannot index an array"
    if repeats_indices(got, expected, n, k, rng):
        return "an index appears more than once in your folds"
    if strays := set(dealt.tolist()) ^ set(range(n)):
        return f"your folds should hold 0 to {n - 1}, and are wrong about {min(strays)}"
    if is_uneven(got, expected, n, k, rng):
        return f"your folds have the sizes {[len(fold) for fold in got]}"
    if is_unshuffled(got, expected, n, k, rng):
        return "each of your folds is an evenly spaced run of indices"
    return None


@validation.cases("k_folds", returns="folds", rule=Holds(is_a_random_split, any_length=True))
def _(rng: np.random.Generator) -> Cases:
    for when, n, k in (
        ("k divides n", 4 * int(rng.integers(9, 15)), 4),
        ("k does not divide n", 5 * int(rng.integers(9, 15)) + 3, 5),
        ("each sample is its own fold", 6, 6),
    ):
        yield case(when, n=n, k=k, rng=np.random.default_rng(rng.integers(2**32)))


@validation.cases("cross_validate", returns="errors")
def _(rng: np.random.Generator) -> Cases:
    for when, n, k, cuts, lams in (
        ("the folds have equal sizes", 12, 2, [4, 8], [0.2, 3.0, 9.0, 40.0, 0.05]),
        ("the folds have unequal sizes", 11, 3, [4, 8], [5.0, 0.3]),
        ("there are more features than samples", 8, 10, [4], [0.5, 6.0, 20.0]),
    ):
        X, y = linear_problem(n, k, rng)
        yield case(when, X=X, y=y, lams=np.array(lams), folds=np.split(rng.permutation(n), cuts))


@validation.cases("best_lambda", returns="λ")
def _(rng: np.random.Generator) -> Cases:
    lams, errors = np.cumsum(rng.uniform(0.2, 3, 5)), np.cumsum(rng.uniform(0.1, 1, 5))
    yield case("one error is the lowest", lams=lams, errors=errors[[2, 0, 1, 4, 3]])
    yield case("three errors tie", lams=lams[[1, 4, 3, 0, 2]], errors=errors[[0, 2, 0, 1, 0]])


SPLIT = "np.array_split(rng.permutation(n), k)"
TRAINING = "np.delete(X, fold, axis=0), np.delete(y, fold)"

validation.mistake(
    "When k does not divide n, the samples left over are in no fold. Some folds take one more.",
    {SPLIT: "np.split(rng.permutation(n)[: n - n % k], k)"},
    spot=loses_indices,
)
validation.mistake(
    "Your folds overlap, as when each is drawn on its own. Shuffle once, and cut that one order.",
    {SPLIT: "[rng.choice(n, n // k, replace=False) for _ in range(k)]"},
    spot=repeats_indices,
)
validation.mistake(
    "One fold takes all the samples that are left over. Spread them, one to a fold.",
    {SPLIT: "np.split(rng.permutation(n), n // k * np.arange(1, k))"},
    spot=is_uneven,
)
validation.mistake(
    "The indices are not shuffled before they are dealt. On sorted data, such folds mislead.",
    {"rng.permutation(n)": "np.arange(n)"},
    spot=is_unshuffled,
)
validation.mistake(
    "This is the training error: each model has seen the fold that it is scored on.",
    {TRAINING: "X, y"},
)
validation.mistake(
    "You score each model on the samples that it was fitted to. Score it on the fold left out.",
    {
        "np.sum((X[fold] @ W.T + b - y[fold, None]) ** 2, axis=0)": (
            "np.delete((X @ W.T + b - y[:, None]) ** 2, fold, axis=0).mean(axis=0)"
        ),
        "total / len(y)": "total / len(folds)",
    },
)
validation.mistake(
    "You fit on the fold and score on the rest. It is the other way round.",
    {
        TRAINING: "X[fold], y[fold]",
        "(X[fold] @ W.T + b - y[fold, None])": "np.delete(X @ W.T + b - y[:, None], fold, axis=0)",
    },
)
validation.mistake(
    "You average the folds' means, so a sample in a small fold counts for more. Average over the "
    "N samples.",
    {"np.sum((X[fold]": "np.mean((X[fold]", "total / len(y)": "total / len(folds)"},
)
validation.mistake(
    "You standardise X before the split, which lets each held-out fold shape its own model. Pass "
    "the training rows on as they are.",
    {"total = np": "X = (X - X.mean(axis=0)) / X.std(axis=0)\n    total = np"},
)
validation.mistake(
    "You return the sum of the squared errors. Their mean is wanted.", {"total / len(y)": "total"}
)
validation.mistake("Your held-out predictions leave out the intercept.", {"W.T + b": "W.T"})
validation.mistake(
    "You choose the λ with the highest error. These are errors, not scores.",
    {"errors.min()": "errors.max()"},
)
validation.mistake(
    "On a tie you take the first λ in the list, as `argmin` does. The largest is wanted.",
    {"lams[errors == errors.min()].max()": "lams[errors.argmin()]"},
)
validation.mistake(
    "You return the position of the best λ, not its value.",
    {"lams[errors == errors.min()].max()": "errors.argmin()"},
)
validation.mistake(
    "On a tie you take the last λ in the list. They may come in any order: the largest is wanted.",
    {".min()].max()": ".min()][-1]"},
)
validation.mistake(
    "Only the last fold counts in your errors. Does each fold overwrite the ones before it?",
    {"total += ": "total = "},
)
validation.mistake(
    "A fold holds indices, not True and False, so `~fold` is not the other samples: it is the "
    "indices -1 - fold.",
    {TRAINING: "X[~fold], y[~fold]"},
)


@validation.also_correct
def _() -> None:
    def k_folds(n: int, k: int, rng: np.random.Generator) -> list[list[int]]:
        order = np.argsort(rng.random(n)).tolist()
        return [sorted(order[start::k]) for start in range(k)]

    def cross_validate(X: np.ndarray, y: np.ndarray, lams: np.ndarray, folds: list) -> np.ndarray:
        predicted = np.empty((len(lams), len(y)))
        for i, fold in enumerate(folds):
            rest = np.concatenate(folds[:i] + folds[i + 1 :])
            A = np.column_stack([X[rest], np.ones(len(rest))])
            for row, lam in enumerate(lams):
                theta = np.linalg.solve(A.T @ A + np.diag([lam] * X.shape[1] + [0]), A.T @ y[rest])
                predicted[row, fold] = X[fold] @ theta[:-1] + theta[-1]
        return np.mean((predicted - y) ** 2, axis=1)

    def best_lambda(lams: np.ndarray, errors: np.ndarray) -> float:
        return -min(zip(errors, -lams, strict=True))[1]


@validation.also_correct
def _() -> None:
    def k_folds(n: int, k: int, rng: np.random.Generator) -> list[np.ndarray]:
        owners = np.arange(n) % k
        rng.shuffle(owners)
        return [np.where(owners == fold)[0] for fold in range(k)]

    def best_lambda(lams: np.ndarray, errors: np.ndarray) -> float:
        return lams[np.isclose(errors, errors.min())].max()
