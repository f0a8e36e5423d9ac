# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider

from .s01_patches import normalise_patches

# isort: split

# %% [markdown]
# ## 5. Histograms of oriented gradients (70 minutes)
#
# You can now find places in an image. To recognise one, you need a **descriptor**: a vector that
# changes little when the view changes, and a lot when the place does. Here is a test bench for
# that: 25 points of a collage, followed through five changes of view.

# %%
from collections.abc import Callable

from mvalib.plots import descriptors, images
from mvalib.synthetic.scenes import View, changed_views

plain_view, other_views = changed_views(np.random.default_rng(0))

_, axes = plt.subplots(1, 6, figsize=(9.6, 1.95))
for ax, (name, view) in zip(axes, {"original": plain_view, **other_views}.items(), strict=True):
    images.show(ax, view.image, name)
    ax.plot(view.points[:, 1], view.points[:, 0], ".", color="orange", markersize=4)
plt.show()

# %% [markdown]
# For each change, we measure how far a point's descriptor moves, and divide by the usual distance
# to the descriptors of the other points. So 0 is perfect, and at 1 the descriptor no longer knows
# its own point from any other. The first candidate is the 48 × 48 pixels around the point, raw or
# normalised as in section 1.


# %%
def measure_changes(describe: Callable[[View], np.ndarray]) -> dict[str, float]:
    """How much each change moves the descriptors. `describe` gives one row for each point."""
    before, table = describe(plain_view), {}
    for name, view in other_views.items():
        distances = np.linalg.norm(describe(view)[:, None] - before, axis=2)
        own = np.eye(len(before), dtype=bool)
        table[name] = distances[own].mean() / distances[~own].mean()
    return table


def patches_of(view: View) -> np.ndarray:
    corners = view.points.round().astype(int) - 24
    return np.array([view.image[r : r + 48, c : c + 48] for r, c in corners])


def raw_pixels(view: View) -> np.ndarray:
    return patches_of(view).reshape(len(view.points), -1)


with needs("normalise_patches"):
    descriptors.changes(
        {
            "pixels": measure_changes(raw_pixels),
            "normalised pixels": measure_changes(lambda view: normalise_patches(raw_pixels(view))),
        }
    )

# %% [markdown]
# Normalising removes $aI + b$, and nothing else. A shift of two pixels, or a shadow across the
# patch, already moves the descriptor by half the usual distance to another point's. **HOG** (Dalal
# and Triggs, 2005) softens both, with three ideas: take gradients, pool them, and normalise
# locally.
#
# ### Gradients, pooled in cells
#
# The gradient ignores any constant added to the image, and is large on outlines. Take central
# differences, without halving them:
#
# $$g_y[i, j] = I[i+1, j] - I[i-1, j], \qquad g_x[i, j] = I[i, j+1] - I[i, j-1].$$
#
# Each pixel now has a magnitude $m = \sqrt{g_y^2 + g_x^2}$ and an angle
# $\theta = \operatorname{atan2}(g_y, g_x)$, which points across the edge, from dark to bright. A
# dark coat on a bright wall has the same outline as a bright coat on a dark wall, so we take
# $\theta$ modulo $\pi$: the angle is **unsigned**.
#
# Cut the image into square **cells**, and the range $[0, \pi)$ into $B$ equal bins. Each pixel adds
# its magnitude to the bin of its angle, in the histogram of its own cell:
#
# $$h[\text{cell}, k] = \sum_{\text{pixels of the cell}} m \cdot
# \mathbf 1\!\left[\, k \tfrac{\pi}{B} \le \theta < (k + 1) \tfrac{\pi}{B} \right].$$
#
# The histogram says which edges the cell holds, and forgets where in the cell they are. So it
# changes little when the object shifts by a pixel or two.
#
# **By hand.** With $B = 3$, the bins start at 0°, 60° and 120°. Four pixels have the gradients
# $(g_y, g_x) = (3, 4)$, $(0, -2)$, $(-1, 0)$ and $(0, 0)$. The first adds 5 at 37°. The second adds
# 2 at 180°, which is 0°. The third adds 1 at −90°, which is 90°. So $h = (7, 1, 0)$.
#
# Now start from an image, the one in the docstring of `orientation_histograms`, with cells of 2 × 2
# pixels. Only its top left cell is whole. Its four pixels vote as follows, so $h = (2, 1, 5)$.
#
# $$I = \begin{pmatrix} 0 & 0 & 2 \\ 4 & 0 & 0 \\ 1 & 3 & 0 \end{pmatrix}$$
#
# | Pixel | $g_y$ | $g_x$ | Vote |
# | --- | --- | --- | --- |
# | $[0, 0]$ | 0, on the border | 0, on the border | none |
# | $[0, 1]$ | 0, on the border | $2 - 0$ | 2 at 0°, in bin 0 |
# | $[1, 0]$ | $1 - 0$ | 0, on the border | 1 at 90°, in bin 1 |
# | $[1, 1]$ | $3 - 0$ | $0 - 4$ | 5 at 143°, in bin 2 |
#
# ### Exercise 3.8: orientation histograms
#
# - Where a neighbour is missing, that component is 0: $g_y$ in the first and last row, and $g_x$ in
#   the first and last column.
# - Take the gradient of the whole image first. Then drop the rows at the bottom and the columns at
#   the right that do not fill a cell.
# - An angle of $\pi$ belongs to bin 0. The bins are numbered from 0 to $B - 1$, but rounding can
#   make your formula give $B$: for a tiny negative angle, `-1e-20 % np.pi` is exactly $\pi$. Put
#   such a vote in bin 0 or in bin $B - 1$; both pass.
#
# Loops pass. Without them, beware that `h[index] += m` adds only once where an index repeats;
# `np.add.at` and `np.bincount` add every time.


