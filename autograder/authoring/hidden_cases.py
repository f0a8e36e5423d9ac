"""The hidden cases: the same kinds as the public ones, drawn from the course's secret."""

import hmac

import numpy as np

from autograder.authoring.assignment import ExerciseSource
from mvalib.workbook.checks.cases import Suite


def secret_generator(secret: str, purpose: str) -> np.random.Generator:
    """A student's process may learn this generator's state, which tells nothing of the secret."""
    digest = hmac.digest(secret.encode(), purpose.encode(), "sha256")
    return np.random.default_rng(int.from_bytes(digest))


def hidden_suite(exercise: ExerciseSource, secret: str) -> Suite:
    """The hidden cases of an exercise, in the course that has this secret."""
    return exercise.suite(secret_generator(secret, exercise.key))
