"""The hidden cases: the same kinds as the public ones, drawn from the course's secret."""

import hmac

import numpy as np

from mvalib.checking.cases import Suite
from solutions.assignment import Task


def secret_generator(secret: str, purpose: str) -> np.random.Generator:
    """A student's process may learn this generator's state, which tells nothing of the secret."""
    digest = hmac.digest(secret.encode(), purpose.encode(), "sha256")
    return np.random.default_rng(int.from_bytes(digest))


def hidden_suite(task: Task, secret: str) -> Suite:
    return task.suite(secret_generator(secret, task.key))
