"""Labelled points in the plane, and what a classifier makes of that plane.

Evaluate the classifier on `GRID`, and hand its labels to `regions` or its scores to `boundary`.
For data outside [-3.2, 3.2]², make another `Window`, and use its `grid`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb

from mvalib.errors import InvalidArgument
from mvalib.plots.style import BLACK, PALETTE, SIGNED, class_colour

_MARKERS = "osD^vPX*"
_TINTS = 0.78 + 0.22 * np.array([to_rgb(colour) for colour in PALETTE])


@dataclass(frozen=True)
class Window:
    """The part of the plane that is shown, sampled at `steps` × `steps` points."""

    left: float = -3.2
    right: float = 3.2
    bottom: float = -3.2
    top: float = 3.2
    steps: int = 64

    @cached_property
    def mesh(self) -> tuple[np.ndarray, ...]:
        across = np.linspace(self.left, self.right, self.steps)
        return tuple(np.meshgrid(across, np.linspace(self.bottom, self.top, self.steps)))

    @cached_property
    def grid(self) -> np.ndarray:
        """(steps², 2) points."""
        return np.column_stack([part.ravel() for part in self.mesh])

    def frame(self, ax: Axes) -> None:
        ax.set(xlim=(self.left, self.right), ylim=(self.bottom, self.top), aspect="equal")
        ax.set(xlabel="x₁", ylabel="x₂")
        ax.locator_params(nbins=4)

    def image(self, values: np.ndarray) -> np.ndarray:
        if np.shape(values) != (self.steps**2,):
            raise InvalidArgument(
                f"Expected one value for each of the {self.steps**2} points of the grid, "
                f"got shape {np.shape(values)}."
            )
        return np.reshape(values, (self.steps, self.steps))


WINDOW = Window()
GRID = WINDOW.grid


def scatter(
    ax: Axes,
    X: np.ndarray,
    y: np.ndarray,
    *,
    sizes: float | np.ndarray = 22,
    legend: bool = False,
    window: Window = WINDOW,
) -> None:
    """The points, with a colour and a shape for each class. `legend` puts a key to their right."""
    areas = np.broadcast_to(sizes, len(y))
    for label in np.unique(y).astype(int):
        ax.scatter(
            X[y == label, 0],
            X[y == label, 1],
            s=areas[y == label],
            color=class_colour(label),
            marker=_MARKERS[max(label, 0) % len(_MARKERS)],
            edgecolors="white",
            linewidths=0.4,
            zorder=3,
            label=f"class {label:+d}" if np.min(y) < 0 else f"class {label}",
        )
    window.frame(ax)
    if legend:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))


def circle(ax: Axes, points: np.ndarray) -> None:
    """Ring some of the points, such as the support vectors."""
    across, up = points.T
    ax.scatter(across, up, s=85, facecolors="none", edgecolors=BLACK, linewidths=0.8, zorder=4)


def _paint(ax: Axes, colours: np.ndarray, window: Window) -> None:
    # Mesh cells are centred on the grid's points, and draw faster than a resampled image.
    ax.pcolormesh(*window.mesh, colours, shading="nearest", zorder=0)
    window.frame(ax)


def regions(ax: Axes, labels: np.ndarray, *, window: Window = WINDOW) -> None:
    """Tint the plane by the label that each point of the grid is given."""
    _paint(ax, _TINTS[np.maximum(window.image(labels).astype(int), 0) % len(_TINTS)], window)


def level(
    ax: Axes, scores: np.ndarray, at: float = 0.0, *, window: Window = WINDOW, **style: Any
) -> None:
    """The curve on which the scores equal `at`. `style` is that of a `LineCollection`."""
    across, up = window.mesh
    curves: Any = contour_generator(across, up, window.image(scores)).lines(at)
    style.setdefault("color", BLACK)
    ax.add_collection(LineCollection(curves, **style), autolim=False)


def boundary(
    ax: Axes, scores: np.ndarray, *, margins: bool = False, window: Window = WINDOW
) -> None:
    """Tint the plane by the scores, and draw where they are 0 and, with `margins`, ±1."""
    _paint(ax, SIGNED(0.5 + 0.14 * np.tanh(window.image(scores)))[..., :3], window)
    level(ax, scores, window=window, linewidth=1.5)
    for at in (-1, 1) if margins else ():
        level(ax, scores, at, window=window, linewidth=0.8, linestyle="--")


def line(ax: Axes, w: np.ndarray, b: float, *, window: Window = WINDOW, **style: Any) -> None:
    """The line wᵀx + b = 0, in the `style` of `ax.plot`. There is none if w is zero."""
    if np.any(w):
        nearest = -b * w / (w @ w)
        ax.axline(tuple(nearest), (nearest[0] - w[1], nearest[1] + w[0]), **style)
    window.frame(ax)
