# %% tags=["source-only"]
import time
from functools import cache

import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs
from mvalib.datasets.photographs import load_photograph
from mvalib.plots import images, networks

from .s01_softmax import cross_entropy, softmax
from .s03_backpropagation import NETWORK, forward_pass, parameters, predicted, train_layers
from .s07_digits import digit_part, fold_batch_norm, hog_rows

# isort: split

# %% [markdown]
# ## 8. A pretrained network (50 minutes)
#
# **ResNet-18** is made of nothing but the layers that you have written. It was trained on the 1.3
# million photographs of ImageNet, to tell 1,000 classes apart. You will run it with weights that
# Ross Wightman trained and published as `timm/resnet18.a1_in1k`, under the Apache License 2.0
# (Wightman, Touvron and Jégou, *ResNet strikes back*, 2021).
#
# The cell below reads the weights, folds the 20 batch normalisations with your function, and sends
# a photograph through your `forward_pass`. The image is first cut to 224 × 224 pixels, and each
# colour is standardised as it was in training.

# %%
from mvalib.datasets.pretrained import load_class_names, load_resnet_weights
from mvalib.vision.resnet import ResNet, central_square, resnet_layers, standardised

RESNET = ["cross_entropy", "linear_and_relu", "backpropagation", "residual_block"]
RESNET += ["fold_batch_norm"]

with needs(*RESNET):
    resnet = resnet_layers(load_resnet_weights(), fold_batch_norm)
    cat = central_square(load_photograph("cat", colour=True))
    started = time.perf_counter()
    activations = forward_pass(resnet, standardised(cat)[None])
    seconds = time.perf_counter() - started
    for layer, output in zip(resnet, activations[1:], strict=True):
        count = sum(array.size for array in parameters([layer]))
        print(f"{layer[0]:9} {count:9,} parameters, output {output.shape[1:]}")
    best = load_class_names()[np.argmax(activations[-1])]
    print(f"After {seconds:.2f} seconds, your layers say: {best}.")

    title = "The 64 filters of the first layer"
    networks.filters(plt.figure(figsize=(9.0, 2.7)).gca(), resnet[0][1], title, columns=16)
    plt.show()

# %% [markdown]
# Nobody designed these filters, yet many are oriented edges and waves, as in lab 3's Gabor bank.
# Others are blobs of opposite colours.
#
# ### Where does it look?
#
# The last feature map $A$ has 7 × 7 places and 512 channels. The network averages it over the
# places, and applies one linear layer. Both steps are linear, so we may swap them. The score of
# class $c$ is then a mean of one score for each place:
#
# $$s_c = \operatorname{mean}_{i, j} M_{ij}, \qquad M_{ij} = \sum_k A_{ijk}\, W_{kc} + b_c .$$
#
# $M$ is the **class activation map** (Zhou and colleagues, 2016). It shows where the evidence for
# the class lies, although the network was never told where any object was.
#
# ### Exercise 5.17: a class activation map


# %% exercise="class_activation_map"
def class_activation_map(A: np.ndarray, W: np.ndarray, b: np.ndarray, c: int) -> np.ndarray:
    """The score of class c at each place of one image's last feature map.

    A : (rows, cols, C).  W : (C, classes).  b : (classes,).  Returns (rows, cols).

    >>> A, W = np.array([[[1.0, 0.0], [2.0, 3.0]]]), np.array([[9.0, 1.0], [9.0, -2.0]])
    >>> class_activation_map(A, W, np.array([9.0, 0.5]), 1)
    array([[ 1.5, -3.5]])
    """
    ### BEGIN SOLUTION
    return A @ W[:, c] + b[c]
    ### END SOLUTION


# %% [markdown]
# First try it on a toy. The "features" are a photograph's red, green and blue, and the one class
# has the weights $(1, -2, 0)$. It stands for "much more red than green".

# %%
coffee = central_square(load_photograph("coffee", colour=True), 64)
compare(
    "redness_map",
    lambda: class_activation_map(coffee, np.array([[1.0], [-2.0], [0.0]]), np.zeros(1), 0),
    lambda ax, scores: images.signed(ax, scores, "orange is evidence for the class"),
    needs=["class_activation_map"],
    size=(7.0, 3.4),
)

