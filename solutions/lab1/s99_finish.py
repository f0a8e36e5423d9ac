# %% tags=["source-only"]
from mvalib import progress

# %% [markdown]
# # What to remember
#
# Every model in this lab scores a sample by $x^\top w + b$. They differ in a loss and a penalty.
#
# | Method | Loss of a sample | Penalty | Solved by | Use it when |
# | --- | --- | --- | --- | --- |
# | Least squares | $(y - f)^2$ | none | a system | samples far outnumber features |
# | Ridge | $(y - f)^2$ | $\lambda \lVert w \rVert^2$ | a system | features are many |
# | Lasso | $(y - f)^2$ | $\lambda \lVert w \rVert_1$ | coordinate descent | few features matter |
# | Logistic | $\log(1 + e^{-yf})$ | $\lambda \lVert w \rVert^2$ | Newton | $y$ is a class |
#
# - **The training error cannot see overfitting.** Judge a model on samples that took no part in
#   fitting it, nor in choosing it.
# - **Error is noise, plus squared bias, plus variance.** A penalty lowers the variance and raises
#   the bias. Choose its strength by cross-validation, on a logarithmic scale, with shuffled folds.
# - **Ridge shrinks directions, the lasso drops features.** Both depend on the features' units, and
#   neither penalises the intercept.
# - **A loss for classification must not punish being right.** The squared loss does.
# - **Check every gradient numerically.** It takes one line.
#
# Lab 2 keeps the penalty and changes the loss once more, which gives the support vector machine.
# The project runs your functions from this notebook on photographs of faces, so keep it.
#
# ## Where you stand

# %%
progress("lab1")
