# %% tags=["source-only"]
import numpy as np

from mvalib import needs

from .s01_softmax import cross_entropy
from .s03_backpropagation import NETWORK, backward_pass, forward_pass, noise, parameters
from .s07_digits import new_digit_net

# isort: split

# %% [markdown]
# ## 10. The same in PyTorch (10 minutes)
#
# From now on you will use a library. It does what you did: each operation records its inputs on the
# way forward, and `loss.backward()` visits them in reverse. Here is the digit network in PyTorch.
# The cell gives it the same weights as yours, and compares the loss and every gradient. PyTorch
# puts the channels before the rows and columns, so some axes have to move.
#
# There is no exercise here. If PyTorch is not installed, just read the code.

# %%
from importlib.util import find_spec


def beside_pytorch() -> None:
    import torch
    from torch import nn

    model = nn.Sequential(
        *(nn.Conv2d(1, 16, 5, stride=2, padding=2), nn.BatchNorm2d(16), nn.ReLU()),
        *(nn.Conv2d(16, 32, 3, stride=2, padding=1), nn.BatchNorm2d(32), nn.ReLU()),
        *(nn.Conv2d(32, 48, 3, padding=1), nn.BatchNorm2d(48), nn.ReLU(), nn.MaxPool2d(3, 2)),
        *(nn.Flatten(), nn.Linear(48 * 3 * 3, 10)),
    )

    def in_their_order(array: np.ndarray) -> np.ndarray:
        if array.ndim == 2:  # the linear layer reads a flattened map of 3 × 3 × 48
            return in_their_order(array.reshape(3, 3, 48, 10)).reshape(10, -1)
        return array.transpose(3, 2, 0, 1) if array.ndim == 4 else array

    layers, y = new_digit_net(np.random.default_rng(0)), np.arange(10)
    X = noise(10, 28, 28, 1).astype(np.float32)
    activations = forward_pass(layers, X)
    my_loss, dS = cross_entropy(activations[-1], y)
    _, my_gradients = backward_pass(layers, activations, dS)

    for theirs, mine in zip(model.parameters(), parameters(layers), strict=True):
        theirs.data = torch.tensor(in_their_order(mine)).contiguous()
    loss = nn.functional.cross_entropy(model(torch.tensor(X).permute(0, 3, 1, 2)), torch.tensor(y))
    loss.backward()

    pairs = zip(model.parameters(), my_gradients, strict=True)
    gap = max(
        np.abs(np.asarray(theirs.grad) - in_their_order(mine)).max() for theirs, mine in pairs
    )
    print(f"Your loss is {my_loss:.5f}, and PyTorch's is {loss.item():.5f}.")
    print(f"The gradients differ by at most {gap:.0e}.")


with needs(*NETWORK):
    if find_spec("torch"):
        beside_pytorch()
    else:
        print("PyTorch is not installed, and the lab does not need it.")
