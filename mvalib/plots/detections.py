"""Boxes on an image, and how good a ranking of them is."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D

from mvalib.plots import images
from mvalib.plots.style import BLACK, GREEN, RED, SKY, YELLOW


def outlines(ax: Axes, boxes: np.ndarray, colour: str, dashed: bool = False) -> None:
    """Half-open (top, left, bottom, right) boxes, along the edges of the pixels that they hold."""
    corners = np.reshape(boxes, (-1, 4))[:, [[1, 0], [3, 0], [3, 2], [1, 2]]] - 0.5
    drawn = PolyCollection(list(corners), facecolors="none", edgecolors=colour, linewidths=1.4)
    drawn.set_linestyle("--" if dashed else "-")
    ax.add_collection(drawn, autolim=False)


def boxes_on_image(
    ax: Axes,
    image: np.ndarray,
    boxes: np.ndarray,
    scores: np.ndarray | None = None,
    truth: np.ndarray | None = None,
    hits: np.ndarray | None = None,
) -> None:
    """Detections on a grey or colour image, with a legend below it.

    The 20 best `scores` are written on their boxes. `truth` is dashed. With `hits`, one boolean
    for each box, hits and false alarms get a colour each.
    """
    ax.imshow(image, vmin=0, vmax=1 if image.dtype.kind == "f" else None)
    ax.set_axis_off()
    boxes = np.reshape(boxes, (-1, 4))
    layers = [] if truth is None else [("truth", truth, YELLOW)]
    if hits is None:
        layers += [("detection", boxes, SKY)] if len(boxes) else []
    else:
        hits = np.asarray(hits, dtype=bool)
        layers += [("false alarm", boxes[~hits], RED), ("hit", boxes[hits], GREEN)]
    keys = []
    for label, layer, colour in layers:
        dashed = label == "truth"
        outlines(ax, layer, colour, dashed)
        keys.append(Line2D([], [], color=colour, linestyle="--" if dashed else "-", label=label))
    if scores is not None:
        plate = {"facecolor": BLACK, "alpha": 0.6, "pad": 1, "linewidth": 0}
        for i in np.argsort(scores)[::-1][:20]:
            at = (boxes[i, 1], boxes[i, 0], f"{scores[i]:.2f}")
            ax.text(*at, color="white", fontsize=7, va="top", bbox=plate, clip_on=True)
    if truth is not None or hits is not None:
        look = {"facecolor": "#222222", "labelcolor": "white", "borderaxespad": 0.2, "ncols": 3}
        ax.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, 0), **look)


def score_maps(axes: Sequence[Axes], maps: Sequence[np.ndarray], window: int, step: float) -> None:
    """The scores on the first levels of a pyramid, each under the size of box that it looks for."""
    for k, (ax, scores) in enumerate(zip(axes, maps, strict=True)):
        images.signed(ax, scores, f"boxes of {window * step**k:.0f} pixels", limit=2)


def precision_recall_curves(ax: Axes, curves: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> None:
    """Each labelled `(precision, recall)` pair, both in the order of decreasing score."""
    for label, (precision, recall) in curves.items():
        start = precision[0] if len(precision) else 0
        ax.plot(np.r_[0, recall], np.r_[start, precision], label=label)
    ax.set(xlabel="recall", ylabel="precision", xlim=(0, 1.02), ylim=(0, 1.04))
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
