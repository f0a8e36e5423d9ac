"""The half of SIFT that describes keypoints: their patches, orientations and descriptors.

Inside, the keypoints lie along the last axis of each array, which keeps numpy's inner loops long.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.memory import aligned, aligned_copy, aligned_rows
from mvalib.vision.polar import angle_from_vertical, magnitudes, negate_where_negative
from mvalib.vision.sift_pyramid import Pyramid, level_sigma

# A patch has 16 × 16 gradients, and a ring of samples around them to take differences with.
SIDE = 18
# In units of σ: the distance between the samples of each patch, and the orientations' window.
ORIENTATION_SPACING, DESCRIPTOR_SPACING, ORIENTATION_WINDOW = 0.6, 0.75, 1.5
ORIENTATION_BINS = 36
CLIP = 0.2


def describe(
    pyramid: Pyramid, octave: np.ndarray, points: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each orientation of the points: which point it belongs to, its angle, its descriptor.

    points : (3, N) fractional (level, row, col), each in its own octave.
    """
    upright = _patches(pyramid, octave, points, np.zeros(len(octave)), ORIENTATION_SPACING)
    owner, angles = _orientations(upright)
    turned = _patches(pyramid, octave[owner], points[:, owner], angles, DESCRIPTOR_SPACING)
    return owner, angles, _descriptors(turned)


def patch_descriptors(patches: ArrayLike) -> np.ndarray:
    """The 4 × 4 × 8 descriptor of each upright patch: (N, 18, 18) to (N, 128).

    The inner 16 × 16 samples vote, with gy = P[i+1, j] - P[i-1, j] and gx = P[i, j+1] - P[i, j-1].
    A vote is the magnitude times exp(-d² / (2 × 8²)), where d is the distance from the patch's
    centre. It is shared linearly between the two nearest of 8 signed directions, k × 45°, and along
    each axis the cell whose centre is t samples away takes max(0, 1 - |t| / 4) of it. The order is
    (cell row, cell column, direction). The vector is scaled to length 1, clipped at 0.2 and scaled
    to length 1 again. A flat patch gives zeros.
    """
    samples = np.asarray(patches, np.float32)
    if samples.shape[1:] != (SIDE, SIDE) or not np.isfinite(samples).all():
        raise UserError(f"Expected finite patches of shape (N, 18, 18), not {samples.shape}.")
    return _descriptors(samples.transpose(1, 2, 0))


def _patches(
    pyramid: Pyramid, octave: np.ndarray, points: np.ndarray, angles: np.ndarray, spacing: float
) -> np.ndarray:
    """(18, 18, N) bilinear samples around the points, each with its x axis along its angle."""
    origin = np.rint(points).astype(np.intp)
    # Places are counted from the nearest pixel, so that float32 holds them in a large image too.
    row, col = points[1:] - origin[1:]
    cos, sin = spacing * level_sigma(points[0]) * [np.cos(angles), np.sin(angles)]
    places, whole = aligned((2, 2, SIDE**2, len(octave)))
    np.matmul(_grid(SIDE), np.array([[cos, sin, row], [-sin, cos, col]], np.float32), out=places)
    room = np.array([origin[1:], pyramid.sizes[:, octave] - 1 - origin[1:]], np.float32)
    outer = np.nonzero(room.min(axis=0) < (abs(cos) + abs(sin)) * SIDE / 2 + 1)
    places.mT[outer] = places.mT[outer].clip(-room[0][outer][:, None], room[1][outer][:, None])
    top, left = np.floor(places, out=whole)
    y, x = np.subtract(places, whole, out=places)
    pitch = pyramid.strides[1, octave]
    top *= pitch.astype(np.float32)
    top += left
    corner = top.astype(np.intp)
    corner += pyramid.index(octave, origin)
    # The indices are all in range: "wrap" is merely the fastest mode.
    a, b = (pyramid.values[right:].take(corner, mode="wrap") for right in (0, 1))
    corner += pitch
    c, d = (pyramid.values[right:].take(corner, mode="wrap") for right in (0, 1))
    # Along the upper pair, along the lower pair, and between the two: each result replaces `end`.
    for start, end, share in ((a, b, x), (c, d, x), (b, d, y)):
        end -= start
        end *= share
        end += start
    return d.reshape(SIDE, SIDE, -1)


