"""Checks of exercise 1.13."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

bayes = Exercise("naive_bayes", "1.13", "naive Bayes", points=2, further=True, barred=["sklearn"])
bayes.hints(
    "There is nothing to minimise here. You estimate two mean vectors, one vector of variances and "
    "the shares of the classes, and put them into the two formulas.",
    "The variance is measured around each sample's own class mean, and not around the mean of all "
    "the data. Subtract the right mean from each row, and then treat all the rows together.",
    "Split the rows by label, and take each class's mean row. Average the squared deviations over "
    "all the samples, feature by feature. The weights are the difference of the means over the "
    "variances. The intercept is the logarithm of the ratio of the class sizes, minus the weights' "
    "score at the midpoint of the means.",
)


@bayes.cases("naive_bayes", returns=("w", "b"))
def _(rng: np.random.Generator) -> Cases:
    for when, sizes, k in (
        ("the classes have equal sizes", (5, 5), 3),
        ("the classes have unequal sizes", (9, 4), 2),
        ("there are more features than samples", (2, 4), 8),
    ):
        y = rng.permutation(np.repeat([-1, 1], sizes))
        X = rng.normal(size=(len(y), k)) * rng.uniform(1.5, 3, k) + np.outer(y + 2, np.ones(k))
        yield case(when, X=X, y=y)


VARIANCE = "np.mean((X - np.where(positive[:, None], plus, minus)) ** 2, axis=0)"

bayes.mistake(
    "Your variance is taken about the mean of all the samples, so it includes the gap between the "
    "classes. Measure each sample from its own class mean.",
    {VARIANCE: "X.var(axis=0)"},
)
bayes.mistake(
    "You average the two classes' variances equally. The larger class should count for more.",
    {VARIANCE: "(X[positive].var(axis=0) + X[~positive].var(axis=0)) / 2"},
)
bayes.mistake("You divide by the standard deviation, not the variance.", {"/ v": "/ np.sqrt(v)"})
bayes.mistake(
    "Your b is right only for classes of equal sizes: it lacks the prior.",
    {"np.log(positive.sum() / (~positive).sum())": "0"},
)
bayes.mistake(
    "Your prior favours the rarer class. Its ratio is upside down.",
    {"w, np.log(": "w, -np.log("},
)
POOLED = "You pool the squared distances of all the features. Each feature has its own variance."
bayes.mistake(POOLED, {VARIANCE: VARIANCE + ".sum()"})
bayes.mistake(POOLED, {VARIANCE: VARIANCE + ".mean()"})


@bayes.also_correct
def _() -> None:
    def naive_bayes(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
        share, up, down = np.mean(y > 0), X[y > 0], X[y < 0]
        v = share * up.var(axis=0) + (1 - share) * down.var(axis=0)
        b = np.sum((down.mean(axis=0) ** 2 - up.mean(axis=0) ** 2) / (2 * v))
        return (up.mean(axis=0) - down.mean(axis=0)) / v, b + np.log(share) - np.log(1 - share)


@bayes.also_correct
def _() -> None:
    def naive_bayes(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
        share = np.mean(y > 0)
        up, down = np.average(X, 0, y > 0), np.average(X, 0, y < 0)
        v = X.var(axis=0) - share * (1 - share) * (up - down) ** 2
        return (up - down) / v, np.log(share / (1 - share)) + np.sum((down**2 - up**2) / (2 * v))
