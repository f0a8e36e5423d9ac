# %% [markdown]
# # Lab 2: SVMs and kernels
#
# Many lines separate two classes. Which one should you trust? And what if no line does? This lab
# answers both questions with one machine, which you will build piece by piece. Nearest neighbours
# work, but keep all the data. The perceptron finds some line, and the margin picks one. The hinge
# loss tolerates noise. Kernels bend the boundary, cross-validation says how far, and two-class
# machines combine to tell many classes apart. The data lies in the plane, so you can see it all.
#
# **By the end you will be able to**
#
# - classify by nearest neighbours, and compute all the distances with one matrix product;
# - derive the support vector machine (SVM) from the margin, and train it with your own solver;
# - derive its dual, and read from the dual weights which samples matter;
# - say what a kernel is, and test whether a similarity can be one;
# - recognise under- and overfitting in $C$ and $\sigma$, and choose both by cross-validation.
#
# **Time.** The core, exercises 2.1 to 2.12, takes about 6 hours; the end of section 3 is a good
# place for a break. Exercises 2.13 to 2.17 go further, in 3 hours: they are optional, and make up
# for points lost in the core. The project uses your functions, so keep this notebook.
#
# **How to work.** As in lab 1: run the cells in order, replace each `raise NotImplementedError()`
# by your code, run the `check(...)` under it, and hold your picture against the target. If you are
# stuck, move on. A mistake costs points once, not again in each exercise that calls the function.
# If you cannot start an exercise, run `hint("perceptron")` in a new cell, with the name that its
# `check` uses.
#
# **Notation.** `X` has shape `(N, K)`, one training sample in each row, and `Z` has shape `(M, K)`
# and holds the points to classify. With two classes the labels are $-1$ and $+1$. A classifier
# computes a **score** $f(x)$ and predicts its sign; a score of exactly 0 predicts $+1$. Losses are
# sums over the samples, not means, and the intercept $b$ is never penalised.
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
from mvalib.plots import classifiers, machines
from mvalib.plots.classifiers import GRID
from mvalib.plots.style import use_style
from mvalib.synthetic import points

use_style()
