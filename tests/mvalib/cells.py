"""Run code as the cells of a notebook would."""

import matplotlib
import numpy as np

import mvalib

matplotlib.use("agg")


def run(*cells):
    namespace = {"np": np, **{name: getattr(mvalib, name) for name in mvalib.__all__}}
    for cell in cells:
        exec(cell, namespace)
    return namespace
