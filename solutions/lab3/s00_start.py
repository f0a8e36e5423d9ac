# %% [markdown]
# # Lab 3: features and detection
#
# Labs 1 and 2 began with a matrix of features. An image does not come with one. Its pixels all
# change when a cloud passes, or when the camera turns or steps back, although the scene is the
# same. In this lab you will build features that stay put under such changes, and then use them to
# find things. The lab ends with your own detector at work on a cluttered scene. All the images are
# synthetic, so you can always hold a result against the truth.
#
# **By the end you will be able to**
#
# - find a patch again under another light, and tell textures apart with a bank of filters;
# - find blobs, measure their size, and keep those that can be found again;
# - describe a region by its gradients, as HOG and SIFT do, and match regions between images;
# - scan an image with a template, remove duplicate detections, and score the result.
#
# **Time.** The core, exercises 3.1 to 3.14, takes about 9 hours, with good places for a break after
# 3.7 and 3.11. Exercises 3.15 to 3.21 go further: they are optional, and make up for points lost in
# the core. The project runs your functions from this notebook, so keep it.
#
# ## How to work
#
# As in lab 1: run the cells in order, replace each `raise NotImplementedError()` by your code, run
# the `check(...)` cell under it, and look at your picture beside the target. If you are stuck, move
# on: a mistake costs points once, not again in each later exercise that calls the function. If you
# cannot start an exercise, run `hint("gabor_kernel")` in a new cell, with the name that its `check`
# uses.
#
# **Notation.** Most bugs in vision are a swapped pair of axes, so here are the rules, once.
#
# | Thing | Convention |
# | --- | --- |
# | Image | Shape `(rows, cols)`, floats, 0 for black and 1 for white. Row 0 is at the top. |
# | Point | `(row, col)`. In formulas, $y$ is the row and $x$ the column: $y$ grows downward. |
# | Angle | Radians, clockwise on the screen: 0 points right, and $\pi/2$ points down. |
# | Box | `(top, left, bottom, right)`. As in a slice, `bottom` and `right` are left out. |
#
# The lab follows Iasonas Kokkinos's *Machine Learning for Computer Vision* (MVA, ENS Cachan),
# lecture 1, and Yusuf Aytar's *Introduction to Machine Learning for Vision* (MIT 6.819/6.869,
# 2015). You do not need the slides.

# %%
import matplotlib.pyplot as plt
import numpy as np

from mvalib import (
    check,
    choice,
    compare,
    explore,
    failed_case,
    hint,
    log_slider,
    needs,
    progress,
    slider,
)
from mvalib.plots.style import use_style

use_style()
