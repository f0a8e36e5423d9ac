# %% tags=["source-only"]
import numpy as np

from mvalib import compare, needs
from mvalib.plots import descriptors
from mvalib.synthetic.scenes import View

from .s05_hog import image_gradients, measure_changes, other_views, plain_view

# isort: split

# %% [markdown]
# ## 6. SIFT: a descriptor that turns and zooms (65 minutes)
#
# HOG failed on the turn and on the zoom because its grid is fixed to the image. **SIFT** (Lowe,
# 2004) fixes the grid to the scene. A blob detector gives each **keypoint** a place and a size
# $\sigma$, which grows with the zoom. If we can also give it an angle that follows a turn, we can
# cut out a patch that looks the same in every view, and describe that.
#
# ### A patch in the keypoint's own frame
#
# Take 18 × 18 samples, `spacing` pixels apart. Sample $[i, j]$ has the coordinates
# $v = i - 8.5$ and $u = j - 8.5$ in the patch. Lay the $u$ axis along the angle $\alpha$, which is
# the direction $(\sin\alpha, \cos\alpha)$ in (row, col), and the $v$ axis a quarter turn further:
#
# $$\begin{pmatrix} \text{row} \\ \text{col} \end{pmatrix} = \text{point} + \text{spacing} \cdot
# \left[ u \begin{pmatrix} \sin\alpha \\ \cos\alpha \end{pmatrix}
# + v \begin{pmatrix} \cos\alpha \\ -\sin\alpha \end{pmatrix} \right].$$
#
# For $\alpha = 90°$, going right in the patch goes down in the image. We take gradients *in the
# patch*, so their angles are already relative to $\alpha$, and you need not subtract it. The outer
# ring of samples serves only for the differences, which leaves 16 × 16 gradients, at $u$ and $v$
# from $-7.5$ to $7.5$.
#
# ### Votes that are shared
#
# In HOG, a vote jumps to the next bin when its angle crosses a boundary. SIFT shares it between the
# two nearest bins, so that a small change of the image is always a small change of the descriptor.
# Its angles are **signed**, from 0 to $2\pi$: in two views of the same object, an edge is bright on
# the same side, so the sign is worth keeping. With $B$ bins, $\Delta = 2\pi / B$ apart, bin $k$ is
# *centred* on $k\Delta$, and a gradient gives it
#
# $$m \cdot \max\left(0,\; 1 - \frac{\lvert \theta - k\Delta \rvert}{\Delta}\right),$$
#
# where the difference is taken the short way round the circle: reduce $\theta - k\Delta$ modulo
# $2\pi$ to get $d$, and use the smaller of $d$ and $2\pi - d$.
#
# **By hand.** With 8 bins, a gradient of magnitude 3 at −15° is 15° from bin 0 and 30° from bin 7,
# at 315°. Bin 0 gets $3 (1 - 15/45) = 2$, and bin 7 gets 1.
#
# ### The angle, then the descriptor
#
# Both steps weigh each gradient's votes by a Gaussian $e^{-(u^2 + v^2) / (2s^2)}$, to favour the
# centre.
#
# **Angle.** With 36 bins and $s = 2.5$, add up the votes of an upright patch. The centre of the
# fullest bin is the **dominant orientation**. When the scene turns, it turns too.
#
# **Descriptor.** With 8 bins and $s = 8$, pool the votes of the turned patch in 4 × 4 cells,
# centred at $-6, -2, 2, 6$ along each axis. Cells share votes too. The cell at $(v_0, u_0)$ takes
#
# $$\max\left(0, 1 - \frac{\lvert v - v_0 \rvert}{4}\right) \cdot
# \max\left(0, 1 - \frac{\lvert u - u_0 \rvert}{4}\right)$$
#
# of each. That makes 4 × 4 × 8 = 128 numbers. Scale them to length 1, clip at 0.2, and scale to
# length 1 again, as in HOG.
#
# **By hand.** The sample at $v = -2.5$, $u = 3.5$ lies between the cell rows at $-6$ and $-2$,
# which take $1/8$ and $7/8$, and between the cell columns at 2 and 6, which take $5/8$ and $3/8$.
# So the cell at $(-2, 2)$ gets $\frac78 \cdot \frac58 = 0.55$ of its votes, and three other cells
# share the rest.
#
# ### Exercise 3.10: SIFT's orientation and descriptor
#
# Four short functions, in the order of the text. Get each right on its docstring's example before
# you start the next. The cell below draws the three steps: where the patch is sampled, how a
# gradient is shared between bins, and how a sample is shared between cells.
#
# - `map_coordinates(image, [rows, cols], order=1, mode="nearest")` reads an image between its
#   pixels, and repeats the edge beyond its border. Use just that.
# - The gradients are those of your `image_gradients`, without their outer ring.
# - There is no $\varepsilon$ here. A flat patch has the orientation 0, and a descriptor of zeros.
#
# Loops pass, but the next section describes 400 keypoints, so avoid looping over the samples if you
# can.

