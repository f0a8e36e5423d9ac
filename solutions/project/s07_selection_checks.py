"""Check of exercise B.6."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case

selection = Exercise(
    "select_and_predict", "B.6", "an honest pipeline", points=4, barred=["sklearn.model_selection"]
)
selection.hints(
    "This is lab 1's cross-validation, except that the features are learnt too. The two functions "
    "that you are given do all the learning, and your job is to decide which samples each may see.",
    "For one fold, featurise with the other samples and their labels as the training part, and the "
    "fold as the other part. That gives two sets of features, which serve for every setting.",
    "Keep a count of wrong labels for each setting. For each fold, featurise once, classify with "
    "each setting, and add to the counts. Divide them by the number of samples, and take the first "
    "setting with the lowest error. Featurise again with all the samples as the training part and "
    "the new ones as the other, and classify with that setting.",
)


def rank_columns(
    X: np.ndarray, y: np.ndarray, X_other: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Standardise the columns, and put first those that differ most between the classes of X."""
    X, X_other = X.reshape(len(X), -1), X_other.reshape(len(X_other), -1)
    mean, spread = X.mean(axis=0), X.std(axis=0)
    F, F_other = (X - mean) / spread, (X_other - mean) / spread
    order = np.argsort(-np.var([F[y == label].mean(axis=0) for label in np.unique(y)], axis=0))
    return F[:, order], F_other[:, order]


def nearest_mean(F: np.ndarray, y: np.ndarray, F_other: np.ndarray, columns: int) -> np.ndarray:
    """The class whose mean is nearest, on the first few columns."""
    labels = np.unique(y)
    means = np.array([F[y == label, :columns].mean(axis=0) for label in labels])
    return labels[np.abs(F_other[:, None, :columns] - means).sum(axis=2).argmin(axis=1)]


def _problem(sizes: list[int], signal: float, rng: np.random.Generator) -> dict[str, Any]:
    y = rng.permutation(np.resize([2, 5, 7], sum(sizes)))
    centres = signal * np.stack([rng.permutation(3) for _ in range(14)], axis=1)
    return {
        "X": centres[np.searchsorted([2, 5, 7], y)] + rng.normal(size=(len(y), 14)),
        "y": y,
        "folds": np.split(rng.permutation(len(y)), np.cumsum(sizes)[:-1]),
        "X_new": signal + rng.normal(size=(40, 14)) * (1 + signal),
    }


@selection.cases("select_and_predict", returns=("errors", "predicted"))
def _(rng: np.random.Generator) -> Cases:
    steps = {"featurise": rank_columns, "classify": nearest_mean}
    problem = _problem([15, 15, 15, 15], 0.9, rng)
    yield case("the settings differ in error", **steps, settings=[1, 13, 2], **problem)
    problem = _problem([12, 12, 12], 0, rng)
    yield case("the features are noise", **steps, settings=[2, 4, 1, 7], **problem)
    problem = _problem([5, 18, 11, 14], 0.4, rng)
    yield case("the folds differ in size", **steps, settings=[3, 6], **problem)
    problem = _problem([9, 9, 9], 0.7, rng)
    problem |= {name: problem[name].reshape(-1, 2, 7) for name in ("X", "X_new")}
    yield case("the samples are images", **steps, settings=[2, 9], **problem)
    problem = _problem([10, 10, 10], 30, rng)
    yield case("the settings tie", **steps, settings=[5, 1, 12], **problem)


