# %% tags=["source-only"]
from mvalib import progress

# %% [markdown]
# # What to remember
#
# A structured model is a sum of small terms, and the graph that joins them decides which algorithm
# you can use.
#
# | Structure | Algorithm | Work | Result |
# | --- | --- | --- | --- |
# | Any network | Variable elimination | The size of the largest factor | Exact |
# | A chain | Forward-backward, Viterbi | $TS^2$ | Exact |
# | A tree of parts on springs | Max-sum with distance transforms | Parts × pixels | Exact |
# | A box | Branch and bound | Little when the object is clear | Exact |
# | A Potts grid with two labels | Graph cut | One maximum flow | Exact |
# | Any grid | ICM | Pixels × labels for a sweep | A local minimum |
# | Any grid | Dual decomposition, ADMM | Many easy subproblems | A labelling and a lower bound |
#
# - **Move sums and maxima inside products.** Elimination, forward-backward, Viterbi and max-sum are
#   that one idea.
# - **Work in logarithms.** A product of many probabilities underflows.
# - **With hidden variables, optimise a bound that touches the objective.** Baum-Welch and the
#   latent SVM never get worse, but they end at a local optimum.
# - **Learning calls inference.** A structural SVM runs Viterbi at every step, so inference must be
#   fast.
# - **A bound is a proof.** It lets a search skip most boxes, and it tells you how good a labelling
#   is.
# - **When exact inference gives a wrong answer, change the model.** And test every algorithm
#   against brute force on a problem small enough to list.
#
# ## Where you stand

# %%
progress("lab4")
