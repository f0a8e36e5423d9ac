# %% [markdown]
# # Example: putting features on one scale
#
# A height in centimetres and a mass in tonnes cannot be compared as they stand. In 20 minutes you
# will put each feature on a common scale, and see what that does to distances.
#
# In each exercise, replace `raise NotImplementedError()` by your code, and run the `check`
# below it.

# %%
import matplotlib.pyplot as plt
import numpy as np

from mvalib import check, compare, explore, failed_case, hint, needs, progress, slider
