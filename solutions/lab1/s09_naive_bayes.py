# %% tags=["source-only"]
import numpy as np

from mvalib import compare

from .s04_logistic import logistic_newton, sigmoid

# %% [markdown]
# # Going further
#
# The core ends here. The next three sections are optional, and independent of one another.
#
# ## 9. Naive Bayes against logistic regression (20 minutes)
#
# Logistic regression is **discriminative**: it models $P(y \mid x)$ and nothing else. A
# **generative** classifier models what each class looks like, $p(x \mid y)$, and how common it is,
# $\pi_y$. Bayes' rule then gives the **posterior**:
#
# $$P(+1 \mid x) = \frac{\pi_+ p(x \mid +1)}{\pi_+ p(x \mid +1) + \pi_- p(x \mid -1)} = \sigma(f),
# \qquad f = \log \frac{\pi_+ p(x \mid +1)}{\pi_- p(x \mid -1)} .$$
#
# A density in many dimensions is hard to learn. **Naive Bayes** assumes that within a class the
# features are independent, so that the logarithm is a sum over them. Let feature $k$ be Gaussian,
# with the mean $\mu_{+k}$ or $\mu_{-k}$, and one variance $v_k$ for both classes. Its term is
# $\bigl((x_k - \mu_{-k})^2 - (x_k - \mu_{+k})^2\bigr) / (2v_k)$, in which $x_k^2$ cancels. So
# $f = x^\top w + b$, with
#
# $$w_k = \frac{\mu_{+k} - \mu_{-k}}{v_k}, \qquad
# b = \log \frac{\pi_+}{\pi_-} - \tfrac12\, w^\top (\mu_+ + \mu_-) .$$
#
# This is the very form of logistic regression. Only the way to choose $w$ and $b$ differs: here
# $\pi_\pm$ are the shares of the classes, $\mu_\pm$ their means, and $v_k$ is the mean, over all
# $N$ samples, of the squared distance from the sample's own class mean.
#
# **By hand.** Class $-1$ has $x = 0$ and $2$, and class $+1$ has $x = 4$ and $6$. The means are 1
# and 5, and $v = 1$. So $w = 4$ and $b = -12$: the boundary is at $x = 3$.
#
# ### Exercise 1.13: naive Bayes
#
# No iteration is needed. `X[y == 1]` holds the rows of one class.


# %% exercise="naive_bayes"
def naive_bayes(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """The w and b of Gaussian naive Bayes, with one variance a feature, shared by the classes.

    X : (N, K), with every such variance > 0.  y : (N,) labels, with both -1 and +1.
    Returns w : (K,), and b : a number.

    >>> X, y = np.array([[0.0], [4.0], [8.0]]), np.array([-1, -1, 1])
    >>> np.append(*naive_bayes(X, y)).round(2)  # w, then b
    array([  2.25, -11.94])
    """
    ### BEGIN SOLUTION
    positive = y == 1
    plus, minus = X[positive].mean(axis=0), X[~positive].mean(axis=0)
    v = np.mean((X - np.where(positive[:, None], plus, minus)) ** 2, axis=0)
    w = (plus - minus) / v
    return w, np.log(positive.sum() / (~positive).sum()) - w @ (plus + minus) / 2
    ### END SOLUTION


# %% [markdown]
# We drew these two classes ourselves, in 20 dimensions, so we know the true posterior. The curves
# show how far each model's probability is from it, on average, over 10 training sets of each size.
# On the left the features really are independent within a class. On the right they are not.

# %%
from mvalib.plots import trends
from mvalib.synthetic.many_features import gaussian_classes

training_sizes = [30, 100, 300, 1000, 3000]


def posterior_gaps(correlation: float) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(0)
    X_new, _, posterior = gaussian_classes(1000, correlation, rng)

    def gaps(n: int) -> list[float]:
        X, y, _ = gaussian_classes(n, correlation, rng)
        fits = naive_bayes(X, y), logistic_newton(X, y, 0.01)
        return [np.mean(np.abs(sigmoid(X_new @ w + b) - posterior)) for w, b in fits]

    means = np.mean([[gaps(n) for n in training_sizes] for _ in range(10)], axis=0)
    return {"naive Bayes": means[:, 0], "logistic regression": means[:, 1]}


def show_gaps(axes: np.ndarray, found: list[dict[str, np.ndarray]]) -> None:
    labels = {"xlabel": "training samples", "ylabel": "gap to the posterior", "ylim": (0, 0.35)}
    trends.against_size(axes[0], training_sizes, found[0], title="independent", **labels)
    trends.against_size(axes[1], training_sizes, found[1], title="correlation 0.5", **labels)


compare(
    "posterior_gaps",
    lambda: [posterior_gaps(0.0), posterior_gaps(0.5)],
    show_gaps,
    needs=["logistic_loss", "logistic_newton", "naive_bayes"],
    panels=2,
)

# %% [markdown]
# Where its assumption is true, naive Bayes gets as close with fewer samples. Where it is false, no
# amount of data helps: the twenty correlated features partly repeat one another, but it counts each
# as new evidence, and becomes too confident. Logistic regression assumes less, and nears the truth
# in both. **Which of the two has more bias, and which more variance? Which side of the picture do
# the pixels of an image belong to?**
