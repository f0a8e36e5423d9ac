"""Gabor kernels, what they pass, and what they make of stripes and textures."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from mvalib.plots import images
from mvalib.plots.style import BLUE, MODEL, SKY, TRUTH, class_colour


def mosaic(image: np.ndarray, labels: np.ndarray) -> None:
    """A mosaic of textures, and the histogram of grey levels in each of them."""
    _, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.3))
    images.show(left, image, "four textures")
    for label, name in enumerate(("top left", "top right", "bottom left", "bottom right")):
        greys, colour = image[labels == label], class_colour(label)
        right.hist(greys, 20, (0, 1), density=True, histtype="step", color=colour, label=name)
    right.set(xlabel="grey level", ylabel="density", xlim=(0, 1.15))
    right.legend(loc="upper right")
    plt.show()


def even_and_odd(axes: np.ndarray, kernel: np.ndarray) -> None:
    """The real and imaginary parts of a kernel, on one scale."""
    peak = float(np.abs(kernel).max())
    images.signed(axes[0], kernel.real, f"even part: {kernel.real.max():.4f} at most", peak)
    images.signed(axes[1], kernel.imag, "odd part (orange is positive)", peak)


def tuning(axes: np.ndarray, kernel: np.ndarray) -> None:
    """The even part of a kernel, and the modulus of its Fourier transform."""
    images.signed(axes[0], kernel.real, "even part")
    axes[0].set(xlim=len(kernel) // 2 + np.array([-18.5, 18.5]))
    axes[0].set(ylim=len(kernel) // 2 + np.array([18.5, -18.5]))
    gain = np.abs(np.fft.fftshift(np.fft.fft2(kernel, (129, 129))))
    axes[1].imshow(gain, cmap="magma", vmin=0, vmax=1, extent=(-np.pi, np.pi, np.pi, -np.pi))
    axes[1].plot(0, 0, "+", color=SKY)
    axes[1].set(xlabel="frequency along x", ylabel="frequency along y")
    axes[1].set(xticks=[-3, 0, 3], yticks=[-3, 0, 3])
    axes[1].set_title(f"gain; on a flat image (+) it is {abs(kernel.sum()):.3f}")


def demodulated(
    axes: np.ndarray, envelope: np.ndarray, phase: np.ndarray, amplitude: np.ndarray
) -> None:
    """Envelope and phase, and their middle row against half of the true amplitude."""
    images.show(axes[0], envelope, "envelope", (0, 0.2), "magma")
    images.show(axes[1], phase, "phase, from −π to π", (-np.pi, np.pi), "twilight")
    middle = len(envelope) // 2
    axes[2].plot((envelope * np.cos(phase))[middle], color=BLUE, linewidth=0.7, label="even")
    axes[2].plot(envelope[middle], color=MODEL, label="envelope")
    axes[2].plot(amplitude[middle] / 2, "--", color=TRUTH, label="true A/2")
    axes[2].set(xlabel="column", ylabel="response", title="the middle row", ylim=(-0.3, 0.22))
    axes[2].legend(loc="lower center", ncols=3, columnspacing=0.7, handlelength=1.2, fontsize=8)


def bank(ax: Axes, envelopes: np.ndarray, omegas: Sequence[float]) -> None:
    """A grid of envelopes, (frequencies, angles, H, W): one row for each frequency."""
    _, count, rows, cols = envelopes.shape
    framed = np.pad(envelopes, [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=np.nan)
    images.show(ax, np.block([list(row) for row in framed]), "", (0, 0.12), "magma")
    ax.set_xticks((cols + 2) * (np.arange(count) + 0.5))
    ax.set_xticklabels([f"θ = {180 * k / count:.0f}°" for k in range(count)])
    ax.set_yticks((rows + 2) * (np.arange(len(omegas)) + 0.5), [f"ω = {w}" for w in omegas])


def segmentations(truth: np.ndarray, found: dict[str, np.ndarray]) -> None:
    """The true labels, and each labelling with the share of pixels that it gets right."""
    colours = np.array([to_rgb(class_colour(label)) for label in range(truth.max() + 1)])
    titled = {f"{name}: {np.mean(got == truth):.0%} right": got for name, got in found.items()}
    images.row({title: colours[got] for title, got in ({"truth": truth} | titled).items()})
