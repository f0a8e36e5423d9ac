"""Edge maps, boundary maps, and how well they match the truth."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from mvalib.plots import images
from mvalib.plots.style import ORANGE


def overlay(ax: Axes, image: np.ndarray, edges: np.ndarray, title: str = "") -> None:
    """The pixels of a mask, in orange, on a dimmed copy of the image."""
    dimmed = 0.6 * np.clip(image, 0, 1)[..., None]
    images.show(ax, np.where(np.asarray(edges, bool)[..., None], to_rgb(ORANGE), dimmed), title)


def overlays(axes: np.ndarray, image: np.ndarray, masks: Mapping[str, np.ndarray]) -> None:
    """Each mask on its own copy of the image, under its title."""
    for ax, (title, edges) in zip(axes, masks.items(), strict=True):
        overlay(ax, image, edges, title)


def response(image: np.ndarray, values: np.ndarray, row: int) -> None:
    """An image's signed response, and one row of it."""
    _, (left, right) = plt.subplots(1, 2, figsize=(9.6, 2.6))
    images.signed(left, values, "normalised LoG (orange is positive)")
    left.axhline(row, color="black", linewidth=0.6)
    right.plot(image[row], label="image")
    right.plot(values[row], label="response")
    right.axhline(0, color="black", linewidth=0.6)
    right.set(xlabel="column", ylabel=f"value in row {row}")
    right.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    plt.show()


def curves(ax: Axes, results: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> None:
    """Each detector's (precision, recall) at a run of thresholds, with its best F-measure."""
    for name, (precision, recall) in results.items():
        precision, recall = np.asarray(precision), np.asarray(recall)
        best = np.max(2 * precision * recall / np.maximum(precision + recall, 1e-12))
        ax.plot(recall, precision, label=f"{name}: F = {best:.2f}")
    ax.set(xlabel="recall", ylabel="precision", xlim=(0, 1.02), ylim=(0, 1.02))
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2, frameon=False)