def _orientations(patches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every peak within 80% of the highest of each patch's histogram: (which patch, angle)."""
    count, bins = patches.shape[2], ORIENTATION_BINS
    magnitude, direction = _gradients(patches, bins)
    magnitude *= _window(SIDE, ORIENTATION_WINDOW / ORIENTATION_SPACING)
    lower = np.floor(direction)
    upper_vote = (direction - lower) * magnitude
    votes = np.zeros((count, len(_smoothing())), np.float32)
    middles = np.arange(bins // 2 + 1, votes.size, votes.shape[1])
    slot = (lower.astype(np.intp) + middles).ravel()
    np.add.at(votes.ravel(), slot, (magnitude - upper_vote).ravel())
    np.add.at(votes.ravel()[1:], slot, upper_vote.ravel())
    ring = votes @ _smoothing()
    before, level, after = ring[:, :-2], ring[:, 1:-1], ring[:, 2:]
    peak = (level > before) & (level >= after) & (level >= 0.8 * level.max(axis=1, keepdims=True))
    owner, place = np.nonzero(peak)
    rise, fall = (level - before)[peak].astype(float), (level - after)[peak]
    place = (place + 0.5 * (rise - fall) / (rise + fall)) % bins
    return owner, place * (2 * np.pi / bins)


def _descriptors(patches: np.ndarray) -> np.ndarray:
    """`patch_descriptors` of float32 patches (18, 18, N), with no check of them."""
    magnitude, direction = _gradients(patches, 8)
    # A direction's share is a tent, which is a second difference of |direction - k| over k. The
    # sums over cells are linear, so they can come first, and no vote needs to be scattered.
    signed, distance = aligned((2, *direction.shape))
    np.multiply(direction + 4, magnitude, out=signed)
    sums = aligned((9, 16, patches.shape[2]))
    for out in sums:
        np.matmul(_cell_weights(), np.abs(signed, out=distance), out=out)
        signed -= magnitude
    vectors = (_tents() @ sums.reshape(9, -1)).reshape(8, 16, -1).T.reshape(-1, 128)
    return _unit(_unit(vectors).clip(0, CLIP))


def _gradients(patches: np.ndarray, bins: int) -> tuple[np.ndarray, np.ndarray]:
    """At the inner samples: the magnitudes, and the directions from -bins / 2 to bins / 2."""
    inner, count = len(patches) - 2, patches.shape[2]
    work = aligned_rows(5, inner**2 * count).reshape(5, inner**2, count)
    gy, gx, magnitude = work[:3]
    np.subtract(patches[2:, 1:-1], patches[:-2, 1:-1], out=gy.reshape(inner, inner, count))
    np.subtract(patches[1:-1, 2:], patches[1:-1, :-2], out=gx.reshape(inner, inner, count))
    magnitudes(gy, gx, out=magnitude, spare=work[3])
    direction = angle_from_vertical(gy, gx, magnitude, -2 * np.pi / bins, work[3:])
    direction += bins / 4
    return magnitude, negate_where_negative(direction, gy)


@cache
def _grid(side: int) -> np.ndarray:
    """(side², 3): each sample's row and column from the patch's centre, and a 1."""
    offsets = np.argwhere(np.ones((side, side))) - (side - 1) / 2
    return aligned_copy(np.column_stack([offsets, np.ones(side**2)]))


@cache
def _window(side: int, sigma: float) -> np.ndarray:
    """A column that holds a Gaussian around the patch's centre, at its inner samples."""
    return np.exp(-0.5 * (_grid(side - 2)[:, :2] ** 2).sum(axis=1, keepdims=True) / sigma**2)


@cache
def _cell_weights() -> np.ndarray:
    """(16, 256): the weight in each cell of each inner sample."""
    y, x = np.maximum(0, 1 - abs(_grid(SIDE - 2).T[:2, None] - np.c_[[-6, -2, 2, 6]]) / 4)
    return aligned_copy((y[:, None] * x).reshape(16, -1) * _window(SIDE, 8).T)


@cache
def _tents() -> np.ndarray:
    """(8, 9): how much of |direction - k|, for each k = -4..4, makes each direction's tent."""
    knots = np.arange(-4, 5)
    tents = knots[:, None] % 8 == np.arange(8)
    return aligned_copy(np.linalg.solve(abs(knots[:, None] - knots), tents).T)


@cache
def _smoothing() -> np.ndarray:
    """The matrix that smooths votes thrice by (1, 2, 1) / 4, around the circle.

    The votes run from -180° to 180° and the result from 0° to 360°, with spare bins at both ends.
    """
    bins, half = ORIENTATION_BINS, ORIENTATION_BINS // 2
    away = (np.arange(-half - 1, half + 2)[:, None] - np.arange(-1, bins + 1) + half) % bins - half
    return np.interp(away, np.arange(-4, 5), [0, 1, 6, 15, 20, 15, 6, 1, 0]).astype(np.float32)


def _unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(np.vecdot(vectors, vectors))[:, None]
    return vectors / np.where(lengths > 0, lengths, 1)
