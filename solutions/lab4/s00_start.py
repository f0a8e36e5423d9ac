# %% [markdown]
# # Lab 4: structured models
#
# A classifier gives one label to one sample. Many questions in vision have a whole structure for an
# answer: a letter for each position in a word, a place for each part of a body, a depth for each
# pixel. Deciding each piece alone is easy and often wrong, because the pieces constrain each other.
# Trying every combination is right and takes forever. This lab is about the algorithms in between.
# You will test each against brute force on a small problem, and then run it on a problem that brute
# force cannot touch.
#
# **By the end you will be able to**
#
# - compute posteriors in a Bayesian network and a hidden Markov model, and train the latter;
# - place the parts of a deformable model exactly, in time linear in the number of pixels;
# - train an SVM whose samples have hidden variables, or whose labels are sequences;
# - find the best of millions of boxes by branch and bound;
# - minimise the energy of a Markov random field, and prove how near the optimum you are;
# - label body parts in a depth image, and compute depth from a real stereo pair.
#
# **Time.** Allow about 16 hours, in four sittings: sections 1 and 2, sections 3 to 5, sections 6
# and 7, and sections 8 and 9. This is an estimate, which counts 10 to 15 minutes to read each
# derivation, 10 to 40 for each function by its length, and 10 for each written question.
#
# **What you need.** You should know conditional probability, and the SVM and its subgradient from
# lab 2. The notebook uses no code from another lab.
#
# ## How to work
#
# 1. Run the cells in order with Shift+Enter, starting with the one below.
# 2. In each exercise, first work the example in the docstring on paper. Then replace
#    `raise NotImplementedError()` by your code. Plain loops are fast enough everywhere. Do not
#    change the arrays or lists that a function is given: work on a copy.
# 3. Run the `check(...)` cell under it. If your answer is wrong, it tells you on what input, and
#    usually why. Where several answers are equally good, it accepts any of them.
# 4. If you cannot start, call `hint` with the name that is in the check, as in
#    `hint("joint_table")`. For the next hint, call `hint("joint_table", 2)`. Hints cost no points.
# 5. To answer a written question, click once on `YOUR ANSWER HERE` and press Enter. When a text
#    cursor blinks in the cell, replace those words by a few sentences, and press Shift+Enter. The
#    questions in **bold** are for you to think about, and are not marked.
#
# **Notation.** States, labels and positions count from 0. A **score** is to be maximised, and a
# **cost** or an **energy** is to be minimised. Points are `(row, col)`.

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
