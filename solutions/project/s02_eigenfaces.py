# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider
from mvalib.mylabs import (
    lasso,
    least_squares,
    logistic_newton,
    normalise_patches,
    predict_labels,
    ridge,
)
from mvalib.plots import galleries, images, scoreboards

from .s01_faces import face_labels, face_pixels, face_split, stratified_split

# isort: split

# %% [markdown]
# ## Eigenfaces (45 minutes)
#
# Nearly all arrays of 625 numbers look like noise. Faces fill a tiny part of that space, and Turk
# and Pentland (1991) proposed to describe that part as a flat one: a mean face $m$, plus a mix of a
# few patterns $e_1, \dots, e_k$, the **eigenfaces**.
#
# **Which patterns?** Centre the faces, $X_c = X - m$. Their coordinates along a unit vector $e$ are
# $X_c e$, with variance $e^\top X_c^\top X_c\, e / N$. To make that largest under $e^\top e = 1$,
# take a Lagrange multiplier $\mu$, and set the gradient of
# $e^\top X_c^\top X_c\, e - \mu\, e^\top e$ to zero:
#
# $$X_c^\top X_c\, e = \mu\, e .$$
#
# So $e$ is an eigenvector, and its variance is $\mu / N$. The first eigenface has the largest
# eigenvalue. The best direction at right angles to it has the second largest, and so on. This is
# principal component analysis.
#
# **The small matrix.** $X_c^\top X_c$ is 625×625 here, and would be $10^6 \times 10^6$ for
# megapixel images. But $X_c X_c^\top$ is only $N \times N$. If $X_c X_c^\top u = \mu u$, multiply
# both sides by $X_c^\top$:
#
# $$X_c^\top X_c\, (X_c^\top u) = \mu\, (X_c^\top u) .$$
#
# So $X_c^\top u$ is an eigenvector of the large matrix, with the same eigenvalue. It remains to
# scale it to length 1. Each eigenface is thus a mix of the centred training faces. Those add up to
# zero, so there are at most $N - 1$ eigenfaces.
#
# **By hand.** The two images $(1, 0, 2)$ and $(3, 4, 6)$ have the mean $(2, 2, 4)$, and centred
# rows $\mp(1, 2, 2)$. Then $X_c X_c^\top = \begin{pmatrix} 9 & -9 \\ -9 & 9 \end{pmatrix}$, with
# $\mu = 18$ for $u \propto (-1, 1)$. That gives $X_c^\top u \propto (2, 4, 4)$, and
# $e_1 = (1, 2, 2)/3$.
#
# ### Exercise A.2: eigenfaces
#
# Go through the small matrix: the large one gives the same answer, but the last section calls your
# function 200 times. `np.linalg.eigh` returns the eigenvalues in *rising* order, and the
# eigenvectors as *columns*. Both $e$ and $-e$ are right.


