# %% tags=["source-only"]
# The part's first cell imports all that its later sections and its test cells use.
# ruff: noqa: F401

# %% [markdown]
# # Part A: faces from pixels
#
# ## More unknowns than images (40 minutes)
#
# Here are 100 faces and 100 pieces of background, each 25×25 pixels, cut from *Labeled Faces in the
# Wild* (Huang, Mattar, Lee and Learned-Miller, 2012). A few of the non-faces hold part of a face,
# off centre. Flatten an image, and it is a row of $K = 625$ features. You will train on 60 of them:
# ten unknowns for each equation.

# %%
import matplotlib.pyplot as plt
import numpy as np

from mvalib import check, compare, explore, failed_case, hint, log_slider, needs, slider
from mvalib.datasets.faces import load_faces
from mvalib.mylabs import (
    error_rate,
    lasso,
    least_squares,
    logistic_newton,
    normalise_patches,
    predict_labels,
    ridge,
)
from mvalib.plots import galleries, images, scoreboards
from mvalib.plots.style import use_style

use_style()

face_images, face_labels = load_faces()
face_pixels = face_images.reshape(200, 625)

_, axes = plt.subplots(1, 2, figsize=(9.6, 2.3))
galleries.sheet(axes[0], face_images[:40], 10, "faces: y = +1")
galleries.sheet(axes[1], face_images[100:140], 10, "non-faces: y = -1")
plt.show()

# %% [markdown]
# ### Splitting
#
# The images are stored sorted, so "the first 60" would all be faces. Shuffling is better, but it
# leaves the mix to luck. Worse, the two parts are lucky in opposite ways: each extra face in
# training is one face fewer in the test, so the model leans toward the class that is rarer there.

# %%
shuffles = [np.random.default_rng(seed).permutation(face_labels) for seed in range(12)]
print("faces among 60 shuffled images:", *(np.sum(labels[:60] == 1) for labels in shuffles))

# %% [markdown]
# A **stratified** split takes the same share of every class, and leaves to chance only *which*
# members it takes. With 10 samples of one class, 4 of another and a share of 0.7, training gets 7
# of the first, and $2.8 \approx 3$ of the second. The other 3 and 1 are the test.
#
# ### Exercise A.1: a stratified split
#
# A class with $n$ members gives the whole number nearest to `share` × $n$ to training (at exactly
# one half, either will do). Draw them with `rng`. The labels can be any integers, and the indices
# that you return can be in any order.


# %% exercise="stratified_split"
def stratified_split(
    y: np.ndarray, share: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Send a random `share` of each class to training, and the rest to the test.

    y : (N,) integer labels.  share : between 0 and 1.
    Returns train and test : integer arrays that together hold each of 0, ..., N - 1 once.

    >>> y = np.array([5] * 10 + [8] * 4)
    >>> np.sort(y[stratified_split(y, 0.7, np.random.default_rng(0))[1]])  # the test's labels
    array([5, 5, 5, 8])
    """
    ### BEGIN SOLUTION
    train, test = [], []
    for label in np.unique(y):
        members = rng.permutation(np.flatnonzero(y == label))
        cut = round(share * len(members))
        train.append(members[:cut])
        test.append(members[cut:])
    return np.concatenate(train), np.concatenate(test)
    ### END SOLUTION


# %%
uneven_labels = np.repeat([0, 1, 2], [60, 30, 10])
compare(
    "stratified_counts",
    lambda: [
        np.bincount(uneven_labels[part], minlength=3)
        for part in stratified_split(uneven_labels, 0.7, np.random.default_rng(0))
    ],
    scoreboards.class_counts,
)

# %% [markdown]
# The cells below ask for a split again by giving its seed again. If you drew with `np.random`, and
# not with `rng`, they would get a new one each time, and test images would slip into training.

# %%
with needs("stratified_split"):
    first, again, other = (
        set(stratified_split(face_labels, 0.3, np.random.default_rng(seed))[0])
        for seed in (0, 0, 1)
    )
    if first == again != other:
        print("✓ The same seed gives the same split, and another seed gives another.")
    else:
        print("✗ Your split does not follow its seed. Draw with the `rng` that you are given.")

# %% [markdown]
# ### The weights are an image
#
# There is one weight for each pixel, so $w$ can be shown as a 25×25 picture: orange where a bright
# pixel speaks for "face", and blue where it speaks against. The score $x^\top w$ is the template
# matching of lab 3, with a template that is learned.
#
# With 625 unknowns, least squares fits all 60 labels exactly, whatever they are. To show that, the
# cell also fits labels that were shuffled, and so mean nothing.


# %%
def face_split(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """60 images for training, and 140 for the test."""
    return stratified_split(face_labels, 0.3, np.random.default_rng(seed))


with needs("stratified_split"):
    seen, unseen = face_split(0)
    nonsense = np.random.default_rng(0).permutation(face_labels)
    for name, labels in (("true labels", face_labels), ("shuffled labels", nonsense)):
        w, b = least_squares(face_pixels[seen], labels[seen])
        guessed = predict_labels(face_pixels, w, b)
        on_seen, on_unseen = (error_rate(labels[part], guessed[part]) for part in (seen, unseen))
        print(f"{name:>15}: {on_seen:.0%} errors in training, {on_unseen:.0%} in the test")

# %% [markdown]
# A training error of zero is therefore no evidence of anything. Now add the ridge penalty. At the
# far left of the slider you have least squares. For a very large $\lambda$, the ridge solution
# tends to $X_c^\top y_c / \lambda$, which is a multiple of the mean face minus the mean non-face.
# **From which $\lambda$ on can you see a face in the speckle? When do training errors begin?**


# %%
def show_face_weights(axes: np.ndarray, lam: float) -> None:
    seen, _ = face_split(0)
    X, y = face_pixels[seen], face_labels[seen]
    w, b = ridge(X, y, lam)
    wrong = error_rate(y, predict_labels(X, w, b))
    images.signed(axes[0], w.reshape(25, 25), f"ridge weights: {wrong:.0%} errors in training")
    difference = X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0)
    images.signed(axes[1], difference.reshape(25, 25), "mean face minus mean non-face")


explore(
    show_face_weights,
    lam=log_slider("λ", 0.001, 10_000, 10),
    needs=["stratified_split"],
    panels=2,
    size=(7.0, 3.4),
)

# %% [markdown]
# The slider shows no test error, on purpose. If you slid until that was lowest, the test images
# would have chosen $\lambda$, and could no longer judge it.
