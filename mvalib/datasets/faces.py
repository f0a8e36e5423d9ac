"""Faces and non-faces from Labeled Faces in the Wild, as scikit-image ships them."""

import numpy as np
from skimage import data


def load_faces() -> tuple[np.ndarray, np.ndarray]:
    """Images (200, 25, 25) in [0, 1], and labels: 100 faces (+1), then 100 non-faces (-1)."""
    return data.lfw_subset().astype(float), np.repeat([1, -1], 100)
