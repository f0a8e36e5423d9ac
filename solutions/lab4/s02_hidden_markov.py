# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider
from mvalib.plots import graphical_models

from .s01_networks import milliseconds

# isort: split

# %% [markdown]
# ## 2. Hidden Markov models (2 hours 15 minutes)
#
# A robot drives over road, grass and sand. At each step $t$ its camera reports one of four colours,
# the **symbol** $o_t$. The ground, the **state** $y_t$, is hidden. A colour is weak evidence, but
# the ground seldom changes. A **hidden Markov model** (HMM) is the Bayesian network that says so:
#
# $$p(y, o) = \pi_{y_0} B_{y_0 o_0} \prod_{t=1}^{T-1} A_{y_{t-1} y_t} B_{y_t o_t}.$$
#
# Here $\pi_i$ is the probability of **starting** in state $i$, $A_{ij}$ that of a **transition**
# from $i$ to $j$, and $B_{ik}$ that of state $i$ **emitting** the symbol $k$. We write
# $e_t(i) = B_{i o_t}$ for the probability of what was seen at step $t$. The last strip below
# decides each step alone, and flickers.

# %%
from mvalib.synthetic.sequences import hmm_sample

ground_start = np.full(3, 1 / 3)
ground_moves = np.array([[0.95, 0.03, 0.02], [0.02, 0.95, 0.03], [0.03, 0.02, 0.95]])
ground_colours = np.array([[0.6, 0.1, 0.1, 0.2], [0.1, 0.6, 0.2, 0.1], [0.1, 0.1, 0.6, 0.2]])
ground, colours = hmm_sample(
    ground_start, ground_moves, ground_colours, 10_000, np.random.default_rng(1)
)
log_ground = np.log(ground_start), np.log(ground_moves)
log_seen = np.log(ground_colours[:, colours].T)  # log e_t(i), of shape (T, S)

graphical_models.hidden_chain()
_, ax = plt.subplots(figsize=(9.6, 1.8))
graphical_models.strips(ax, ground[:200], {"each step alone": log_seen[:200].argmax(axis=1)})
plt.show()

# %% [markdown]
# ### Forward and backward
#
# With $S$ states there are $S^T$ paths. Eliminate the states from left to right instead. The factor
# that reaches step $t$ is the **forward message** $\alpha_t(j) = p(o_0, \dots, o_t,\ y_t = j)$. To
# be in $j$ now, the chain was in some $i$, moved to $j$, and emitted $o_t$:
#
# $$\alpha_0(j) = \pi_j\, e_0(j), \qquad \alpha_t(j) = e_t(j) \sum_i \alpha_{t-1}(i)\, A_{ij}.$$
#
# Eliminating from right to left gives the **backward message**
# $\beta_t(i) = p(o_{t+1}, \dots, o_{T-1} \mid y_t = i)$. It covers only the symbols after step $t$:
#
# $$\beta_{T-1}(i) = 1, \qquad \beta_t(i) = \sum_j A_{ij}\, e_{t+1}(j)\, \beta_{t+1}(j).$$
#
# Given $y_t$, the past and the future are independent. So the **likelihood** of all the symbols,
# and the posterior of each state, are
#
# $$p(o) = \sum_j \alpha_{T-1}(j), \qquad \gamma_t(i) = p(y_t = i \mid o) = \frac{\alpha_t(i)\,
# \beta_t(i)}{p(o)}.$$
#
# That takes $O(TS^2)$ operations. But each step multiplies $\alpha$ by about 0.3, and the smallest
# float is about $10^{-324}$. After some 600 steps $\alpha$ **underflows** to 0, and $\gamma$ is
# $0/0$. So keep logarithms throughout. A product becomes a sum. A sum becomes **log-sum-exp**,
# $\log \sum_i e^{a_i} = m + \log \sum_i e^{a_i - m}$ with $m = \max_i a_i$, in which the largest
# term is 1 and cannot underflow. `np.logaddexp.reduce(a, axis=...)` computes it, and also copes
# with $\log 0 = -\infty$.
#
# **By hand.** Take $\pi = (0.5, 0.5)$, $A$ with the rows $(0.9, 0.1)$ and $(0.2, 0.8)$,
# $e_0 = (0.8, 0.4)$ and $e_1 = (0.1, 0.5)$. Then $\alpha_0 = (0.4, 0.2)$, and $\alpha_1 = (0.1
# \cdot (0.36 + 0.04),\ 0.5 \cdot (0.04 + 0.16)) = (0.04, 0.1)$, so $p(o) =
# 0.14$. Going back, $\beta_0 = (0.09 + 0.05,\ 0.02 + 0.4) = (0.14, 0.42)$. So $\gamma_0 = (0.056,
# 0.084) / 0.14 = (0.4, 0.6)$: the second symbol has changed our mind about the first state.
#
# ### Exercise 4.3: forward-backward, in logarithms