# %% exercise="orientation_histograms"
def image_gradients(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Central differences down the rows and along the columns.

    image : (rows, cols) floats.  Returns gy, gx : each (rows, cols).

    >>> np.array(image_gradients(np.array([[0.0, 1, 4], [2, 2, 2], [5, 3, 0]])))
    array([[[ 0.,  0.,  0.],
            [ 5.,  2., -4.],
            [ 0.,  0.,  0.]],
           [[ 0.,  4.,  0.],
            [ 0.,  0.,  0.],
            [ 0., -5.,  0.]]])
    """
    ### BEGIN SOLUTION
    gy, gx = np.zeros(image.shape), np.zeros(image.shape)
    gy[1:-1] = image[2:] - image[:-2]
    gx[:, 1:-1] = image[:, 2:] - image[:, :-2]
    return gy, gx
    ### END SOLUTION


def orientation_histograms(image: np.ndarray, cell: int, bins: int) -> np.ndarray:
    """The histogram of unsigned gradient angles in each cell of `cell` × `cell` pixels.

    image : (rows, cols) floats, of at least one cell.  Returns (rows // cell, cols // cell, bins).

    >>> image = np.array([[0.0, 0, 2], [4, 0, 0], [1, 3, 0]])  # the text works this one out
    >>> orientation_histograms(image, 2, 3)
    array([[[2., 1., 5.]]])
    """
    ### BEGIN SOLUTION
    rows, cols = image.shape[0] // cell, image.shape[1] // cell
    gy, gx = (g[: rows * cell, : cols * cell] for g in image_gradients(image))
    k = np.floor(np.arctan2(gy, gx) / np.pi * bins).astype(int) % bins
    i, j = np.indices(k.shape) // cell
    h = np.zeros((rows, cols, bins))
    np.add.at(h, (i, j, k), np.hypot(gy, gx))
    return h
    ### END SOLUTION


# %% [markdown]
# Each cell is drawn as a star, with one stroke for each bin, along the edge that the bin counts.
# (Upright edges lean by 10°, the middle of bin 0.) The house is lit from the right, and its left
# side has nearly vanished.

# %%
from mvalib.synthetic.houses import house

lit_house = house(96)


def draw_house(axes: np.ndarray, features: np.ndarray) -> None:
    images.show(axes[0], lit_house)
    descriptors.glyphs(axes[1], features)


compare(
    "house_cells",
    lambda: orientation_histograms(lit_house, 8, 9),
    draw_house,
    panels=2,
    size=(5.6, 6),
)

# %% [markdown]
# ### Normalising in blocks
#
# A gain $a$ multiplies every histogram by $a$, so dividing by a norm removes it. But the norm of
# what? Over the whole image, it cannot undo a shadow. Over one cell, it loses which of two
# neighbours has the stronger edge. HOG takes a **block** of 2 × 2 cells, over which the light is
# about constant. The block slides by one cell, so blocks overlap, and most cells appear four
# times, each time normalised against other neighbours.
#
# Lay the block's histograms end to end in a vector $v$. Then normalise, clip and normalise again:
#
# $$v \leftarrow \frac{v}{\sqrt{\lVert v \rVert^2 + \varepsilon^2}}, \qquad
# v \leftarrow \min(v, 0.2), \qquad
# v \leftarrow \frac{v}{\sqrt{\lVert v \rVert^2 + \varepsilon^2}}.$$
#
# The clip keeps one glaring edge from drowning the rest. The $\varepsilon = 10^{-5}$ makes a flat
# block give zeros and not 0/0.
#
# **By hand.** $v = (7, 1, 0)$ has norm $\sqrt{50}$, and becomes $(0.99, 0.14, 0)$, then
# $(0.2, 0.14, 0)$, then $(0.82, 0.58, 0)$. The weak edge now counts almost as much as the strong
# one.
#
# ### Exercise 3.9: HOG blocks
#
# Entry `[i, j]` is the block whose top left cell is `[i, j]`. In $v$, the cells come row by row,
# each with all of its bins.


# %% exercise="hog_blocks"
def hog_blocks(h: np.ndarray, block: int = 2) -> np.ndarray:
    """Every block of `block` × `block` cells, normalised, clipped at 0.2 and normalised again.

    h : (R, C, B) histograms, with R and C at least `block`.
    Returns (R - block + 1, C - block + 1, block * block * B).

    >>> h = np.array([[[7.0], [1.0], [0.0]], [[0.0], [0.0], [2.0]]])  # two overlapping blocks
    >>> hog_blocks(h, 2).round(2)
    array([[[0.82, 0.58, 0.  , 0.  ],
            [0.71, 0.  , 0.  , 0.71]]])
    """

    ### BEGIN SOLUTION
    def unit(v: np.ndarray) -> np.ndarray:
        return v / np.sqrt((v**2).sum(axis=2, keepdims=True) + 1e-5**2)

    rows, cols = h.shape[0] - block + 1, h.shape[1] - block + 1
    shifted = [h[i : i + rows, j : j + cols] for i in range(block) for j in range(block)]
    v = np.concatenate(shifted, axis=2)
    return unit(np.minimum(unit(v), 0.2))
    ### END SOLUTION


# %% [markdown]
# The left side is back, as strong as the right. The price shows inside the house, where the faint
# slope of the light has been blown up to full size too.


# %%
def hog_features(image: np.ndarray, cell: int = 8) -> np.ndarray:
    return hog_blocks(orientation_histograms(image, cell, 9), 2)


compare(
    "house_blocks",
    lambda: hog_features(lit_house),
    draw_house,
    needs=["orientation_histograms", "hog_blocks"],
    panels=2,
    size=(5.6, 6),
)

# %% [markdown]
# A larger cell tolerates a larger shift, but keeps less detail. The title gives the distance from
# the house's HOG to that of the same house 3 pixels further right, as a share of the distance to
# that of the house upside down. **Which cells are the least affected by the shift? At what size can
# you no longer see a door?**


# %%
def show_cell_size(axes: np.ndarray, cell: int) -> None:
    slipped = np.pad(lit_house, [(0, 0), (3, 0)], mode="edge")[:, :-3]
    own, near, far = (hog_features(image, cell) for image in (lit_house, slipped, lit_house[::-1]))
    draw_house(axes, own)
    share = np.linalg.norm(near - own) / np.linalg.norm(far - own)
    axes[1].set_title(f"{own.size:,} numbers; the shift counts {share:.2f}")


explore(
    show_cell_size,
    cell=slider("cell size", 4, 24, 4, step=4),
    needs=["orientation_histograms", "hog_blocks"],
    panels=2,
    size=(7.4, 3.6),
)

# %% [markdown]
# Back to the test bench, with cells of 12 pixels. Pooling helps with the shift. Normalising the
# blocks removes the gain, and does better in the shadows than normalising the pixels did.


# %%
def cell_descriptors(view: View) -> np.ndarray:
    return np.array([orientation_histograms(patch, 12, 9).ravel() for patch in patches_of(view)])


def hog_descriptors(view: View) -> np.ndarray:
    return np.array([hog_features(patch, 12).ravel() for patch in patches_of(view)])


with needs("orientation_histograms", "hog_blocks"):
    descriptors.changes(
        {"cells alone": measure_changes(cell_descriptors), "HOG": measure_changes(hog_descriptors)}
    )

# %% [markdown]
# Which step of HOG removes the $b$ of $aI + b$, and which the $a$? Why does HOG stand shadows
# better than normalised pixels do? And why does a turn of 40° defeat it? Give two reasons.

# %% [markdown] question="why_hog_invariance" points=2
# ### BEGIN SOLUTION
# The differences remove $b$. The gain $a$ multiplies all the magnitudes and leaves the angles, so
# dividing each block by its norm removes it. Normalised pixels allow one $a$ and one $b$ for the
# whole patch. HOG allows a gain for each block, so only the blocks that the edge of a shadow
# crosses are changed. A turn carries each edge into another cell, and also
# adds 40° to its angle, which is two bins: the same votes land in other entries of the vector.
#
# **Rubric**
#
# - (1) Says that the gradient removes b, and that normalising each block removes a, locally.
# - (1) Says that a turn changes both the cell and the bin of each vote.
# ### END SOLUTION
