"""Images with a label at each pixel: body parts, the parts of a room, disparities and cut-outs."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgb
from matplotlib.patches import Patch

from mvalib.plots import box_search, images
from mvalib.plots.style import BLACK, BLUE, GREEN, GREY, ORANGE, PALETTE, RED, SKY, YELLOW


def _body(ax: Axes, depth: np.ndarray, title: str) -> None:
    images.show(ax, depth, title, (depth.min() - 0.25, depth.min() + 0.35))


def probe(ax: Axes, depth: np.ndarray, start: np.ndarray, down: int, title: str) -> None:
    """A depth image, with an arrow that goes `down` pixels from `start`."""
    _body(ax, depth, title)
    row, col = start
    ax.arrow(col, row, 0, down, color=ORANGE, width=0.5, head_width=2.5, length_includes_head=True)


def feature(ax: Axes, values: np.ndarray, title: str) -> None:
    """A difference of depths at each pixel of a body, which is NaN elsewhere."""
    ax.set_facecolor(GREY)
    images.signed(ax, values, title, limit=1)


def classes(
    ax: Axes, labels: np.ndarray, names: Sequence[str], title: str, legend: bool = False
) -> None:
    """Each class in its colour, and the label -1 in white."""
    colours = PALETTE[: len(names)]
    ax.imshow(
        labels,
        ListedColormap(["white", *colours]),
        vmin=-1.5,
        vmax=len(names) - 0.5,
        interpolation="nearest",
    )
    ax.set(xticks=[], yticks=[], title=title)
    ax.spines[:].set(visible=True, color="#bbbbbb")
    if legend:
        patches = [Patch(color=colour) for colour in colours]
        ax.legend(patches, names, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


def joints(
    ax: Axes,
    depth: np.ndarray,
    truth: np.ndarray,
    means: np.ndarray,
    modes: np.ndarray,
    legend: bool,
) -> None:
    """The true joints of a body, and two estimates of them."""
    _body(ax, depth, "")
    for where, name, colour, marker in (
        (truth, "the truth", GREEN, "o"),
        (means, "weighted mean", RED, "x"),
        (modes, "mean shift", BLACK, "+"),
    ):
        ax.plot(*where.T[::-1], marker, color=colour, ms=10, mew=2, mfc="none", label=name)
    if legend:
        ax.legend(loc="center right", bbox_to_anchor=(0, 0.5), frameon=False)


def room(
    colour: np.ndarray,
    depth: np.ndarray,
    truth: np.ndarray,
    labelled: Mapping[str, np.ndarray],
    names: Sequence[str],
) -> None:
    """A new figure of a room's colour, depth and classes, above three labellings of it."""
    _, (above, below) = plt.subplots(2, 3, figsize=(9.6, 4.8))
    images.show(above[0], colour, "colour")
    images.show(above[1], depth, "depth: near is dark", None)
    classes(above[2], truth, names, "the truth", legend=True)
    for ax, (cue, labels) in zip(below, labelled.items(), strict=True):
        classes(ax, labels, names, f"from {cue}: {np.mean(labels == truth):.0%} right")
    plt.show()


def disparities(
    maps: Mapping[str, np.ndarray], truth: np.ndarray, show_truth: bool = False
) -> None:
    """A new figure of disparity maps, each with its share of pixels that are over 2 off.

    NaN, in a map or in the truth, is white and does not count.
    """
    titled = {"the truth: white is not measured": truth} if show_truth else {}
    for name, found in maps.items():
        errors = np.abs(found - truth)
        titled[f"{name}: {np.mean(errors[np.isfinite(errors)] > 2):.1%} wrong"] = found
    figure, (axes,) = plt.subplots(1, len(titled), figsize=(9.6, 3.2), squeeze=False)
    for ax, (title, found) in zip(axes, titled.items(), strict=True):
        images.show(ax, found, title, (0, 63), "viridis")
    figure.colorbar(axes[0].images[0], ax=axes, label="disparity, pixels", shrink=0.8)
    plt.show()


def scan_line(found: np.ndarray, alone: np.ndarray, truth: np.ndarray, row: int) -> None:
    """A new figure of a disparity map, and of one `row` beside the truth and the lone pixels."""
    _, (whole, line) = plt.subplots(1, 2, figsize=(9.6, 3), width_ratios=(2, 3))
    images.show(whole, found, "your rows", (0, 63), "viridis")
    line.plot(alone, ".", color=SKY, markersize=2, label="pixel by pixel")
    line.plot(truth, color=BLACK, linewidth=3, label="the truth")
    line.plot(found[row], color=ORANGE, label="your Viterbi")
    line.set(xlabel=f"column, in row {row}", ylabel="disparity, pixels")
    line.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    plt.show()


def marked(ax: Axes, image: np.ndarray, marks: Mapping[str, Sequence[Sequence[int]]]) -> None:
    """A photograph with the boxes of `marks["object"]` and `marks["background"]`."""
    images.show(ax, image, "object in yellow, background in blue")
    for name, colour in (("object", YELLOW), ("background", BLUE)):
        for box in marks[name]:
            box_search.outline(ax, box, colour)


def cut_out(ax: Axes, image: np.ndarray, labels: np.ndarray, title: str) -> None:
    """A colour photograph where the label is 1, on a plain ground."""
    images.show(ax, np.where(labels[:, :, None], image, to_rgb(SKY)), title)
