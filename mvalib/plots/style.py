"""One look for every figure: the Okabe-Ito palette, which colour-blind readers can tell apart."""

import textwrap

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW, BLACK, GREY = "#CC79A7", "#56B4E9", "#F0E442", "#000000", "#808080"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, YELLOW, BLACK)
NEGATIVE, POSITIVE = BLUE, ORANGE
TRAINING, HELD_OUT, TRUTH, MODEL = BLUE, ORANGE, GREY, RED

# For a signed quantity: the colour of class -1, through white, to that of class +1.
SIGNED = mpl.colors.LinearSegmentedColormap.from_list("signed", [NEGATIVE, "white", POSITIVE])


def class_colour(label: int) -> str:
    """Classes -1 and 0 are blue, class 1 is orange, and further classes follow the palette."""
    return PALETTE[max(int(label), 0) % len(PALETTE)]


def use_style() -> None:
    """Give the figures of this notebook the course's look."""
    plt.close(plt.figure())  # starts the inline backend now, which would otherwise undo this later
    mpl.rcParams.update(
        {
            "axes.prop_cycle": plt.cycler(color=PALETTE),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlesize": 11,
            "figure.constrained_layout.use": True,
            "figure.dpi": 90,
            "figure.facecolor": "white",  # stays legible in JupyterLab's dark theme
            "figure.figsize": (6.4, 3.8),
            "image.cmap": "gray",
            "legend.fontsize": 9,
            "legend.framealpha": 0.85,
        }
    )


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
