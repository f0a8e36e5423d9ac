# %% tags=["source-only"]
import time
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider, with_stand_in
from mvalib.plots import images, networks
from mvalib.synthetic.multiclass import glyphs
from mvalib.vision import layers as engine
from mvalib.vision.resnet import standardised

from .s01_softmax import cross_entropy, softmax
from .s03_backpropagation import NETWORK, forward_pass, train_layers
from .s04_convolution import new_conv
from .s05_going_deep import new_glyph_net
from .s08_transfer import fast_resnet

# isort: split

# %% [markdown]
# ## 9. Detection (2 hours)
#
# Lab 3 found objects by sliding a classifier over the image. With a network that is wasteful,
# because neighbouring windows share most of their pixels, and each computes the same convolutions
# again. So run the convolutions once, on the whole image. Each window then corresponds to a
# $k \times k \times C$ patch of one large feature map.
#
# The rest of the classifier is called its **head**. The head's first linear layer reads a flattened
# patch. To apply it to every patch is, by the definition of section 4, a convolution with
# $k \times k$ filters. Each later linear layer reads the channels at one place, so it is a
# convolution with 1 × 1 filters. The network is now **fully convolutional**: it takes an image of
# any size, and returns a map of scores.
#
# ### Exercise 5.18: a head made of convolutions
#
# Turn each `("linear", W, b)` into `("conv", filters, b, 1, 0)`, which has a stride of 1 and no
# padding. Keep each `("relu",)` as it is. The patch was flattened by `reshape`, from the shape
# `(k, k, C)`, so no number has to be computed or moved: only the shapes change.


# %% exercise="fully_convolutional"
def as_convolutions(head: list, k: int) -> list:
    """A new list of layers, which applies the head to every k × k patch of a feature map.

    head : linear and ReLU layers. The first is linear, with weights of shape (k * k * C, F).

    >>> head = [("linear", np.ones((12, 5)), np.zeros(5)), ("linear", np.ones((5, 1)), np.zeros(1))]
    >>> [layer[1].shape for layer in as_convolutions(head, 2)]
    [(2, 2, 3, 5), (1, 1, 5, 1)]
    """
    ### BEGIN SOLUTION
    layers = []
    for i, layer in enumerate(head):
        if layer[0] == "linear":
            _, W, b = layer
            side = k if i == 0 else 1
            layer = ("conv", W.reshape(side, side, -1, len(b)), b, 1, 0)
        layers.append(layer)
    return layers
    ### END SOLUTION


# %% [markdown]
# The glyph network of section 5 reads 16 × 16 pixels, and its pooling has a stride of 2. So its map
# of scores should equal a sliding window that moves 2 pixels at a time. (This is exact because the
# network has no padding. With padding, each window would see zeros in place of its surroundings.)

# %%
from numpy.lib.stride_tricks import sliding_window_view

with needs(*NETWORK, "fully_convolutional"):
    rng = np.random.default_rng(0)
    classifier = new_glyph_net(rng)
    X_glyph, y_glyph = glyphs(600, rng)
    # A window that falls between two glyphs, or between four, has the class 0: nothing.
    split = np.roll(X_glyph[:200].reshape(-1, 16), 8, axis=0).reshape(200, 16, 16, 1)
    X_glyph = np.concatenate([X_glyph, split, split.swapaxes(1, 2), np.roll(split, 8, axis=2)])
    train_layers(classifier, cross_entropy, X_glyph, np.pad(y_glyph, (0, 600)), 5, rate=0.02)
    dense_net = classifier[:3] + as_convolutions(classifier[4:], 6)  # layer 3 was the flattening
    tiles = glyphs(15, rng)[0][rng.permutation(15), :, :, 0].astype(np.float32)
    scene = np.pad(tiles.reshape(3, 5, 16, 16).swapaxes(1, 2).reshape(48, 80), 8)
    windows = sliding_window_view(scene, (16, 16))[::2, ::2].reshape(-1, 16, 16, 1)

    started = time.perf_counter()
    by_window = forward_pass(classifier, windows)[-1]
    halfway = time.perf_counter()
    at_once = forward_pass(dense_net, scene[None, :, :, None])[-1].reshape(-1, 4)
    slow, fast = 1000 * (halfway - started), 1000 * (time.perf_counter() - halfway)
    print(f"{len(windows):,} windows take {slow:.0f} ms, and the whole image takes {fast:.0f} ms.")
    print(f"The scores differ by at most {np.abs(by_window - at_once).max():.0e}.")

    # Each score is drawn at the centre of its window.
    rings = np.kron(np.asarray(softmax(at_once))[:, 1].reshape(25, 41), np.ones((2, 2)))
    _, axes = plt.subplots(1, 2, figsize=(8.6, 3.1))
    images.panels(axes, {"the scene": scene, "probability of a ring": np.pad(rings, 7)})
    plt.show()

