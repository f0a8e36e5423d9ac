# %% tags=["source-only"]
import numpy as np

from mvalib import compare, needs
from mvalib.plots import graphical_models
from mvalib.svm import linear_svm

from .s02_hidden_markov import every_path, viterbi_path

# isort: split

# %% [markdown]
# ## 5. The structural SVM (90 minutes)
#
# Here are words of 8 letters, from a made-up language of 6 letters in which each letter is nearly
# always followed by one of two others. The noise is so strong that a classifier of single letters
# often fails. We train one SVM for each letter, as in lab 2, and take the highest score.

# %%
from mvalib.synthetic.sequences import LETTERS, noisy_words

words_X, words_y = noisy_words(400, np.random.default_rng(0))  # 200 to train, 200 to test
letters_X, letters_y = words_X[:200].reshape(-1, 26), words_y[:200].ravel()
machines = [linear_svm(letters_X, np.where(letters_y == s, 1, -1), 0.1) for s in range(6)]
read_alone = np.argmax([words_X[200:] @ w + b for w, b in machines], axis=0)

graphical_models.words(words_X[200:203], words_y[200:203], read_alone[:3], LETTERS)
print(f"one letter at a time: {np.mean(read_alone != words_y[200:]):.1%} of the letters are wrong")

# %% [markdown]
# A **structural SVM** scores a whole labelling $y$ of the word $x$, and predicts the best one by
# Viterbi:
#
# $$F(x, y) = \sum_t W_{y_t}^\top x_t + \sum_{t \ge 1} A_{y_{t-1} y_t}.$$
#
# Row $s$ of $W$ is the template of letter $s$, and $A_{ij}$ is the score of $j$ after $i$. They are
# free weights, not log-probabilities. We want the true labelling $y$ to beat every other $y'$ by a
# margin that grows with the **Hamming loss** $\Delta(y, y')$, the number of positions at which they
# differ. The **structured hinge loss** is the worst violation of that wish:
#
# $$H = \max_{y'}\, [\, F(x, y') + \Delta(y, y') \,] - F(x, y).$$
#
# It is never negative, since $y' = y$ gives 0. It is also at least the number of errors of the
# prediction, since the prediction has $F(x, y') \ge F(x, y)$. So making $H$ small makes the errors
# few.
#
# The maximum is over $6^8$ labellings, and finding it is called **loss-augmented inference**. The
# Hamming loss is a sum over positions, so it folds into the scores of the single letters: add 1 to
# the score of every wrong letter at every position, and run Viterbi with start scores of 0.
#
# **By hand.** Take two positions with one feature each, $x = (1, -0.25)$, two letters with
# $W = (1, -1)$, $A = 0$, and the truth $y = (0, 1)$. The letters score $(1, -1)$ at position 0 and
# $(-0.25, 0.25)$ at position 1, so $F(x, y) = 1.25$. With the loss they score $(1, 0)$ and
# $(0.75, 0.25)$. The maximum is 1.75, at $y' = (0, 0)$, so $H = 0.5$. The prediction is right, but
# its margin is too small.
#
# ### Exercise 4.10: loss-augmented inference


# %% exercise="loss_augmented"
def loss_augmented_path(
    X: np.ndarray, y: np.ndarray, W: np.ndarray, A: np.ndarray
) -> tuple[np.ndarray, float]:
    """A labelling that maximises the score plus the Hamming loss, and the structured hinge loss H.

    X : (T, K).  y : (T,) integers, the truth.  W : (S, K).  A : (S, S), from row to column.
    Returns rival : (T,) integers, and H : a number.

    >>> X, W = np.array([[1.0], [-0.25]]), np.array([[1.0], [-1.0]])
    >>> loss_augmented_path(X, np.array([0, 1]), W, np.zeros((2, 2)))
    (array([0, 0]), 0.5)
    """
    ### BEGIN SOLUTION
    scores = X @ W.T
    wrong = np.arange(len(W)) != y[:, None]
    rival, best = viterbi_path(np.zeros(len(W)), A, scores + wrong)
    true_score = scores[np.arange(len(y)), y].sum() + A[y[:-1], y[1:]].sum()
    return rival, float(best - true_score)
    ### END SOLUTION


# %%
with needs("viterbi_path", "loss_augmented"):
    rng = np.random.default_rng(0)
    X, y, W, A = words_X[0, :5], words_y[0, :5], rng.normal(size=(6, 26)), rng.normal(size=(6, 6))
    labellings, F = every_path(np.zeros(6), A, X @ W.T)
    errors = (labellings != y).sum(axis=1)
    print(f"H = {loss_augmented_path(X, y, W, A)[1]:.9f}")
    print(f"H = {np.max(F + errors) - F[errors == 0][0]:.9f} by enumerating {len(F):,} labellings")

