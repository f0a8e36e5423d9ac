# %% [markdown]
# # Lab 5: deep learning and detection
#
# In lab 3 you designed features by hand, and learned only the classifier on top of them. A deep
# network learns the features too. In this lab you write such a network in numpy, one layer at a
# time, and derive every gradient yourself. Your layers then read handwritten digits, run a real
# ResNet-18 on a photograph of your own, and find trees in aerial images. At each of these steps you
# measure whether the learned features really beat the designed ones.
#
# **By the end you will be able to**
#
# - derive the backward pass of a layer, and check it numerically;
# - train a convolutional network with minibatches and Adam;
# - say what initialisation, batch normalisation, residual blocks and augmentation are each for;
# - reuse a pretrained network for a new task, and turn a classifier into a detector.
#
# **Time.** Allow about 12 hours, in three sittings: sections 1 to 3, sections 4 to 6, and the rest.
# That counts 100 words of lesson a minute, 10 to 25 minutes for each function, and 10 minutes for
# each written answer. It is an estimate, and has not been timed with a class. Exercise 5.15 goes
# further: it is optional, and makes up for points lost elsewhere.
#
# **What you need.** A laptop's processor is enough, and PyTorch is not required. Sections 7 to 9
# use real data and 47 MB of trained weights, which come with your handout or are fetched once.
# Without them those demonstrations say so, and you can still do every exercise. The last experiment
# calls your `average_precision` from lab 3, so keep `lab3.ipynb` in this folder.
#
# ## How to work
#
# 1. Run the cells in order with Shift+Enter, starting with the one below.
# 2. In each exercise, replace `raise NotImplementedError()` by your code. Trace the example in the
#    docstring on paper first. Do not change the arrays that a function is given.
# 3. Run the `check(...)` cell under it. If you cannot start, call `hint` with the same name, as in
#    `hint("cross_entropy")`. For the next hint, call `hint("cross_entropy", 2)`.
# 4. Plain loops earn all the points, but a network calls its layers thousands of times. Once your
#    loops pass, try to replace them by operations on whole arrays.
# 5. To answer a written question, click once on `YOUR ANSWER HERE` and press Enter. When a text
#    cursor blinks in the cell, replace those words by a few sentences, and press Shift+Enter. The
#    questions in **bold** are for you to think about, and are not marked.
#
# **Notation.** The first axis of an array counts the $N$ samples. A batch of images has the shape
# `(N, rows, cols, C)`, with its $C$ **channels** last. For any array `X`, the name `dX` means the
# gradient of the loss $L$ with respect to `X`: it has the shape of `X`, and holds
# $\partial L / \partial X_{ij}$ at `[i, j]`. Unlike in the earlier labs, the loss is the **mean**
# over the samples, so that one learning rate suits batches of any size.

# %%
import time
from collections.abc import Callable
from functools import cache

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
    with_stand_in,
)
from mvalib.plots import galleries, images, networks
from mvalib.plots.style import use_style

use_style()
