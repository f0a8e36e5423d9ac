"""Groups found without labels: the centres of k-means, and the ellipses of a mixture."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from mvalib.plots import classifiers
from mvalib.plots.style import BLACK, MODEL, class_colour


def paths(ax: Axes, X: np.ndarray, centres: np.ndarray, labels: np.ndarray) -> None:
    """The samples by label, and the way that each centre has come. `centres` is (steps, L, 2)."""
    classifiers.scatter(ax, X, labels, sizes=16)
    ax.plot(centres[..., 0], centres[..., 1], ".-", color=BLACK, linewidth=1, zorder=4)
    ax.plot(*centres[-1].T, "X", color=BLACK, markeredgecolor="white", markersize=11, zorder=5)
    ax.set_title(f"distortion {np.sum((X - centres[-1][labels.astype(int)]) ** 2):.1f}")


def mixture(
    ax: Axes, X: np.ndarray, R: np.ndarray, means: np.ndarray, covariances: np.ndarray
) -> None:
    """Samples coloured by their responsibilities, and each component at two standard deviations."""
    colours = np.array([to_rgb(class_colour(label)) for label in range(len(means))])
    ax.scatter(X[:, 0], X[:, 1], s=12, linewidths=0, c=np.clip(R @ colours, 0, 1))
    angles = np.linspace(0, 2 * np.pi, 80)
    circle = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    for mean, covariance, colour in zip(means, covariances, colours, strict=True):
        ax.plot(*(mean + circle @ np.linalg.cholesky(covariance).T).T, color=colour)
    classifiers.WINDOW.frame(ax)


def mixture_and_history(
    axes: np.ndarray,
    X: np.ndarray,
    R: np.ndarray,
    means: np.ndarray,
    covariances: np.ndarray,
    likelihoods: Sequence[float],
) -> None:
    mixture(axes[0], X, R, means, covariances)
    axes[1].plot(likelihoods, ".-", color=MODEL)
    axes[1].set(xlabel="step", ylabel="log-likelihood")
