import gzip
import io
import re
import tomllib
import zipfile

import numpy as np
from PIL import Image

from autograder.authoring import sections
from mvalib.datasets import trees
from solutions.project.challenge_data import TEST_TILES
from tests.default_source import CATALOGUE, written
from tests.installing import Installation

BUNDLED = "mvalib/bundled/data/"


def handout(desk, *options):
    desk.run("handout", *options)
    with zipfile.ZipFile("handout.zip") as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def squeezed(content):
    """Without white space or escapes, so that text is found in JSON and across line breaks."""
    return re.sub(rb"\\+n|[\s\\\",]", b"", content)


def test_the_handout_holds_what_students_need_and_nothing_else(real_desk):
    desk = real_desk
    files = handout(desk)
    tops = {
        "README.md",
        "LICENSE",
        "environment.yml",
        "pyproject.toml",
        "start.py",
        "mvalib",
        "labs",
    }
    assert {name.partition("/")[0] for name in files} == tops
    assert {f"labs/{name}.ipynb" for name in desk.course.settings.weights} <= files.keys()
    project = tomllib.loads(files["pyproject.toml"].decode())["project"]
    assert project["scripts"] == {"mva": "mvalib.workbook.cli:main"}
    needed = {re.split("[<>=]", requirement)[0] for requirement in project["dependencies"]}
    assert {"numpy", "jupyterlab", "scikit-image", "pillow", "click"} <= needed
    assert not {"nbgrader", "jupytext", "distributed", "pytest"} & needed

    readable = (
        gzip.decompress(content) if name.endswith(".bin") else content
        for name, content in files.items()
        if not name.startswith(BUNDLED)
    )
    everything = squeezed(b"".join(readable))
    assert desk.course.secret.encode() not in everything
    assert squeezed(sections.BEGIN.encode()) not in everything
    regions = re.compile(f"{sections.BEGIN}(.*?){sections.END}", re.DOTALL)
    for cell in (cell for name in CATALOGUE.names for cell in written(name).cells):
        answer = "".join(regions.findall(cell.source)).encode()
        if len(longest := squeezed(max(answer.split(b"\n"), key=len))) > 30:
            assert (longest if cell.question else squeezed(answer)) not in everything, cell.id

    data = {name.removeprefix(BUNDLED) for name in files if name.startswith(BUNDLED)}
    tiles = {name for name in data if name.endswith(".png")}
    labels = {name.replace(".png", ".xml") for name in tiles}
    assert data == {"digits/mnist_5k.csv.gz", "challenge/challenge.json"} | tiles | labels
    given = {np.asarray(Image.open(io.BytesIO(files[BUNDLED + name]))).tobytes() for name in tiles}
    images = trees.tiles([*TEST_TILES, *trees.TRAINING, *trees.VALIDATION]).images
    pixels = [image.tobytes() for image in images]
    assert given == set(pixels[len(TEST_TILES) :]) and not given & set(pixels[: len(TEST_TILES)])


def test_an_installed_handout_loads_its_data_with_none_cached(real_desk, tmp_path):
    real_desk.run("handout")
    student = Installation(tmp_path / "home").install_handout(real_desk.root / "handout.zip")
    code = "from mvalib.datasets.digits import load_digits; print(len(load_digits()[1]))"
    assert student.run("python", "-c", code) == "5000\n"
    assert not list(student.home.glob("empty/**/*.gz"))


def test_some_assignments_only_and_the_answers_to_a_past_one(real_desk):
    desk = real_desk
    files = handout(desk, "--assignment", "lab2", "--solutions", "lab1")
    notebooks = {name for name in files if name.endswith(".ipynb") and "bundled" not in name}
    assert notebooks == {"labs/lab1.ipynb", "labs/lab2.ipynb", "answers/lab1-answers.ipynb"}
    assert not [name for name in files if re.search("bundled/(lab3|project|data)", name)]
    assert b"YOUR CODE HERE" not in files["answers/lab1-answers.ipynb"]
    assert b"YOUR CODE HERE" in files["labs/lab2.ipynb"]


def test_a_course_that_is_behind_hands_nothing_out(desk):
    (desk.root / "release/lab1/lab1.ipynb").write_text("{}")
    assert "--update" in desk.refusal("handout")
