"""The real photographs on which the vision engines are timed."""

import numpy as np
from skimage import data

from mvalib.vision.images import as_grey


def photographs() -> dict[str, np.ndarray]:
    """Grey uint8 images by size: the one that the engines were tuned on, and a larger collage."""
    camera = data.camera()
    left, right, _ = data.stereo_motorcycle()
    pair = np.vstack([as_grey(left), as_grey(right)])
    others = np.vstack([as_grey(data.astronaut()), as_grey(data.brick())])[: len(pair)]
    collage = np.rint(255 * np.hstack([pair, others])).astype(np.uint8)
    return {f"{image.shape[0]}×{image.shape[1]}": image for image in (camera, collage)}
