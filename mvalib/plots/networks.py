"""The pictures of lab 5: optimisers, signals in deep networks, filters and what a network sees."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike
from scipy import stats

from mvalib.plots import detections, galleries, images
from mvalib.plots.style import BLUE, GREY, ORANGE, PALETTE, RED, TRUTH, YELLOW

DIFFERENCES = np.linspace(-4, 4, 17)
_REACH, _STEPS = 2.2, 80
# Where a classifier of the spirals is asked for its answer: (x, y), row by row from the bottom.
PLANE = np.dstack(np.meshgrid(*[np.linspace(-_REACH, _REACH, _STEPS)] * 2)).reshape(-1, 2)


def on_logistic_loss(ax: Axes, losses: np.ndarray) -> None:
    """The loss at each of `DIFFERENCES`, on the curve of the logistic loss."""
    fine = np.linspace(DIFFERENCES[0], DIFFERENCES[-1], 100)
    ax.plot(fine, np.logaddexp(0, -fine), color=TRUTH, label="logistic loss")
    ax.plot(DIFFERENCES, losses, "o", color=RED, label="cross-entropy of two classes")
    ax.set(xlabel="m, the true class's score minus the other's", ylabel="loss")
    ax.legend()


def class_probabilities(ax: Axes, probabilities: np.ndarray, true_class: int) -> None:
    """One bar for each class, with the true one in orange."""
    classes = np.arange(len(probabilities))
    bars = ax.bar(classes, probabilities, color=np.where(classes == true_class, ORANGE, BLUE))
    ax.bar_label(bars, fmt="%.2f")
    ax.set(xlabel="class (the true one is orange)", ylabel="probability", ylim=(0, 1.1))


def valley(ax: Axes, paths: Mapping[str, np.ndarray]) -> None:
    """Paths (steps, 2) on the level lines of ½ (w₁² + 50 w₂²), each with its last loss."""
    turn = np.linspace(0, 2 * np.pi, 80)[:, None]
    radii = np.array([1, 3, 5, 7, 9])
    ax.plot(radii * np.cos(turn), radii * np.sin(turn) / 50**0.5, color="#dddddd", linewidth=1)
    for (name, path), colour in zip(paths.items(), PALETTE, strict=False):
        path = np.clip(path, -1e3, 1e3)
        loss = np.square(path[-1]) @ [0.5, 25]
        label = f"{name}: {'diverges' if loss > 100 else f'loss {loss:.2g}'}"
        ax.plot(*path.T, ".-", color=colour, linewidth=0.8, markersize=4, label=label)
    ax.plot(0, 0, "k+", markersize=10)
    ax.set(xlabel="w₁", ylabel="w₂", xlim=(-4.5, 2), ylim=(-1.5, 1.5))
    ax.legend(loc="upper right")


def sizes_by_depth(ax: Axes, activations: Sequence[ArrayLike], gradients: Sequence) -> None:
    """The root mean square of each array, in powers of ten."""
    for label, arrays in (("activations", activations), ("gradients", gradients)):
        squares = [np.mean(np.square(array, dtype=float)) for array in arrays]
        ax.plot(np.log10(np.maximum(squares, 1e-60)) / 2, ".-", label=label)
    ax.set(xlabel="layer", ylabel="log₁₀ of the root mean square", ylim=(-11, 7))
    ax.set_xticks(range(0, len(activations), 5))
    ax.legend(loc="lower center")


def losses_by_step(ax: Axes, losses: np.ndarray) -> None:
    """The loss of each minibatch, on a logarithmic axis."""
    ax.semilogy(losses, color=BLUE, linewidth=0.8)
    ax.set(xlabel="step", ylabel="loss of the minibatch")


def loss_and_regions(
    axes: Sequence[Axes], losses: np.ndarray, classes: np.ndarray, X: np.ndarray, y: np.ndarray
) -> None:
    """The course of training, and the class given to each point of `PLANE`, under the samples."""
    losses_by_step(axes[0], losses)
    colours: dict[str, Any] = {"cmap": ListedColormap(PALETTE[:3]), "vmin": 0, "vmax": 2}
    regions, extent = np.reshape(classes, (_STEPS, _STEPS)), (-_REACH, _REACH) * 2
    axes[1].imshow(regions, origin="lower", extent=extent, alpha=0.25, **colours)
    axes[1].scatter(X[:, 0], X[:, 1], c=y, s=6, **colours)
    axes[1].set(xlabel="x₁", ylabel="x₂")


def filters(ax: Axes, W: np.ndarray, title: str, columns: int = 8) -> None:
    """Filters (k, k, C, F), each on its own scale: signed if C is 1, and in colour if it is 3."""
    tiles = np.moveaxis(W, 3, 0)
    if W.shape[2] == 1:
        galleries.signed_sheet(ax, tiles[..., 0], columns, title)
        return
    peaks = np.abs(tiles).max(axis=(1, 2, 3), keepdims=True)
    # A filter that training has switched off stays grey.
    tiles = 0.5 + 0.5 * tiles / np.maximum(peaks, 0.01 * peaks.max())
    tiles = np.pad(tiles, [(0, 0), (0, 1), (0, 1), (0, 0)], constant_values=1)
    rows = [np.hstack(list(row)) for row in np.split(tiles, len(tiles) // columns)]
    images.show(ax, np.vstack(rows)[:-1, :-1], title)
    ax.set_frame_on(False)


def gabor_filters(ax: Axes) -> None:
    """Eight directions of a 7 × 7 Gabor filter's real part."""
    rows, cols = np.indices((7, 7)) - 3
    angles = np.pi / 8 * np.arange(8)[:, None, None]
    waves = np.cos(1.2 * (cols * np.cos(angles) + rows * np.sin(angles)))
    bank = waves * np.exp(-(rows**2 + cols**2) / 12)
    galleries.signed_sheet(ax, bank, 8, "Gabor filters, designed as in lab 3")


