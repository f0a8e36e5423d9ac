# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider

# isort: split

# %% [markdown]
# ## 8. Depth and body parts (2 hours)
#
# A depth camera measures the distance to each pixel, whatever the clothes and the light. Shotton
# and his colleagues found the joints of a body in such images, for the Kinect, with no model of the
# skeleton at all. They labelled each pixel with a body part by a random forest, trained on rendered
# figures, and then found the densest point of each part. We will do the same.

# %%
from mvalib.plots import labellings
from mvalib.synthetic.depth_images import BODY_PARTS, FAR, FOCAL, depth_figure

near_depth, near_parts, near_joints = depth_figure(2.2, np.random.default_rng(100))
far_depth, _, far_joints = depth_figure(4.4, np.random.default_rng(100))

_, axes = plt.subplots(1, 3, figsize=(9.6, 2.9))
labellings.probe(axes[0], near_depth, near_joints[0], 24, "at 2.2 m, a probe 24 pixels down")
labellings.probe(axes[1], far_depth, far_joints[0], 24, "at 4.4 m, the same 24 pixels")
labellings.classes(axes[2], near_parts, BODY_PARTS, "the parts", legend=True)
plt.show()

# %% [markdown]
# ### Features that ignore the distance
#
# A pixel's own depth says nothing about its part, but the depths around it do: above a head there
# is background, and below it there is body. Yet a probe at a fixed number of pixels is useless.
# From the head, it lands on the belly of the near figure and on the legs of the far one.
#
# A length of $a$ metres at the depth $d$ covers $Fa/d$ pixels, where $F$ is the focal length. So we
# divide each offset by the depth $d(x)$ of the pixel itself. A **depth-difference feature** has two
# offsets, $u$ and $v$, in pixels times metres:
#
# $$f_{u, v}(x) = d\Big(x + \frac{u}{d(x)}\Big) - d\Big(x + \frac{v}{d(x)}\Big).$$
#
# The division makes the probes land on the same points of the body at any distance. The subtraction
# removes the distance from the value, when both land on the body. Round each probe to the nearest
# pixel. A probe outside the image reads `far`, the depth of the background.
#
# **By hand.** Take one row of depths, $(3, 2, 2.5, 4)$, with $u = (0, 4)$, $v = (0, -2)$ and `far`
# $= 10$. From column 1, at the depth 2, the probes move by 2 and $-1$, so $f = 4 - 3 = 1$. From
# column 3, at the depth 4, $u$ moves by 1 and leaves the image, so that probe reads 10.
#
# ### Exercise 4.18: depth-difference features


# %% exercise="depth_features"
def depth_features(
    depth: np.ndarray, pixels: np.ndarray, offsets: np.ndarray, far: float
) -> np.ndarray:
    """Every feature at every one of the pixels.

    depth : (rows, cols), positive.  pixels : (N, 2) integers, (row, col).
    offsets : (K, 2, 2), where offsets[k, 0] is u and offsets[k, 1] is v, each as (row, col).
    Returns (N, K).

    >>> depth, offsets = np.array([[3.0, 2.0, 2.5, 4.0]]), np.array([[[0.0, 4.0], [0.0, -2.0]]])
    >>> depth_features(depth, np.array([[0, 1]]), offsets, 10.0)
    array([[1.]])
    """
    ### BEGIN SOLUTION
    own = depth[pixels[:, 0], pixels[:, 1]]

    def read(offset: np.ndarray) -> np.ndarray:
        probes = np.rint(pixels + offset / own[:, None]).astype(int)
        inside = ((probes >= 0) & (probes < depth.shape)).all(axis=1)
        values = np.full(len(pixels), far)
        values[inside] = depth[probes[inside, 0], probes[inside, 1]]
        return values

    return np.column_stack([read(u) - read(v) for u, v in offsets])
    ### END SOLUTION


# %% [markdown]
# Here is one feature at every pixel of the body. It compares the point 25 cm above the pixel with
# the pixel itself, so it is large wherever there is only background above. **Move the figure away.
# Does the orange pattern keep its place on the body?**


# %%
def show_feature(ax: plt.Axes, distance: float) -> None:
    depth, parts, _ = depth_figure(distance, np.random.default_rng(100))
    above = np.array([[[-0.25 * FOCAL, 0], [0, 0]]])
    values = np.full(depth.shape, np.nan)
    values[parts >= 0] = np.ravel(depth_features(depth, np.argwhere(parts >= 0), above, FAR))
    labellings.feature(ax, values, f"at {distance:.1f} m")


explore(show_feature, distance=slider("distance, m", 2.0, 5.0, 2.2, 0.1), needs=["depth_features"])

