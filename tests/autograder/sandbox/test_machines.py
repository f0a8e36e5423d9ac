"""Machines that differ from a developer's: older kernels, cluster modules, a private /proc."""

import errno
import platform
import shutil
import site
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from autograder.sandbox import landlock
from autograder.sandbox.client import Sandbox
from autograder.sandbox.public_files import PublicFiles
from autograder.sandbox.support import NoIsolation
from tests.autograder.sandbox.test_isolation import outcome
from tests.small_source import SOURCE


def without_landlock(monkeypatch, number, release):
    def version():
        raise OSError(number, "no Landlock")

    monkeypatch.setattr(landlock, "version", version)
    monkeypatch.setattr(platform, "release", lambda: release)


@pytest.mark.parametrize(
    ("number", "release", "advice"),
    [
        (errno.ENOSYS, "5.4.0-216-generic", "needs Linux 5.13.*would share this kernel"),
        (errno.EOPNOTSUPP, "5.15.0", "lsm=landlock"),
        (errno.EPERM, "6.8.0", "outside the container"),
    ],
)
def test_a_refusal_gives_the_remedy_for_its_cause(monkeypatch, number, release, advice):
    without_landlock(monkeypatch, number, release)
    with pytest.raises(NoIsolation, match=f"{advice}.*--no-isolation"):
        Sandbox([], [], PublicFiles({}, {}))


def test_another_system_is_sent_to_linux(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(NoIsolation, match="Linux container"):
        Sandbox([], [], PublicFiles({}, {}))


def test_making_a_course_says_at_once_that_grading_will_refuse(desk, monkeypatch, tmp_path):
    assert "cannot be isolated" not in desk.run("course", tmp_path / "a", "--source", SOURCE.root)
    without_landlock(monkeypatch, errno.ENOSYS, "4.18.0")
    said = desk.run("course", tmp_path / "b", "--source", SOURCE.root)
    assert "cannot be isolated" in said.splitlines()[0] and "Made the course" in said


def test_of_a_folder_on_pythonpath_only_the_packages_can_be_read(tmp_path, monkeypatch):
    files = {
        "single.py": "ONE = 1",
        "several/__init__.py": "",
        "several/parts.py": "TWO = 2",
        "marks.csv": "",
        "course/__init__.py": "",
        "answers/__init__.py": "",
        "answers/course.toml": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Sandbox([tmp_path / "course"], [], PublicFiles({}, {}))) as sandbox:
        code = "import single, several.parts\nreturn single.ONE + several.parts.TWO"
        assert outcome(sandbox.launch, code)["value"] == 3
        reads = [f"open({str(tmp_path / name)!r})" for name in list(files)[3:]]
        for code in [*reads, f"os.listdir({str(tmp_path)!r})"]:
            assert outcome(sandbox.launch, code)["error"] == "PermissionError"


def grade_one(course, work, before, **options):
    work.first_run("import time, scipy.stats; time.sleep(0.05)")  # the server looks every 0.05 s
    work.save(course.folder("submitted", "ada", "lab1"))
    command = [*before, "-m", "autograder", "grade", "lab1"]
    done = subprocess.run(command, cwd=course.root, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr


def test_every_library_may_come_from_pythonpath(course, work, state, tmp_path):
    # As with a cluster's modules, numpy is in one folder and the rest in another.
    folders = [tmp_path / "numpy-module", tmp_path / "others"]
    for folder in folders:
        folder.mkdir()
    for path in (path for each in site.getsitepackages() for path in Path(each).glob("*")):
        link = folders[not path.name.startswith("numpy")] / path.name
        if not link.is_symlink():
            link.symlink_to(path)
    path = ":".join(map(str, [*folders, SOURCE.root.parents[1]]))
    bare = Path(sys.executable).resolve()
    grade_one(course, work, [bare, "-S"], env={"PYTHONPATH": path})
    assert {found.share for found in state(course)["ada"].stored.record.findings} == {1}


@pytest.mark.parametrize("level", [1, 2])
def test_proc_may_hide_other_processes(course, work, state, level):
    # A mount of the test's own. Root is held to it once it has neither the group nor the right.
    mount = f"mount -t proc -o hidepid={level},gid=54321 proc /proc"
    rest = 'exec setpriv --bounding-set -sys_ptrace "$@"'
    hidden = ["unshare", "--mount", "sh", "-c", f"{mount} && {rest}", "sh"]
    if not shutil.which("unshare") or subprocess.run([*hidden, "true"]).returncode:
        pytest.skip("This user may not mount a /proc.")
    grade_one(course, work, [*hidden, sys.executable])
    assert {found.share for found in state(course)["ada"].stored.record.findings} == {1}
