# %% tags=["source-only"]
from mvalib import progress

# %% [markdown]
# ## Where you stand

# %%
progress("project")
