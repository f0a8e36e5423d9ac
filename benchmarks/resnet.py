"""ResNet-18 in numpy beside PyTorch on the processor, for one image and for a batch.

The peer is the network as PyTorch's users run it: eager, in inference mode, and with the
channels last in memory, which is its quicker layout.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib.util import find_spec

import numpy as np

from benchmarks.timing import Row, engine_rows
from mvalib.datasets.pretrained import load_resnet_weights
from mvalib.errors import Unavailable
from mvalib.vision.resnet import ResNet


def pytorch_network(weights: Mapping[str, np.ndarray]) -> Callable[[np.ndarray], np.ndarray]:
    """ResNet-18 from the published arrays, as a function from (N, rows, cols, 3) to scores."""
    import torch
    from torch.nn import functional

    w = {name: torch.from_numpy(array) for name, array in weights.items()}
    w |= {n: t.contiguous(memory_format=torch.channels_last) for n, t in w.items() if t.ndim == 4}

    def unit(x: torch.Tensor, conv: str, norm: str, stride: int) -> torch.Tensor:
        filters = w[f"{conv}.weight"]
        x = functional.conv2d(x, filters, stride=stride, padding=filters.shape[-1] // 2)
        statistics = w[f"{norm}.running_mean"], w[f"{norm}.running_var"]
        return functional.batch_norm(x, *statistics, w[f"{norm}.weight"], w[f"{norm}.bias"])

    @torch.inference_mode()
    def logits(X: np.ndarray) -> np.ndarray:
        x = unit(torch.from_numpy(X).permute(0, 3, 1, 2), "conv1", "bn1", 2)
        x = functional.max_pool2d(x.relu_(), 3, 2, 1)
        for at in (f"layer{stage}.{block}" for stage in (1, 2, 3, 4) for block in (0, 1)):
            shrinks = f"{at}.downsample.0.weight" in w
            y = unit(x, f"{at}.conv1", f"{at}.bn1", 2 if shrinks else 1).relu_()
            y = unit(y, f"{at}.conv2", f"{at}.bn2", 1)
            y += unit(x, f"{at}.downsample.0", f"{at}.downsample.1", 2) if shrinks else x
            x = y.relu_()
        return functional.linear(x.mean((2, 3)), w["fc.weight"], w["fc.bias"]).numpy()

    return logits


def pytorch_logits(weights: Mapping[str, np.ndarray], X: np.ndarray) -> np.ndarray:
    """PyTorch's scores for one batch of images."""
    return pytorch_network(weights)(X)


def rows() -> Iterator[Row]:
    try:
        if find_spec("torch") is None:
            raise Unavailable("PyTorch is not installed.")
        weights = load_resnet_weights()
    except Unavailable as error:
        print(f"Skipping resnet. {error}", file=sys.stderr)
        return
    import torch

    network, theirs = ResNet(weights), pytorch_network(weights)
    for count in (1, 16):
        X = np.random.default_rng(0).normal(size=(count, 224, 224, 3)).astype(np.float32)
        ours, peer = partial(network.logits, X), partial(theirs, X)
        gap = np.abs(ours() - peer()).max()
        note = f"PyTorch {torch.__version__}; logits differ by {gap:.0e}"
        if gap > 1e-3:
            raise AssertionError(f"The networks do not agree: {note}.")
        yield from engine_rows("resnet", f"{count} × 224 × 224", ours, peer, note)


ROWS = {"resnet": rows}
