# %% tags=["source-only"]
import numpy as np

# %% [markdown]
# ### Exercise 3.11: the ratio test


# %% exercise="ratio_test_matches"
def ratio_test_matches(A: np.ndarray, B: np.ndarray, ratio: float = 0.8) -> np.ndarray:
    """The pairs (i, j) such that B[j] is the nearest to A[i], and clearly so: d₁ < ratio · d₂.

    A : (N, K) and B : (M, K) descriptors, floats.  ratio : at most 1.
    Returns (number of matches, 2) integers, by increasing i.

    >>> B = np.array([[0.0], [4.0], [10.0]])
    >>> ratio_test_matches(np.array([[9.0], [2.1], [1.0]]), B, 0.8)
    array([[0, 2],
           [2, 0]])
    """
    ### BEGIN SOLUTION
    if len(B) < 2:
        return np.empty((0, 2), dtype=int)
    squared = (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T
    two_nearest = np.argpartition(squared, 1, axis=1)[:, :2]
    d1, d2 = np.linalg.norm(A[:, None] - B[two_nearest], axis=2).T
    clear = np.flatnonzero(d1 < ratio * d2)
    return np.column_stack([clear, two_nearest[clear, 0]])
    ### END SOLUTION