# %% [markdown]
# ### Objects as points
#
# A window has one size, so lab 3 needed a pyramid. A network can simply **predict** the size, as in
# CenterNet (Zhou, Wang and Krähenbühl, 2019). Its output is a grid of cells, each `stride` pixels
# wide, with five channels. To train it, we turn the true boxes into five target maps.
#
# Measure everything in cells, by dividing the pixels by the stride. The cell $(i, j)$ has its
# centre at $(i + \frac12,\ j + \frac12)$. Take a box with the centre $(r, c)$, the height $h$ and
# the width $w$. Its **offset** from that cell is $\Delta r = r - (i + \frac12)$ and
# $\Delta c = c - (j + \frac12)$, and its squared distance, relative to its own size, is
#
# $$D = (\Delta r / h)^2 + (\Delta c / w)^2 .$$
#
# Let $D_{\min}$ be this box's smallest $D$ over the whole grid, and write $E = D - D_{\min}$. Every
# box thus has a cell with $E = 0$, even a box that is small enough to fall between the cells'
# centres. Each cell describes the box whose $E$ is the smallest there:
#
# | Channel | 0 | 1 | 2 | 3 | 4 |
# | --- | --- | --- | --- | --- | --- |
# | Target | the **heat** $e^{-18 E}$ | $\Delta r$ | $\Delta c$ | $\log h$ | $\log w$ |
#
# The heat is a Gaussian bump. It is 1 at the cell nearest to the box's centre, and about 0.01 at
# the box's sides. The logarithms make an error of 10% cost the same for small and large objects.
#
# **By hand.** With a stride of 4, the box `(0, 0, 4, 16)` has $h = 1$, $w = 4$ and the centre
# $(0.5, 2)$. On a grid of one row and two columns, $\Delta r$ is 0, and $\Delta c$ is 1.5 and 0.5.
# So $D$ is $9/64$ and $1/64$, $E$ is $1/8$ and 0, and the heat is 0.105 and 1.
#
# ### Exercise 5.19: from boxes to maps
#
# If there is no box, all the targets are 0. If two boxes tie for a cell, either may have it.


# %% exercise="centre_targets"
def centre_targets(boxes: np.ndarray, shape: tuple[int, int], stride: float) -> np.ndarray:
    """The five target maps for an image with these boxes.

    boxes : (M, 4) in pixels, each (top, left, bottom, right). M may be 0.
    shape : (rows, cols) of the grid of cells.  Returns (rows, cols, 5).

    >>> centre_targets(np.array([[0.0, 0.0, 4.0, 16.0]]), (1, 2), 4).round(3)
    array([[[0.105, 0.   , 1.5  , 0.   , 1.386],
            [1.   , 0.   , 0.5  , 0.   , 1.386]]])
    """
    ### BEGIN SOLUTION
    targets, smallest = np.zeros((*shape, 5)), np.full(shape, np.inf)
    cells = np.indices(shape).transpose(1, 2, 0) + 0.5
    for box in boxes / stride:
        size = box[2:] - box[:2]
        offsets = (box[:2] + box[2:]) / 2 - cells
        D = np.sum((offsets / size) ** 2, axis=2)
        E = D - D.min()
        won = smallest > E
        smallest[won] = E[won]
        targets[won, 0] = np.exp(-18 * E[won])
        targets[won, 1:3] = offsets[won]
        targets[won, 3:] = np.log(size)
    return targets
    ### END SOLUTION


# %%
toy_boxes = np.array([[7.0, 9.0, 51.0, 41.0], [46.0, 59.0, 68.0, 111.0], [12.0, 80.0, 30.0, 98.0]])
compare(
    "centre_maps",
    lambda: centre_targets(toy_boxes, (20, 30), 4),
    lambda axes, maps: networks.target_maps(axes, maps, toy_boxes, 4),
    needs=["centre_targets"],
    panels=3,
    size=(9.0, 5.0),
)

