"""Keep the cases of checks away from scores whose sign a correct solver could change."""

import numpy as np

from mvalib.svm import kernel_svm


def scores_and_doubt(
    G: np.ndarray, y: np.ndarray, G_new: np.ndarray, C: float
) -> tuple[np.ndarray, float]:
    """An SVM's scores, and the width of the range of intercepts that are all optimal."""
    alpha, b = kernel_svm(G, y, C)
    on_edge = y - G @ (alpha * y)
    above_zero, below_bound = alpha > 1e-4 * C, alpha < (0.5 - 1e-4) * C
    lowest = on_edge[np.where(y > 0, below_bound, above_zero)].max()
    highest = on_edge[np.where(y > 0, above_zero, below_bound)].min()
    return G_new @ (alpha * y) + b, abs(highest - lowest)
