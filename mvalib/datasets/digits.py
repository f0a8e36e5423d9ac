"""5,000 of the handwritten digits of MNIST (LeCun, Cortes and Burges)."""

from functools import cache
from pathlib import Path

import numpy as np

from mvalib.datasets import fetching


@cache
def _table(path: Path) -> np.ndarray:
    return np.loadtxt(path, delimiter=",", dtype=np.uint8)


def load_digits() -> tuple[np.ndarray, np.ndarray]:
    """Images (5000, 28, 28) in [0, 1], white on black, and labels, sorted: 500 of each digit.

    Raises `Unavailable` if the data is not here and cannot be fetched.
    """
    table = _table(fetching.folder("digits") / "mnist_5k.csv.gz")
    return table[:, :-1].reshape(-1, 28, 28) / 255, table[:, -1].astype(int)
