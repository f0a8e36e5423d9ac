"""Where ResNet-18's files are found, and the engine's parts. No test here uses the network."""

import hashlib

import huggingface_hub
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import correlate

from mvalib.datasets import fetching, pretrained
from mvalib.errors import Unavailable, UserError
from mvalib.vision.convolution import Convolution
from mvalib.vision.resnet import ResNet, central_square, standardised

FILE = pretrained.HubFile("a/model", "0" * 40, "model.bin", hashlib.sha256(b"whole").hexdigest())


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A hub that serves tmp_path/served if that exists. The list gains each download."""
    downloads = []

    def download(repository, name, revision, local_files_only):
        downloads.extend([] if local_files_only else [(repository, name, revision)])
        if local_files_only or not (tmp_path / "served").exists():
            raise OSError("offline")
        return str(tmp_path / "served")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(fetching, "BUNDLED", tmp_path / "bundled")
    monkeypatch.setattr(pretrained, "_retry_at", {})
    monkeypatch.delenv(pretrained.VARIABLE, raising=False)
    return downloads


def test_a_download_is_pinned_and_verified(hub, tmp_path):
    (tmp_path / "served").write_bytes(b"whole")
    assert pretrained.locate(FILE) == tmp_path / "served"
    assert hub == [("a/model", "model.bin", "0" * 40)]
    (tmp_path / "served").write_bytes(b"who")
    with pytest.raises(Unavailable, match="wrong SHA-256"):
        pretrained.locate(FILE)


def test_offline_says_so_and_waits_once(hub):
    for _ in range(2):
        with pytest.raises(Unavailable, match="Go online .* MVALIB_RESNET"):
            pretrained.locate(FILE)
    assert len(hub) == 1


def test_the_handout_and_a_chosen_folder_need_no_download(hub, tmp_path, monkeypatch):
    for folder in (tmp_path / "bundled/resnet18", tmp_path / "my weights"):
        folder.mkdir(parents=True)
        (folder / "model.bin").write_bytes(b"whole")
        assert pretrained.locate(FILE) == folder / "model.bin"
        monkeypatch.setenv(pretrained.VARIABLE, str(tmp_path / "my weights"))
    with pytest.raises(Unavailable, match="is missing, or is not the model.bin of a/model"):
        pretrained.locate(FILE, tmp_path)
    assert not hub


@given(
    st.integers(1, 3), st.integers(3, 70), st.integers(3, 70), st.integers(1, 2), st.integers(0, 2)
)
def test_strips_and_tiles_equal_scipys_correlation(count, rows, cols, stride, pad):
    rng = np.random.default_rng([rows, cols])
    X, W = rng.normal(size=(count, rows, cols, 64)), rng.normal(size=(3, 3, 64, 1))
    padded = np.pad(X, [(0, 0), (pad, pad), (pad, pad), (0, 0)])
    expected = correlate(padded, W[None, ..., 0], "valid")[:, ::stride, ::stride] + 2
    found = Convolution(W, np.array([2.0]), stride, pad)(X.astype(np.float32))
    np.testing.assert_allclose(found, expected, atol=3e-3)


def test_a_picture_is_the_same_input_in_any_form():
    grey = np.random.default_rng(0).integers(256, size=(30, 41), dtype=np.uint8)
    opaque = np.dstack([grey, grey, grey, np.full_like(grey, 255)])
    expected = standardised(central_square(grey, 16))
    assert expected.shape == (16, 16, 3)
    for form in (grey / 255, 257 * grey.astype(np.uint16), opaque):
        np.testing.assert_allclose(standardised(central_square(form, 16)), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("X", "last", "cause"),
    [
        (np.zeros((8, 8, 3)), 4, "For one image"),
        (np.zeros((1, 3, 8, 8)), 4, "expected .N, rows, cols, 3."),
        (np.zeros((1, 8, 8, 3), np.uint8), 4, "standardised"),
        (np.full((1, 8, 8, 3), np.nan), 4, "finite"),
        (np.zeros((1, 8, 8, 3)), 5, "no stage 5"),
    ],
)
def test_bad_input_is_named_before_any_weight_is_used(X, last, cause):
    with pytest.raises(UserError, match=cause):
        ResNet.__new__(ResNet).stages(X, last)
