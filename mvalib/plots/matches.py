"""Two images, and the points that were matched between them."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from skimage.transform import matrix_transform

from mvalib.plots.style import GREEN, RED, SKY
from mvalib.synthetic.scenes import warped

GAP = 8


def lines(
    ax: Axes,
    first: np.ndarray,
    second: np.ndarray,
    P: np.ndarray,
    Q: np.ndarray,
    correct: np.ndarray | None = None,
    most: int = 150,
    labels: tuple[str, str] = ("right", "wrong"),
) -> None:
    """Two grey images side by side, with a line from each (row, col) of P to the same one of Q.

    `correct` holds one boolean for each match. At most `most` lines are drawn, taken evenly from
    the list; the legend counts them all.
    """
    shift = first.shape[1] + GAP
    canvas = np.ones((max(len(first), len(second)), shift + second.shape[1]))
    canvas[: len(first), : first.shape[1]] = first
    canvas[: len(second), shift:] = second
    ax.imshow(canvas, vmin=0, vmax=1)
    ax.set_axis_off()

    ends = np.stack([np.reshape(P, (-1, 2)), np.reshape(Q, (-1, 2)) + [0, shift]], axis=1)
    shown = np.zeros(len(ends), dtype=bool)
    shown[np.linspace(0, len(ends) - 1, min(most, len(ends))).astype(int)] = True
    if correct is None:
        groups = [("matches", np.ones_like(shown), SKY, "-")]
    else:
        correct = np.asarray(correct, dtype=bool)
        groups = [(labels[0], correct, GREEN, "-"), (labels[1], ~correct, RED, "--")]
    for label, members, colour, dashes in groups:
        drawn = LineCollection(list(ends[members & shown, :, ::-1]), colors=colour, linewidths=0.9)
        drawn.set(label=f"{members.sum()} {label}", linestyle=dashes)
        ax.add_collection(drawn, autolim=False)
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False, borderaxespad=0)


def ratios(ax: Axes, values: np.ndarray, correct: np.ndarray, threshold: float) -> None:
    """How the distance ratios of right and of wrong nearest neighbours are spread."""
    edges = np.linspace(0, 1, 21)
    for label, members, colour in (("right", correct, GREEN), ("wrong", ~correct, RED)):
        counts = np.histogram(values[members], edges)[0]
        ax.stairs(counts, edges, color=colour, fill=True, alpha=0.6, label=label)
    ax.axvline(threshold, color="black", linestyle=":")
    ax.set(xlabel="nearest distance / second nearest", ylabel="keypoints", xlim=(0, 1))
    ax.legend(loc="upper left")


def mosaic(ax: Axes, first: np.ndarray, second: np.ndarray, H: np.ndarray, title: str = "") -> None:
    """Two grey images in the frame of the first, averaged where they overlap.

    H sends (row, col) of the first to the second. However wild it is, the canvas reaches no
    further than the first image's own size beyond each of its sides.
    """
    size = np.array(first.shape)
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) * second.shape
    reach = matrix_transform(corners, np.linalg.inv(H))
    start = np.clip(reach.min(axis=0), -size, 0).astype(int)
    stop = np.clip(reach.max(axis=0), size, 2 * size).astype(int)
    shift = np.eye(3)
    shift[:2, 2] = -start
    shape = tuple(stop - start)
    layers = [warped(first, shift, shape), warped(second, shift @ np.linalg.inv(H), shape)]
    ax.imshow(np.ma.masked_invalid(layers).mean(axis=0), vmin=0, vmax=1)
    ax.set_axis_off()
    ax.set_title(title)
