# %% tags=["source-only"]
import numpy as np

from mvalib import compare, needs
from mvalib.plots import deformable, images

# isort: split

# %% [markdown]
# ## 4. The latent SVM (90 minutes)
#
# Section 3 was given its part detectors. Now we learn them, from images that are labelled only as a
# figure or not. A figure is a cross above two strokes, each up to 2 pixels off its usual place. A
# negative has as much ink in the same places, but shuffled. Averaged over the figures the shapes
# blur away, and that blur is all that a rigid template can learn.

# %%
from mvalib.synthetic.jointed import jointed_figures, placement_features

jointed_images, jointed_y = jointed_figures(520, np.random.default_rng(0))
images.row(
    {
        "a figure": jointed_images[0],
        "another figure": jointed_images[2],
        "a negative": jointed_images[1],
        "the mean figure": jointed_images[::2].mean(axis=0),
        "the mean negative": jointed_images[1::2].mean(axis=0),
    },
    limits=(-0.2, 1.1),
)

# %% [markdown]
# Where each part lies is a **latent variable**: it matters, and nobody labelled it. Each of the
# $P = 3$ parts has $Z = 25$ possible placements. Placement $z$ of part $p$ has a feature vector
# $\phi_p(x, z)$ of $K = 26$ entries: the 5×5 pixels there, and minus the squared stretch of the
# spring. So the weights $w_p$ of a part are its template and its stiffness. A **latent SVM** scores
# an image by its best placements:
#
# $$f(x) = b + \sum_p \max_z\ w_p^\top \phi_p(x, z).$$
#
# **By hand.** One image has two parts, each with the two placements $\phi = (1, 0)$ and
# $\phi = (0, 2)$. With $w_0 = (3, 1)$, part 0 scores 3 and 2, and takes placement 0. With
# $w_1 = (1, 1)$, part 1 scores 1 and 2, and takes placement 1. So $f = b + 5$.
#
# ### Exercise 4.8: choose the placements
#
# Return the features of the chosen placements, since those are what training needs. If placements
# tie, any of them will do.


# %% exercise="choose_placements"
def choose_placements(Phi: np.ndarray, w: np.ndarray) -> np.ndarray:
    """For each image and each part, the features of the placement that scores highest.

    Phi : (N, P, Z, K), for image, part, placement and feature.  w : (P, K).  Returns (N, P, K).

    >>> Phi = np.array([[[[1.0, 0], [0, 2]], [[1, 0], [0, 2]]]])
    >>> choose_placements(Phi, np.array([[3.0, 1], [1, 1]]))
    array([[[1., 0.],
            [0., 2.]]])
    """
    ### BEGIN SOLUTION
    z = np.einsum("npzk,pk->npz", Phi, w).argmax(axis=2)
    image, part = np.indices(z.shape)
    return Phi[image, part, z]
    ### END SOLUTION


# %% [markdown]
# ### Fix the positives, then train
#
# We minimise the SVM's objective. We square the hinge, as the project does, which removes its
# corner and suits a standard optimiser:
#
# $$L(w, b) = \lVert w \rVert^2 + C \sum_i h_i^2, \qquad h_i = \max(0,\ 1 - y_i f(x_i)).$$
#
# A maximum of linear functions is convex, so $f$ is convex in $w$. For a negative,
# $h_i = \max(0, 1 + f)$ is then convex too. For a positive, $h_i = \max(0, 1 - f)$ is not. So the
# positives are the only obstacle, and we remove it by alternating two steps.
#
# 1. Choose the positives' best placements under the present $w$, and **fix** them. Their scores are
#    now linear in $w$. Call the objective with these scores $\bar L$.
# 2. Minimise the convex function $\bar L$. The negatives are **not** fixed: they take their best
#    placements afresh for every $w$.
#
# A fixed placement never scores more than the best one, so $\bar L \ge L$ everywhere, with equality
# at the $w$ that chose the placements. Hence $L(\text{new}) \le \bar L(\text{new}) \le \bar
# L(\text{old}) = L(\text{old})$: the objective never rises. Baum-Welch rested on the same argument.
#
# Let $X_i$, of shape $(P, K)$, be the features that image $i$ uses, whether fixed or just chosen.
# Its score is $b$ plus the sum of the entries of $w \cdot X_i$, taken entry by entry. A small
# change of $w$ does not change a negative's choice, so
#
# $$\nabla_w \bar L = 2w - 2C \sum_i y_i h_i X_i, \qquad \frac{\partial \bar L}{\partial b} = -2C
# \sum_i y_i h_i .$$
#
# **By hand.** Take one part with one feature, $w = 1$, $b = 0$ and $C = 1$. A positive is fixed at
# the feature 0.5, so $h = 0.5$. A negative has the placements $-3$ and 1, takes 1, and has $h = 2$.
# So $\bar L = 1 + 0.25 + 4 = 5.25$. The gradient in $w$ is $2 - 2(0.25 - 2) = 5.5$, and in $b$ it
# is $-2(0.5 - 2) = 3$.
#
# ### Exercise 4.9: the convex upper bound


