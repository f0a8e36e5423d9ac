"""The dense engines beside their peers: HOG, the Gabor bank, blobs and DAISY.

Both sides get a float32 image, and must return the same numbers before they are timed.
"""

from collections.abc import Iterator
from functools import partial
from unittest.mock import patch

import numpy as np
from skimage import feature

from benchmarks.photographs import photographs
from benchmarks.timing import Row, engine_rows
from mvalib.vision import gabor
from mvalib.vision.blobs import dog_blobs, log_blobs
from mvalib.vision.daisy import daisy
from mvalib.vision.hog import hog
from mvalib.vision.images import as_grey

THRESHOLD, RATIO = 0.1, 1.3
LOG_SIGMAS, DOG_SIGMAS = np.linspace(2, 20, 10), 2 * RATIO ** np.arange(10)


def _images() -> dict[str, np.ndarray]:
    return {size: as_grey(image) for size, image in photographs().items()}


def _agreement(ours: np.ndarray, peer: np.ndarray, tolerance: float = 1e-5) -> str:
    gap = abs(ours - peer.reshape(ours.shape)).max()
    if not gap < tolerance:
        raise AssertionError(f"The two results differ by {gap:.2g}.")
    return f"equal to {gap:.0e}"


def hog_rows() -> Iterator[Row]:
    for size, image in _images().items():
        # The peer averages over the 64 pixels of a cell, where ours sums.
        ours, peer = partial(hog, image), partial(feature.hog, 64 * image, 9, (8, 8), (2, 2))
        yield from engine_rows(
            "hog", size, ours, peer, f"scikit-image; {_agreement(ours(), peer())}"
        )


def _opencv_bank(image: np.ndarray, separable: bool) -> np.ndarray:
    """(frequencies, angles, real and imaginary part, H, W). OpenCV correlates, so x is flipped."""
    import cv2

    filtered = partial(cv2.sepFilter2D, image, -1, borderType=cv2.BORDER_REFLECT)
    bank = np.empty((len(gabor.FREQUENCIES), len(gabor.ANGLES), 2, *image.shape), np.float32)
    for omega, responses in zip(gabor.FREQUENCIES, bank, strict=True):
        sigma = np.pi / omega
        x = -np.arange(-np.ceil(3 * sigma), np.ceil(3 * sigma) + 1)
        for theta, (even, odd) in zip(gabor.ANGLES, responses, strict=True):
            a, b = (
                np.exp(-(x**2) / (2 * sigma**2) + 1j * omega * x * wave(theta))
                / (np.sqrt(2 * np.pi) * sigma)
                for wave in (np.cos, np.sin)
            )
            if separable:
                np.subtract(filtered(a.real, b.real), filtered(a.imag, b.imag), out=even)
                np.add(filtered(a.real, b.imag), filtered(a.imag, b.real), out=odd)
                continue
            kernel = np.outer(b, a)
            for part, out in ((kernel.real, even), (kernel.imag, odd)):
                cv2.filter2D(image, -1, part.astype(np.float32), out, borderType=cv2.BORDER_REFLECT)
    return bank


def gabor_rows(separable: bool) -> Iterator[Row]:
    row, name = ("gabor_separable", "sepFilter2D") if separable else ("gabor", "filter2D")
    for size, image in _images().items():
        ours, peer = partial(gabor.gabor_bank, image), partial(_opencv_bank, image, separable)
        parts = peer()
        note = f"OpenCV {name}; {_agreement(ours(), parts[:, :, 0] + 1j * parts[:, :, 1])}"
        yield from engine_rows(row, f"{size}, 4 × 6 filters", ours, peer, note)


def _same_blobs(ours: np.ndarray, peer: np.ndarray) -> str:
    mine, theirs = ({(*blob[:2], round(float(blob[2]), 2)) for blob in b} for b in (ours, peer))
    # Rounding decides a few near-ties between neighbouring pixels.
    if len(mine & theirs) < 0.99 * max(len(mine), len(theirs)):
        raise AssertionError(f"{len(mine ^ theirs)} of {len(mine)} blobs differ.")
    return f"scikit-image; {len(mine & theirs)} blobs in common, of {len(mine)} and {len(theirs)}"


def blob_rows() -> Iterator[Row]:
    """Ours keeps overlapping blobs, so the peer is spared its slow pruning of them."""
    with patch("skimage.feature.blob._prune_blobs", lambda blobs, *_, **__: blobs):
        for size, image in _images().items():
            ours = partial(log_blobs, image, LOG_SIGMAS, THRESHOLD)
            peer = partial(feature.blob_log, image, 2, 20, 10, THRESHOLD)
            note = _same_blobs(ours(), peer())
            yield from engine_rows("blobs", f"{size}, LoG", ours, peer, note)
            # The peer divides a layer by k - 1, not ln k, and names it after its lower σ.
            ours = partial(dog_blobs, image, DOG_SIGMAS, THRESHOLD * (RATIO - 1) / np.log(RATIO))
            peer = partial(feature.blob_dog, image, 2, 20, RATIO, THRESHOLD)
            note = _same_blobs(ours(), peer() * [1, 1, np.sqrt(RATIO)])
            yield from engine_rows("blobs", f"{size}, DoG", ours, peer, note)


def daisy_rows() -> Iterator[Row]:
    for size, image in _images().items():
        ours, peer = partial(daisy, image), partial(feature.daisy, image, normalization="daisy")
        mine = ours()
        # The peer adds 1e-10 to every bin. That shows where the image is nearly flat, and where
        # it is flat the peer's histogram is uniform and ours is zero.
        textured = np.linalg.norm(mine.reshape(-1, 8), axis=1) > 0.9999999
        note = _agreement(mine.reshape(-1, 8)[textured], peer().reshape(-1, 8)[textured], 1e-3)
        yield from engine_rows("daisy", size, ours, peer, f"scikit-image; {note}")


ROWS = {
    "hog": hog_rows,
    "gabor": partial(gabor_rows, separable=False),
    "gabor_separable": partial(gabor_rows, separable=True),
    "blobs": blob_rows,
    "daisy": daisy_rows,
}
