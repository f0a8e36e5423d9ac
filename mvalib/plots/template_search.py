"""Patches under several lights, and searches for a template."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from scipy import ndimage

from mvalib.plots import images
from mvalib.plots.style import GREEN, RED, SKY

_NORMALISED = (-2.5, 2.5)


def _window(
    ax: Axes, centre: Sequence[float], shape: Sequence[int], colour: str, label: str = ""
) -> None:
    h, w = shape
    corner = (centre[1] - w / 2, centre[0] - h / 2)
    ax.add_patch(Rectangle(corner, w, h, fill=False, color=colour, linewidth=2, label=label))


def naive_searches(
    first: np.ndarray, second: np.ndarray, template: np.ndarray, centre: tuple[int, int]
) -> None:
    """The template in the first image, and where two scores on raw pixels put it in the second."""
    figure, (left, right) = plt.subplots(1, 2, figsize=(9.0, 3.6))
    images.show(left, first, "first photograph")
    images.show(right, second, "second photograph")
    _window(left, centre, template.shape, GREEN, "template, and its true place")
    _window(right, centre, template.shape, GREEN)
    h, w = half = np.array(template.shape) // 2
    correlation = ndimage.correlate(second, template)[h:-h, w:-w]
    energy = ndimage.correlate(second**2, np.ones(template.shape))[h:-h, w:-w]
    for label, score, colour in (
        ("smallest squared difference", 2 * correlation - energy, SKY),
        ("largest correlation", correlation, RED),
    ):
        corner = np.unravel_index(score.argmax(), score.shape)
        _window(right, corner + half, template.shape, colour, label)
    figure.legend(loc="outside lower center", ncols=3)
    plt.show()


def before_and_after(ax: Axes, raw: np.ndarray, normalised: np.ndarray) -> None:
    """A row of (N, h, w) patches above the same patches normalised."""
    rows = (raw, np.interp(normalised, _NORMALISED, (0, 1)))
    framed = [[np.pad(patch, 1, constant_values=1) for patch in row] for row in rows]
    images.show(ax, np.block(framed))
    ax.set_yticks((raw.shape[1] + 2) * np.array([0.5, 1.5]) - 0.5, ["raw", "normalised"])


def relit(axes: np.ndarray, raw: np.ndarray, normalised: np.ndarray) -> None:
    """A patch, its relit copy and that copy normalised. Both inputs are (original, copy)."""
    before, after = (np.sqrt(np.mean((pair[1] - pair[0]) ** 2)) for pair in (raw, normalised))
    images.show(axes[0], raw[0], "original")
    images.show(axes[1], raw[1], f"aI + b, clipped: off by {before:.2f}")
    images.show(axes[2], normalised[1], f"normalised: off by {after:.2f}", _NORMALISED)


def search(
    axes: np.ndarray,
    image: np.ndarray,
    shape: Sequence[int],
    scores: np.ndarray,
    centre: Sequence[int],
) -> None:
    """A map of scores between -1 and 1, and the window of this shape that was chosen."""
    images.signed(axes[0], scores, f"ρ, from −1 (blue) to 1 (orange): peak {scores.max():.3f}", 1)
    images.show(axes[1], image, f"found at ({centre[0]}, {centre[1]})")
    _window(axes[1], centre, shape, GREEN)