# %% exercise="latent_bound"
def latent_bound(
    w: np.ndarray, b: float, X_pos: np.ndarray, Phi_neg: np.ndarray, C: float
) -> tuple[float, np.ndarray, float]:
    """The upper bound on the objective, its gradient in w, and its derivative in b.

    w : (P, K).  X_pos : (positives, P, K), already chosen.  Phi_neg : (negatives, P, Z, K).
    Returns a number, (P, K), and a number.

    >>> latent_bound(np.ones((1, 1)), 0.0, np.array([[[0.5]]]), np.array([[[[-3.0], [1.0]]]]), 1.0)
    (5.25, array([[5.5]]), 3.0)
    """
    ### BEGIN SOLUTION
    X = np.concatenate([X_pos, choose_placements(Phi_neg, w)])
    y = np.repeat([1, -1], [len(X_pos), len(Phi_neg)])
    h = np.maximum(0, 1 - y * ((X * w).sum(axis=(1, 2)) + b))
    grad_w = 2 * w - 2 * C * np.einsum("n,npk->pk", y * h, X)
    return float(np.sum(w**2) + C * h @ h), grad_w, float(-2 * C * y @ h)
    ### END SOLUTION


# %% [markdown]
# The next cell does the alternation on 120 images, with scipy's L-BFGS for step 2. It stops that
# early, which is safe: the argument only needs $\bar L$ not to rise. We start with springs and
# empty templates, so the first round fixes every part at its usual place.

# %%
from scipy.optimize import minimize

from mvalib.svm import linear_svm

jointed_Phi = placement_features(jointed_images)
Phi_pos, Phi_neg = jointed_Phi[0:120:2], jointed_Phi[1:120:2]


def packed_bound(v: np.ndarray, X_pos: np.ndarray) -> tuple[float, np.ndarray]:
    value, grad_w, grad_b = latent_bound(v[:-1].reshape(3, -1), v[-1], X_pos, Phi_neg, 0.01)
    return value, np.append(grad_w, grad_b)


def train_latent() -> tuple[np.ndarray, float, list[float]]:
    only_springs = np.zeros((3, 26))
    only_springs[:, -1] = 1
    v, history = np.append(only_springs, 0.0), []
    for _ in range(8):
        X_pos = np.asarray(choose_placements(Phi_pos, v[:-1].reshape(3, -1)))
        history.append(packed_bound(v, X_pos)[0])  # equal to L, just after choosing
        v = minimize(packed_bound, v, (X_pos,), "L-BFGS-B", jac=True, options={"maxfun": 15}).x
    return v[:-1].reshape(3, -1), v[-1], history


with needs("choose_placements", "latent_bound"):
    latent_model = train_latent()

compare(
    "latent_training",
    lambda: latent_model,
    lambda axes, found: deformable.training(axes, found[0], found[2]),
    needs=["choose_placements", "latent_bound"],
    panels=4,
    size=(9.6, 5),
)

# %% [markdown]
# The two strokes have come out of the blur, although nobody said where they were. The cross is
# fainter and off centre: like EM, the alternation ends in a local minimum. Now compare the model
# with a rigid template, which is a linear SVM on all the pixels, on 400 new images. The rigid
# template even gets its best $C$ for those images.

# %%
with needs("choose_placements", "latent_bound"):
    pixels, test_y = jointed_images.reshape(520, -1), jointed_y[120:]
    rigid = [linear_svm(pixels[:120], jointed_y[:120], C) for C in (0.01, 0.1, 1, 10)]
    print(
        "rigid template: "
        f"{min(np.mean(test_y * (pixels[120:] @ w + b) <= 0) for w, b in rigid):.1%} wrong"
    )
    w, b, _ = latent_model
    scores = b + np.sum(choose_placements(jointed_Phi[120:], w) * w, axis=(1, 2))
    print(f"latent SVM:     {np.mean(test_y * scores <= 0):.1%} wrong")

# %% [markdown]
# ### Question: why not fix the negatives too?
#
# Fixing the negatives' placements as well would make step 2 an ordinary SVM. Which part of the
# argument that $L$ never rises would fail, and what could go wrong in training?

# %% [markdown] question="why_free_negatives" points=2
# ### BEGIN SOLUTION
# A fixed placement scores at most as much as the best one. For a positive, a lower score means more
# loss, so fixing it gives an upper bound. For a negative, a lower score means less loss, so the
# function that we minimise would no longer be an upper bound on $L$. The new $w$ could push down
# the one fixed placement of each negative while another placement of it scores high. The true
# objective could then rise, and the alternation could cycle.
#
# **Rubric**
#
# - (1) Says that fixing a negative underestimates its score and its loss, so the function minimised
#   is no longer an upper bound.
# - (1) Says that other placements of the negatives can score high under the new weights, so the
#   true objective can rise.
# ### END SOLUTION
