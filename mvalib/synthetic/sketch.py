"""Paint flat grey shapes with smooth edges. A place is the complex number col + j row."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

# Shapes are painted this many times too large and then averaged, or their edges would be stairs.
_FINE = 3
_SCRAPS = (
    np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * 0.8,
    np.array([-1.6 - 0.2j, 1.6 - 0.2j, 1.6 + 0.2j, -1.6 + 0.2j]),
    np.array([-1.2 + 0.6j, 1.2 + 0.6j, -0.7j]),
    np.exp(2j * np.pi * np.arange(20) / 20) * 0.8,
)


class Sketch:
    """A canvas. Places are on pixel edges, as boxes are."""

    def __init__(self, shape: tuple[int, int], grey: float) -> None:
        self.shape = shape
        self._canvas = Image.new("F", (_FINE * shape[1], _FINE * shape[0]), grey)
        self._pen = ImageDraw.Draw(self._canvas)

    def polygon(self, corners: np.ndarray, grey: float) -> None:
        self._pen.polygon((_FINE * corners).view(float).tolist(), fill=float(grey))

    def scatter(
        self,
        rng: np.random.Generator,
        count: int,
        radii: tuple[float, float],
        greys: tuple[float, float],
    ) -> None:
        """Squares, bars, triangles and discs anywhere, at any angle, the largest at the back."""
        centres = rng.uniform(0, self.shape[1], count) + 1j * rng.uniform(0, self.shape[0], count)
        sizes = np.sort(np.exp(rng.uniform(np.log(radii[0]), np.log(radii[1]), count)))[::-1]
        poses = sizes * np.exp(2j * np.pi * rng.random(count))
        kinds, shades = rng.integers(len(_SCRAPS), size=count), rng.uniform(*greys, count)
        for centre, pose, kind, shade in zip(centres, poses, kinds, shades, strict=True):
            self.polygon(centre + pose * _SCRAPS[kind], shade)

    def image(self) -> np.ndarray:
        """The picture, with the slight blur of a lens."""
        return ndimage.gaussian_filter(np.asarray(self._canvas.reduce(_FINE), dtype=float), 0.6)
