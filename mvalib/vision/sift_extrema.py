"""The half of SIFT that finds keypoints: extrema of the differences of Gaussians (DoG).

Points are (3, N) arrays of (level, row, col), each with the number of its octave beside it.
"""

from functools import partial

import numpy as np

from mvalib.vision.memory import aligned
from mvalib.vision.peaks import is_round
from mvalib.vision.sift_pyramid import LEVELS, Pyramid
from mvalib.vision.threads import map_in_threads

MOVES = 5
# Candidates are refined about this many at a time.
BATCH = 8000
# The DoG is formed in strips of about this many pixels a level, and is never stored whole.
STRIP = 1 << 18
# The steps to a point's 3 × 3 × 3 cube, and to the next level, whose blur the DoG also needs.
AROUND = np.indices((4, 3, 3)).reshape(3, -1) - 1


def _derivative_weights() -> np.ndarray:
    """(12, 27): from a flattened 3 × 3 × 3 cube to the gradient and the Hessian at its centre."""
    by_order = np.array([[0, 1, 0], [-0.5, 0, 0.5], [1, -2, 1]])
    first = np.eye(3, dtype=int)
    orders = np.vstack([first, (first[:, None] + first).reshape(9, 3)])
    return np.einsum("ni,nj,nk->nijk", *by_order[orders.T]).reshape(12, 27)


DERIVATIVES = _derivative_weights()


def extrema(
    pyramid: Pyramid, contrast: float, edge_ratio: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The octaves, fractional points and contrasts of the extrema that pass Lowe's tests."""
    found = _candidates(pyramid, 0.8 * contrast)
    batches = np.array_split(found, found.shape[1] // BATCH + 1, axis=1)
    refine = partial(_refined, pyramid, contrast, edge_ratio)
    table = np.hstack(map_in_threads(refine, batches, len(batches) > 1))
    table = table[:, np.unique(table[0], return_index=True)[1]]  # two may move to one sample
    return table[1].astype(int), table[2:5], table[5]


def _refined(pyramid: Pyramid, contrast: float, edge_ratio: float, found: np.ndarray) -> np.ndarray:
    """(6, N): the index, octave, fractional point and contrast of each candidate that is kept.

    A quadratic is fitted around it, and again around the next sample if its peak is nearer to that.
    """
    octave, points, settled = found[0], found[1:], []
    for _ in range(MOVES):
        inside = (points >= 1).all(axis=0) & (points[0] <= LEVELS)
        inside &= (points[1:] < pyramid.sizes[:, octave] - 1).all(axis=0)
        octave, points = octave[inside], points[:, inside]
        shift, strength, curvature = _fit(_cubes(pyramid, octave, points))
        # A margin beyond one half stops a peak midway between two samples from bouncing for ever.
        reach = abs(shift).max(axis=0)
        near, far = reach < 0.6, reach >= 0.6
        blob = is_round(curvature[1, 1], curvature[2, 2], curvature[1, 2], edge_ratio)
        table = np.vstack([pyramid.index(octave, points), octave, points + shift, strength])
        settled.append(table[:, near & blob & (strength > contrast)])
        steps = np.rint(shift[:, far].clip(-1, 1)).astype(int)
        octave, points = octave[far], points[:, far] + steps
    return np.hstack(settled)


def _candidates(pyramid: Pyramid, threshold: float) -> np.ndarray:
    """(4, N): the octaves and points of the samples that are extrema, some beyond the image."""

    def search(strip: tuple[int, slice]) -> np.ndarray:
        octave, rows = strip
        level, row, col = _strip_extrema(pyramid.octaves[octave][:, rows], threshold)
        return np.array([np.full_like(row, octave), level, rows.start + row, col])

    strips = []
    for octave, (height, width) in enumerate(pyramid.sizes.T):
        step = max(16, STRIP // width)
        strips += [(octave, slice(top, top + step + 2)) for top in range(0, height - 2, step)]
    return np.hstack(map_in_threads(search, strips, pyramid.is_large))


def _strip_extrema(levels: np.ndarray, threshold: float) -> tuple[np.ndarray, ...]:
    """The (levels, rows, cols) of the DoG's extrema beyond ±threshold, in all but the outer rows.

    First a sieve keeps the samples at which the DoG turns in the same way along all three axes.
    An axis counts +1 for a rise and then none, and -1 for the reverse, so one sum finds both kinds.
    """
    _, height, width = shape = (LEVELS + 2, *levels.shape[1:])
    dog, plane = np.subtract(levels[1:], levels[:-1], aligned(shape)).ravel(), height * width
    size = LEVELS * plane
    turns, rises = aligned((size,), np.int8), aligned((size + plane,), np.int8)
    turns[:] = 0
    for step in (plane, width, 1):
        later, earlier = dog[plane:][: size + step], dog[plane - step :][: size + step]
        np.greater(later, earlier, out=rises[: size + step].view(bool))
        turns += rises[:size]
        turns -= rises[step:][:size]
    turns.reshape(LEVELS, height, width)[:, [0, -1]] = 0
    index = np.flatnonzero(np.abs(turns, out=turns) == 3) + plane
    index = index[abs(dog[index]) > threshold]
    cubes = dog.take(index + np.dot((plane, width, 1), AROUND[:, :27])[:, None], mode="clip")
    # Of equal values the earlier counts as the higher, as in the sieve, so a tie gives one point.
    beats = np.vstack([cubes[13] > cubes[:13], cubes[13] >= cubes[14:]])
    return np.unravel_index(index[(beats == beats[0]).all(axis=0)], shape)


def _cubes(pyramid: Pyramid, octave: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(27, N): the DoG at each point and its neighbours."""
    steps = pyramid.strides.T @ AROUND
    blurs = pyramid.values.take(pyramid.index(octave, points)[:, None] + steps[octave]).T.copy()
    return blurs[9:] - blurs[:-9]


def _fit(cubes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The step (3, N) to each quadratic's peak, its size there, and the Hessians (3, 3, N).

    The step is NaN where there is no one peak.
    """
    derivatives = DERIVATIVES @ cubes
    slope, curvature = derivatives[:3], derivatives[3:].reshape(3, 3, -1)
    # Cramer's rule, since LAPACK is slow on many small systems.
    a, b = curvature[[1, 2, 0]], curvature[[2, 0, 1]]
    adjugate = a[:, [1, 2, 0]] * b[:, [2, 0, 1]] - a[:, [2, 0, 1]] * b[:, [1, 2, 0]]
    determinant = (adjugate[0] * curvature[0]).sum(axis=0)
    shift = (adjugate * slope).sum(axis=1) / np.where(determinant, -determinant, np.nan)
    return shift, abs(cubes[13] + 0.5 * (slope * shift).sum(axis=0)), curvature
