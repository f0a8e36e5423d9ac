"""Imports point one way, and what students receive holds nothing that they should not see."""

import ast
import gzip
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mvalib import catalogue
from solutions.authoring import sections

ROOT = Path(__file__).parent.parent


def imported(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("package", "banned"),
    [
        ("mvalib", {"solutions", "autograder", "nbgrader"}),
        ("solutions", {"autograder"}),
        ("autograder", set()),
    ],
)
def test_imports_point_one_way(package, banned):
    assert not (banned | {"benchmarks", "tests", "cv2", "numba"}) & set(imported(package))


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
    files = [*catalogue.LABS.glob("*.ipynb"), *(ROOT / "mvalib").rglob("*.py")]
    texts = [path.read_text(encoding="utf-8") for path in files]
    for path in catalogue.FROZEN.rglob("*.bin"):
        data = gzip.decompress(path.read_bytes())
        texts.append(data[4 : 4 + int.from_bytes(data[:4], "little")].decode("unicode_escape"))
    return squeezed("".join(texts))


@pytest.mark.parametrize("assignment", catalogue.ASSIGNMENTS)
def test_no_answer_or_rubric_is_handed_out(handed_out, assignment):
    """A line such as `return w, b` is no answer, so half of an answer's text must be absent."""
    pattern = re.compile(f"{sections.BEGIN}(.*?){sections.END}", re.DOTALL)
    for cell in sections.cells(assignment):
        for region in pattern.findall(cell.source):
            lines = [squeezed(line) for line in region.split("\n")]
            found = [line for line in lines if len(line) > 20 and line in handed_out]
            allowed = 0 if cell.question else len("".join(lines)) / 2
            assert len("".join(found)) <= allowed, (cell.id, found)