selection.mistake(
    "Your features are fitted once, on all of X, so each held-out fold has shaped them. "
    "What may `featurise` see while a fold is held out?",
    {
        "F, F_held = featurise(X[rest], y[rest], X[fold])": (
            "F, F_held = (featurise(X, y, X)[0][part] for part in (rest, fold))"
        )
    },
)
selection.mistake(
    "The held-out fold is among the samples that you train on, so these are training errors.",
    {"np.delete(np.arange(len(y)), fold)": "np.arange(len(y))"},
)
selection.mistake(
    "You train on the fold and score on the rest. It is the other way round.",
    {"np.delete(np.arange(len(y)), fold)": "fold; fold = np.delete(np.arange(len(y)), fold)"},
)
selection.mistake(
    "You average the folds' error rates, which gives a small fold too much say. Count the errors "
    "of all the folds, and divide by N.",
    {"np.sum(guess != y[fold])": "np.mean(guess != y[fold]) * len(y) / len(folds)"},
)
selection.mistake(
    "You return counts of errors. Divide by the number of samples.",
    {"wrong / len(y)": "wrong"},
)
selection.mistake(
    "Your errors are right, but you predict with the setting whose error is highest.",
    {"argmin": "argmax"},
)
selection.mistake(
    "Where settings tie, you take the last. Take the first.",
    {"settings[np.argmin(wrong)]": "settings[::-1][np.argmin(wrong[::-1])]"},
)
selection.mistake(
    "Your errors are right, but you predict with the last setting of the loop, not the best.",
    {"settings[np.argmin(wrong)]": "settings[-1]"},
)
selection.mistake(
    "Your errors are right, but your final model is trained without the last fold. Once the "
    "setting is chosen, fit both steps again on all of X.",
    {
        "featurise(X, y, X_new)": "featurise(X[rest], y[rest], X_new)",
        "(F, y, F_new": "(F, y[rest], F_new",
    },
)
selection.mistake(
    "Your errors are right, but your final classifier gets raw samples. They go through "
    "`featurise` too.",
    {"featurise(X, y, X_new)": "X.reshape(len(X), -1), X_new.reshape(len(X_new), -1)"},
)
selection.mistake(
    "Your errors are right, but your final classifier is given the position of the best setting."
    " Give it the setting itself.",
    {"settings[np.argmin(wrong)]": "np.argmin(wrong)"},
)
selection.mistake(
    "A fold holds indices, and `~` turns an index i into -i - 1. It gives the other samples only"
    " for a mask of booleans.",
    {"np.delete(np.arange(len(y)), fold)": "~fold"},
)
selection.mistake(
    "Only your last fold counts. Add up each setting's errors over the folds.",
    {"wrong[s] +=": "wrong[s] ="},
)


@selection.also_correct
def _() -> None:
    def select_and_predict(
        featurise: Callable,
        classify: Callable,
        settings: list,
        X: np.ndarray,
        y: np.ndarray,
        folds: list[np.ndarray],
        X_new: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        parts = [featurise(np.delete(X, fold, 0), np.delete(y, fold), X[fold]) for fold in folds]
        guesses = np.empty((len(settings), len(y)), y.dtype)
        for fold, (F, F_held) in zip(folds, parts, strict=True):
            guesses[:, fold] = [classify(F, np.delete(y, fold), F_held, s) for s in settings]
        errors = np.mean(guesses != y, axis=1)
        F, F_new = featurise(X, y, X_new)
        return errors, classify(F, y, F_new, settings[errors.argmin()])


@selection.also_correct
def _() -> None:
    def select_and_predict(
        featurise: Callable,
        classify: Callable,
        settings: list,
        X: np.ndarray,
        y: np.ndarray,
        folds: list[np.ndarray],
        X_new: np.ndarray,
    ) -> tuple[list[float], np.ndarray]:
        def run(train: np.ndarray, others: np.ndarray, setting: object) -> np.ndarray:
            features = featurise(X[train], y[train], others)
            return classify(features[0], y[train], features[1], setting)

        errors = []
        for setting in settings:
            guesses = np.empty_like(y)
            for i, fold in enumerate(folds):
                guesses[fold] = run(np.concatenate(folds[:i] + folds[i + 1 :]), X[fold], setting)
            errors.append(np.mean(guesses != y))
        return errors, run(np.arange(len(y)), X_new, settings[errors.index(min(errors))])
