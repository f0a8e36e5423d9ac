# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider

# %% [markdown]
# ## 1. Fitting a curve (45 minutes)
#
# Here are 16 measurements $y_i = f(x_i) + \varepsilon_i$ of a curve $f$, each spoilt by Gaussian
# noise of standard deviation 0.2. The task is to predict $y$ at an $x$ that was not measured. The
# dashed line is there for you alone: the model sees only the dots.
# %%
from mvalib.plots import curves
from mvalib.synthetic.curves import noisy_curve

x_train, y_train = noisy_curve(16, np.random.default_rng(3))
x_test, y_test = noisy_curve(1000, np.random.default_rng(100))

curves.samples(plt.gca(), x_train, y_train)
plt.show()

# %% [markdown]
# ### Curved in $x$, linear in the weights
#
# A straight line will not do. A polynomial of degree $d$ might:
#
# $$\hat y(x) = w_1 x + w_2 x^2 + \dots + w_d x^d + b.$$
#
# This bends as a function of $x$, but the unknowns $w$ and $b$ only multiply known numbers. Call
# those numbers the **features** of $x$, $\phi(x) = (x, x^2, \dots, x^d)$, and stack them, one
# sample in each row, into a matrix $X$. All the predictions are then $Xw + b$. Every model in this
# lab has that form: what changes is the features, and how $w$ is chosen.
#
# The constant $b$ is the **intercept**. We keep it apart from $w$, because later we will penalise
# $w$ and never $b$. So $X$ has no column of ones. For $x = (2, -1)$ and $d = 3$,
#
# $$X = \begin{pmatrix} 2 & 4 & 8 \\ -1 & 1 & -1 \end{pmatrix}.$$
#
# ### Exercise 1.1: polynomial features
#
# Build $X$. A loop over the powers is fine. To do without one, recall broadcasting: `x[:, None]`
# has shape `(N, 1)`, and combining it with an array of shape `(d,)` gives `(N, d)`.
#
# One trap: numpy's integers have 64 bits and wrap around in silence, so `np.array([100]) ** 10` is
# not $10^{20}$. Your function must be right for integer `x` too.


# %% exercise="polynomial_features"
def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    """The powers x, x², ..., x^degree of each sample, with no constant column.

    x : (N,) floats or integers.  degree : at least 1.  Returns (N, degree) floats.

    >>> polynomial_features(np.array([2, -1]), 3)
    array([[ 2.,  4.,  8.],
           [-1.,  1., -1.]])
    """
    ### BEGIN SOLUTION
    powers = np.arange(1, degree + 1)
    return x.astype(float)[:, None] ** powers
    ### END SOLUTION


# %% [markdown]
# Each column, seen as a function of $x$, is one shape that the model can add to its prediction.
# Notice how alike columns 1 and 3 are, and columns 2 and 4. That will cause trouble.

# %%
compare("powers", lambda: polynomial_features(curves.GRID, 5), curves.columns)

# %% [markdown]
# ### Least squares
#
# From here on, $x_i$ is row $i$ of $X$: the features of sample $i$. Choose the $w$ and $b$ that
# make the **residual sum of squares** smallest:
#
# $$\mathrm{RSS}(w, b) = \sum_{i=1}^N (y_i - x_i^\top w - b)^2 = \lVert y - Xw - b \rVert^2 .$$
#
# **First the intercept.** The derivative in $b$ is $-2\sum_i (y_i - x_i^\top w - b)$. It is zero at
#
# $$b = \bar y - \bar x^\top w,$$
#
# where $\bar x$ is the mean row of $X$ and $\bar y$ the mean target: the fit goes through the
# centre of the data. Put that back in, and $b$ disappears. What is left is
# $\lVert y_c - X_c w \rVert^2$, on the **centred** data $X_c = X - \bar x$ and $y_c = y - \bar y$.
#
# **Then the weights.** The gradient in $w$ is $-2 X_c^\top (y_c - X_c w)$. Setting it to zero gives
# the **normal equations**
#
# $$X_c^\top X_c\, w = X_c^\top y_c .$$
#
# **By hand.** For $x = (0, 1, 2)$ and $y = (1, 2, 6)$, the means are 1 and 3. So
# $x_c = (-1, 0, 1)$ and $y_c = (-2, -1, 3)$, the normal equation is $2w = 5$, and $w = 2.5$,
# $b = 0.5$.
#
# **When there is no inverse.** It is tempting to write $w = (X_c^\top X_c)^{-1} X_c^\top y_c$. But
# if two features are equal, only the sum of their weights matters: $(1, 1)$, $(2, 0)$ and
# $(1002, -1000)$ all predict the same. The matrix is singular, and there are infinitely many best
# fits. That always happens when $K \ge N$, as with 100 images of 625 pixels. Among those fits we
# take the one with the smallest $\lVert w \rVert$, here $(1, 1)$. It is $w = X_c^+ y_c$, where
# $X_c^+$ is the **pseudo-inverse**.
#
# ### Exercise 1.2: least squares
#
# Centre, solve, and recover the intercept. Both `np.linalg.lstsq` and `np.linalg.pinv` give the
# minimum-norm solution; `lstsq` returns it as the first of four results (`np.linalg.lstsq?` in a
# new cell shows them). Apply either to $X_c$ itself: forming $X_c^\top X_c$ first squares the
# condition number, so rounding errors can spoil twice as many digits of the result.