# %%
from scipy.ndimage import gaussian_filter, map_coordinates

from mvalib.plots.sift_layout import sift_layout

sift_layout()


# %% exercise="sift_descriptor"
def turned_patch(image: np.ndarray, point: np.ndarray, spacing: float, angle: float) -> np.ndarray:
    """18 × 18 samples around the point, with the patch's columns counted along `angle`.

    image : (rows, cols) floats.  point : (2,) row and col, not always whole.  Returns (18, 18).

    >>> rows, cols = np.indices((41, 41))
    >>> image = 100.0 * rows + cols  # the value 1921 comes from row 19, column 21
    >>> turned_patch(image, np.array([20.0, 22.0]), 2.0, np.pi / 2)[8:10, 8:10].round()
    array([[1923., 2123.],
           [1921., 2121.]])
    """
    ### BEGIN SOLUTION
    v, u = spacing * (np.indices((18, 18)) - 8.5)
    rows = point[0] + u * np.sin(angle) + v * np.cos(angle)
    cols = point[1] + u * np.cos(angle) - v * np.sin(angle)
    return map_coordinates(image, [rows, cols], order=1, mode="nearest")
    ### END SOLUTION


def direction_votes(patch: np.ndarray, bins: int) -> np.ndarray:
    """What each inner gradient of the patch gives to each bin, with no Gaussian weight yet.

    patch : (18, 18).  bins : at least 2.  Returns (16, 16, bins).

    >>> v, u = np.indices((18, 18))
    >>> slope = 1.5 * (u * np.cos(np.radians(-15)) + v * np.sin(np.radians(-15)))
    >>> direction_votes(slope, 8)[0, 0].round(2)
    array([2., 0., 0., 0., 0., 0., 0., 1.])
    """
    ### BEGIN SOLUTION
    gy, gx = (g[1:-1, 1:-1, None] for g in image_gradients(patch))
    away = (np.arctan2(gy, gx) * bins / (2 * np.pi) - np.arange(bins)) % bins
    return np.hypot(gy, gx) * np.maximum(0, 1 - np.minimum(away, bins - away))
    ### END SOLUTION


def dominant_orientation(patch: np.ndarray) -> float:
    """The centre of the fullest of 36 bins, in radians: at least 0 and less than 2π.

    patch : (18, 18).

    >>> v, u = np.indices((18, 18))
    >>> print(np.degrees(dominant_orientation(-1.0 * v)).round())  # brighter toward the top
    270.0
    """
    ### BEGIN SOLUTION
    v, u = np.indices((16, 16)) - 7.5
    weight = np.exp(-(u**2 + v**2) / (2 * 2.5**2))
    histogram = np.tensordot(weight, direction_votes(patch, 36))
    return histogram.argmax() * 2 * np.pi / 36
    ### END SOLUTION


