"""SIFT (Lowe, 2004): keypoints located between pixels and between scales, and their descriptors."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from mvalib.vision import sift_patches
from mvalib.vision.arguments import require_above
from mvalib.vision.images import as_grey
from mvalib.vision.peaks import is_round, peaks
from mvalib.vision.resampling import resize
from mvalib.vision.scale_space import smooth

LEVELS = 3
SIGMA = 1.6
CAMERA_SIGMA = 0.5
SMALLEST_OCTAVE = 12
MOVES = 5
# Differences of Gaussians are formed in strips of about this many pixels, and never stored whole.
STRIP = 1 << 18
BATCH = 128


def sift(
    image: ArrayLike, contrast: float = 0.04 / 3, edge_ratio: float = 10, upsample: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """Keypoints (N, 4) as (row, col, σ, angle), and descriptors (N, 128) of length 1.

    The strongest come first. A place with several strong orientations gives a keypoint for each.
    The angle is that of the dominant gradient, from 0 to 2π. A flat or tiny image gives N = 0.

    contrast : the least size of the difference of Gaussians at a keypoint, at 3 levels an octave.
        Lower it for a dim image.
    edge_ratio : the largest ratio of principal curvatures.
    upsample : start from the image doubled. It finds several times as many keypoints, mostly fine
        ones, for four times the work and memory.

    A descriptor is `sift_patches.patch_descriptors` of 18 × 18 bilinear samples, 0.75σ apart and
    turned by the angle, from the Gaussian level nearest to σ. Past the border, edge pixels repeat.
    """
    require_above(0, contrast=contrast)
    require_above(1, edge_ratio=edge_ratio)
    keypoints, descriptors = [np.empty((0, 5))], [np.empty((0, 128), np.float32)]
    # Doubling keeps the image's edges in place, which moves the first pixel's centre.
    unit, origin = (0.5, -0.25) if upsample else (1.0, 0.0)
    for levels in _octaves(as_grey(image), upsample):
        places, strengths = _refine(levels, _extrema(levels, 0.8 * contrast), contrast, edge_ratio)
        nearest = np.rint(places[:, 0])
        for k, level in enumerate(levels):
            here = np.flatnonzero(nearest == k)
            for start in range(0, len(here), BATCH):
                batch = here[start : start + BATCH]
                centres, sigmas = places[batch, 1:], SIGMA * 2 ** (places[batch, 0] / LEVELS)
                owner, angles, vectors = _describe(level, centres, sigmas)
                found = [centres[owner] * unit + origin, sigmas[owner] * unit, angles]
                keypoints.append(np.column_stack([*found, strengths[batch][owner]]))
                descriptors.append(vectors)
        unit *= 2
    table = np.concatenate(keypoints)
    order = np.argsort(-table[:, 4], kind="stable")
    return table[order, :4], np.concatenate(descriptors)[order]


def _octaves(grey: np.ndarray, upsample: bool) -> Iterator[np.ndarray]:
    """Stacks of LEVELS + 3 blurs, each stack half the size of the last."""
    base = resize(grey, (2 * grey.shape[0], 2 * grey.shape[1])) if upsample else grey
    base = smooth(base, np.sqrt(SIGMA**2 - (CAMERA_SIGMA * (2 if upsample else 1)) ** 2))
    added = np.sqrt(np.diff((SIGMA * 2 ** (np.arange(LEVELS + 3) / LEVELS)) ** 2))
    flat = grey.min() == grey.max()
    while not flat and min(base.shape) >= SMALLEST_OCTAVE:
        levels = np.empty((LEVELS + 3, *base.shape), np.float32)
        levels[0] = base
        base = levels[LEVELS, ::2, ::2]
        for k, sigma in enumerate(added):
            smooth(levels[k], sigma, levels[k + 1])
        yield levels


def _extrema(levels: np.ndarray, threshold: float) -> np.ndarray:
    height, width = levels.shape[1:]
    strip = max(16, STRIP // width)
    found = []
    for top in range(0, height - 2, strip):
        dog = np.diff(levels[:, top : top + strip + 2], axis=0)
        found += [peaks(dog, float(threshold), sign, True) + (0, top, 0) for sign in (1, -1)]
    return np.concatenate(found)


def _refine(
    levels: np.ndarray, points: np.ndarray, contrast: float, edge_ratio: float
) -> tuple[np.ndarray, np.ndarray]:
    """Fit a quadratic around each extremum, and move on if its peak is nearer another sample.

    Returns the (level, row, col) of the peaks that pass both tests, and their contrasts.
    """
    height, width = levels.shape[1:]
    strides = np.array([height * width, width, 1])
    block = np.tensordot(strides, np.indices((4, 3, 3)) - 1, 1)[..., None]
    settled = []
    for _ in range(MOVES):
        cube = np.diff(levels.ravel()[block + points @ strides].astype(float), axis=0)
        slope, curvature = _derivatives(cube)
        solvable = np.linalg.det(curvature) != 0
        curvature[~solvable] = np.eye(3)
        shift = -np.linalg.solve(curvature, slope[..., None])[..., 0]
        # A margin beyond one half stops a peak midway between two samples from bouncing for ever.
        near = abs(shift).max(axis=1) < 0.6
        strength = abs(cube[1, 1, 1] + 0.5 * (slope * shift).sum(axis=1))
        blob = is_round(curvature[:, 1, 1], curvature[:, 2, 2], curvature[:, 1, 2], edge_ratio)
        good = solvable & near & blob & (strength > contrast)
        settled.append(np.column_stack([points @ strides, points + shift, strength])[good])
        points = (points + np.rint(np.clip(shift, -1, 1)).astype(int))[solvable & ~near]
        points = points[((points >= 1) & (points <= (LEVELS, height - 2, width - 2))).all(axis=1)]
        if not len(points):
            break
    table = np.concatenate(settled)
    table = table[np.unique(table[:, 0], return_index=True)[1]]
    return table[:, 1:4], table[:, 4]


def _derivatives(cube: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The gradients (N, 3) and Hessians (N, 3, 3) at the centres of (3, 3, 3, N) samples."""
    slope, curvature = np.empty((cube.shape[3], 3)), np.empty((cube.shape[3], 3, 3))
    for i in range(3):
        j = (i + 1) % 3
        plane = np.moveaxis(cube, (i, j), (0, 1))[:, :, 1]
        slope[:, i] = (plane[2, 1] - plane[0, 1]) / 2
        curvature[:, i, i] = plane[2, 1] - 2 * plane[1, 1] + plane[0, 1]
        mixed = (plane[2, 2] - plane[2, 0] - plane[0, 2] + plane[0, 0]) / 4
        curvature[:, i, j] = curvature[:, j, i] = mixed
    return slope, curvature


def _describe(
    level: np.ndarray, centres: np.ndarray, sigmas: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each orientation found: which centre it belongs to, its angle, and its descriptor."""
    spacings = sift_patches.ORIENTATION_SPACING * sigmas
    upright = sift_patches.sample_patches(level, centres, spacings, np.zeros(len(centres)))
    owner, angles = sift_patches.patch_orientations(upright)
    spacings = sift_patches.DESCRIPTOR_SPACING * sigmas[owner]
    turned = sift_patches.sample_patches(level, centres[owner], spacings, angles)
    return owner, angles, sift_patches.patch_descriptors(turned)
