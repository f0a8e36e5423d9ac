"""Log-polar samples of an image, and the magnitudes of their Fourier transform."""

from collections.abc import Sequence

import numpy as np

from mvalib.plots import images

_HIGHEST = 8


def samples_and_spectra(axes: np.ndarray, results: Sequence[tuple[np.ndarray, np.ndarray]]) -> None:
    """For the original and then a changed view: the samples, and the lowest frequencies."""
    names = ("original", "changed")
    for k, (name, (samples, descriptor)) in enumerate(zip(names, results, strict=True)):
        images.show(axes[k], samples, f"samples, {name}")
        axes[k].set(xlabel="angle θ", ylabel="← log r")
        low = np.arange(-_HIGHEST, _HIGHEST + 1)
        images.show(axes[2 + k], descriptor[np.ix_(low, low)], f"descriptor, {name}", None, "magma")
        axes[2 + k].set(xlabel="frequency in θ", ylabel="frequency in log r")
        for ticks in (axes[2 + k].set_xticks, axes[2 + k].set_yticks):
            ticks([0, _HIGHEST, 2 * _HIGHEST], [f"−{_HIGHEST}", "0", f"{_HIGHEST}"])
