"""The half of SIFT that looks at one keypoint: its patch, its orientations and its descriptor."""

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError

# A patch has 16 × 16 gradients, and a ring of samples around them to take differences with.
SIDE = 18
OFFSETS = np.arange(SIDE, dtype=np.float32) - np.float32((SIDE - 1) / 2)
# The distance between samples, in units of the keypoint's σ.
ORIENTATION_SPACING = 0.6
DESCRIPTOR_SPACING = 0.75
ORIENTATION_BINS = 36
CLIP = 0.2


def sample_patches(
    pixels: np.ndarray, centres: np.ndarray, spacings: np.ndarray, angles: np.ndarray
) -> np.ndarray:
    """(N, 18, 18) bilinear samples of a float32 image, with each patch's x axis along its angle."""
    height, width = pixels.shape
    cos, sin = (
        (spacings * wave(angles)).astype(np.float32)[:, None] * OFFSETS for wave in (np.cos, np.sin)
    )
    row, col = centres.astype(np.float32).T[:, :, None]
    y = np.clip((row + cos)[:, :, None] + sin[:, None], 0, height - 1)
    x = np.clip((col - sin)[:, :, None] + cos[:, None], 0, width - 1)
    top, left = np.minimum(np.floor(y), height - 2), np.minimum(np.floor(x), width - 2)
    y -= top
    x -= left
    corner, flat = top.astype(np.intp) * width + left.astype(np.intp), pixels.ravel()
    a, b, c, d = (flat[shift:].take(corner) for shift in (0, 1, width, width + 1))
    a += x * (b - a)
    c += x * (d - c)
    return a + y * (c - a)


def patch_orientations(patches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every peak within 80% of the highest of each patch's histogram: (which patch, angle)."""
    bins = ORIENTATION_BINS
    lower, low, high = _votes(patches, bins)
    weight = _window(1.5 / ORIENTATION_SPACING)
    slot = (lower + (bins + 1) * np.arange(len(patches))[:, None]).ravel()
    sums = np.zeros((len(patches), bins + 1), np.float32)
    np.add.at(sums.ravel(), slot, (low * weight).ravel())
    np.add.at(sums.ravel()[1:], slot, (high * weight).ravel())
    sums[:, 0] += sums[:, bins]
    level: np.ndarray = sums[:, :bins]
    for _ in range(3):
        level = (np.roll(level, 1, axis=1) + 2 * level + np.roll(level, -1, axis=1)) / 4
    before, after = np.roll(level, 1, axis=1), np.roll(level, -1, axis=1)
    peak = (level > before) & (level >= after) & (level >= 0.8 * level.max(axis=1, keepdims=True))
    owner, place = np.nonzero(peak)
    rise, fall = (level - before)[peak].astype(float), (level - after)[peak]
    return owner, (place + 0.5 * (rise - fall) / (rise + fall)) % bins * (2 * np.pi / bins)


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
    lower, low, high = _votes(samples, 8)
    count, size = lower.shape
    spread = np.zeros((9, count, size), np.float32)
    slot = lower.ravel() * lower.size + np.arange(lower.size)
    spread.ravel()[slot] = low.ravel()
    spread[1:].ravel()[slot] = high.ravel()
    spread[0] += spread[8]
    share = np.maximum(0, 1 - abs(OFFSETS[1:-1, None] - np.arange(-6, 7, 4, dtype=np.float32)) / 4)
    cells = spread[:8].reshape(-1, size) @ (np.kron(share, share) * _window(8)[:, None])
    vectors = cells.reshape(8, count, 16).transpose(1, 2, 0).reshape(count, 128)
    return _unit(np.minimum(_unit(vectors), np.float32(CLIP)))


def _window(sigma: float) -> np.ndarray:
    bell = np.exp(-0.5 * (OFFSETS[1:-1] / sigma) ** 2)
    return np.outer(bell, bell).ravel()


def _votes(patches: np.ndarray, bins: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each gradient, (N, 256): the bin below its angle, that bin's vote and the next one's."""
    gy = (patches[:, 2:, 1:-1] - patches[:, :-2, 1:-1]).reshape(-1, (SIDE - 2) ** 2)
    gx = (patches[:, 1:-1, 2:] - patches[:, 1:-1, :-2]).reshape(gy.shape)
    magnitude = np.sqrt(gy * gy + gx * gx)
    place = (np.arctan2(-gy, -gx) + np.float32(np.pi)) * np.float32(bins / (2 * np.pi))
    lower = np.clip(np.floor(place), 0, bins - 1)
    high = (place - lower) * magnitude
    return lower.astype(np.intp), np.maximum(magnitude - high, 0), high


def _unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)
