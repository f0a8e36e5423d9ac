# %% [markdown]
# # Project: the three labs on real data
#
# In the labs the data was synthetic, and you knew the truth. Here it is real: faces, handwriting,
# photographed textures, a stereo pair, a forest seen from the air. The code that runs on it is
# yours, read from your saved lab notebooks. What is new is the work around that code: making
# features, keeping a test set clean, and telling a real difference from luck.
#
# | Part | Question | Uses | Time |
# | --- | --- | --- | --- |
# | A | Can 625 weights be learned from 60 images of faces and non-faces? | labs 1, 3 | 2 hours |
# | B | What matters more for digits and textures: features or classifier? | labs 1-3 | 5 hours |
# | C | How many SIFT matches are right, and can they stitch a mosaic? | lab 3 | 2½ hours |
# | D | How do you train a detector when nearly all is background? | labs 2, 3 | 3 hours |
# | Challenge | How well can you find trees in aerial photographs? | anything | 6 hours |
#
# ## How to work
#
# 1. Keep this notebook in the same folder as `lab1.ipynb`, `lab2.ipynb` and `lab3.ipynb`, or keep
#    those in `../lab1/` and its siblings. **Save** a lab, and the next call here uses the new code.
#    Only core exercises are used. If one is blank, fails its check or is too slow for real data, a
#    **stand-in** from a library does its work. The line under each result says whose code made it.
# 2. Exercises work as in the labs: replace `raise NotImplementedError()`, then run `check(...)`.
#    The checks use synthetic inputs, so they need no data. If you cannot start an exercise, run
#    `hint("gist")` in a new cell, with the name that its `check` uses.
# 3. Do the parts in any order. After a restart, run a part from its own first cell. A cell that
#    prints ⏳ is waiting for an exercise of that part, or for data, and says which. Go on, and run
#    it again when you have it.
# 4. In grading, the reference answers stand in for your lab functions. A mistake in a lab is not
#    paid for twice.
# 5. Each part ends in a written analysis. Argue from the numbers and pictures that you got, and
#    quote them. "It did not help" is a result.
#
# **Data.** The faces, textures, stereo pair and photographs come with scikit-image. The digits and
# the trees are in the course's handout; without it, they are downloaded once, on first use. Each
# part credits the makers of its data.
#
# **One rule, everywhere.** A test image may be used for one thing: to measure a finished method.
# It has no say in a mean, a basis, a vocabulary, a λ, or which method you keep. Part B shows what
# happens otherwise.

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
    mylabs,
    needs,
    progress,
    slider,
)
from mvalib.plots.style import use_style

use_style()

# %% [markdown]
# These are the lab functions that the project uses. The cell says where it found each, or why not.

# %%
from mvalib.mylabs import (
    average_precision,
    box_iou,
    error_rate,
    gabor_kernel,
    hog_blocks,
    k_folds,
    knn_predict,
    lasso,
    least_squares,
    linear_kernel,
    logistic_newton,
    mark_hits,
    non_max_suppression,
    normalise_patches,
    one_vs_one,
    orientation_histograms,
    precision_recall,
    predict_labels,
    ratio_test_matches,
    rbf_kernel,
    ridge,
    scan_level,
)

mylabs.report()
