"""An exercise that calls another, and one that goes further."""

import numpy as np

from autograder.authoring import Exercise, case

threshold = Exercise("soft_threshold", "A.4", "soft threshold", points=1)


@threshold.cases("soft_threshold")
def _(rng):
    t = rng.uniform(1.2, 2)
    yield case("the values are large", z=t * rng.uniform(1.2, 3, 3) * [1, -1, 1], t=t)
    yield case("the values are small", z=t * rng.uniform(0.1, 0.9, 2) * [1, -1], t=t)


threshold.mistake(
    "The values that survive should shrink too.",
    {"np.maximum(np.abs(z) - t, 0)": "np.abs(z) * (np.abs(z) > t)"},
)


@threshold.also_correct
def _():
    def soft_threshold(z, t):
        return np.where(z > t, z - t, np.where(z < -t, z + t, 0.0))


smooth = Exercise("denoise", "A.5", "denoising", points=3)


@smooth.cases("denoise")
def _(rng):
    yield case("the signal is short", signal=rng.normal(5, 2, 6), t=0.5)
    yield case("the signal is long", signal=rng.normal(-3, 2, 20), t=1.0)


smooth.mistake("You shrink toward the `median`. Take the mean.", {"np.mean": "np.median"})

width = Exercise("spread", "A.6", "spread", points=2, further=True)


@width.cases("spread")
def _(rng):
    yield case("X is tall", X=rng.normal(size=(6, 2)))
    yield case("X is wide", X=rng.normal(size=(3, 5)))


width.mistake("You take the largest distance.", {"distances.mean()": "distances.max()"})
