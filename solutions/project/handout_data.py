"""The data that the project's handout carries, so that students need no network."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from mvalib.datasets import fetching

from .challenge_data import write_student_parts
from .s30_challenge_checks import steps_for


def project_data(settings: Mapping[str, Any]) -> Iterator[tuple[str, bytes]]:
    """The digits, and the challenge without its test part."""
    folder = fetching.folder("digits")
    for name in fetching.SETS["digits"].files:
        yield f"digits/{name}", (folder / name).read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        parts = write_student_parts(settings, Path(scratch), list(steps_for(settings)))
        for path in sorted(filter(Path.is_file, parts.rglob("*"))):
            yield path.relative_to(scratch).as_posix(), path.read_bytes()
