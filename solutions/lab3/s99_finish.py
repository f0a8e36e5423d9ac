# %% tags=["source-only"]
from mvalib import progress

# %% [markdown]
# # What to remember
#
# Each feature in this lab is built to ignore some change of the image, and loses something by it.
#
# | Change | Remedy | Where | Price |
# | --- | --- | --- | --- |
# | Light, $aI + b$ | subtract, then divide by a norm | 3.1, 3.9 | faint noise is blown up |
# | Phase of stripes | the envelope of a Gabor pair | 3.4 | boundaries are blurred |
# | A shift of a few pixels | pool gradients in cells | 3.8 | fine layout is lost |
# | Zoom | the $\sigma$ where the normalised LoG peaks | 3.6 | it needs a blob |
# | Turn | the dominant orientation | 3.10 | two equal peaks can swap |
#
# - **Use only the invariance that you need.** What a descriptor ignores, it cannot tell apart.
# - **Multiply the Laplacian by $\sigma^2$ before you compare scales.** A disc of radius $R$ then
#   answers most at $\sigma = R/\sqrt2$, as strongly at any size. A difference of Gaussians has
#   that factor built in.
# - **A keypoint must be found again, and a match must stand out.** Drop faint and elongated points,
#   and the matches whose second nearest neighbour is nearly as close as the first.
# - **What you cannot ignore, search over.** A detector is a linear classifier, tried at every
#   position, scale and tilt, and followed by non-maximum suppression.
# - **Judge a detector by precision and recall, never by accuracy.** Nearly every window is
#   background, and a second box on an object is a false alarm.
#
# The project puts these features together with the classifiers of labs 1 and 2. It runs your
# functions from this notebook, so save it and keep it.
#
# ## Where you stand

# %%
progress("lab3")