# %% [markdown]
# ### Exercise 5.20: from maps to boxes
#
# Now go the other way. A cell is a **peak** if its heat is above the threshold, and none of its
# eight neighbours has a larger heat. A cell on the border has fewer neighbours, and can be a peak
# too. Each peak gives one box, from its own channels 1 to 4, and its heat is that box's score.
# Return the boxes in the reading order of their cells.
#
# Keeping only the peaks does the job of lab 3's non-maximum suppression. Your 3 × 3 max pooling can
# find them, and so can `scipy.ndimage.maximum_filter`.


# %% exercise="decode_boxes"
def decode_boxes(
    maps: np.ndarray, stride: float, threshold: float
) -> tuple[np.ndarray, np.ndarray]:
    """The box and the score of each peak.

    maps : (rows, cols, 5), with the channels of `centre_targets` and a heat from 0 to 1.
    Returns boxes : (M, 4) in pixels, each (top, left, bottom, right), and scores : (M,).

    >>> maps = np.array([[[0.1, 0, 1.5, 0, np.log(4)], [0.8, 0, 0.5, 0, np.log(4)]]])
    >>> decode_boxes(maps, 4, 0.05)
    (array([[ 0.,  0.,  4., 16.]]), array([0.8]))
    """
    ### BEGIN SOLUTION
    from scipy.ndimage import maximum_filter

    heat = maps[:, :, 0]
    is_peak = (heat > threshold) & (heat == maximum_filter(heat, 3))
    peaks = maps[is_peak]
    centres = np.argwhere(is_peak) + 0.5 + peaks[:, 1:3]
    half = np.exp(peaks[:, 3:]) / 2
    return stride * np.hstack([centres - half, centres + half]), heat[is_peak]
    ### END SOLUTION


# %% [markdown]
# Decoding the targets must give the boxes back. A real network's heat is noisy, so the slider adds
# noise to it. **Where do the false boxes come from, and what does a high threshold cost?**

# %%
from mvalib.plots import detections


def show_decoding(ax: plt.Axes, roughness: float, threshold: float) -> None:
    maps = np.array(centre_targets(toy_boxes, (20, 30), 4))
    rng = np.random.default_rng(0)
    maps += roughness * rng.normal(size=maps.shape) * [1, 3, 3, 1, 1]
    maps[:, :, 0] = maps[:, :, 0].clip(0, 1)
    boxes, scores = decode_boxes(maps, 4, threshold)
    images.show(ax, np.kron(maps[:, :, 0], np.ones((4, 4))), f"{len(scores)} boxes on the heat")
    detections.outlines(ax, boxes, "yellow")


explore(
    show_decoding,
    roughness=slider("noise", 0.0, 0.3, 0.0, 0.02),
    threshold=slider("threshold", 0.05, 0.95, 0.3, 0.05),
    needs=["centre_targets", "decode_boxes"],
)

# %% [markdown]
# ### Learned features against designed ones
#
# The last experiment uses the data of the project's challenge. Unless your course has chosen other
# objects, these are tree crowns in aerial photographs from the National Ecological Observatory
# Network, with boxes drawn by Weinstein and colleagues. The images are resized so that a typical
# object is 5 cells wide, and each cell is described in two ways. Both also include its mean colour.
#
# - **designed:** a histogram of gradient directions, as in HOG;
# - **learned:** the frozen feature maps after the first two of ResNet-18's four stages.
#
# The same small head is trained on each. Its loss has two parts. The heat is a probability, so it
# gets the logistic loss. The other four channels get the absolute error, weighted by the true heat,
# so that only cells near an object's centre have to know its box.

# %%
from scipy.special import expit

from mvalib.vision.hog import cell_histograms
from mvalib.vision.resampling import resize


