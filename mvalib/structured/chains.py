"""Dynamic programming on many chains at once: their best paths, and their min-marginals."""

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.structured.max_sum import best_paths
from mvalib.vision.arguments import require_number
from mvalib.vision.memory import short_buffers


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


def viterbi(
    scores: ArrayLike, transitions: ArrayLike, lengths: ArrayLike | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """For each chain, the path y that maximises Σ scores[t, yₜ] + Σ transitions[yₜ₋₁, yₜ].

    scores : (N, T, S). For a hidden Markov model these are the log emission probabilities, with
    the log start probabilities added at t = 0.  transitions : (S, S), from row to column.
    Either may hold -inf.  lengths : (N,) the steps that each chain really has, by default T.
    Returns paths : (N, T) integers, -1 past a chain's end, and their totals : (N,).

    A step takes O(S²) work, or O(S) if the transitions are constant outside a few diagonals, as
    in a Potts model or a left-to-right model. It is quickest on hundreds of chains at once.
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
    if ends.shape != (chains,) or not (ends == np.rint(ends, dtype=float).clip(1, steps)).all():
        raise UserError(f"lengths must be {chains} whole numbers from 1 to {steps}.")
    ends = ends.astype(np.intp)

    paths, totals = best_paths(scores, moves, ends)
    if np.isneginf(totals).any():
        raise UserError(
            f"Every path of chain {totals.argmin()} scores -inf: allow a state or a transition."
        )
    return paths, totals


@short_buffers
def _add_messages(costs: np.ndarray, total: np.ndarray, small: float, large: float) -> None:
    """Add to `total` what each step hears from the steps before it. Both are (T, S, N)."""
    message = np.zeros_like(costs[0])
    for cost, following in zip(costs, total[1:], strict=False):
        message += cost
        message -= message.min(axis=0)
        stepped = message + small
        message.clip(0, large, out=message)  # thrice as quick as np.minimum with a scalar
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
