"""ResNet-18 (He, Zhang, Ren and Sun, 2016) as lab 5's layers, and a fast way to run it."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole
from mvalib.vision.convolution import Convolution, max_pool
from mvalib.vision.images import as_float
from mvalib.vision.resampling import resize
from mvalib.vision.threads import map_in_threads, thread_count

Fold = Callable[..., tuple[np.ndarray, np.ndarray]]
# Of the red, green and blue values of ImageNet. The weights expect inputs standardised by these.
MEAN = np.array([0.485, 0.456, 0.406], np.float32)
DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)
STAGES = 4
# Images go through the network in groups of about this many pixels, which bounds the memory.
_PIXELS_AT_ONCE = 450_000


def standardised(image: ArrayLike) -> np.ndarray:
    """A grey or colour image as the network expects it: (rows, cols, 3) float32."""
    return (np.atleast_3d(as_float(image)) - MEAN) / DEVIATION


def central_square(image: ArrayLike, side: int = 224) -> np.ndarray:
    """The largest square in the middle of an image, resized to `side` pixels."""
    require_whole(side=side)
    pixels = as_float(image)
    short = min(pixels.shape[:2])
    top, left = ((length - short) // 2 for length in pixels.shape[:2])
    return resize(pixels[top : top + short, left : left + short], (side, side))


def _folded(W: np.ndarray, b: np.ndarray, *norm: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    gain, shift, centre, spread = norm
    gain = gain * (spread + 1e-5) ** -0.5
    return gain * W, shift - gain * (centre - b)


def resnet_layers(weights: Mapping[str, np.ndarray], fold: Fold = _folded) -> list[tuple]:
    """The 13 layers: convolution, ReLU, pooling, eight residual blocks, the mean, and a linear one.

    `fold(W, b, gamma, beta, mean, variance)` merges a batch normalisation into its convolution.
    """

    def convolution(name: str, norm: str, stride: int) -> tuple:
        W = np.ascontiguousarray(weights[f"{name}.weight"].transpose(2, 3, 1, 0))
        parts = (weights[f"{norm}.{x}"] for x in ("weight", "bias", "running_mean", "running_var"))
        merged = fold(W, np.zeros(W.shape[3], np.float32), *parts)
        return ("conv", *(np.asarray(array, np.float32) for array in merged), stride, len(W) // 2)

    layers = [convolution("conv1", "bn1", 2), ("relu",), ("pool", 3, 2, 1)]
    for stage in range(1, STAGES + 1):
        for block in (0, 1):
            at, stride = f"layer{stage}.{block}", 2 if stage > 1 and block == 0 else 1
            first = convolution(f"{at}.conv1", f"{at}.bn1", stride)
            branch = [first, ("relu",), convolution(f"{at}.conv2", f"{at}.bn2", 1)]
            names = f"{at}.downsample.0", f"{at}.downsample.1"
            layers.append(("residual", branch, [convolution(*names, 2)] if stride == 2 else []))
    return [*layers, ("mean",), ("linear", weights["fc.weight"].T, weights["fc.bias"])]


class _Block:
    """A residual block: two convolutions, added to the input or to its own convolution."""

    def __init__(self, branch: list[tuple], shortcut: list[tuple]) -> None:
        self.first, self.second = Convolution(*branch[0][1:]), Convolution(*branch[2][1:])
        self.shortcut = Convolution(*shortcut[0][1:]) if shortcut else None

    def __call__(self, X: np.ndarray) -> np.ndarray:
        shortcut = self.shortcut(X) if self.shortcut else X
        return self.second(self.first(X, relu=True), shortcut, relu=True)


class ResNet:
    """The network of `mvalib.datasets.pretrained.load_resnet_weights()`, ready to run.

    Its methods take standardised images of any one size, (N, rows, cols, 3), and return float32.
    """

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        stem, _, _, *blocks, _, (_, self._W, self._b) = resnet_layers(weights)
        self._stem = Convolution(*stem[1:])
        self._blocks = [_Block(*block[1:]) for block in blocks]

    def stages(self, X: ArrayLike, last: int = STAGES) -> list[np.ndarray]:
        """The feature maps after stages 1 to `last`.

        They have 64, 128, 256 and 512 channels, at strides of 4, 8, 16 and 32 pixels.
        """
        batch = np.asarray(X)
        if batch.ndim != 4 or batch.shape[3] != 3 or not batch.size:
            raise UserError(
                f"The images have shape {batch.shape}, expected (N, rows, cols, 3). "
                "For one image, pass standardised(image)[None]."
            )
        if batch.dtype.kind != "f" or not np.isfinite(batch).all():
            raise UserError("The images must be finite floats: pass each through standardised.")
        if last not in range(1, STAGES + 1):
            raise UserError(f"ResNet-18 has stages 1 to {STAGES}, and no stage {last!r}.")
        maps_of, threads = partial(self._maps, last=int(last)), thread_count()
        turns = -(-batch[..., 0].size // (threads * _PIXELS_AT_ONCE))
        parts = np.array_split(batch, min(len(batch), threads * turns))
        # One image is left to BLAS's own threads: its layers are too short to share out.
        groups = map_in_threads(maps_of, parts) if len(parts) > 1 else [maps_of(batch)]
        return [np.concatenate(maps) for maps in zip(*groups, strict=True)]

    def _maps(self, X: np.ndarray, last: int) -> list[np.ndarray]:
        # ReLU and the maximum commute, and after pooling there is a quarter as much to do.
        maps = [max_pool(self._stem(X), 3, 2, 1).clip(0, np.inf)]
        for stage in range(last):
            maps.append(self._blocks[2 * stage + 1](self._blocks[2 * stage](maps[-1])))
        return maps[1:]

    def logits(self, X: ArrayLike) -> np.ndarray:
        """The score of each of ImageNet's classes: (N, 1000)."""
        return np.einsum("nc,cf->nf", self.stages(X)[-1].mean(axis=(1, 2)), self._W) + self._b
