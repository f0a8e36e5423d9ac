"""The weights of a ResNet-18 that Ross Wightman trained on ImageNet, and the names of its classes.

Both come from the Hugging Face Hub, under the Apache License 2.0: see docs/lab5.md.
`python -m mvalib.datasets.pretrained` fetches them ahead of time.
"""

import hashlib
import json
import math
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mvalib.datasets import fetching
from mvalib.errors import Unavailable, UserError

FOLDER, VARIABLE = "resnet18", "MVALIB_RESNET"
_retry_at: dict[str, float] = {}


@dataclass(frozen=True)
class HubFile:
    """A file of a repository on the Hub, at one commit, with its SHA-256."""

    repository: str
    revision: str
    name: str
    sha256: str

    def is_at(self, path: Path) -> bool:
        """Whether `path` holds exactly this file."""
        try:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        except OSError:
            return False


WEIGHTS = HubFile(
    "timm/resnet18.a1_in1k",
    "491b427b45c94c7fb0e78b5474cc919aff584bbf",
    "model.safetensors",
    "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612",
)
# The repository of the weights does not name the classes. This one lists the same 1,000, in order.
CLASS_NAMES = HubFile(
    "microsoft/resnet-50",
    "34c2154c194f829b11125337b98c8f5f9965ff19",
    "config.json",
    "a1be0f56d516d0b55f9844ce0fbfe5fb359195cba6c6c102d41ae6c202c84d5e",
)


def _from_hub(wanted: HubFile, cached_only: bool) -> Path | None:
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise Unavailable("Fetching ResNet-18 needs `pip install huggingface_hub`.") from None
    try:
        found = hf_hub_download(
            wanted.repository, wanted.name, revision=wanted.revision, local_files_only=cached_only
        )
    except Exception:  # the errors are those of its HTTP library, which differs between versions
        return None
    return Path(found)


def locate(wanted: HubFile, folder: str | Path | None = None) -> Path:
    """The verified file: in the chosen folder, or else in the handout, or else from the Hub.

    The folder is `folder`, or the one that `MVALIB_RESNET` names. Raises `Unavailable`.
    """
    if chosen := folder or os.environ.get(VARIABLE):
        if wanted.is_at(path := Path(chosen).expanduser() / wanted.name):
            return path
        raise Unavailable(
            f"{path} is missing, or is not the {wanted.name} of {wanted.repository}: "
            "copy that file there."
        )
    if wanted.is_at(path := fetching.BUNDLED / FOLDER / wanted.name):
        return path
    found = _from_hub(wanted, cached_only=True)
    # Several cells in a row ask for the weights. Offline, only the first of them waits.
    if found is None and time.monotonic() >= _retry_at.get(wanted.name, -math.inf):
        print(f"Fetching {wanted.name} of {wanted.repository}, once.", flush=True)
        found = _from_hub(wanted, cached_only=False)
        if found is None:
            _retry_at[wanted.name] = time.monotonic() + fetching.SECONDS_BETWEEN_TRIES
    if found is None:
        raise Unavailable(
            f"{wanted.name} of {wanted.repository} is not here, and could not be fetched. Go "
            f"online and retry in a minute, or set {VARIABLE} to a folder that holds it."
        )
    if not wanted.is_at(found):
        raise Unavailable(f"{found.resolve()} has the wrong SHA-256: delete it, and retry.")
    return found


def load_resnet_weights(folder: str | Path | None = None) -> dict[str, np.ndarray]:
    """The arrays of ResNet-18, under PyTorch's names and in its layout. Raises `Unavailable`."""
    try:
        from safetensors.numpy import load_file
    except ImportError:
        raise Unavailable("Reading ResNet-18 needs `pip install safetensors`.") from None
    return load_file(locate(WEIGHTS, folder))


def load_class_names(folder: str | Path | None = None) -> list[str]:
    """A short name for each of ImageNet's 1,000 classes. Raises `Unavailable`."""
    synonyms = json.loads(locate(CLASS_NAMES, folder).read_bytes())["id2label"]
    return [synonyms[str(label)].partition(",")[0] for label in range(len(synonyms))]


if __name__ == "__main__":
    try:
        for each in (WEIGHTS, CLASS_NAMES):
            print(locate(each))
    except UserError as error:
        sys.exit(str(error))
