"""The data that lab 5's handout carries, so that students need no network."""

from collections.abc import Iterator, Mapping
from importlib import metadata
from typing import Any

from mvalib.datasets import pretrained
from mvalib.errors import UserError

from ..project.handout_data import project_data

_NOTICE = """\
{weights.name} is an unchanged copy from {weights.repository} on the Hugging Face Hub:
a ResNet-18 trained on ImageNet-1k by Ross Wightman.
{names.name} is an unchanged copy from {names.repository}, by Microsoft. It names the classes.
Both are under the Apache License 2.0, whose text is in LICENSE.txt.
"""


def _apache_licence() -> bytes:
    """The text of the licence, which two of our requirements are under too, and install."""
    for package in ("huggingface_hub", "safetensors"):
        for file in metadata.files(package) or ():
            text = file.read_binary() if file.name == "LICENSE" else b""
            if b"Version 2.0, January 2004" in text:
                return text
    raise UserError("The text of the Apache License is missing: reinstall huggingface_hub.")


def lab5_data(settings: Mapping[str, Any]) -> Iterator[tuple[str, bytes]]:
    """ResNet-18, and the project's data: the digits, and the challenge without its test part."""
    weights, names = pretrained.WEIGHTS, pretrained.CLASS_NAMES
    for file in (weights, names):
        yield f"{pretrained.FOLDER}/{file.name}", pretrained.locate(file).read_bytes()
    yield f"{pretrained.FOLDER}/NOTICE.txt", _NOTICE.format(weights=weights, names=names).encode()
    yield f"{pretrained.FOLDER}/LICENSE.txt", _apache_licence()
    yield from project_data(settings)