# %% [markdown]
# ### A subgradient step
#
# We minimise $\lambda (\lVert W \rVert^2 + \lVert A \rVert^2) + H$, averaged over the training
# words, by taking one word at a time. $F$ is linear in the weights. Its gradient in row $s$ of $W$
# is the sum of the $x_t$ that are labelled $s$, and its gradient in $A_{ij}$ is the number of times
# that $j$ follows $i$. $H$ is a maximum of linear functions, so a **subgradient** is the gradient
# of the one that wins, that of the rival $y'$. With $\theta$ for either $W$ or $A$, a step of size
# $\eta$ is
#
# $$\theta \leftarrow (1 - 2\eta\lambda)\, \theta + \eta\, [\, \nabla_\theta F(x, y) - \nabla_\theta
# F(x, y') \,].$$
#
# In words: shrink the weights, then reward what the truth uses and penalise what the rival uses.
#
# **By hand.** Continue with $y = (0, 1)$, $y' = (0, 0)$, $\eta = 1$ and $\lambda = 0.25$. Shrinking
# gives $W = (0.5, -0.5)$. At position 0 the two labellings cancel. At position 1, row 1 gains
# $x_1 = -0.25$ and row 0 loses it, so $W = (0.75, -0.75)$. $A_{01}$ gains 1, and $A_{00}$ loses 1.
#
# ### Exercise 4.11: one step of training
#
# Return new arrays. Beware that `W[y] += X` adds only once to a row that `y` names twice. A loop
# over the positions is safe.


# %% exercise="structured_step"
def structured_step(
    X: np.ndarray,
    y: np.ndarray,
    rival: np.ndarray,
    W: np.ndarray,
    A: np.ndarray,
    lam: float,
    eta: float,
) -> tuple[np.ndarray, np.ndarray]:
    """The new W : (S, K) and A : (S, S), after one subgradient step on one word.

    X : (T, K).  y, rival : (T,) integers, the truth and the result of loss-augmented inference.

    >>> X, W = np.array([[1.0], [-0.25]]), np.array([[1.0], [-1.0]])
    >>> structured_step(X, np.array([0, 1]), np.array([0, 0]), W, np.zeros((2, 2)), 0.25, 1.0)
    (array([[ 0.75], [-0.75]]), array([[-1.,  1.], [ 0.,  0.]]))
    """
    ### BEGIN SOLUTION
    shrink = 1 - 2 * eta * lam
    W, A = shrink * W, shrink * A
    for t in range(len(X)):
        W[y[t]] += eta * X[t]
        W[rival[t]] -= eta * X[t]
    for t in range(1, len(X)):
        A[y[t - 1], y[t]] += eta
        A[rival[t - 1], rival[t]] -= eta
    return W, A
    ### END SOLUTION


# %% [markdown]
# We make 6 passes over the 200 training words, with a shrinking step. To read the 200 test words
# after each pass we use `viterbi` from `mvalib.structured`, which is your algorithm, vectorised
# across many chains. **Can you read the rules of the language from the learned $A$?**

# %%
from mvalib.structured import viterbi


def train_reader() -> tuple[list[float], np.ndarray]:
    W, A, errors = np.zeros((6, 26)), np.zeros((6, 6)), []
    rng = np.random.default_rng(0)
    W += rng.normal(0, 1e-6, W.shape)  # so that no two labellings tie
    for epoch in range(6):
        for i in rng.permutation(200):
            rival, _ = loss_augmented_path(words_X[i], words_y[i], W, A)
            W, A = structured_step(words_X[i], words_y[i], rival, W, A, 0.01, 0.04 / (1 + epoch))
        errors.append(100 * np.mean(viterbi(words_X[200:] @ W.T, A)[0] != words_y[200:]))
    return errors, A


def draw_reader(axes: np.ndarray, found: tuple[list[float], np.ndarray]) -> None:
    axes[0].plot(range(1, 7), found[0], "o-", label=f"structural SVM: {found[0][-1]:.1f}%")
    alone = 100 * np.mean(read_alone != words_y[200:])
    axes[0].axhline(
        alone, color="grey", linestyle="--", label=f"one letter at a time: {alone:.1f}%"
    )
    axes[0].set(xlabel="pass", ylabel="wrong test letters, %", ylim=(0, None))
    axes[0].legend(loc="lower left")
    graphical_models.transitions(axes[1], found[1], LETTERS)


compare(
    "structured_reader",
    train_reader,
    draw_reader,
    needs=["viterbi_path", "loss_augmented", "structured_step"],
    panels=2,
    size=(8, 6),
)