# %% exercise="forward_backward"
def forward_backward(
    log_start: np.ndarray, log_A: np.ndarray, log_e: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The logarithms of the forward and the backward messages.

    log_start : (S,).  log_A : (S, S), from row to column.  log_e : (T, S).
    Returns log_alpha : (T, S), and log_beta : (T, S).

    >>> A, e = np.array([[0.9, 0.1], [0.2, 0.8]]), np.array([[0.8, 0.4], [0.1, 0.5]])
    >>> np.exp(forward_backward(np.log([0.5, 0.5]), np.log(A), np.log(e)))
    array([[[0.4 , 0.2 ],
            [0.04, 0.1 ]],
    <BLANKLINE>
           [[0.14, 0.42],
            [1.  , 1.  ]]])
    """
    ### BEGIN SOLUTION
    log_alpha, log_beta = np.zeros(log_e.shape), np.zeros(log_e.shape)
    log_alpha[0] = log_start + log_e[0]
    for t in range(1, len(log_e)):
        log_alpha[t] = log_e[t] + np.logaddexp.reduce(log_alpha[t - 1][:, None] + log_A, axis=0)
    for t in reversed(range(len(log_e) - 1)):
        log_beta[t] = np.logaddexp.reduce(log_A + log_e[t + 1] + log_beta[t + 1], axis=1)
    return log_alpha, log_beta
    ### END SOLUTION


def state_posteriors(log_alpha: np.ndarray, log_beta: np.ndarray) -> tuple[np.ndarray, float]:
    """The posteriors gamma : (T, S), as plain probabilities, and the number log p(o).

    >>> alpha, beta = np.array([[0.4, 0.2], [0.04, 0.1]]), np.array([[0.14, 0.42], [1.0, 1.0]])
    >>> state_posteriors(np.log(alpha), np.log(beta))  # log 0.14 = -1.966  # doctest: +ELLIPSIS
    (array([[0.4       , 0.6       ],
           [0.28571429, 0.71428571]]), -1.966...)
    """
    ### BEGIN SOLUTION
    log_likelihood = float(np.logaddexp.reduce(log_alpha[-1]))
    return np.exp(log_alpha + log_beta - log_likelihood), log_likelihood
    ### END SOLUTION


# %% [markdown]
# On 7 steps we can still enumerate all $3^7$ paths. On 10,000 steps we cannot, and the likelihood
# is far below the smallest float.


# %%
import itertools


def every_path(
    log_start: np.ndarray, log_A: np.ndarray, log_e: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """All the paths, and log p(y, o) of each."""
    y = np.array(list(itertools.product(range(len(log_A)), repeat=len(log_e))))
    emitted = log_e[np.arange(len(log_e)), y].sum(axis=1)
    return y, log_start[y[:, 0]] + emitted + log_A[y[:, :-1], y[:, 1:]].sum(axis=1)


short_paths, short_scores = every_path(*log_ground, log_seen[:7])
with needs("forward_backward"):
    _, found = state_posteriors(*forward_backward(*log_ground, log_seen[:7]))
    print(
        f"7 steps: log p(o) = {found:.9f}, by enumeration {np.log(np.exp(short_scores).sum()):.9f}"
    )
    gamma_long, found = state_posteriors(*forward_backward(*log_ground, log_seen))
    print(f"10,000 steps: log p(o) = {found:.1f}, and p(o) as a float is {np.exp(found)}")
    print(
        f"wrong states: {np.mean(log_seen.argmax(axis=1) != ground):.1%} from each symbol alone,",
        end=" ",
    )
    print(f"{np.mean(gamma_long.argmax(axis=1) != ground):.1%} from the posteriors")

compare(
    "ground_posteriors",
    lambda: state_posteriors(*forward_backward(*log_ground, log_seen[:200]))[0],
    lambda ax, gamma: graphical_models.posteriors(ax, gamma, ground[:200]),
    needs=["forward_backward"],
    size=(9.6, 3),
)

# %% [markdown]
# ### The best path
#
# The most probable state at each step need not make a probable path. Two such states in a row may
# even be joined by a transition of probability 0. To find the best whole path, note that the
# distributive law also holds for a maximum: $\max(a + b, a + c) = a + \max(b, c)$. So replace the
# sum in the forward pass by a maximum. This is the **Viterbi algorithm**, or **max-sum** on a
# chain:
#
# $$\delta_0(j) = \log \pi_j + \log e_0(j), \qquad \delta_t(j) = \log e_t(j) + \max_i\,
# [\,\delta_{t-1}(i) + \log A_{ij}\,].$$
#
# $\delta_t(j)$ is the score of the best path that ends in $j$ at step $t$. For each $t$ and $j$,
# store the $i$ that gave the maximum, the **back pointer**. The best path ends at the largest
# $\delta_{T-1}$. From there, follow the pointers back to step 0, which is called **backtracking**.
# Nothing here needs the scores to be logarithms of probabilities, and sections 5 and 9 will use
# other scores.
#
# **By hand.** Let the start scores be 0, let a change of state score $-2$, and let the three steps
# score $(3, 0)$, $(0, 1)$ and $(3, 0)$. Then $\delta_0 = (3, 0)$, $\delta_1 = (3, 2)$ and
# $\delta_2 = (6, 2)$. The path ends in state 0, whose pointers lead back through 0 and 0. The
# middle step prefers state 1, but not by enough to pay for two changes.
#
# ### Exercise 4.4: Viterbi


# %% exercise="viterbi_path"
def viterbi_path(
    log_start: np.ndarray, log_A: np.ndarray, log_e: np.ndarray
) -> tuple[np.ndarray, float]:
    """A path of the highest score, and that score.

    log_start : (S,).  log_A : (S, S), from row to column.  log_e : (T, S).
    Returns path : (T,) integers, and score : a number.

    >>> log_A, log_e = np.array([[0.0, -2], [-2, 0]]), np.array([[3.0, 0], [0, 1], [3, 0]])
    >>> viterbi_path(np.zeros(2), log_A, log_e)
    (array([0, 0, 0]), 6.0)
    """
    ### BEGIN SOLUTION
    delta, pointers = log_start + log_e[0], []
    for emitted in log_e[1:]:
        candidates = delta[:, None] + log_A
        pointers.append(candidates.argmax(axis=0))
        delta = emitted + candidates.max(axis=0)
    path = [delta.argmax()]
    for pointer in reversed(pointers):
        path.append(pointer[path[-1]])
    return np.array(path[::-1]), float(delta.max())
    ### END SOLUTION


# %%
with needs("viterbi_path"):
    print("7 steps by Viterbi:    ", *viterbi_path(*log_ground, log_seen[:7]))
    print("7 steps by enumeration:", short_paths[short_scores.argmax()], short_scores.max())
    print(f"10,000 steps take {milliseconds(viterbi_path, *log_ground, log_seen):.0f} ms")

# %% [markdown]
# The slider sets the probability of staying in a state that the decoder assumes. The truth is 0.95.
# **At which value does Viterbi decide each step alone? What happens to short stretches of ground
# near 1?**


# %%
def show_decoding(ax: plt.Axes, stay: float) -> None:
    A = np.where(np.eye(3), stay, (1 - stay) / 2)
    path, _ = viterbi_path(log_ground[0], np.log(A), log_seen[:200])
    decoded = {"each step alone": log_seen[:200].argmax(axis=1), "Viterbi": np.asarray(path)}
    graphical_models.strips(ax, ground[:200], decoded)


explore(
    show_decoding,
    stay=slider("p(stay)", 0.334, 0.999, 0.9, 0.005),
    needs=["viterbi_path"],
    size=(9.6, 2.2),
)

# %% [markdown]
# ### Learning without the states
#
# If we knew the states, we would estimate $A$ and $B$ by counting transitions and emissions. We do
# not, so we count them in expectation under the present model. This is the EM algorithm, which for
# an HMM is called **Baum-Welch**. The probability that the step from $t$ to $t + 1$ went from $i$
# to $j$ is
#
# $$\xi_t(i, j) = \frac{\alpha_t(i)\, A_{ij}\, e_{t+1}(j)\, \beta_{t+1}(j)}{p(o)}, \qquad t = 0,
# \dots, T - 2.$$
#
# The new parameters are the expected counts, with each row divided by its sum:
#
# $$\pi_i = \gamma_0(i), \qquad A_{ij} \propto \sum_t \xi_t(i, j), \qquad B_{ik} \propto \sum_{t:\
# o_t = k} \gamma_t(i).$$
#
# Why does this help? For any distribution $q$ over paths, Jensen's inequality gives
# $\log p(o) \ge \sum_y q(y) \log \frac{p(y, o)}{q(y)}$, with equality when $q$ is the posterior. We
# take that $q$, and the expected counts maximise the right side over the parameters. The bound
# starts equal to the log-likelihood and rises, so the likelihood never falls.
#
# **By hand.** Give the earlier example the symbols $(0, 1)$, and let $B$ have the rows
# $(0.8, 0.1, 0.1)$ and $(0.4, 0.5, 0.1)$, which gives the same $e_0$ and $e_1$. The first row of
# $\xi_0$ is $(0.4 \cdot 0.9 \cdot 0.1,\ 0.4 \cdot 0.1 \cdot 0.5) / 0.14$, in the ratio 36 to 20, so
# the first row of the new $A$ is $(9/14, 5/14)$. State 0 emitted symbol 0 with the weight
# $\gamma_0(0) = 0.4$ and symbol 1 with $\gamma_1(0) = 2/7$, so the first row of the new $B$ is
# $(7/12, 5/12, 0)$.
#
# ### Exercise 4.5: one step of Baum-Welch
#
# This function takes and returns plain probabilities. Form $\xi$ in logarithms, and take the
# exponential only after you have subtracted $\log p(o)$.


# %% exercise="baum_welch_step"
def baum_welch_step(
    start: np.ndarray, A: np.ndarray, B: np.ndarray, symbols: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The new start : (S,), A : (S, S) and B : (S, K), after one step of EM.

    symbols : (T,) integers below K, with T >= 2. Some symbols may never occur.

    >>> A, B = np.array([[0.9, 0.1], [0.2, 0.8]]), np.array([[0.8, 0.1, 0.1], [0.4, 0.5, 0.1]])
    >>> baum_welch_step(np.array([0.5, 0.5]), A, B, np.array([0, 1]))
    (array([0.4, 0.6]),
     array([[0.64285714, 0.35714286], [0.04761905, 0.95238095]]),
     array([[0.58333333, 0.41666667, 0. ], [0.45652174, 0.54347826, 0. ]]))
    """
    ### BEGIN SOLUTION
    log_e = np.log(B[:, symbols].T)
    log_alpha, log_beta = forward_backward(np.log(start), np.log(A), log_e)
    gamma, log_likelihood = state_posteriors(log_alpha, log_beta)
    future = (log_e + log_beta)[1:, None, :]
    xi = np.exp(log_alpha[:-1, :, None] + np.log(A) + future - log_likelihood)
    moved = xi.sum(axis=0)
    emitted = gamma.T @ np.eye(B.shape[1])[symbols]
    new_A = moved / moved.sum(axis=1, keepdims=True)
    return gamma[0], new_A, emitted / emitted.sum(axis=1, keepdims=True)
    ### END SOLUTION


# %% [markdown]
# We start from a vague guess, and learn from 600 symbols without ever seeing a state. The curve
# must never fall. It ends above the true model's likelihood, because it also fits the chance
# pattern of this sample. EM finds a local maximum, so another guess may end elsewhere, or with the
# states in another order.


# %%
def likelihood_of(start: np.ndarray, A: np.ndarray, B: np.ndarray) -> float:
    messages = forward_backward(np.log(start), np.log(A), np.log(B[:, colours[:600]].T))
    return state_posteriors(*messages)[1]


def baum_welch_run() -> tuple[list[float], float]:
    model = ground_start, np.eye(3) * 0.4 + 0.2, np.eye(3, 4) * 0.2 + 0.2
    history = [likelihood_of(*model)]
    for _ in range(15):
        model = baum_welch_step(*model, colours[:600])
        history.append(likelihood_of(*model))
    return history, likelihood_of(ground_start, ground_moves, ground_colours)


def draw_likelihoods(ax: plt.Axes, found: tuple[list[float], float]) -> None:
    ax.plot(found[0], "o-", label="Baum-Welch")
    ax.axhline(found[1], color="grey", linestyle="--", label="the true model")
    ax.set(xlabel="step of EM", ylabel="log p(o)")
    ax.legend(loc="lower right")


compare(
    "baum_welch_likelihood",
    baum_welch_run,
    draw_likelihoods,
    needs=["forward_backward", "baum_welch_step"],
    size=(9.6, 3),
)
