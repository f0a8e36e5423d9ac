# %% tags=["source-only"]
from mvalib import progress

# %% [markdown]
# ## The classifiers side by side
#
# The last three are from the sections that go further.
#
# | Method | Its boundary | It keeps | It overfits with |
# | --- | --- | --- | --- |
# | Nearest neighbours | any shape | all the samples | a small $k$ |
# | Perceptron | some separating line | $w$ and $b$ | one stray sample |
# | Linear SVM | the line with the widest band | $w$ and $b$ | a large $C$ |
# | Gaussian SVM | any smooth curve | the support vectors | a large $C$, a small $\sigma$ |
# | Boosted stumps | steps along the axes | a stump for each round | many rounds, wrong labels |
# | Random forest | boxes, averaged | its trees | too few trees |
# | Two-layer network | any smooth curve | two layers of weights | many hidden units |
#
# Lab 3 turns images into the features that these classifiers need. The project runs your functions
# from this notebook, so save it and keep it.
#
# ## Where you stand

# %%
progress("lab2")
