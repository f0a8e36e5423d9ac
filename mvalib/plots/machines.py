"""Classifiers at work: bands, support vectors, losses, kernel matrices and grids of errors."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from mvalib.plots import classifiers
from mvalib.plots.classifiers import GRID
from mvalib.plots.style import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SIGNED

MARGINS = np.linspace(-2, 3, 201)
# An approximate solver leaves the samples on the band's edge a little to either side of it.
_ON_THE_EDGE = 1.02


def distances(ax: Axes, D: np.ndarray) -> None:
    ax.figure.colorbar(ax.imshow(D, cmap="viridis"), label="distance")
    ax.set(xlabel="sample j", ylabel="sample i")


def labelled(ax: Axes, X: np.ndarray, y: np.ndarray, labels: np.ndarray) -> None:
    """The samples, over the labels of `GRID`."""
    classifiers.regions(ax, labels)
    classifiers.scatter(ax, X, y)


def side_by_side(
    axes: np.ndarray, X: np.ndarray, y: np.ndarray, labels: Mapping[str, np.ndarray]
) -> None:
    for ax, (title, predicted) in zip(axes, labels.items(), strict=True):
        labelled(ax, X, y, predicted)
        ax.set_title(title)


def scored(
    ax: Axes,
    X: np.ndarray,
    y: np.ndarray,
    scores: np.ndarray,
    ringed: np.ndarray | Sequence[int] | None = None,
    margins: bool = False,
) -> None:
    """The samples, over the scores of `GRID`. `ringed` is a mask or a list of indices."""
    classifiers.boundary(ax, scores, margins=margins)
    classifiers.scatter(ax, X, y)
    if ringed is not None:
        classifiers.circle(ax, X[ringed])


def linear(
    ax: Axes,
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    ringed: np.ndarray | Sequence[int] | None = None,
    margins: bool = True,
) -> None:
    scored(ax, X, y, GRID @ w + b, ringed, margins)


def lines(ax: Axes, X: np.ndarray, y: np.ndarray, fits: Sequence[tuple[np.ndarray, float]]) -> None:
    for w, b in fits:
        classifiers.line(ax, w, b, color=GREY, linewidth=1)
    classifiers.scatter(ax, X, y)


def band(
    ax: Axes,
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    margin: float,
    support: np.ndarray,
) -> None:
    """A line, with the empty band along it if the margin is positive."""
    unit = np.linalg.norm(w) * (margin if margin > 0 else 1)
    linear(ax, X, y, w / unit, b / unit, np.asarray(support, bool), margins=margin > 0)
    ax.set_title(f"margin {margin:.3f}, set by {np.count_nonzero(support)} of {len(X)} samples")


def bands(axes: np.ndarray, found: Sequence[tuple]) -> None:
    for ax, arguments in zip(axes, found, strict=True):
        band(ax, *arguments)


def soft_margin(
    ax: Axes, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, objective: float
) -> None:
    agreement = y * (X @ w + b)
    support = agreement < _ON_THE_EDGE
    linear(ax, X, y, w, b, support)
    width = 2 / np.linalg.norm(w) if np.any(w) else np.inf
    ax.set_title(
        f"J = {objective:.4g}, band {width:.2f} wide\n"
        f"support vectors: {support.sum()}, training errors: {np.sum(agreement <= 0)}"
    )


def losses(ax: Axes, hinge: np.ndarray) -> None:
    """The hinge's values on `MARGINS`, among the other losses of the course."""
    m = MARGINS
    ax.plot([-2, 0, 0, 3], [1, 1, 0, 0], color=BLACK, linewidth=1, label="0-1")
    ax.plot(m, (1 - m) ** 2, ":", color=BLUE, label="squared")
    ax.plot(m, np.logaddexp2(0, -m / np.log(2)), "--", color=GREEN, label="logistic")
    ax.plot(m, np.exp(-m), "-.", color=PURPLE, label="exponential")
    ax.plot(m, hinge, color=RED, linewidth=2.5, label="hinge")
    ax.set(xlabel="m = y f(x)", ylabel="loss", ylim=(-0.15, 4))
    ax.legend(loc="upper center", bbox_to_anchor=(0.56, 1))