# %% [markdown]
# ### A forest labels each pixel
#
# One such feature is weak, but a **decision tree** asks a series of them. Each inner node compares
# one feature with a threshold, and sends the pixel left if the feature is at most the threshold,
# and right if not. Each leaf stores the share of each class among the training pixels that reached
# it. A **random forest** averages those distributions over several trees, each grown on its own
# random sample. Exercise 2.14 grows such trees. Here scikit-learn grows them, and you run them.
#
# A tree is a tuple of five arrays, with an entry for each node. Node 0 is the root.
#
# | Array | Entry |
# | --- | --- |
# | `feature`, `threshold` | The question that the node asks. In a leaf they mean nothing. |
# | `left`, `right` | The numbers of its children. In a leaf both are -1. |
# | `shares` | A row with the share of each class. |
#
# **By hand.** A tree asks whether feature 0 is at most 0.5. Its left leaf holds $(1, 0)$, and its
# right leaf $(0.2, 0.8)$. A second tree is a single leaf, which holds $(0.6, 0.4)$. A pixel whose
# feature is 2 goes right, and gets the mean of $(0.2, 0.8)$ and $(0.6, 0.4)$, which is
# $(0.4, 0.6)$.
#
# ### Exercise 4.19: the forest's posterior


# %% exercise="forest_posteriors"
def forest_posteriors(X: np.ndarray, trees: list[tuple[np.ndarray, ...]]) -> np.ndarray:
    """For each row of X, the mean over the trees of the shares in the leaf that it reaches.

    X : (N, K).  Each tree is (feature, threshold, left, right, shares), and its shares are
    (nodes, classes).  Returns (N, classes).

    >>> stump = [0, 0, 0], [0.5, 0, 0], [1, -1, -1], [2, -1, -1], [[0.6, 0.4], [1, 0], [0.2, 0.8]]
    >>> leaf = [0], [0.0], [-1], [-1], [[0.6, 0.4]]
    >>> trees = [tuple(map(np.array, stump)), tuple(map(np.array, leaf))]
    >>> forest_posteriors(np.array([[2.0]]), trees)
    array([[0.4, 0.6]])
    """
    ### BEGIN SOLUTION
    reached = []
    for feature, threshold, left, right, shares in trees:
        leaves = []
        for x in X:
            node = 0
            while left[node] != -1:
                node = left[node] if x[feature[node]] <= threshold[node] else right[node]
            leaves.append(node)
        reached.append(shares[leaves])
    return np.mean(reached, axis=0)
    ### END SOLUTION


# %% [markdown]
# We train on 20 pixels of each part of 30 figures, with 40 random features. All those figures stand
# between 2 and 3 m away. The second test figure stands at 4.4 m.

# %%
from sklearn.ensemble import RandomForestClassifier

PROBES = FOCAL * np.random.default_rng(0).normal(0, 0.3, (40, 2, 2))
PROBES[::2, 1] = 0  # half of the features compare a probe with the pixel itself


def grow_trees(X: np.ndarray, y: np.ndarray) -> list[tuple[np.ndarray, ...]]:
    grown = RandomForestClassifier(8, max_depth=12, random_state=0).fit(X, y)
    trees = [estimator.tree_ for estimator in grown.estimators_]
    return [
        (t.feature, t.threshold, t.children_left, t.children_right, t.value[:, 0]) for t in trees
    ]


def body_forest() -> list[tuple[np.ndarray, ...]]:
    rng, X, y = np.random.default_rng(0), [], []
    for _ in range(30):
        depth, parts, _ = depth_figure(rng.uniform(2, 3), rng)
        pixels = np.vstack([rng.choice(np.argwhere(parts == k), 20) for k in range(7)])
        X.append(depth_features(depth, pixels, PROBES, FAR))
        y.append(parts[*pixels.T])
    return grow_trees(np.vstack(X), np.concatenate(y))


def part_posteriors(depth: np.ndarray, trees: list[tuple[np.ndarray, ...]]) -> np.ndarray:
    """(rows, cols, 7) probabilities, which are all 0 on the background."""
    found, body = np.zeros((*depth.shape, 7)), depth < FAR
    found[body] = forest_posteriors(depth_features(depth, np.argwhere(body), PROBES, FAR), trees)
    return found


test_figures = [
    depth_figure(d, np.random.default_rng(seed)) for d, seed in ((2.2, 101), (4.4, 102))
]
with needs("depth_features"):
    body_trees = body_forest()


def draw_parts(axes: np.ndarray, found: list[np.ndarray]) -> None:
    for ax, labels, (_, parts, _) in zip(axes, found, test_figures, strict=True):
        title = f"{np.mean((labels == parts)[parts >= 0]):.0%} right"
        labellings.classes(ax, np.where(parts >= 0, labels, -1), BODY_PARTS, title, ax is axes[1])


compare(
    "body_parts",
    lambda: [part_posteriors(depth, body_trees).argmax(axis=2) for depth, _, _ in test_figures],
    draw_parts,
    needs=["depth_features", "forest_posteriors"],
    panels=2,
    size=(7.5, 6),
)

