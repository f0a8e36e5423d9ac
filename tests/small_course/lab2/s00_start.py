# %% [markdown]
# # Lab 2: a contest, with the functions of lab 1

# %%
import numpy as np

from mvalib import check, progress
