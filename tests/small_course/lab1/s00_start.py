# %% [markdown]
# # Lab 1: fitting and shrinking

# %%
import matplotlib.pyplot as plt
import numpy as np

from mvalib import check, compare, explore, failed_case, needs, progress, slider

# %%
x_train = np.linspace(-1, 1, 9)
plt.plot(x_train, x_train**2)
plt.show()