# %% [markdown]
# ### Joints by mean shift
#
# To turn labels into a joint, we could take the mean of the pixels $x_i$, weighted by their
# probabilities $w_i$ of being that part. But a few stray pixels on the other side of the body drag
# a mean far away. We want the densest point, a **mode** of
#
# $$p(m) = \sum_i w_i \exp\Big(-\frac{\lVert x_i - m \rVert^2}{2h^2}\Big),$$
#
# where the **bandwidth** $h$ is about the size of the part. Call the terms of this sum $k_i$. The
# gradient is $\sum_i k_i (x_i - m) / h^2$, which is zero when
#
# $$m = \frac{\sum_i k_i\, x_i}{\sum_i k_i}.$$
#
# The $k_i$ depend on $m$, so we repeat this as an update. That is **mean shift**: move to the
# weighted mean of the points nearby. It climbs to a mode near its start.
#
# **By hand.** Take the points 0, 2 and 100 on a line, with the weights 1, 3 and 4, and $h = 1$.
# Their weighted mean is 50.75. From $m = 1$, the first two are equally near and the third has
# $k \approx 0$, so one step leads to $(1 \cdot 0 + 3 \cdot 2) / 4 = 1.5$.
#
# ### Exercise 4.20: mean shift


# %% exercise="mean_shift"
def mean_shift(
    points: np.ndarray, weights: np.ndarray, start: np.ndarray, h: float, steps: int
) -> np.ndarray:
    """Where m is after `steps` updates from `start`.

    points : (N, D).  weights : (N,), not negative.  start : (D,), near some point of positive
    weight. Points and start may be integers.  Returns (D,).

    >>> points, weights = np.array([[0.0], [2.0], [100.0]]), np.array([1.0, 3.0, 4.0])
    >>> mean_shift(points, weights, np.array([1.0]), 1.0, 1)
    array([1.5])
    """
    ### BEGIN SOLUTION
    m = start
    for _ in range(steps):
        k = weights * np.exp(-np.sum((points - m) ** 2, axis=1) / (2 * h**2))
        m = k @ points / k.sum()
    return m
    ### END SOLUTION


# %% [markdown]
# We start at the most probable pixel of each part, with a bandwidth of 10 cm, and measure the error
# on 10 new figures.

# %%
with needs("depth_features", "forest_posteriors", "mean_shift"):
    rng, misses = np.random.default_rng(7), []
    _, axes = plt.subplots(1, 3, figsize=(9.6, 3.2))
    for number in range(10):
        distance = rng.uniform(2, 3)
        depth, _, joints = depth_figure(distance, rng)
        pixels = np.argwhere(depth < FAR)
        beliefs = part_posteriors(depth, body_trees)[depth < FAR].T[[0, 4, 5]]  # head and hands
        means = beliefs @ pixels / beliefs.sum(axis=1, keepdims=True)
        modes = [
            mean_shift(pixels, p, pixels[p.argmax()], 0.1 * FOCAL / distance, 10) for p in beliefs
        ]
        misses.append(np.linalg.norm([means - joints, modes - joints], axis=2) * distance / FOCAL)
        if number < 3:
            labellings.joints(axes[number], depth, joints, means, np.array(modes), number == 0)
    plt.show()
    print(
        "mean error: {:.1f} cm by the weighted mean, {:.1f} cm by mean shift".format(
            *100 * np.mean(misses, axis=(0, 2))
        )
    )

# %% [markdown]
# ### Colour, depth, or both?
#
# An **RGB-D** camera gives colour and depth together. The same features and the same forest can
# label a room. Our rooms are built to show what each cue misses: the poster lies flat on the wall,
# and the cabinet is painted like the wall. **Before you look, predict which classes each of the
# three forests will confuse.**

# %%
from mvalib.synthetic.depth_images import ROOM_PARTS, rgbd_room

CUES = {"colour": np.s_[:, :3], "depth": np.s_[:, 3:], "both": np.s_[:, :]}


def room_features(colour: np.ndarray, depth: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    return np.hstack([colour[*pixels.T], depth_features(depth, pixels, 2 * PROBES[:24:2], FAR)])


with needs("depth_features", "forest_posteriors"):
    rng, room_X, room_y = np.random.default_rng(0), [], []
    for _ in range(20):
        colour, depth, parts = rgbd_room(rng)
        pixels = rng.integers(0, parts.shape, (200, 2))
        room_X.append(room_features(colour, depth, pixels))
        room_y.append(parts[*pixels.T])
    colour, depth, parts = rgbd_room(rng)
    X = room_features(colour, depth, np.argwhere(parts >= 0))
    labelled = {}
    for cue, columns in CUES.items():
        trees = grow_trees(np.vstack(room_X)[columns], np.concatenate(room_y))
        labelled[cue] = np.argmax(forest_posteriors(X[columns], trees), axis=1).reshape(parts.shape)
    labellings.room(colour, depth, parts, labelled, ROOM_PARTS)
