"""Local extrema of a stack over space and scale, and the test that tells a blob from an edge."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

NEIGHBOURS = np.array([step for step in np.ndindex(3, 3, 3) if step != (1, 1, 1)]) - 1
STRIP = 1 << 17


def peaks(
    stack: np.ndarray, threshold: float, sign: int, interior: bool, noise: float = 0
) -> np.ndarray:
    """The maxima of sign × stack that are above the threshold: (N, 3) of (layer, row, col), sorted.

    A maximum is higher than its 26 neighbours, or than those that exist. A plateau of equal values
    that is higher than all around it counts once, at its first point. `interior` leaves out the
    six faces of the stack. Neighbours that differ by no more than `noise` count as equal.
    """
    values = stack.ravel()
    layers = range(1, len(stack) - 1) if interior else range(len(stack))
    found = [_sieve(stack, k, threshold, sign, noise) for k in layers]
    own = np.concatenate([np.empty(0, np.intp), *found])
    points = _points(own, stack.shape)
    around = _around(points, stack.shape)
    rise = sign * (values[around] - values[own, None])
    top = (rise <= noise).all(axis=1)
    points, own, around, rise = points[top], own[top], around[top], rise[top]
    tied = (rise >= -noise) & (around != own[:, None])
    if tied.any():
        source, target = np.nonzero(tied)[0], around[tied]
        within = np.isin(target, own)
        plateau = _plateaus(own, source[within], target[within])
        first = np.unique(plateau, return_index=True)[1]
        heights = np.full(len(first), -np.inf)
        np.maximum.at(heights, plateau, sign * values[own])
        # A plateau is no maximum if a tie leads on to higher ground, or to a layer left out.
        exits, left = _points(target[~within], stack.shape), plateau[source[~within]]
        beyond = (sign * values[_around(exits, stack.shape)]).max(axis=1)
        spoilt = left[(beyond > heights[left]) | ~np.isin(exits[:, 0], layers)]
        points = points[np.sort(np.delete(first, spoilt))]
    if interior:
        points = points[((points > 0) & (points < np.subtract(stack.shape, 1))).all(axis=1)]
    return points


def is_round(dyy: np.ndarray, dxx: np.ndarray, dxy: np.ndarray, edge_ratio: float) -> np.ndarray:
    """Whether the two principal curvatures have one sign, and a ratio below `edge_ratio`."""
    return edge_ratio * (dyy + dxx) ** 2 < (edge_ratio + 1) ** 2 * (dyy * dxx - dxy**2)


def _sieve(stack: np.ndarray, k: int, threshold: float, sign: int, noise: float) -> np.ndarray:
    """Flat indices in layer k that pass the threshold, and beat the nearest neighbours."""
    beats, passes = (np.greater_equal, np.greater) if sign > 0 else (np.less_equal, np.less)
    layer, width = stack[k].ravel(), stack.shape[2]
    strip = max(1, STRIP // width) * width
    found = []
    for start in range(0, len(layer), strip):
        part = layer[start : start + strip]
        keep = passes(part, sign * threshold)
        if not keep.any():
            continue
        side, favoured = np.empty_like(keep), part + sign * noise
        beats(favoured[1:], part[:-1], out=side[1:])
        side[::width] = True
        keep &= side
        beats(favoured[:-1], part[1:], out=side[:-1])
        side[width - 1 :: width] = True
        keep &= side
        keep[width:] &= beats(favoured[width:], part[:-width])
        keep[:-width] &= beats(favoured[:-width], part[width:])
        found.append(np.flatnonzero(keep) + start)
    places = np.concatenate([np.empty(0, np.intp), *found])
    for other in (max(k - 1, 0), min(k + 1, len(stack) - 1)):
        places = places[beats(layer[places] + sign * noise, stack[other].ravel()[places])]
    return places + k * len(layer)


def _points(flat: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    return np.column_stack(np.unravel_index(flat, shape))


def _around(points: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """(N, 26) flat indices. A missing neighbour is replaced by the nearest point that exists."""
    layer, row, col = (
        np.clip(points[:, axis, None] + NEIGHBOURS[:, axis], 0, shape[axis] - 1)
        for axis in range(3)
    )
    return (layer * shape[1] + row) * shape[2] + col


def _plateaus(own: np.ndarray, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """A label for each of the sorted points `own`, the same for all that are joined by ties.

    Each tie is from own[source] to the point `target`, which is one of them.
    """
    links = np.ones(len(source)), (source, np.searchsorted(own, target))
    return connected_components(coo_array(links, (len(own), len(own))), directed=False)[1]
