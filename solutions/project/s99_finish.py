# %% tags=["source-only"]
from mvalib import progress

# %% [markdown]
# # What to remember
#
# The algorithms came from the labs. What the project added is the ways in which a result can fool
# you, and a guard against each.
#
# | Trap | Guard | Part |
# | --- | --- | --- |
# | One lucky split | repeat it, and compare methods on the same splits | A, D |
# | A small test set | an interval beside each accuracy | B |
# | Near copies on both sides of a split | split by region or by photograph | B, challenge |
# | Features chosen with the held-out data | learn every step inside the fold | B |
# | Matches that look convincing | count them against measured geometry | C |
# | Fewer false alarms from a stricter threshold | compare at equal recall | D |
# | A gain that more data alone would give | a control that lacks only the idea | D |
# | The best of many attempts | a test set that is used once | B, challenge |
#
# - **Try the description before the classifier.** What the features discard, no classifier gets
#   back, and an invariance that helps on one task hurts on another.
# - **A model learns whatever separates its training data,** be it a face or a seam. Choosing the
#   samples is part of the method.
# - **Look at the errors.** A number says how often you are wrong. The pictures say why, and whether
#   the label is at fault.
#
# Before you hand in, restart the kernel, run all cells and save. See that your five analyses quote
# the numbers that the notebook now shows.
#
# ## Where you stand

# %%
progress("project")
