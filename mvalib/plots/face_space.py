"""Eigenfaces, and what they can rebuild."""

import numpy as np
from matplotlib.axes import Axes

from mvalib.plots import images
from mvalib.plots.style import GREY, NEGATIVE, POSITIVE

SHAPE = (25, 25)


def basis(axes: np.ndarray, found: tuple[np.ndarray, np.ndarray]) -> None:
    """The mean face and one eigenface in each further axes, with its free sign fixed."""
    mean, E = found
    images.show(axes[0], mean.reshape(SHAPE), "mean face")
    for number, (ax, face) in enumerate(zip(axes[1:], E, strict=True), 1):
        sign = np.sign(face[np.abs(face).argmax()])
        images.signed(ax, sign * face.reshape(SHAPE), f"eigenface {number}")


def rebuilt(axes: np.ndarray, found: tuple[np.ndarray, np.ndarray, np.ndarray]) -> None:
    """One image, its reconstruction, and their difference under the distance."""
    image, reconstruction, distance = found
    images.show(axes[0], image.reshape(SHAPE), "image")
    images.show(axes[1], reconstruction.reshape(SHAPE), "reconstruction")
    difference = (image - reconstruction).reshape(SHAPE)
    images.signed(axes[2], difference, f"difference, of length {distance[0]:.2f}")


def distances(ax: Axes, seen: np.ndarray, faces: np.ndarray, others: np.ndarray) -> None:
    """Histograms of the distance from face space, for normalised 25×25 images."""
    edges = np.linspace(0, 44, 34)
    groups = (("training faces", seen, GREY), ("new faces", faces, POSITIVE))
    for label, values, colour in (*groups, ("new non-faces", others, NEGATIVE)):
        counts = np.histogram(values, edges)[0]
        ax.stairs(counts, edges, color=colour, fill=True, alpha=0.55, label=label)
    ax.set(xlabel="distance from face space", ylabel="images", xlim=(0, 44), ylim=(0, 32))
    ax.legend(loc="upper right")
