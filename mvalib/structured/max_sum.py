"""Viterbi's algorithm for N chains of T steps and S states. The working arrays are (T, S, N).

A chain must be walked one step at a time, so each step is vectorised across the chains. Where
there are too few for that, each is cut into segments, which are walked side by side.
"""

import math

import numpy as np

from mvalib.vision.memory import aligned, short_buffers
from mvalib.vision.threads import map_in_threads, thread_count

# Chains are decoded in blocks of at most this many, with at most this many scores in a step.
BLOCK, MOST_SCORES = 2048, 32_768
# A thread gains only if each of its operations forms this many sums.
LEAST_SHARED = 150_000
# A step forms about this many sums of a score and a transition at a time.
MOST_SUMS = 400_000
# Segments take S times the arithmetic, which pays for chains this long if N (S + 4)³ is this small.
LONG_CHAIN, SMALL_STEP = 128, 8000
# They take S times the memory too, so a long chain is cut up this many steps at a time.
STRETCH = 1 << 13
# With so few states and so many chains, `argmax` spends most of its time in starting on each chain.
FEW_STATES, MANY_CHAINS = 12, 400


def best_paths(
    scores: np.ndarray, transitions: np.ndarray, lengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """`chains.viterbi`, with no check of the arguments. Of equal choices it takes the lowest."""
    chains, steps, states = scores.shape
    paths, totals = np.empty((chains, steps), np.intp), np.empty(chains)

    def decode(block: slice) -> None:
        own = scores[block].transpose(1, 2, 0)
        paths[block], totals[block] = _decode(own, transitions, lengths[block])

    sums = chains * states * (states if _few_diagonals(transitions) is None else 1)
    threads = min(thread_count(), sums // LEAST_SHARED) if sums > LEAST_SHARED else 1
    count = threads * math.ceil(chains / (threads * min(BLOCK, MOST_SCORES / states)))
    size = 8 * math.ceil(chains / (8 * count)) if chains else 1  # rows of whole cache lines
    blocks = (slice(first, first + size) for first in range(0, chains, size))
    list((map_in_threads if threads > 1 else map)(decode, blocks))
    return paths, totals


def _decode(
    scores: np.ndarray, transitions: np.ndarray, lengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    steps, states, chains = scores.shape
    best = _working_array(steps, states, chains)
    for first in range(0, chains, 64):  # a transposition is quicker in pieces that fit the cache
        best[..., first : first + 64] = scores[..., first : first + 64]
    if steps >= LONG_CHAIN and chains * (states + 4) ** 3 <= SMALL_STEP:
        for first in range(0, steps - 1, STRETCH):
            _forward_in_segments(best[first : first + STRETCH + 1], transitions)
        paths = _follow_pointers(best, transitions, lengths)
    else:
        _forward(best, transitions)
        paths = _backtrack(best, transitions, lengths)
    return paths, best[lengths - 1, :, np.arange(chains)].max(axis=1)


def _working_array(count: int, states: int, chains: int) -> np.ndarray:
    """(count, states, chains), stored so that numpy's inner loops run along the longer axis."""
    if chains < states:
        return aligned((count, chains, states), float).swapaxes(1, 2)
    return aligned((count, states, chains), float)


@short_buffers
def _forward(best: np.ndarray, transitions: np.ndarray) -> None:
    """Turn the scores, in place, into those of the best path that ends in each state."""
    offsets = _few_diagonals(transitions)
    if offsets is None:
        _dense_pass(best, transitions)
    else:
        _banded_pass(best, transitions, offsets)


def _few_diagonals(transitions: np.ndarray) -> np.ndarray | None:
    """The offsets of the diagonals that hold more than the lowest entry. None if they are many."""
    sources, targets = np.nonzero(transitions > transitions.min())
    offsets = np.flatnonzero(np.bincount(targets - sources + len(transitions))) - len(transitions)
    return offsets if 2 * (len(offsets) + 1) <= len(transitions) else None


def _dense_pass(best: np.ndarray, transitions: np.ndarray) -> None:
    states, chains = best.shape[1:]
    size = math.ceil(states / math.ceil(states * states * chains / MOST_SUMS))
    sums, (arrival,) = _working_array(states, size, chains), _working_array(1, states, chains)
    groups = [
        (transitions[:, group, None], sums[:, : states - group.start], arrival[group])
        for group in (slice(first, first + size) for first in range(0, states, size))
    ]
    for before, now in zip(best[:, :, None], best[1:], strict=False):
        for moves, out, part in groups:
            np.maximum.reduce(np.add(before, moves, out=out), out=part)
        now += arrival


def _banded_pass(best: np.ndarray, transitions: np.ndarray, offsets: np.ndarray) -> None:
    states, lowest = len(transitions), transitions.min()
    arrival, sums = _working_array(2, *best.shape[1:])
    bands = [
        (
            slice(max(-k, 0), states - max(k, 0)),
            transitions.diagonal(k)[:, None],
            sums[abs(k) :],
            arrival[max(k, 0) : states + min(k, 0)],
        )
        for k in offsets
    ]
    for before, now in zip(best, best[1:], strict=False):
        arrival[:] = before.max(axis=0) + lowest
        for source, moves, out, part in bands:
            np.maximum(part, np.add(before[source], moves, out=out), out=part)
        now += arrival


def _backtrack(best: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The (N, T) best paths. Finding one predecessor again is cheaper than storing them all."""
    steps, states, chains = best.shape
    # The extra last column is for the state -1, past a chain's end, which favours no predecessor.
    moves = np.column_stack([transitions, np.zeros(states)])
    into, ranks = moves.T.copy(), np.arange(states, 0, -1).astype(np.uint8)[:, None]
    paths, state = np.empty((steps, chains), np.intp), np.full(chains, -1)
    shortest = lengths.min()
    for t in reversed(range(steps)):
        if states <= FEW_STATES and chains >= MANY_CHAINS:
            candidates = moves.take(state, axis=1, mode="wrap")
            candidates += best[t]
            is_best = (candidates == candidates.max(axis=0)).view(np.uint8)
            state = np.subtract(states, (is_best * ranks).max(axis=0), out=paths[t])
        else:
            candidates = into.take(state, axis=0)
            candidates += best[t].T
            state = candidates.argmax(axis=1, out=paths[t])
        if t >= shortest:
            state[t >= lengths] = -1
    return paths.T


def _forward_in_segments(best: np.ndarray, transitions: np.ndarray) -> None:
    """As `_forward`, in about 3 √T steps."""
    steps, states, chains = best.shape
    length = math.isqrt(steps)
    count = math.ceil(steps / length)
    padded = np.pad(best, ((0, count * length - steps), (0, 0), (0, 0)))
    segments = padded.reshape(count, length, states, chains).transpose(1, 2, 0, 3).copy()
    # First, the best score across each segment, from each state at the end of the one before it.
    across = segments[:, :, None].repeat(states, axis=2)
    across[0, :, :, 1:] += transitions.T[..., None, None]
    _forward(across.reshape(length, states, -1), transitions)
    # These join up to give the best scores just before each segment, from which it can be walked.
    before = np.zeros((states, count, chains))
    for k in range(1, count):
        np.maximum.reduce(across[-1, :, :, k - 1] + before[:, k - 1], axis=1, out=before[:, k])
    segments[0, :, 1:] += (before[:, None, 1:] + transitions[..., None, None]).max(axis=0)
    _forward(segments.reshape(length, states, -1), transitions)
    best[:] = segments.transpose(2, 0, 1, 3).reshape(-1, states, chains)[:steps]


def _follow_pointers(best: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """As `_backtrack`, but it finds every predecessor at once, and follows them in plain Python."""
    steps, states, chains = best.shape
    paths = np.full((chains, steps), -1)
    for path, own, length in zip(paths, best.transpose(2, 0, 1), lengths, strict=True):
        pointers = b"".join(
            (part[:, None] + transitions.T).argmax(axis=2).astype(np.uint8).tobytes()
            for part in np.array_split(own[: length - 1], length // STRETCH + 1)
        )
        state = int(own[length - 1].argmax())
        backwards = [state]
        for row in reversed(range(0, len(pointers), states)):
            state = pointers[row + state]
            backwards.append(state)
        path[:length] = backwards[::-1]
    return paths
