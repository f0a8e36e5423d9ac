"""One look for every figure: the Okabe-Ito palette, which colour-blind readers can tell apart."""

import matplotlib as mpl
import matplotlib.pyplot as plt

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
