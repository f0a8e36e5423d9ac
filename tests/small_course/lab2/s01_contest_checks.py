"""An exercise that calls a function of an earlier assignment, and a contest."""

import numpy as np

from autograder.authoring import Exercise, Holds, case

left = Exercise("residuals", "B.1", "residuals", points=2)


@left.cases("residuals")
def _(rng):
    yield case("X is tall", X=rng.normal(2, 1, (8, 3)), y=rng.normal(size=8), lam=2.0)
    yield case("X is wide", X=rng.normal(2, 1, (3, 4)), y=rng.normal(size=3), lam=0.5)


left.mistake("You leave out the intercept.", {"(X @ w + b)": "X @ w"})

contest = Exercise("contest", "B.2", "the contest", points=4, further=True)


def two_clouds(size, rng):
    y = rng.permutation(np.resize([1, -1], size))
    return rng.normal(size=(size, 2)) + 3 * y[:, None], y


def are_labels(got, expected, X, y, X_unseen):
    if np.shape(got) != (len(X_unseen),) or not np.isin(got, [1, -1]).all():
        return "it does not give 1 or -1 for each row"
    return None


def accuracy(got, X, y, X_unseen, truth):
    return np.mean(got == truth)


@contest.cases("label_unseen", rule=Holds(are_labels))
def _(rng):
    X, y = two_clouds(10, rng)
    yield case("there are two clouds", X=X, y=y, X_unseen=two_clouds(4, rng)[0])


@contest.ranked("label_unseen", accuracy, "accuracy", lambda _: {0.7: 0.5, 0.9: 1}, seconds=10)
def _(rng, settings):
    (X, y), (unseen, truth) = two_clouds(30, rng), two_clouds(100, rng)
    return case("the points are held out", X=X, y=y, X_unseen=unseen).knowing(truth=truth)
