# %% [markdown]
# # Lab 1: regression and regularization
#
# A model with enough freedom can pass through every sample that you give it, and still be useless
# on the next one. In this lab you will make that happen, find out why it does, and build the tools
# that prevent it. All the data is synthetic, so you can always hold a result against the truth.
#
# **By the end you will be able to**
#
# - fit a linear model by least squares, even with more unknowns than samples;
# - say why a classifier needs another loss, and minimise the logistic one by Newton's method;
# - tame a fit with ridge or the lasso, and say what each does to the weights;
# - choose the strength of the penalty by cross-validation, and split an error into its causes.
#
# **Time.** The core, exercises 1.1 to 1.12, takes about 6 hours. The times are estimates from the
# length of the text and of the answers, so do not worry if yours differ. Exercises 1.13 to 1.15 go
# further: they are optional, and make up for points lost in the core.
#
# ## How to work
#
# 1. Run the cells in order with Shift+Enter, starting with the one below.
# 2. In each exercise, replace `raise NotImplementedError()` by your code. Keep the function's name
#    and its arguments. You may add cells, helper functions and imports wherever you like. If you
#    cannot start, work the docstring's example on paper, or run `hint("ridge")` in a new cell, with
#    the name that the exercise's `check` uses. Hints cost no points.
# 3. Run the `check(...)` cell under it. If your answer is wrong, it tells you on what input, and
#    usually why. Grading runs the same kinds of case on other numbers.
# 4. Look at the picture: yours is drawn beside the target. If you are stuck, move on. A mistake
#    costs points once, not again in each later exercise that calls the function.
# 5. To answer a written question, click once on `YOUR ANSWER HERE` and press Enter. When a text
#    cursor blinks in the cell, replace those words by a few sentences, and press Shift+Enter.
#    (Without that cursor, JupyterLab takes letters as commands.) The questions in **bold** are for
#    you to think about, and are not marked.
# 6. A check takes a few seconds at most. It stops a loop that never ends, and says so. To stop
#    any other cell, press ■ in the toolbar.
#
# **Notation.** `X` has shape `(N, K)`: $N$ samples, one in each row, of $K$ features. Losses are
# sums over the samples, not means. Variances divide by $N$.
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
