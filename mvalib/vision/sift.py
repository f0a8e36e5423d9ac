"""SIFT (Lowe, 2004): keypoints located between pixels and between scales, and their descriptors."""

import numpy as np
from numpy.typing import ArrayLike

from mvalib.vision.arguments import require_above
from mvalib.vision.images import as_grey
from mvalib.vision.sift_extrema import extrema
from mvalib.vision.sift_patches import describe
from mvalib.vision.sift_pyramid import SMALLEST_OCTAVE, Pyramid, level_sigma
from mvalib.vision.threads import map_in_threads

# Keypoints are described at most this many at a time, in one batch or an even number of them.
BATCH = 512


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
    grey, zoom = as_grey(image), 2 if upsample else 1
    darkest, brightest = grey.min(), grey.max()
    if zoom * min(grey.shape) < SMALLEST_OCTAVE or darkest == brightest:
        return np.empty((0, 4)), np.empty((0, 128), np.float32)
    # Only differences matter, and float32 holds them best around zero.
    pyramid = Pyramid(grey - (darkest + brightest) / 2, upsample)
    octave, points, strength = extrema(pyramid, contrast, edge_ratio)

    def describe_batch(batch: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        owner, angles, descriptors = describe(pyramid, octave[batch], points[:, batch])
        return batch[owner], angles, descriptors

    # The batches are the same on any number of threads, and so is the rounding.
    count = 1 if len(octave) < BATCH else 2 * (len(octave) // (2 * BATCH) + 1)
    parts = map_in_threads(describe_batch, np.array_split(np.arange(len(octave)), count), count > 1)
    owner, angles, descriptors = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(-strength[owner], kind="stable")
    unit = 2.0**octave / zoom
    # Doubling keeps the image's edges in place, which moves the first pixel's centre.
    places = np.vstack([points[1:] * unit + (0.5 / zoom - 0.5), level_sigma(points[0]) * unit])
    return np.column_stack([places.T[owner], angles])[order], descriptors[order]