def colour_cells(image: np.ndarray) -> np.ndarray:
    red, green, blue = resize(image, (len(image) // 8, image.shape[1] // 8)).transpose(2, 0, 1)
    return np.dstack([red + green + blue, red - green, red + green - 2 * blue])


def designed_cells(image: np.ndarray) -> np.ndarray:
    """A description of each 8 × 8 cell of an image whose sides are multiples of 16."""
    return np.dstack([np.sqrt(cell_histograms(image, 8)), colour_cells(image)])


def learned_cells(image: np.ndarray) -> np.ndarray:
    """The same cells, described by ResNet-18. It reads the image at half its size."""
    half = resize(image, (len(image) // 2, image.shape[1] // 2))
    fine, coarse = fast_resnet().stages(standardised(half)[None], last=2)  # strides of 4 and 8
    return np.dstack([fine[0], coarse[0].repeat(2, axis=0).repeat(2, axis=1), colour_cells(image)])


def detection_loss(Y: np.ndarray, T: np.ndarray) -> tuple[float, np.ndarray]:
    """The mean loss of a cell, and dY. Y holds the head's outputs, and T the targets."""
    logit, heat, errors = Y[..., :1], T[..., :1], Y[..., 1:] - T[..., 1:]
    loss = np.sum(np.logaddexp(0, logit) - heat * logit) + 0.25 * np.sum(heat * np.abs(errors))
    dY = np.concatenate([expit(logit) - heat, 0.25 * heat * np.sign(errors)], axis=-1)
    return loss / heat.size, dY / heat.size


# %% [markdown]
# Two functions do the rest. The first cuts the training maps into squares of cells, so that they
# can be put into minibatches. The second trains the head, and runs it on whole images.

# %%
from mvalib.datasets.annotated import Annotated

quick_centre_targets = with_stand_in("centre_targets", engine.centre_targets)


def cells_of(image: np.ndarray, describe: Callable, zoom: float) -> tuple[np.ndarray, np.ndarray]:
    """The described cells of the zoomed image, and the factors that its boxes are zoomed by."""
    rows, cols = (16 * max(6, round(zoom * side / 16)) for side in image.shape[:2])
    shape = rows, cols
    return describe(resize(image, shape)), np.tile(np.divide(shape, image.shape[:2]), 2)


def training_squares(known: Annotated, describe: Callable, zoom: float) -> tuple[np.ndarray, ...]:
    """The features and the targets of up to 2,000 squares of 12 × 12 cells."""
    squares: list[np.ndarray] = []
    for stretch in (1.0, 0.85, 1.17, 0.93):  # augmentation by resizing
        for image, boxes in zip(known.images, known.boxes, strict=True):
            if len(squares) < 2000:
                F, factors = cells_of(image, describe, stretch * zoom)
                both = np.dstack([F, quick_centre_targets(boxes * factors, F.shape[:2], 8)])
                windows = sliding_window_view(both.astype(np.float32), (12, 12, both.shape[2]))
                squares += list(windows[::12, ::12].reshape(-1, 12, 12, both.shape[2]))
    return tuple(np.split(np.array(squares), [-5], axis=3))


def centre_detector(known: Annotated, new_images: list, describe: Callable, seed: int = 0) -> tuple:
    """Train on the known images. Return the boxes, and the scores, for each new image."""
    every, rng = np.concatenate(known.boxes), np.random.default_rng(seed)
    zoom = 5 * 8 / np.median(every[:, 2:] - every[:, :2])
    X, T = training_squares(known, describe, zoom)
    mean, spread = X[::4].mean(axis=(0, 1, 2)), X[::4].std(axis=(0, 1, 2)) + 0.01
    X -= mean
    X /= spread

    head = [new_conv(1, X.shape[3], 32, rng), ("relu",), new_conv(3, 32, 32, rng), ("relu",)]
    head += [new_conv(3, 32, 32, rng), ("relu",), new_conv(1, 32, 5, rng)]
    # Start by saying, at every cell, "probably nothing here, or else an object of 5 × 5 cells".
    head[-1][1][:], head[-1][2][:] = 0, [-3, 0, 0, np.log(5), np.log(5)]
    train_layers(head, detection_loss, X, T, epochs=8000 // len(X), rate=0.01, size=16)

    found = []
    for image in new_images:
        F, factors = cells_of(image, describe, zoom)
        maps = np.array(forward_pass(head, ((F - mean) / spread)[None])[-1][0])
        maps[:, :, 0] = expit(maps[:, :, 0])
        boxes, scores = decode_boxes(maps, 8, 0.005)
        found.append((np.reshape(boxes, (-1, 4)) / factors, np.asarray(scores)))
    return tuple(map(list, zip(*found, strict=True)))


# %% [markdown]
# This cell takes about half a minute. **Which description do you expect to win?** The range beside
# each average precision (AP) is a **bootstrap** interval: it holds 90% of the values that come out
# when the validation images are drawn again, with replacement. The same draws give a range for the
# difference, which is the one to look at.

# %%
from mvalib.datasets.challenge import load_challenge, scored_detections
from mvalib.mylabs import average_precision, box_iou


def resampled_aps(found: tuple, part: Annotated, iou: float) -> np.ndarray:
    """The AP on this part of the data, followed by the AP on each of 60 redrawn sets of images."""
    count, lists = len(part.images), (*scored_detections(found, part, iou, box_iou), part.boxes)
    draws = [range(count), *np.random.default_rng(0).integers(count, size=(60, count))]
    return np.array([average_precision(*([x[i] for i in d] for x in lists), iou) for d in draws])


with needs(*NETWORK, "decode_boxes", seconds=400):
    decode_boxes(np.zeros((1, 1, 5)), 1, 0.5)  # if it is blank, wait before training
    data, found = load_challenge(), {}
    for name, describe in (("learned", learned_cells), ("designed", designed_cells)):
        found[name] = centre_detector(data.training, data.validation.images, describe)

    _, axes = plt.subplots(1, 2, figsize=(9.6, 4.4))
    i = np.argmax([len(boxes) for boxes in data.validation.boxes])
    image, truth = data.validation.images[i], data.validation.boxes[i]
    for ax, (name, (boxes, scores)) in zip(axes, found.items(), strict=True):
        surest = boxes[i][np.argsort(-scores[i])[: len(truth)]]
        detections.boxes_on_image(ax, image, surest, truth=truth)
        ax.set_title(f"{name} features: the {len(surest)} best boxes")
    plt.show()

    aps = {name: resampled_aps(each, data.validation, data.iou) for name, each in found.items()}
    for name, values in (aps | {"learned - designed": aps["learned"] - aps["designed"]}).items():
        low, high = np.percentile(values[1:], [5, 95])
        print(f"AP, {name}: {values[0]:.2f} ({low:.2f} to {high:.2f})")

# %% [markdown]
# Before you believe that ranking, remember that this detector's settings were chosen on these same
# four validation images, using the learned features. So when the settings were final, we trained on
# both parts of the trees and scored the **test** part, once. You do not have those images.
#
# | AP on the trees | Validation | Test, with its 90% range |
# | --- | --- | --- |
# | This detector, on ResNet-18's features | 0.65 | 0.49 (0.40 to 0.57) |
# | This detector, on HOG | 0.52 | 0.49 (0.44 to 0.56) |
# | The project's reference, with no network | 0.71 | 0.68 (0.65 to 0.73) |
#
# The project's reference describes windows of several sizes by their colour and texture, and scores
# them with boosted trees. With only a few hundred objects to learn from, that careful design wins.
#
# ### Which features win?
#
# Set your three comparisons side by side: the digits of section 7, the probes of section 8, and
# this detector. For each, say whether learned or designed features win, or whether the experiment
# cannot tell, and quote the figures that decide it. Explain why the pretrained features do not help
# equally on all the tasks. Name one source of uncertainty that the detector's range leaves out.

# %% [markdown] question="why_learned_features" points=4
# ### BEGIN SOLUTION
# The figures vary with the student's random numbers. On the digits the network reaches about 98%
# and HOG with an SVM about 97.4%, but the sign test gives $p \approx 0.4$, so the experiment cannot
# tell. With a linear probe, HOG wins on the digits by 10 points or more at every size. ResNet-18
# wins on the textures, where one tile of each class gives about 90%, and HOG stays under 80% with
# thirty. The intervals are far apart in both. Under the same head, ResNet-18 leads HOG on the
# trees' validation part by about 0.13, with a range that excludes 0. But the lead is gone on the
# test part, where both reach 0.49, and the project's designed detector beats both.
#
# ImageNet is full of natural textures and has no task like reading strokes, so its features suit
# grass and gravel. HOG keeps the layout of the strokes, which is what a digit is, and the mean over
# the feature map discards it. The bootstrap redraws only four validation images. It leaves out the
# seed, the choice of training images, and the luck gathered by tuning on the validation part.
#
# **Rubric**
#
# - (2) Gives a verdict for each of the three comparisons that agrees with their own figures, and
#   uses the intervals or the sign test to say which differences can be believed.
# - (1) Relates the gain from pretraining to how much the task resembles ImageNet's photographs, or
#   to how well HOG already suits it.
# - (1) Names something that the bootstrap leaves out, such as the seed, the training images, the
#   choice of settings by the validation part, or other photographs.
# ### END SOLUTION
