"""Reuse a figure: show a message in it, or empty it for the next drawing."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure


def note(figure: Figure | SubFigure, text: str) -> None:
    """Replace whatever the figure's axes show by a message."""
    for ax in list(figure.axes):
        ax.remove()
    ax = figure.add_subplot()
    ax.set_axis_off()
    lines = textwrap.fill(textwrap.shorten(text, 300), 44)
    ax.text(0.5, 0.5, lines, ha="center", va="center", color="#444444", parse_math=False)


def wipe(ax: Axes) -> None:
    """Empty the axes for another drawing. Unlike `clear`, this keeps the ticks, which are slow."""
    for artist in [*ax.lines, *ax.collections, *ax.patches, *ax.images, *ax.texts, *ax.artists]:
        artist.remove()
    if legend := ax.get_legend():
        legend.remove()
    ax.containers.clear()
    ax.set_prop_cycle(None)
    ax.relim()
    ax.set_autoscale_on(True)
