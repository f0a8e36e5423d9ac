"""Sequences with hidden states: what a hidden Markov model emits, and words in noisy letters."""

import numpy as np

LETTERS = "CEHLOT"
_INK = (
    "01111 10000 10000 10000 01111",
    "11111 10000 11110 10000 11111",
    "10001 10001 11111 10001 10001",
    "10000 10000 10000 10000 11111",
    "01110 10001 10001 10001 01110",
    "11111 00100 00100 00100 00100",
)
GLYPHS = np.array([list(ink.replace(" ", "")) for ink in _INK], float) - 0.5
# Each letter is nearly always followed by one of two others.
_FOLLOWERS = ("HO", "LC", "EO", "LO", "TC", "HE")


def markov_path(
    start: np.ndarray, transitions: np.ndarray, steps: int, rng: np.random.Generator
) -> np.ndarray:
    """The (steps,) states of a Markov chain. Each row of `transitions` sums to 1."""
    path, rows = [rng.choice(len(start), p=start)], transitions.cumsum(axis=1)[:, :-1]
    for draw in rng.random(steps - 1):
        path.append(rows[path[-1]].searchsorted(draw))
    return np.array(path)


def hmm_sample(
    start: np.ndarray,
    transitions: np.ndarray,
    emissions: np.ndarray,
    steps: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """The (steps,) hidden states of a hidden Markov model, and the (steps,) symbols emitted."""
    states = markov_path(start, transitions, steps, rng)
    return states, (rng.random((steps, 1)) > emissions.cumsum(axis=1)[states, :-1]).sum(axis=1)


def noisy_words(count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Words of 8 letters: (count, 8, 26) features, and (count, 8) indices into `LETTERS`.

    A letter's features are its 5×5 pixels with noise, and a constant 1.
    """
    follows = np.array([[letter in pair for letter in LETTERS] for pair in _FOLLOWERS]) + 0.01
    follows /= follows.sum(axis=1, keepdims=True)
    start = np.full(len(LETTERS), 1 / len(LETTERS))
    words = np.array([markov_path(start, follows, 8, rng) for _ in range(count)])
    pixels = GLYPHS[words] + rng.normal(0, 0.9, (count, 8, 25))
    return np.concatenate([pixels, np.ones((count, 8, 1))], axis=2), words