def patch_descriptor(patch: np.ndarray) -> np.ndarray:
    """The descriptor of a patch that has already been turned.

    patch : (18, 18).  Returns (128,): the (cell row, cell column, bin) array, flattened.

    >>> patch = np.zeros((18, 18))
    >>> patch[0, 15] = 1.0  # makes one inner gradient: it points up, at v = -7.5 and u = 6.5
    >>> np.flatnonzero(patch_descriptor(patch) > 0.99)  # cell (0, 3), bin 6: 3 × 8 + 6
    array([30])
    """
    ### BEGIN SOLUTION
    t = np.arange(16) - 7.5
    share = np.maximum(0, 1 - abs(t - np.array([[-6], [-2], [2], [6]])) / 4)
    share = share * np.exp(-(t**2) / (2 * 8**2))  # the Gaussian is a product over the axes too
    d = np.einsum("ai,bj,ijk->abk", share, share, direction_votes(patch, 8)).ravel()
    if not d.any():
        return d
    d = np.minimum(d / np.linalg.norm(d), 0.2)
    return d / np.linalg.norm(d)
    ### END SOLUTION


# %% [markdown]
# Put together: blur the image by $\sigma$, find the angle on a small upright patch, and describe a
# larger, turned one. Below is one point of the collage in three views. The frame follows the scene,
# so the patches look alike, and so do their descriptors, drawn as a star of 8 bins in each cell.


# %%
def sift_frame(blurred: np.ndarray, point: np.ndarray, sigma: float) -> tuple[float, np.ndarray]:
    """The angle of a keypoint and its turned patch, in an image that is blurred by about σ."""
    angle = dominant_orientation(turned_patch(blurred, point, 0.6 * sigma, 0.0))
    return angle, turned_patch(blurred, point, 0.75 * sigma, angle)


def one_keypoint(view: View) -> dict:
    point, sigma = view.points[7], 2.7 * view.zoom
    angle, patch = sift_frame(gaussian_filter(view.image, sigma), point, sigma)
    return {"frame": (*point, 12 * sigma, angle), "patch": patch, "vector": patch_descriptor(patch)}


three_views = {"original": plain_view} | {k: other_views[k] for k in ("turned 40°", "zoomed 1.5×")}

compare(
    "sift_frames",
    lambda: [one_keypoint(view) for view in three_views.values()],
    lambda axes, found: descriptors.sift_frames(axes, three_views, found),
    needs=["orientation_histograms", "sift_descriptor"],
    panels=6,
    size=(10.5, 4.6),
)

# %% [markdown]
# On the test bench we can switch the two ideas on one at a time. Here $\sigma$ is set from the
# known zoom; in the next section a detector has to find it.


# %%
def sift_descriptors(view: View, turn: bool, zoom: bool) -> np.ndarray:
    sigma = 2.7 * (view.zoom if zoom else 1)
    blurred = gaussian_filter(view.image, sigma)
    if turn:
        patches = [sift_frame(blurred, point, sigma)[1] for point in view.points]
    else:
        patches = [turned_patch(blurred, point, 0.75 * sigma, 0.0) for point in view.points]
    return np.array([patch_descriptor(patch) for patch in patches])


with needs("orientation_histograms", "sift_descriptor"):
    descriptors.changes(
        {
            "fixed frame": measure_changes(lambda view: sift_descriptors(view, False, False)),
            "with its size": measure_changes(lambda view: sift_descriptors(view, False, True)),
            "with size and angle": measure_changes(lambda view: sift_descriptors(view, True, True)),
        }
    )

# %% [markdown]
# The size repairs the zoom, and the angle repairs the turn. But read down the columns for the
# shadows and for the shift: the angle made them *worse*. Where two bins are nearly equal, a small
# change can make the other one the fullest, and the whole patch swings round. (Lowe's remedy is to
# keep a descriptor for each high peak.) So make a descriptor invariant only to the changes that you
# expect. Pedestrians are upright, and a detector for them uses HOG.
