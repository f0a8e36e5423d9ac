"""The data that lab 5's handout carries, so that students need no network."""

from collections.abc import Iterator, Mapping
from typing import Any

from mvalib.datasets import pretrained

from ..project.handout_data import project_data

_NOTICE = """\
{weights.name} is an unchanged copy from {weights.repository} on the Hugging Face Hub:
a ResNet-18 trained on ImageNet-1k by Ross Wightman.
{names.name} is an unchanged copy from {names.repository}, by Microsoft. It names the classes.
Both are under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0
"""


def lab5_data(settings: Mapping[str, Any]) -> Iterator[tuple[str, bytes]]:
    """ResNet-18, and the project's data: the digits, and the challenge without its test part."""
    weights, names = pretrained.WEIGHTS, pretrained.CLASS_NAMES
    for file in (weights, names):
        yield f"{pretrained.FOLDER}/{file.name}", pretrained.locate(file).read_bytes()
    yield f"{pretrained.FOLDER}/NOTICE.txt", _NOTICE.format(weights=weights, names=names).encode()
    yield from project_data(settings)