# %% [markdown]
# Now the real network. The middle picture is darkened where there is little evidence for the class.
# To try **a photograph of your own**, put its file beside this notebook and write its name in the
# cell. ImageNet has 120 breeds of dog, but no class for a person. **What does the network say
# about something that it has no class for, and how sure is it?**

# %%
from mvalib.datasets.photographs import read_photograph

my_photograph = ""  # for example "holiday.jpg"


def show_opinion(photograph: np.ndarray) -> None:
    square, names = central_square(photograph), load_class_names()
    *_, A, _, S = forward_pass(resnet, standardised(square)[None])
    best = int(np.argmax(S))
    _, W, b = resnet[-1]
    scores = class_activation_map(A[0], W, b, best)
    _, axes = plt.subplots(1, 3, figsize=(9.6, 2.7))
    images.show(axes[0], square)
    networks.evidence(axes[1], square, scores, f"evidence for {names[best]}")
    networks.likeliest_classes(axes[2], np.asarray(softmax(S))[0], names)
    plt.show()


with needs(*RESNET, "class_activation_map"):
    resnet = resnet_layers(load_resnet_weights(), fold_batch_norm)
    for name in ("cat", "coffee", "astronaut"):
        show_opinion(load_photograph(name, colour=True))
    if my_photograph:
        show_opinion(read_photograph(my_photograph, colour=True))

# %% [markdown]
# ### Transfer learning
#
# The 512 averaged features describe any image, whether or not its class is in ImageNet. Keep the
# network **frozen**, and train only a new linear layer on those features: this is a **linear
# probe**. We compare it with the same linear layer on HOG, as the training set shrinks. There are
# two tasks: the digits, and tiles of brick, grass and gravel. The training tiles come from the
# upper halves of three photographs, and the tiles that are scored come from the lower halves.
#
# This takes a thousand images through the network, at 64 × 64 pixels, so mvalib's faster `ResNet`
# computes the features. Each point is the mean over eight random training sets, with a 95%
# interval. **Predict the winner of each task.**

# %%
from mvalib.datasets.textures import load_textures


@cache
def fast_resnet() -> ResNet:
    return ResNet(load_resnet_weights())


def resnet_rows(X: np.ndarray) -> np.ndarray:
    """The 512 features of each image."""
    batch = np.array([standardised(central_square(image, 64)) for image in X])
    return fast_resnet().stages(batch)[-1].mean(axis=(1, 2))


def probe_accuracy(F: np.ndarray, y: np.ndarray, F_new: np.ndarray, y_new: np.ndarray) -> float:
    mean, scale, classes = F.mean(axis=0), np.sqrt(F.var(axis=0).sum()), y.max() + 1
    probe = [("linear", np.zeros((F.shape[1], classes), np.float32), np.zeros(classes, np.float32))]
    train_layers(probe, cross_entropy, (F - mean) / scale, y, epochs=30, rate=0.1, size=len(F))
    return float(np.mean(predicted(probe, (F_new - mean) / scale) == y_new))


def show_probes(ax: plt.Axes, title: str, pool: tuple, held_out: tuple, cell: int) -> None:
    (X, y), (X_new, y_new), sizes, rng = pool, held_out, [1, 3, 10, 30], np.random.default_rng(0)
    members = [np.flatnonzero(y == label) for label in np.unique(y)]
    draws = [np.array([rng.permutation(each)[:30] for each in members]) for _ in range(8)]
    curves = {}
    for name, describe in (("ResNet-18", resnet_rows), ("HOG", lambda X: hog_rows(X, cell))):
        F, F_new = describe(X), describe(X_new)
        chosen = [[draw[:, :size].ravel() for draw in draws] for size in sizes]
        curves[name] = [[probe_accuracy(F[i], y[i], F_new, y_new) for i in row] for row in chosen]
    networks.learning_curves(ax, sizes, curves, title)


with needs(*NETWORK):
    _, axes = plt.subplots(1, 2, figsize=(9.6, 3.6), sharey=True)
    (X_pool, y_pool), (X_held, y_held) = digit_part("training"), digit_part("validation")
    show_probes(axes[0], "digits", (X_pool[::7], y_pool[::7]), (X_held[::2], y_held[::2]), cell=4)
    upper, lower = load_textures(32, 44, bottom=256)[:2], load_textures(32, 44, top=256)[:2]
    show_probes(axes[1], "textures", upper, lower, cell=16)
    plt.show()
