"""Lab 5's reference answers, its stand-ins and its ResNet-18, held against PyTorch."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.resnet import pytorch_logits
from mvalib.datasets.photographs import load_photograph
from mvalib.datasets.pretrained import load_class_names, load_resnet_weights
from mvalib.errors import Unavailable
from mvalib.vision import layers as engine
from mvalib.vision.resnet import ResNet, central_square, resnet_layers, standardised
from tests.default_source import written

torch = pytest.importorskip("torch", reason="PyTorch, the peer of these tests, is not installed")
F = torch.nn.functional
lab = written("lab5").reference
both = pytest.mark.parametrize("ours", [lab, engine], ids=["answer", "stand-in"])
small = st.integers(1, 3)


def noise(*shape):
    return np.random.default_rng(shape).normal(size=shape)


def assert_same(found, expected):
    for mine, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(mine, theirs, rtol=1e-4, atol=1e-4)


def by_autograd(function, *arrays):
    """The output, a dY, and the gradient of each array."""
    tensors = [torch.tensor(array, requires_grad=True) for array in arrays]
    output = function(*tensors)
    dY = noise(*output.shape, 1)[..., 0]
    output.backward(torch.tensor(dY))
    return output.detach().numpy(), dY, [tensor.grad.numpy() for tensor in tensors]


def channels_first(function):
    return lambda X, *rest: function(X.movedim(-1, 1), *rest).movedim(1, -1)


def test_cross_entropy():
    S, y = 30 * noise(6, 4), np.array([0, 3, 1, 1, 2, 0])
    loss, dY, (dS,) = by_autograd(lambda S: F.cross_entropy(S, torch.tensor(y)), S)
    assert_same(lab.cross_entropy(S, y), (loss, dS / dY))


def test_linear_and_relu():
    X, W, b = noise(5, 3), noise(3, 2), noise(2)
    Y, dY, gradients = by_autograd(lambda X, W, b: F.linear(X, W.T, b), X, W, b)
    assert_same([lab.linear_forward(X, W, b), *lab.linear_backward(X, W, dY)], [Y, *gradients])
    X[0] = 0
    Y, dY, gradients = by_autograd(F.relu, X)
    assert_same([lab.relu_forward(X), lab.relu_backward(X, dY)], [Y, *gradients])


@both
@given(small, st.integers(4, 18), st.integers(4, 18), st.integers(1, 4), small, st.integers(0, 2))
def test_convolution(ours, N, rows, cols, k, stride, pad):
    X, W, b = noise(N, rows, cols, 2), noise(k, k, 2, 3), noise(3)
    layer = channels_first(lambda X, W, b: F.conv2d(X, W.permute(3, 2, 0, 1), b, stride, pad))
    Y, dY, gradients = by_autograd(layer, X, W, b)
    found = [ours.conv_forward(X, W, b, stride, pad), *ours.conv_backward(X, W, dY, stride, pad)]
    assert_same(found, [Y, *gradients])


@both
@given(st.integers(4, 9), st.integers(4, 9), st.integers(1, 4), small, st.booleans())
def test_max_pooling_with_ties(ours, rows, cols, k, stride, padded):
    X, how = noise(2, rows, cols, 3).round(), (k, stride, padded * (k // 2))
    Y, dY, (dX,) = by_autograd(channels_first(lambda X: F.max_pool2d(X, *how)), X)
    assert_same([ours.max_pool_forward(X, *how), ours.max_pool_backward(X, dY, *how)], [Y, dX])


@both
@pytest.mark.parametrize("shape", [(7, 3), (2, 4, 5, 3)])
def test_batch_normalisation(ours, shape):
    X, gamma, beta = 3 + noise(*shape), *noise(2, 3)
    layer = channels_first(lambda X, *rest: F.batch_norm(X, None, None, *rest, training=True))
    Y, dY, gradients = by_autograd(layer, X, gamma, beta)
    found = [ours.batch_norm_forward(X, gamma, beta), *ours.batch_norm_backward(X, gamma, dY)]
    assert_same(found, [Y, *gradients])


def test_attention():
    Q, K, V = noise(2, 3), noise(5, 3), noise(5, 4)
    Y, dY, gradients = by_autograd(F.scaled_dot_product_attention, Q, K, V)
    assert_same([lab.attention(Q, K, V)[0], *lab.attention_backward(Q, K, V, dY)], [Y, *gradients])


def test_a_network_with_a_residual_block():
    block = ("residual", [("conv", noise(3, 3, 2, 2), noise(2), 1, 1)], [])
    layers, X = [block, ("mean",), ("linear", noise(2, 3), noise(3))], noise(2, 4, 5, 2)

    def network(X, filters, biases, W, b):
        X = X.movedim(-1, 1)
        Z = X + F.conv2d(X, filters.permute(3, 2, 0, 1), biases, padding=1)
        return Z.relu().mean((2, 3)) @ W + b

    Y, dY, gradients = by_autograd(network, X, *lab.parameters(layers))
    activations = lab.forward_pass(layers, X)
    dX, found = lab.backward_pass(layers, activations, dY)
    assert_same([activations[-1], dX, *found], [Y, *gradients])


def test_momentum_and_adam():
    theirs = [torch.tensor(noise(4), requires_grad=True) for _ in range(2)]
    optimisers = torch.optim.SGD(theirs[:1], 0.1, momentum=0.9), torch.optim.Adam(theirs[1:], 0.1)
    (rolled, velocity), (w, m, v) = (noise(4), np.zeros(4)), (noise(4), *np.zeros((2, 4)))
    for t, g in enumerate(noise(6, 4), 1):
        for tensor, optimiser in zip(theirs, optimisers, strict=True):
            tensor.grad = torch.tensor(g)
            optimiser.step()
        rolled, velocity = lab.momentum_step(rolled, g, velocity, 0.1, 0.9)
        w, m, v = lab.adam_step(w, g, m, v, t, 0.1)
    assert_same([rolled, w], [tensor.detach().numpy() for tensor in theirs])


@pytest.fixture(scope="module")
def weights():
    try:
        return load_resnet_weights()
    except Unavailable as error:
        pytest.skip(str(error))


def test_the_answers_run_resnet_and_name_the_cat(weights):
    X = standardised(central_square(load_photograph("cat", colour=True)))[None]
    own = written("lab5").run(["forward_pass", "conv_forward", "max_pool_forward"])
    own.update({f"quick_{name}": own[name] for name in ("conv_forward", "max_pool_forward")})
    logits = own["forward_pass"](resnet_layers(weights, lab.fold_batch_norm), X)[-1]
    np.testing.assert_allclose(logits, pytorch_logits(weights, X), atol=1e-3)
    assert load_class_names()[logits.argmax()] == "Egyptian cat"


@pytest.mark.parametrize("shape", [(1, 224, 224), (5, 97, 130), (2, 5, 3)])
def test_the_engine_runs_resnet(weights, shape):
    X = noise(*shape, 3).astype(np.float32)
    np.testing.assert_allclose(ResNet(weights).logits(X), pytorch_logits(weights, X), atol=1e-3)
