# %% tags=["source-only"]
from mvalib import progress

# %% [markdown]
# # What to remember
#
# | Forward | Backward |
# | --- | --- |
# | A matrix product | Two products, each with a transpose |
# | A sum of two arrays | Both get the whole gradient |
# | One value used in several places | It gets the sum of their gradients |
# | A maximum, as in the ReLU or in pooling | The winner gets the whole gradient |
#
# - **Backpropagation is the chain rule, one layer at a time.** Check each layer numerically.
# - **A convolution is a linear layer that every patch shares.** That is why a classifier of windows
#   becomes a detector when its weights are reshaped.
# - **Look at the training error first.** If it is high, the optimisation has failed: think of the
#   rate, the initialisation, normalisation and shortcuts. If only the error on new data is high,
#   think of augmentation, more data, or a pretrained network.
# - **Attention ignores position**, unless the tokens carry it.
# - **Learned features do not win by right.** With little data, a good design can match or beat
#   them. Keep a simple baseline, and compare on the same images, with error bars.
#
# ## Where you stand

# %%
progress("lab5")
