"""How each vision engine's time and memory grow: `python -m benchmarks.scaling`.

The same colour photograph is tiled to 3 and to 12 megapixels, so that the larger has four times of
everything. Memory is the peak of what the call allocates, its result included. The last column is
the time that a user waits for the larger one; all the others are on one thread.
"""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import click
import numpy as np
from skimage import data

from benchmarks.timing import one_thread, seconds
from mvalib.vision.blobs import dog_blobs, log_blobs
from mvalib.vision.daisy import daisy
from mvalib.vision.gabor import gabor_bank, gabor_energy
from mvalib.vision.hog import hog
from mvalib.vision.scan import Scanner, scan, template_shape
from mvalib.vision.sift import sift

SCANNER, SIGMAS = Scanner((64, 64)), 2 * 1.3 ** np.arange(10)
ENGINES: dict[str, Callable[[np.ndarray], object]] = {
    "hog": hog,
    "scan": lambda image: scan(image, SCANNER, np.ones(template_shape(SCANNER))),
    "log_blobs": partial(log_blobs, sigmas=SIGMAS),
    "dog_blobs": partial(dog_blobs, sigmas=SIGMAS),
    "gabor_bank": gabor_bank,
    "gabor_energy": gabor_energy,
    "daisy": daisy,
    "sift": sift,
}


def cost(job: Callable[[], object]) -> tuple[float, float]:
    """Seconds of CPU and megabytes, on one thread."""
    with one_thread():
        tracemalloc.start()
        job()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        start = time.process_time()
        job()
        return time.process_time() - start, peak / 1e6


def main() -> None:
    small = np.tile(data.astronaut()[:500, :500], (3, 4, 1))
    large = np.tile(small, (2, 2, 1))
    click.echo(f"{'':13}{'3 megapixels':>18}{'12 megapixels':>19}{'growth':>18}  default threads")
    for name, engine in ENGINES.items():
        (s, mb), (S, MB) = cost(partial(engine, small)), cost(partial(engine, large))
        click.echo(
            f"{name:13}{s:8.3f} s{mb:5.0f} MB{S:8.3f} s{MB:6.0f} MB{S / s:11.1f}×{MB / mb:5.1f}×"
            f"{seconds(partial(engine, large)):15.3f} s"
        )


if __name__ == "__main__":
    main()
