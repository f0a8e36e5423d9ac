"""A barred call, an answer with two results, and an exercise with two functions."""

import numpy as np

from autograder.authoring import Exercise, case

powers = Exercise("polynomial_features", "A.1", "powers", points=1, barred=["numpy.vander"])


@powers.cases("polynomial_features")
def _(rng):
    yield case("the degree is 3", x=rng.normal(size=5), degree=3)
    yield case("the degree is 1", x=rng.normal(size=2), degree=1)


powers.mistake("Your powers start at 0.", {"np.arange(1, degree + 1)": "np.arange(degree)"})

fit = Exercise("ridge", "A.2", "ridge regression", points=2)


@fit.cases("ridge", returns=("w", "b"))
def _(rng):
    yield case("X is tall", X=rng.normal(2, 1, (8, 3)), y=rng.normal(size=8), lam=2.0)
    yield case("X is wide", X=rng.normal(2, 1, (3, 4)), y=rng.normal(size=3), lam=0.5)


fit.mistake("You square the penalty. Add `lam` itself.", {"lam * np.eye": "lam**2 * np.eye"})
fit.mistake("Your b is that of the centred X.", {" - X.mean(axis=0) @ w": ""})

labels = Exercise("classify", "A.3", "labels and errors", points=2)


@labels.cases("predict_labels")
def _(rng):
    yield case("there are many rows", X=rng.normal(size=(40, 2)), w=rng.uniform(1, 2, 2), b=0.5)


@labels.cases("error_rate")
def _(rng):
    y = rng.choice([-1, 1], 7)
    yield case("two labels are wrong", predicted=y * np.repeat([-1, 1], [2, 5]), y=y)


labels.mistake("You count the labels that are right.", {"predicted != y": "predicted == y"})
