"""Diagrams of small graphical models, and the results of inference on them."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from mvalib.plots import images
from mvalib.plots.style import BLUE, GREY, PALETTE, RED
from mvalib.synthetic.sequences import GLYPHS

_GROUNDS = ("road", "grass", "sand")
_GROUND_COLOURS = (PALETTE[0], PALETTE[2], PALETTE[1])


def _graph(
    places: Mapping[str, tuple[float, float]],
    arcs: Sequence[tuple[str, str, str]],
    height: float,
    shaded: Sequence[str] = (),
) -> Axes:
    """A new figure of named nodes, and of arcs given as (tail, head, label)."""
    _, ax = plt.subplots(figsize=(6.4, height))
    for name, place in places.items():
        colour = "#dddddd" if name in shaded else "white"
        ax.text(
            *place, name, ha="center", va="center", bbox={"boxstyle": "round,pad=0.5", "fc": colour}
        )
    for tail, head, label in arcs:
        arrow = {"arrowstyle": "-|>", "shrinkA": 19, "shrinkB": 19, "color": "black"}
        ax.annotate("", places[head], places[tail], arrowprops=arrow)
        x, y = np.add(places[head], places[tail]) / 2
        if label:
            ax.text(
                x,
                y,
                label,
                ha="center",
                va="center",
                color=BLUE,
                bbox={"fc": "white", "ec": "none", "pad": 1},
            )
    (left, right), (low, high) = ((min(v), max(v)) for v in zip(*places.values(), strict=True))
    ax.set(xlim=(left - 0.6, right + 0.6), ylim=(low - 0.25, high + 0.25))
    ax.set_axis_off()
    return ax


def shadow_network() -> None:
    """A new figure of the network in which paint and a shadow both darken a patch."""
    paint, shadow, patch, ground = "$x_0$ paint", "$x_1$ shadow", "$x_2$ patch", "$x_3$ ground"
    places = {paint: (0, 1), shadow: (2, 1), patch: (1, 0), ground: (3, 0)}
    _graph(places, [(paint, patch, ""), (shadow, patch, ""), (shadow, ground, "")], 2.2)
    plt.show()


def hidden_chain() -> None:
    """A new figure of four steps of a hidden Markov model."""
    states, symbols = ([f"${letter}_{t}$" for t in range(4)] for letter in "yo")
    places = {name: (t, y) for y, row in enumerate((symbols, states)) for t, name in enumerate(row)}
    arcs = [(a, b, "A") for a, b in zip(states, states[1:], strict=False)]
    arcs += [(a, b, "B") for a, b in zip(states, symbols, strict=True)]
    _graph(places, arcs, 2.1, symbols).set_title("The shaded nodes are observed")
    plt.show()


def cut_of_three_pixels() -> None:
    """A new figure of the graph for a row of three pixels, with its cheapest cut."""
    pixels = [f"$y_{i}$" for i in range(3)]
    places = {"s": (1, 2), "t": (1, 0)} | {name: (i, 1) for i, name in enumerate(pixels)}
    arcs = [("s", name, cost) for name, cost in zip(pixels, "202", strict=True)]
    arcs += [(name, "t", cost) for name, cost in zip(pixels, "010", strict=True)]
    arcs += [(pixels[i], pixels[j], "1") for i, j in ((0, 1), (1, 0), (1, 2), (2, 1))]
    ax = _graph(places, arcs, 3.8)
    ax.plot([0.2, 1.8], [0.36, 0.36], "--", color=RED)
    ax.text(1.85, 0.36, "the cheapest cut", color=RED, va="center")
    plt.show()


def probabilities(ax: Axes, values: Mapping[str, float], label: str) -> None:
    """A bar for each named probability."""
    ax.bar_label(ax.barh(list(values), list(values.values()), color=BLUE), fmt="%.2f", padding=2)
    ax.set(xlim=(0, 1), xlabel=label, ylim=(len(values) - 0.5, -0.5))


def strips(ax: Axes, truth: np.ndarray, decoded: Mapping[str, np.ndarray]) -> None:
    """The robot's true ground as a coloured strip, above each decoding of it."""
    colours = ListedColormap(_GROUND_COLOURS)
    ax.imshow(
        [truth, *decoded.values()], colours, vmin=0, vmax=2, aspect="auto", interpolation="nearest"
    )
    ax.hlines(np.arange(len(decoded)) + 0.5, -0.5, len(truth) - 0.5, "white", linewidth=4)
    names = [f"{name}: {np.mean(path != truth):.0%} wrong" for name, path in decoded.items()]
    ax.set_yticks(range(len(names) + 1), ["the truth", *names])
    ax.set_xlabel("step (road is blue, grass is green, sand is orange)")


def posteriors(ax: Axes, gamma: np.ndarray, truth: np.ndarray) -> None:
    """The posterior of each ground at each step, under a strip of the true one."""
    for belief, name, colour in zip(np.transpose(gamma), _GROUNDS, _GROUND_COLOURS, strict=True):
        ax.plot(belief, color=colour, label=name)
    ax.scatter(
        range(len(truth)), np.full(len(truth), 1.1), c=np.take(_GROUND_COLOURS, truth), marker="|"
    )
    ax.set(xlabel="step", ylabel="posterior")
    ax.set_yticks([0, 0.5, 1, 1.1], ["0", "0.5", "1", "truth"])
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)


def _in_a_line(features: np.ndarray) -> np.ndarray:
    tiles = -features[:, :25].reshape(-1, 5, 5)  # dark ink on white
    return np.hstack(list(np.pad(tiles, ((0, 0), (0, 0), (1, 1)), constant_values=np.nan)))


def words(X: np.ndarray, truth: np.ndarray, read: np.ndarray, letters: str) -> None:
    """A new figure of the clean letters, and of noisy words under their spelling and reading."""
    _, (first, *axes) = plt.subplots(len(X) + 1, 1, figsize=(6.4, 1.0 + len(X)))
    images.show(first, _in_a_line(GLYPHS), "the letters, without noise", (-0.5, 0.5))
    for ax, features, *labels in zip(axes, X, truth, read, strict=True):
        true, found = ("".join(letters[s] for s in word) for word in labels)
        images.show(ax, _in_a_line(features), f"{true}, read as {found}", (-1.5, 1.5))
    plt.show()


def transitions(ax: Axes, A: np.ndarray, letters: str) -> None:
    """The score of each letter after each other."""
    images.signed(ax, A, "A: orange is above 0, blue below")
    ax.set_xticks(range(len(A)), list(letters))
    ax.set_yticks(range(len(A)), list(letters))
    ax.set(xlabel="next letter", ylabel="letter")


def bounds(ax: Axes, history: np.ndarray, optimum: float) -> None:
    """The dual and the primal at each step, in the columns of `history`, around the optimum."""
    dual, primal = np.transpose(history)
    ax.plot(primal, color=RED, label=f"primal, at best {primal.min():.1f}")
    ax.axhline(optimum, color=GREY, linestyle="--", label=f"graph cut, {optimum:.1f}")
    ax.plot(dual, color=BLUE, label=f"dual, at best {dual.max():.1f}")
    ax.set(xlabel="step", ylabel="energy")
    ax.legend(loc="upper right")
