"""Local extrema of a stack over space and scale, and the test that tells a blob from an edge."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

NEIGHBOURS = np.array([step for step in np.ndindex(3, 3, 3) if step != (1, 1, 1)]) - 1
STRIP = 1 << 16


def peaks(stack: np.ndarray, threshold: float, sign: int, interior: bool) -> np.ndarray:
    """The maxima of sign × stack that are above the threshold: (N, 3) of (layer, row, col), sorted.

    A maximum is higher than its 26 neighbours, or than those that exist. A plateau of equal values
    that is higher than all around it counts once, at its first point. `interior` leaves out the
    six faces of the stack.
    """
    values = stack.ravel()
    layers = range(1, len(stack) - 1) if interior else range(len(stack))
    found = [_sieve(stack, k, threshold, sign) for k in layers]
    own = np.concatenate([np.empty(0, np.intp), *found])
    points = np.column_stack(np.unravel_index(own, stack.shape))
    around = _around(points, stack.shape)
    rise = sign * (values[around] - values[own, None])
    top = (rise <= 0).all(axis=1)
    points, own, around, rise = points[top], own[top], around[top], rise[top]
    tied = (rise == 0) & (around != own[:, None])
    if tied.any():
        points = points[_one_per_plateau(own, around, tied)]
    if interior:
        points = points[((points > 0) & (points < np.subtract(stack.shape, 1))).all(axis=1)]
    return points


def is_round(dyy: np.ndarray, dxx: np.ndarray, dxy: np.ndarray, edge_ratio: float) -> np.ndarray:
    """Whether the two principal curvatures have one sign, and a ratio below `edge_ratio`."""
    return edge_ratio * (dyy + dxx) ** 2 < (edge_ratio + 1) ** 2 * (dyy * dxx - dxy**2)


def _sieve(stack: np.ndarray, k: int, threshold: float, sign: int) -> np.ndarray:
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
        side = np.empty_like(keep)
        beats(part[1:], part[:-1], out=side[1:])
        side[::width] = True
        keep &= side
        beats(part[:-1], part[1:], out=side[:-1])
        side[width - 1 :: width] = True
        keep &= side
        keep[width:] &= beats(part[width:], part[:-width])
        keep[:-width] &= beats(part[:-width], part[width:])
        found.append(np.flatnonzero(keep) + start)
    places = np.concatenate([np.empty(0, np.intp), *found])
    for other in (max(k - 1, 0), min(k + 1, len(stack) - 1)):
        places = places[beats(layer[places], stack[other].ravel()[places])]
    return places + k * len(layer)


def _around(points: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """(N, 26) flat indices. A missing neighbour is replaced by the nearest point that exists."""
    layer, row, col = (
        np.clip(points[:, axis, None] + NEIGHBOURS[:, axis], 0, shape[axis] - 1)
        for axis in range(3)
    )
    return (layer * shape[1] + row) * shape[2] + col


def _one_per_plateau(own: np.ndarray, around: np.ndarray, tied: np.ndarray) -> np.ndarray:
    """Which to keep: the first of each group joined by ties, unless the group leads uphill."""
    source, target = np.nonzero(tied)[0], around[tied]
    place = np.minimum(np.searchsorted(own, target), len(own) - 1)
    known = own[place] == target
    links = coo_array((np.ones(known.sum()), (source[known], place[known])), (len(own), len(own)))
    group = connected_components(links, directed=False)[1]
    first = np.unique(group, return_index=True)[1]
    return np.sort(np.delete(first, group[source[~known]]))
