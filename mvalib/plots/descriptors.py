"""Pictures of descriptors, and of how much they change."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from mvalib.plots import images
from mvalib.plots.style import ORANGE
from mvalib.synthetic.scenes import View
from mvalib.vision.hog import hog_picture


def glyphs(ax: Axes, features: np.ndarray, title: str = "") -> None:
    """Cells, blocks or a template of 9 bins. Each bin is a stroke along the edge that it counts."""
    images.show(ax, hog_picture(features), title)


def changes(table: Mapping[str, Mapping[str, float]]) -> None:
    """A row for each descriptor and a column for each change, darker where the number is larger."""
    columns = list(next(iter(table.values())))
    values = np.array([list(row.values()) for row in table.values()])
    _, ax = plt.subplots(figsize=(8.4, 0.75 + 0.38 * len(table)))
    ax.imshow(values, cmap="Oranges", vmin=0, vmax=1.8, aspect="auto")
    for (i, j), value in np.ndenumerate(values):
        ax.text(j, i, f"{value:.2f}", ha="center", va="center")
    ax.set_xticks(range(len(columns)), columns)
    ax.set_yticks(range(len(table)), list(table))
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    ax.set_xlabel("0: unchanged.  1: as different as another point of the image.")
    plt.show()


def sift_frames(
    axes: Sequence[Axes], views: Mapping[str, View], found: Sequence[Mapping[str, Any]]
) -> None:
    """For each view, two panels: a keypoint's frame, and its patch under its descriptor.

    Each of `found` has a "frame" (row, col, side, angle), a "patch" and a "vector".
    """
    for k, ((name, view), keypoint) in enumerate(zip(views.items(), found, strict=True)):
        row, col, side, angle = keypoint["frame"]
        square = np.array([0, 1, 1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j, 1])
        outline = complex(col, row) + side / 2 * np.exp(1j * angle) * square
        images.show(axes[2 * k], view.image, name)
        axes[2 * k].plot(outline.real, outline.imag, color=ORANGE)
        axes[2 * k].set(xlim=(col - 40, col + 40), ylim=(row + 40, row - 40))

        images.show(axes[2 * k + 1], keypoint["patch"], f"patch at {np.degrees(angle):.0f}°")
        i, j, direction = np.indices((4, 4, 8)).reshape(3, -1)
        centres = 4 * (j + 1j * i) + (2.5 + 2.5j)
        tips = centres + 8 * keypoint["vector"] * np.exp(1j * direction * np.pi / 4)
        spokes = np.column_stack([centres, tips]).view(float).reshape(-1, 2, 2)
        axes[2 * k + 1].add_collection(LineCollection(list(spokes), colors=ORANGE), autolim=False)


def daisy_search(
    axes: Sequence[Axes], image: np.ndarray, point: tuple[int, int], distances: np.ndarray
) -> None:
    """A flower of radius 16 and 2 rings, and its distances to flowers that are 2 pixels apart."""
    images.show(axes[0], image, "the flower; each circle is one σ")
    places = np.outer([8, 16], np.exp(2j * np.pi * np.arange(8) / 8)).ravel()
    petals = np.column_stack([places.imag, places.real, abs(places) / 2])
    images.circles(axes[0], np.vstack([[0, 0, 4], petals]) + [*point, 0])
    axes[0].set(xlim=(point[1] - 40, point[1] + 40), ylim=(point[0] + 40, point[0] - 40))
    images.show(axes[1], distances, "distance: dark is near", limits=None)
    images.circles(axes[1], np.append((np.array(point) - 16) / 2, 6))
