"""Viterbi over a batch of sequences, beside hmmlearn's `decode`.

Both sides get the same log emission probabilities ready made, so only the decoding is timed. Ours
is vectorised across the sequences, so the last row, a single sequence, shows it at its weakest.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks.timing import Row, engine_rows
from mvalib.structured import viterbi

SIZES = (
    (1000, 100, 8, "dense"),
    (5000, 20, 26, "dense"),
    (500, 300, 16, "dense"),
    (300, 200, 64, "dense"),
    (500, 300, 16, "banded"),
    (300, 200, 64, "banded"),
    (1, 10_000, 4, "dense"),
)


def _peer_model(transitions: np.ndarray) -> Any:
    from hmmlearn.base import BaseHMM

    class GivenEmissions(BaseHMM):
        def _compute_log_likelihood(self, X: np.ndarray) -> np.ndarray:
            return X

    model = GivenEmissions(len(transitions))
    model.startprob_, model.transmat_ = np.full(len(transitions), 1 / len(transitions)), transitions
    return model


def rows() -> Iterator[Row]:
    for chains, steps, states, kind in SIZES:
        rng = np.random.default_rng(states)
        scores = rng.normal(size=(chains, steps, states))
        transitions = rng.dirichlet(np.ones(states), states)
        if kind == "banded":  # stay, step to the next state, or seldom jump anywhere
            transitions = 0.1 / states + 0.6 * np.eye(states) + 0.3 * np.eye(states, k=1)
            transitions[-1, -1] += 0.3
        ours = partial(viterbi, scores, np.log(transitions))
        peer = partial(
            _peer_model(transitions).decode, scores.reshape(-1, states), [steps] * chains
        )
        if not np.array_equal(ours()[0].ravel(), peer()[1]):
            raise AssertionError("The paths differ from hmmlearn's.")
        size = f"{chains} × {steps} steps, {states} states, {kind}"
        yield from engine_rows("chains", size, ours, peer, "hmmlearn; the same paths")


ROWS = {"chains": rows}
