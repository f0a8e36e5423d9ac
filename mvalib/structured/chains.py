"""Dynamic programming on many chains at once.

A chain must be walked one step at a time, so the work is vectorised across the chains, which lie
along the last axis of every working array.
"""

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_number

# This many scores, one for each state of each chain of a block, stay in the processor's cache.
_BLOCK = 16_384
# So do this many sums of a score and a transition.
_MOST_SUMS = 65_536
# numpy copies broadcast rows that are shorter than its buffer, which only pays for very short ones.
_SHORT_ROW = 64


def _numbers(values: ArrayLike, name: str) -> np.ndarray:
    try:
        array = np.asarray(values)
    except ValueError:
        raise UserError(f"The parts of {name} differ in length: pad them to one shape.") from None
    if array.dtype.kind not in "biuf":
        raise UserError(f"{name} must hold real numbers, not {array.dtype}.")
    return array


def _batch(values: ArrayLike, name: str) -> np.ndarray:
    array = _numbers(values, name)
    if array.ndim != 3 or 0 in array.shape[1:]:
        raise UserError(
            f"{name} must be (chains, steps, states), with a step and a state at least, "
            f"not {array.shape}. For one chain, pass {name}[None]."
        )
    return array


def _require_scores(**arrays: np.ndarray) -> None:
    for name, array in arrays.items():
        if array.size and not array.max() < np.inf:
            raise UserError(f"{name} holds NaN or +inf. Use numbers, and -inf to forbid a choice.")


def _dense_pass(best: np.ndarray, transitions: np.ndarray) -> None:
    """Turn (T, S, N) scores, in place, into those of the best path that ends in each state."""
    states, chains = best.shape[1:]
    size = max(1, _MOST_SUMS // (states * chains))
    sums = np.empty((states, min(size, states), chains))
    groups = [
        (best[1:, group], transitions[:, group, None], sums[:, : states - group.start])
        for group in (slice(first, first + size) for first in range(0, states, size))
    ]
    for t, before in enumerate(best[:-1, :, None]):
        for following, moves, out in groups:
            following[t] += np.maximum.reduce(np.add(before, moves, out=out))


def _banded_pass(best: np.ndarray, transitions: np.ndarray, offsets: np.ndarray) -> None:
    """The same, where every entry off the diagonals at these offsets is the matrix's lowest."""
    states, lowest = len(transitions), transitions.min()
    bands = [
        (
            slice(max(-k, 0), states - max(k, 0)),
            slice(max(k, 0), states + min(k, 0)),
            transitions.diagonal(k)[:, None],
        )
        for k in offsets
    ]
    arrival = np.empty_like(best[0])
    for before, now in zip(best, best[1:], strict=False):
        arrival[:] = before.max(axis=0) + lowest
        for source, target, moves in bands:
            np.maximum(arrival[target], before[source] + moves, out=arrival[target])
        now += arrival


def _forward(best: np.ndarray, transitions: np.ndarray) -> None:
    sources, targets = np.nonzero(transitions > transitions.min())
    offsets = np.unique(targets - sources)
    with np.errstate():  # restores the buffer's size
        np.setbufsize(_SHORT_ROW)
        if 2 * (len(offsets) + 1) <= len(transitions):
            _banded_pass(best, transitions, offsets)
        else:
            _dense_pass(best, transitions)


def _backtrack(best: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The (N, T) best paths. Finding one predecessor again is cheaper than storing them all."""
    steps, states, chains = best.shape
    # The extra last row is for the state -1, past a chain's end, which favours no predecessor.
    into = np.vstack([transitions.T, np.zeros(states)])
    paths, state = np.empty((steps, chains), np.intp), np.full(chains, -1)
    shortest = lengths.min()
    for t in reversed(range(steps)):
        candidates = into.take(state, axis=0)
        candidates += best[t].T
        state = candidates.argmax(axis=1, out=paths[t])
        if t >= shortest:
            state[t >= lengths] = -1
    return paths.T


def viterbi(
    scores: ArrayLike, transitions: ArrayLike, lengths: ArrayLike | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """For each chain, the path y that maximises Σ scores[t, yₜ] + Σ transitions[yₜ₋₁, yₜ].

    scores : (N, T, S). For a hidden Markov model these are the log emission probabilities, with
    the log start probabilities added at t = 0.  transitions : (S, S), from row to column.
    Either may hold -inf.  lengths : (N,) the steps that each chain really has, by default T.
    Returns paths : (N, T) integers, -1 past a chain's end, and their totals : (N,).

    A step takes O(S²) work, or O(S) if the transitions are constant outside a few diagonals, as
    in a Potts model or a left-to-right model.
    """
    scores, moves = _batch(scores, "scores"), _numbers(transitions, "transitions").astype(float)
    chains, steps, states = scores.shape
    if moves.shape != (states, states):
        raise UserError(
            f"scores has {states} states, so transitions must be {states}×{states}, "
            f"not {moves.shape}."
        )
    _require_scores(scores=scores, transitions=moves)
    ends = np.full(chains, steps) if lengths is None else _numbers(lengths, "lengths")
    if ends.shape != (chains,) or not np.isin(ends, np.arange(1, steps + 1)).all():
        raise UserError(f"lengths must be {chains} whole numbers from 1 to {steps}.")
    ends = ends.astype(np.intp)

    paths, totals = np.empty((chains, steps), np.intp), np.empty(chains)
    size = max(1, _BLOCK // states)
    for block in (slice(first, first + size) for first in range(0, chains, size)):
        best = np.array(scores[block].transpose(1, 2, 0), float, order="C")
        _forward(best, moves)
        paths[block] = _backtrack(best, moves, ends[block])
        totals[block] = best[ends[block] - 1, :, np.arange(best.shape[2])].max(axis=1)
    if np.isneginf(totals).any():
        raise UserError(
            f"Every path of chain {totals.argmin()} scores -inf: allow a state or a transition."
        )
    return paths, totals


def _add_messages(costs: np.ndarray, total: np.ndarray, small: float, large: float) -> None:
    """Add to `total` what each step hears from the steps before it. Both are (T, S, N)."""
    message = np.zeros_like(costs[0])
    for cost, following in zip(costs, total[1:], strict=False):
        message += cost
        message -= message.min(axis=0)
        stepped = message + small
        np.minimum(message, large, out=message)
        np.minimum(message[1:], stepped[:-1], out=message[1:])
        np.minimum(message[:-1], stepped[1:], out=message[:-1])
        following += message


def min_marginals(costs: ArrayLike, small: float, large: float) -> np.ndarray:
    """For each step and state, how much more than the cheapest path the cheapest through it costs.

    A path pays its `costs`, and between two steps nothing if it keeps its state, `small` if it
    moves to a neighbouring state, and `large` for any other change. A step takes O(S) work.

    costs : (N, T, S), finite.  0 <= small <= large.  Returns (N, T, S) float32.
    """
    costs = _batch(costs, "costs")
    require_number(small=small, large=large)
    if not 0 <= small <= large:
        raise UserError(f"The penalties must have 0 <= small <= large, not {small} and {large}.")
    with np.errstate(over="ignore"):
        steps = np.array(costs.transpose(1, 2, 0), np.float32, order="C")
    if not np.isfinite(steps).all():
        raise UserError("costs holds NaN or infinity. Forbid a state with a large finite cost.")
    total = steps.copy()
    _add_messages(steps, total, float(small), float(large))
    _add_messages(steps[::-1], total[::-1], float(small), float(large))
    total -= total.min(axis=1, keepdims=True)
    return total.transpose(2, 0, 1)