# %% exercise="least_squares"
def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """The w and b that minimise ‖y - Xw - b‖². If several do, the one with the smallest ‖w‖.

    X : (N, K) features, of any rank.  y : (N,) targets.  Returns w : (K,), and b : a number.

    >>> X, y = np.array([[0.0, 1], [1, 3], [2, 5]]), np.array([1.0, 2, 6])  # w₁ + 2w₂ must be 2.5
    >>> np.append(*least_squares(X, y)).round(2)  # w, then b
    array([ 0.5,  1. , -0.5])
    """
    ### BEGIN SOLUTION
    x_mean, y_mean = X.mean(axis=0), y.mean()
    w = np.linalg.lstsq(X - x_mean, y - y_mean)[0]
    return w, y_mean - x_mean @ w
    ### END SOLUTION


# %% [markdown]
# Your two functions together fit a polynomial. Degree 1 is too stiff, and degree 3 is about right.
# Degree 15 has 16 unknowns for 16 samples, so it passes through every one of them.


# %%
def fit_polynomial(x: np.ndarray, y: np.ndarray, degree: int, at: np.ndarray) -> np.ndarray:
    """Fit a polynomial to (x, y), and return its values at the points `at`."""
    w, b = least_squares(polynomial_features(x, degree), y)
    return polynomial_features(at, degree) @ w + b


compare(
    "three_degrees",
    lambda: {f"degree {d}": fit_polynomial(x_train, y_train, d, curves.GRID) for d in (15, 3, 1)},
    lambda ax, fits: curves.samples(ax, x_train, y_train, fits),
    needs=["polynomial_features", "least_squares"],
)

# %% [markdown]
# ### Overfitting
#
# The error on the training samples cannot show that anything is wrong. The error on 1,000 new
# samples of the same curve can. Move the slider: **at which degree is each error lowest?** The
# noise has variance $0.2^2 = 0.04$, so no model can expect less than that on new samples, give
# or take the luck of the draw.


# %%
def mean_squared_errors(x: np.ndarray, y: np.ndarray, degree: int) -> tuple[float, float]:
    """The errors of a fit to (x, y): on those same samples, and on the test samples."""
    on_training = np.mean((fit_polynomial(x, y, degree, x) - y) ** 2)
    on_test = np.mean((fit_polynomial(x, y, degree, x_test) - y_test) ** 2)
    return on_training, on_test


def show_fit(ax: plt.Axes, degree: int, x: np.ndarray = x_train, y: np.ndarray = y_train) -> None:
    curves.samples(ax, x, y, {f"degree {degree}": fit_polynomial(x, y, degree, curves.GRID)})
    on_training, on_test = mean_squared_errors(x, y, degree)
    ax.set_title(f"mean squared error: {on_training:.3f} in training, {on_test:.3g} on new samples")


explore(show_fit, degree=slider("degree", 1, 15, 9), needs=["polynomial_features", "least_squares"])

# %% [markdown]
# Here are both errors for the degrees up to 14. The training error can only fall, since each degree
# contains all the polynomials of the one before. The error on new samples falls, and then climbs
# as the extra freedom goes into fitting the noise. That is **overfitting**.

# %%
with needs("polynomial_features", "least_squares"):
    degrees = np.arange(1, 15)
    errors = np.array(
        [mean_squared_errors(x_train, y_train, degree) for degree in degrees.tolist()]
    )
    curves.errors(plt.gca(), degrees, errors[:, 0], errors[:, 1], xlabel="degree")
    plt.show()

# %% [markdown]
# Is degree 15 simply a bad model? Keep it, and change the number of samples. **How many does it
# take to bring the error on new samples under 0.05?**


# %%
def show_training_size(ax: plt.Axes, n: int) -> None:
    show_fit(ax, 15, *noisy_curve(n, np.random.default_rng(3)))


explore(
    show_training_size,
    n=slider("training samples", 16, 400, 24, step=4),
    needs=["polynomial_features", "least_squares"],
)

# %% [markdown]
# A colleague picks the degree with the lowest training error. Which degree do they get on the 16
# samples, and what is wrong with it? Why does the same degree work well on 400 samples?

# %% [markdown] question="why_overfitting" points=2
# ### BEGIN SOLUTION
# They get degree 15: the models are nested, so the training error never rises with the degree, and
# 16 parameters interpolate 16 samples. That fit has followed the noise, which does not repeat on
# new samples, and it swings wildly between the samples and near the ends. On 400 samples the same
# 16 parameters cannot follow each sample, so the noise averages out. Overfitting is a matter of
# freedom relative to the amount of data.
#
# **Rubric**
#
# - (1) Says that they get the highest degree, which fits the noise, because the training error
#   never rises with the degree.
# - (1) Explains that with many more samples than parameters the noise averages out.
# ### END SOLUTION