# %% exercise="eigenfaces"
def eigenfaces(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The mean face, and the k directions in which the faces vary most, the strongest first.

    X : (N, K), one face in each row.  k : at most the rank of the centred X.
    Returns mean : (K,), and E : (k, K), whose rows have length 1.

    >>> X = np.array([[1.0, 0.0, 2.0], [3.0, 4.0, 6.0]])
    >>> np.abs(np.vstack(eigenfaces(X, 1))).round(2)  # the mean, then E, whose sign is free
    array([[2.  , 2.  , 4.  ],
           [0.33, 0.67, 0.67]])
    """
    ### BEGIN SOLUTION
    mean = X.mean(axis=0)
    centred = X - mean
    _, U = np.linalg.eigh(centred @ centred.T)
    E = U[:, ::-1][:, :k].T @ centred
    return mean, E / np.linalg.norm(E, axis=1, keepdims=True)
    ### END SOLUTION


# %% [markdown]
# First try it where the truth is known. These cartoons differ in three ways: a light from the side,
# the mouth, and the eyes. Your eigenfaces should find the three, in that order. Below them are the
# eigenfaces of the 30 real training faces.

# %%
from mvalib.plots import face_space
from mvalib.synthetic.cartoons import cartoon_faces

cartoons = cartoon_faces(200, np.random.default_rng(0))
compare(
    "cartoon_eigenfaces",
    lambda: eigenfaces(cartoons, 3),
    face_space.basis,
    panels=4,
    size=(7.6, 4.8),
)

# %%
with needs("stratified_split", "eigenfaces"):
    seen, _ = face_split(0)
    _, axes = plt.subplots(1, 7, figsize=(9.6, 1.7))
    face_space.basis(axes, eigenfaces(face_pixels[seen][face_labels[seen] == 1], 6))
    plt.show()

# %% [markdown]
# The strongest are broad, smooth patterns: they describe the light and the background, more than
# the person. PCA keeps what varies most, which need not be what you care about.
#
# ### A classifier that has never seen a non-face
#
# The points $m + \sum_j c_j e_j$ make up the **face space**. Since the $e_j$ are orthonormal, the
# derivative of $\lVert x - m - \sum_j c_j e_j \rVert^2$ in $c_j$ is zero at
# $c_j = e_j^\top (x - m)$. These are the **coordinates** of $x$, and the nearest point,
# $\hat x = m + \sum_j c_j e_j$, is its **reconstruction**. The idea is that a face should be
# rebuilt well, and anything else badly: $\lVert x - \hat x \rVert$, the **distance from face
# space**, should tell them apart.
#
# **By hand.** With $m = (2, 2, 4)$ and $e_1 = (1, 2, 2)/3$, take $x = (5, 3, 6)$. Then
# $x - m = (3, 1, 2)$, $c_1 = 3$, $\hat x = (3, 4, 6)$, and the distance is $\sqrt 5$.
#
# ### Exercise A.3: distance from face space


# %% exercise="face_space_distance"
def reconstruct_faces(X: np.ndarray, mean: np.ndarray, E: np.ndarray) -> np.ndarray:
    """The point of the face space that is nearest to each image.

    X : (N, K).  mean : (K,).  E : (k, K), with orthonormal rows.  Returns (N, K).

    >>> mean, E = np.array([2.0, 2.0, 4.0]), np.array([[1.0, 2.0, 2.0]]) / 3
    >>> reconstruct_faces(np.array([[5.0, 3.0, 6.0]]), mean, E)
    array([[3., 4., 6.]])
    """
    ### BEGIN SOLUTION
    coordinates = (X - mean) @ E.T
    return mean + coordinates @ E
    ### END SOLUTION


def face_space_distance(X: np.ndarray, mean: np.ndarray, E: np.ndarray) -> np.ndarray:
    """The Euclidean distance from each image to its reconstruction. Returns (N,).

    >>> mean, E = np.array([2.0, 2.0, 4.0]), np.array([[1.0, 2.0, 2.0]]) / 3
    >>> face_space_distance(np.array([[5.0, 3.0, 6.0]]), mean, E).round(3)
    array([2.236])
    """
    ### BEGIN SOLUTION
    return np.linalg.norm(X - reconstruct_faces(X, mean, E), axis=1)
    ### END SOLUTION


# %% [markdown]
# No cartoon has a scar, so the face space cannot draw one. It is left over, in the difference.


# %%
def rebuild_scarred_cartoon() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    scarred = cartoons[:1] - 0.4 * np.pad(np.eye(6), [(10, 9), (14, 5)]).ravel()
    mean, E = eigenfaces(cartoons[1:], 3)
    return scarred, reconstruct_faces(scarred, mean, E), face_space_distance(scarred, mean, E)


compare(
    "scarred_cartoon",
    rebuild_scarred_cartoon,
    face_space.rebuilt,
    needs=["eigenfaces", "face_space_distance"],
    panels=3,
    size=(7.2, 5.2),
)

# %% [markdown]
# Now the real images, each normalised to mean 0 and variance 1 by your function from lab 3. On the
# left are five new faces and five new non-faces, above their reconstructions. More eigenfaces
# rebuild a face better, so you would expect a better classifier. **Do the orange and the blue
# histograms move apart as $k$ grows? Can one more eigenface ever raise a non-face's distance?**
# (These are test images, so this is for looking only: nothing below uses your favourite $k$.)


# %%
def show_face_space(axes: np.ndarray, k: int) -> None:
    X, (seen, unseen) = normalise_patches(face_pixels), face_split(0)
    known = X[seen][face_labels[seen] == 1]
    faces, others = (X[unseen][face_labels[unseen] == label] for label in (1, -1))
    mean, E = eigenfaces(known, k)
    rows = [row for Z in (faces[:5], others[:5]) for row in (Z, reconstruct_faces(Z, mean, E))]
    galleries.sheet(axes[0], 0.5 + np.vstack(rows) / 5, 5)
    face_space.distances(
        axes[1], *(face_space_distance(Z, mean, E) for Z in (known, faces, others))
    )


explore(
    show_face_space,
    k=slider("eigenfaces k", 1, 29, 3),
    needs=["stratified_split", "eigenfaces", "face_space_distance"],
    panels=2,
)

# %% [markdown]
# ## Results of part A (35 minutes)
#
# One test of 140 images is a noisy judge: a single image is 0.7 points. So the whole experiment
# runs on 10 splits. In each, $\lambda$ is chosen inside the 60 training images, by holding a fifth
# of them out, three times over. Each model is then tested twice: on the 140 other images, and on
# the same ones **relit**, as $aI + b$ with a random contrast $a$ between 0.3 and 1.
#
# Your eigenfaces make the logistic fit cheap. Any part of $w$ at right angles to all the centred
# training images adds to the penalty and changes no score, so the best $w$ has none. Newton's
# method can then work on $N - 1$ coordinates in place of 625 pixels, and give the same answer.
# The lasso has no such shortcut, and is fitted 200 times. If a stand-in takes over from yours,
# make yours skip the weights that stay at zero, as lab 1 suggests.

# %%
from collections.abc import Callable


def logistic_in_span(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
    _, E = eigenfaces(X, len(X) - 1)
    w, b = logistic_newton(X @ E.T, y, lam)
    return w @ E, b


def squared(margins: np.ndarray) -> float:
    return np.sum((1 - margins) ** 2)


# For each model: how to fit it, the λ to try, and the loss that judges them on held-out images.
FACE_MODELS: dict[str, tuple[Callable, list[float], Callable]] = {
    "least squares": (lambda X, y, lam: least_squares(X, y), [0], squared),
    "ridge": (ridge, [0.03, 0.1, 0.3, 1, 3], squared),
    "lasso": (lasso, [0.3, 0.7, 1.5], squared),
    "logistic": (logistic_in_span, [0.001, 0.01, 0.1], lambda m: np.logaddexp(0, -m).sum()),
}


def train_face_model(name: str, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """Choose λ and fit, on these images alone."""
    fit, lams, loss = FACE_MODELS[name]
    scale = np.sqrt(X.var(axis=0).sum())  # so that one list of λ serves raw and normalised pixels
    trials = [stratified_split(y, 0.8, np.random.default_rng(seed)) for seed in range(3)]

    def trial_loss(lam: float, inner: np.ndarray, held: np.ndarray) -> float:
        w, b = fit(X[inner] / scale, y[inner], lam)
        return loss(y[held] * (X[held] / scale @ w + b))

    w, b = fit(X / scale, y, min(lams, key=lambda lam: sum(trial_loss(lam, *t) for t in trials)))
    return w / scale, b


def face_experiment(seed: int) -> tuple[dict, dict]:
    """The weights of each model, and its predictions for all the images, as they are and relit."""
    seen, _ = face_split(seed)
    contrast, lift = np.random.default_rng(seed).uniform([0.3, 0], 1, (200, 2)).T[..., None]
    relit = contrast * face_pixels + lift * (1 - contrast)
    weights, predictions = {}, {}
    for pixels, prepare in (("raw", np.asarray), ("normalised", normalise_patches)):
        for name in FACE_MODELS:
            w, b = train_face_model(name, prepare(face_pixels[seen]), face_labels[seen])
            weights[name, pixels] = w
            predictions[name, pixels] = predict_labels(prepare(face_pixels), w, b)
            predictions[name, f"{pixels}, relit"] = predict_labels(prepare(relit), w, b)
    return weights, predictions


# %%
with needs("stratified_split", "eigenfaces"):
    runs = [face_experiment(seed) for seed in range(10)]
    tested = np.array([np.isin(np.arange(200), face_split(seed)[1]) for seed in range(10)])
    missed = {key: tested & [run[1][key] != face_labels for run in runs] for key in runs[0][1]}

    rows: dict[str, dict[str, str]] = {name: {} for name in FACE_MODELS}
    for (name, column), misses in missed.items():
        rows[name][column] = scoreboards.spread(misses.sum(axis=1) / 140)
    scoreboards.table("Test error in %: mean ± standard deviation over 10 splits", rows)
    for name in ("ridge", "lasso", "logistic"):
        gain = missed["least squares", "raw"].sum(axis=1) - missed[name, "raw"].sum(axis=1)
        print(f"On raw pixels, {name} beats least squares in {np.sum(gain > 0)} of 10 splits.")

    _, axes = plt.subplots(2, 4, figsize=(8.4, 4.6))
    for ax, (key, w) in zip(axes.flat, runs[0][0].items(), strict=True):
        images.signed(ax, w.reshape(25, 25), ", ".join(key))
    plt.show()

    times = missed["ridge", "normalised"].sum(axis=0)
    worst = np.argsort(-times, kind="stable")[: np.count_nonzero(times)]
    captions = [
        f"{'face' if face_labels[i] == 1 else 'non-face'}\n{times[i]} of {tested[:, i].sum()}"
        for i in worst
    ]
    title = "Ridge on normalised pixels: the true class, and in how many tests it was missed"
    galleries.captioned(face_pixels[worst], captions, title)

# %% [markdown]
# ### Your analysis of part A
#
# Write about 200 words, from your own table and pictures.
#
# 1. All four models can fit the training images. Which differences in test error do you believe,
#    and which could be luck? The splits share their images: what does that do to your confidence?
# 2. What does normalisation change, and where does it make little difference?
# 3. Describe the weights of the lasso beside those of ridge. Why does sparsity not pay here?
# 4. What do the images that are missed most often have in common? Would you expect this error rate
#    from the same model on the windows of a street photograph?

# %% [markdown] question="analysis_faces" points=4
# ### BEGIN SOLUTION
# On raw pixels, least squares makes about 11% errors, ridge 7% and logistic regression 6%, and
# those two win in 8 or 9 of the 10 splits: that gain is believable. The lasso wins in only about
# half of them, which could be luck. Gaps of a point, as between ridge and logistic regression, or
# among the normalised models, are within the spread. All the splits reuse the same 200 images, so
# they are not independent: dividing the spread by √10 would overstate the certainty.
#
# Relighting roughly doubles the errors on raw pixels. With normalisation it changes nothing, since
# aI + b gives the same features. On the original test images normalisation helps least squares, and
# does little or nothing for ridge and logistic regression: brightness is itself a cue in this set,
# as the non-faces are darker, and it has been removed.
#
# Ridge is a smooth template with a bright forehead and cheeks, and dark eyes. The lasso keeps a few
# isolated pixels. The evidence is spread over many correlated pixels, so averaging them beats
# picking one, which noise or a small shift upsets.
#
# The missed faces are unlike that template: a cap, a dark forehead, a hand, a turned head. The
# missed non-faces have a lighter middle between darker sides, or are nearly flat, so that
# normalising magnifies their faint shading. A street has thousands of windows for each face, and
# far more varied ones, so even 6% would bury the faces in false alarms.
#
# The figures vary by a point or two with the student's splits.
#
# **Rubric**
#
# - (0.5) Weighs the gaps in test error against their spread, and says which ones to believe.
# - (0.5) Says that the splits share their images, so they are not independent evidence.
# - (0.5) Says that normalisation makes the models blind to relighting.
# - (0.5) Notes that normalisation gains little on the test images as they are.
# - (0.5) Contrasts the lasso's few isolated weights with ridge's smooth template.
# - (0.5) Explains that the evidence is spread over many correlated pixels, so sparsity loses.
# - (0.5) Names something that the images missed most often have in common.
# - (0.5) Explains why this error rate would not carry over to the windows of a scene.
# ### END SOLUTION