def descents_on_a_corner(ax: Axes, rules: Mapping[str, np.ndarray], start: float) -> None:
    """Where each run of step lengths takes a descent on |u|."""
    ax.axhline(0, color=GREY, linewidth=0.8)
    for (label, lengths), colour in zip(rules.items(), (ORANGE, GREEN, BLUE), strict=True):
        path = [start]
        for length in lengths:
            path.append(path[-1] - length * np.sign(path[-1]))
        ax.plot(path, ".-", color=colour, linewidth=1, label=label)
    ax.set(xlabel="step t", ylabel="u")
    ax.legend(title="length of step t", loc="upper right")


def lifted(axes: np.ndarray, X: np.ndarray, y: np.ndarray, fit: tuple[np.ndarray, float]) -> None:
    """The best line through the samples, and the samples with their squared radius as a feature."""
    linear(axes[0], X, y, *fit, margins=False)
    axes[0].set_title("no line will do")
    heights = np.sum(X**2, axis=1)
    classifiers.scatter(axes[1], np.column_stack([X[:, 0], heights]), y)
    axes[1].axhline((heights[y > 0].max() + heights[y < 0].min()) / 2, color=BLACK)
    axes[1].set(ylim=(0, 7), ylabel="x₁² + x₂²", aspect="auto", title="with one more feature")


def similarities(axes: np.ndarray, kernels: Mapping[str, np.ndarray], z: np.ndarray) -> None:
    """Each kernel's values between one point z and the points of a square grid over the window."""
    for ax, (name, values) in zip(axes, kernels.items(), strict=True):
        side, reach = round(np.sqrt(np.size(values))), np.abs(values).max()
        image = np.reshape(values, (side, side))
        where = {"origin": "lower", "extent": (-3.2, 3.2, -3.2, 3.2)}
        shown = ax.imshow(image, cmap=SIGNED, vmin=-reach, vmax=reach, **where)
        ax.figure.colorbar(shown, shrink=0.6)
        ax.plot(*z.T, "x", color=BLACK)
        classifiers.WINDOW.frame(ax)
        ax.set_title(name)


def mercer_verdicts(ax: Axes, verdicts: Mapping[str, tuple[bool, float]]) -> None:
    """The lowest eigenvalue of each matrix, and whether it passes."""
    for row, (valid, lowest) in enumerate(verdicts.values()):
        ax.barh(row, lowest, color=BLUE if valid else RED)
        words = f" {'passes' if valid else 'fails'}: {lowest:.2g}"
        ax.text(max(lowest, 0), row, words, va="center")
    ax.axvline(0, color=BLACK, linewidth=0.8)
    ax.set_yticks(range(len(verdicts)), list(verdicts))
    reach = max(1, *(abs(lowest) for _, lowest in verdicts.values()))
    ax.set(xlabel="lowest eigenvalue", xlim=(-1.1 * reach, reach), ylim=(len(verdicts) - 0.5, -0.5))


def error_grid(
    ax: Axes, Cs: np.ndarray, sigmas: np.ndarray, errors: np.ndarray, C: float, sigma: float
) -> None:
    """Error rates in percent, with a frame around the chosen pair."""
    ax.imshow(errors, cmap="Blues", vmin=0, vmax=1, origin="lower", aspect="auto")
    for (row, column), error in np.ndenumerate(errors):
        # Rounded twice, so that a half shows alike in single and in double precision.
        ax.text(column, row, f"{round(100 * float(error), 3):.0f}", ha="center", va="center")
    row, column = int(np.abs(Cs - C).argmin()), int(np.abs(sigmas - sigma).argmin())
    across, up = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * 0.46
    ax.plot(column + across, row + up, color=RED, linewidth=2)
    ax.set_xticks(range(len(sigmas)), [f"{value:g}" for value in sigmas])
    ax.set_yticks(range(len(Cs)), [f"{value:g}" for value in Cs])
    ax.set(xlabel="σ", ylabel="C", title="cross-validated errors, %")
