"""A student on a hosted runtime, with a mock of Colab's three calls, through a correction."""

import json
import shutil
import zipfile

from tests.installing import Installation

COLAB = """
import json, os, sys, types
colab = sys.modules["google.colab"] = types.ModuleType("google.colab")
sys.modules["google"] = types.ModuleType("google")
colab.drive = types.SimpleNamespace(mount=lambda mountpoint: None)
colab.files = types.SimpleNamespace(upload=lambda: {"course.zip": b""})
notebook = json.load(open("drive/MyDrive/Colab Notebooks/Copy of example.ipynb"))
reply = {"ipynb": notebook}
colab._message = types.SimpleNamespace(blocking_request=lambda kind, timeout_sec: reply)
os.environ["PIP_NO_BUILD_ISOLATION"] = "0"  # which pip reads as: no isolation
os.environ["PIP_IGNORE_INSTALLED"] = "1"
exec("".join(next(cell for cell in notebook["cells"] if cell["id"] == "set-up")["source"]))
from mvalib.workbook.work import in_notebook
in_notebook.DRIVE = in_notebook.Path("drive").absolute()
"""
ANSWER = "def standardise(X):\n    return (X - X.mean(0)) / X.std(0)  # mine"


def test_the_set_up_cell_installs_the_course_and_a_correction_arrives(mva, tmp_path):
    mva("new", "mine", cwd=tmp_path)
    mva("course", "demo", "--source", "mine", cwd=tmp_path)
    runtime = Installation(tmp_path / "content")
    mva("handout", "--to", runtime.home / "course.zip", cwd=tmp_path / "demo")
    with zipfile.ZipFile(runtime.home / "course.zip") as archive:
        notebook = json.loads(archive.read("mva-workbook/labs/example.ipynb"))
    next(cell for cell in notebook["cells"] if cell["id"] == "standardise")["source"] = ANSWER
    theirs = runtime.home / "drive/MyDrive/Colab Notebooks/Copy of example.ipynb"
    theirs.parent.mkdir(parents=True)
    theirs.write_text(json.dumps(notebook))

    printed = runtime.run("python", "-c", f"{COLAB}\nmvalib.hand_in('example')")
    assert "✓ X.1" in printed and "✗ X.2" in printed and "version" not in printed
    installed = {path.name.partition("-")[0] for path in runtime.site.iterdir()}
    assert installed == {"mvalib", "libraries.pth"}

    section = tmp_path / "mine/example/s01_scaling.py"
    section.write_text(section.read_text("utf-8").replace("60 animals", "sixty animals"), "utf-8")
    mva("course", ".", "--update", cwd=tmp_path / "demo")
    mva("handout", "--to", runtime.home / "course.zip", cwd=tmp_path / "demo")
    shutil.rmtree(runtime.site / "mvalib")  # a new runtime
    printed = " ".join(runtime.run("python", "-c", f"{COLAB}\nmvalib.update()").split())
    assert "then run mvalib.update()" in printed and "Updated Copy of example.ipynb" in printed
    after = theirs.read_text("utf-8")
    assert "sixty animals" in after and "60 animals" not in after and "# mine" in after
    assert "version" not in runtime.run("python", "-c", COLAB)