def _half_width(values: np.ndarray) -> np.ndarray:
    """Of the 95% interval for the mean along the last axis, by Student's t."""
    return stats.t.ppf(0.975, values.shape[-1] - 1) * stats.sem(values, axis=-1)


def over_seeds(ax: Axes, results: Mapping[str, Sequence[float]], label: str) -> None:
    """For each name: a dot for each run's share, and their mean with its 95% interval."""
    values, places = np.array(list(results.values())), np.arange(len(results))
    ax.plot(values, places + 0.22, "o", color=GREY, markersize=4, alpha=0.6)
    ax.errorbar(
        values.mean(axis=1), places, xerr=_half_width(values), fmt="D", color=RED, capsize=4
    )
    ax.set_yticks(places, list(results))
    ax.set(xlabel=label, ylim=(len(places) - 0.4, -0.5), xlim=(0, None))
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def learning_curves(
    ax: Axes, sizes: Sequence[int], accuracies: Mapping[str, ArrayLike], title: str
) -> None:
    """Each (sizes, draws) array of accuracies, as its means with their 95% intervals."""
    for name, values in accuracies.items():
        array = np.asarray(values)
        ax.errorbar(sizes, array.mean(axis=1), _half_width(array), fmt="o-", capsize=3, label=name)
    ax.set(xscale="log", xlabel="training images of each class", ylabel="accuracy", title=title)
    ax.set_xticks(sizes, list(map(str, sizes)))
    ax.minorticks_off()
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(loc="lower right")


def attention_weights(axes: np.ndarray, image: np.ndarray, patch: int, A: np.ndarray) -> None:
    """The image with one patch outlined, and that patch's weights A on the grid of patches."""
    corner, side = np.array(divmod(patch, A.shape[1])), len(image) // len(A)
    box = np.r_[corner, corner + 1]
    images.show(axes[0], image, "the query's patch")
    images.show(axes[1], A, f"its weights: white is {A.max():.2f}", (0, A.max()))
    detections.outlines(axes[0], side * box, ORANGE)
    detections.outlines(axes[1], box, ORANGE)


def likeliest_classes(ax: Axes, probabilities: np.ndarray, names: Sequence[str]) -> None:
    """The five most probable classes."""
    best = np.argsort(probabilities)[-5:]
    ax.bar_label(ax.barh(range(5), probabilities[best], color=BLUE), fmt=" %.2f")
    ax.set_yticks(range(5), [names[label] for label in best])
    ax.set(xlabel="probability", xlim=(0, 1.15))


def evidence(ax: Axes, image: np.ndarray, scores: np.ndarray, title: str) -> None:
    """The image, bright where a coarse map of scores is high and dark where it is low."""
    images.show(ax, image, title)
    shade = np.zeros((*np.shape(scores), 4))
    below_best = (np.max(scores) - scores) / (np.ptp(scores) or 1)
    shade[..., 3] = np.interp(below_best, (0.3, 0.8), (0, 0.75))  # the rest can still be made out
    ax.imshow(shade, extent=ax.images[0].get_extent(), interpolation="bilinear")


def target_maps(axes: Sequence[Axes], maps: np.ndarray, boxes: np.ndarray, stride: float) -> None:
    """Three of the five maps of a centre detector, under the boxes that they describe."""
    images.show(axes[0], maps[..., 0], "channel 0: heat")
    images.signed(axes[1], maps[..., 1], "channel 1: offset down", limit=6)
    images.show(axes[2], maps[..., 3], "channel 3: log height", (0, 3))
    for ax, colour in zip(axes, (YELLOW, "black", YELLOW), strict=True):
        detections.outlines(ax, boxes / stride, colour)
