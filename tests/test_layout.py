"""Imports point one way, and what students receive holds nothing that they should not see."""

import gzip
import re
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.authoring import sections
from tests.default_source import CATALOGUE, written

ROOT = Path(__file__).parent.parent


def test_importing_mvalib_loads_no_heavy_library():
    code = "import sys, mvalib; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "numpy" in loaded.split()
    assert not {"matplotlib", "scipy", "sklearn", "ipywidgets", "IPython"} & set(loaded.split())


def squeezed(text):
    """Without white space or escapes, so that text is found in JSON and across line breaks."""
    return re.sub(r"\\+n|\\+|[\s\",]", "", text)


@pytest.fixture(scope="module")
def handed_out():
    files = [*(ROOT / "labs").glob("*.ipynb"), *(ROOT / "mvalib").rglob("*.py")]
    texts = [path.read_text(encoding="utf-8") for path in files]
    for path in (path for each in CATALOGUE.assignments for path in each.folder.glob("*.bin")):
        data = gzip.decompress(path.read_bytes())
        texts.append(data[4 : 4 + int.from_bytes(data[:4], "little")].decode("unicode_escape"))
    return squeezed("".join(texts))


@pytest.mark.parametrize("assignment", CATALOGUE.names)
def test_no_answer_or_rubric_is_handed_out(handed_out, assignment):
    """A line such as `return w, b` is no answer, so half of an answer's text must be absent."""
    pattern = re.compile(f"{sections.BEGIN}(.*?){sections.END}", re.DOTALL)
    for cell in written(assignment).cells:
        for region in pattern.findall(cell.source):
            lines = [squeezed(line) for line in region.split("\n")]
            found = [line for line in lines if len(line) > 20 and line in handed_out]
            allowed = 0 if cell.question else len("".join(lines)) / 2
            assert len("".join(found)) <= allowed, (cell.id, found)
