"""Fetching, with the real pip and a wheel made here. Nothing leaves this machine."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from mvalib import needs
from mvalib.datasets import fetching
from mvalib.errors import Unavailable, UserError

FILES = {"a.txt": b"first", "b.txt": b"second"}


def sha256(data):
    return hashlib.sha256(data).hexdigest()


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """The set "toy", in a wheel that is all that pip can see."""
    path = tmp_path / "index" / "toy-1.0-py3-none-any.whl"
    path.parent.mkdir()
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (FILES | {"unwanted.py": b""}).items():
            archive.writestr(f"toy/data/{name}", data)
        archive.writestr(
            "toy-1.0.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: toy\nVersion: 1.0\nRequires-Dist: absent\n",
        )
        archive.writestr("toy-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    sums = {name: sha256(data) for name, data in FILES.items()}
    toy = fetching.DataSet("toy==1.0", sha256(path.read_bytes()), 0.1, "toy/data", sums)
    monkeypatch.setitem(fetching.SETS, "toy", toy)
    monkeypatch.setattr(fetching, "BUNDLED", tmp_path / "bundled")
    monkeypatch.setenv("MVALIB_DATA", str(tmp_path / "my cache"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", path.parent.as_uri())
    return path


@pytest.fixture
def quick_pip(wheel, monkeypatch):
    """Copy the wheel as pip would, for the tests of what happens afterwards."""

    def run_pip(command, scratch, total):
        if not wheel.exists():
            return 1, b"ERROR: No matching distribution"
        shutil.copy(wheel, scratch)
        return 0, b""

    monkeypatch.setattr(fetching, "_run_pip", run_pip)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fill(folder):
    folder.mkdir(parents=True)
    for name, data in FILES.items():
        (folder / name).write_bytes(data)
    return folder


def test_a_set_is_fetched_once_and_nothing_else_is_kept(wheel, tmp_path, capsys):
    assert fetching.folder("toy") == tmp_path / "my cache" / "toy"
    assert contents(fetching.cache()) == FILES
    assert "Fetching the toy data" in capsys.readouterr().out
    wheel.unlink()
    assert contents(fetching.folder("toy")) == FILES
    assert not capsys.readouterr().out


def test_the_handouts_copy_comes_first_unless_it_is_damaged(wheel):
    bundled, cached = fill(fetching.BUNDLED / "toy"), fill(fetching.cache() / "toy")
    assert fetching.folder("toy") == bundled
    (bundled / "b.txt").write_bytes(b"secon")
    assert fetching.folder("toy") == cached


def test_a_damaged_file_is_fetched_again(quick_pip):
    (fill(fetching.cache() / "toy") / "a.txt").write_bytes(b"First")
    assert fetching.find("toy") is None
    assert contents(fetching.folder("toy")) == FILES


def test_a_wheel_with_another_checksum_is_not_opened(quick_pip):
    fetching.SETS["toy"] = replace(fetching.SETS["toy"], sha256=sha256(b"another"))
    with pytest.raises(Unavailable, match="wrong SHA-256"):
        fetching.folder("toy")
    assert not contents(fetching.cache())


def test_an_interrupted_fetch_does_not_look_complete(quick_pip, monkeypatch):
    extract = zipfile.ZipFile.extract

    def interrupted(archive, member, path):
        extracted = extract(archive, member, path)
        if member.endswith("b.txt"):
            raise KeyboardInterrupt
        return extracted

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(zipfile.ZipFile, "extract", interrupted)
        fetching.folder("toy")
    assert fetching.find("toy") is None
    assert contents(fetching.cache()) == {"a.txt": b"first"}
    assert contents(fetching.folder("toy")) == FILES


def test_offline_a_cell_says_how_to_get_the_data_and_pip_is_not_asked_twice(wheel, capsys):
    kept = wheel.read_bytes()
    wheel.unlink()
    with needs():
        fetching.folder("toy")
    said = " ".join(capsys.readouterr().out.split())
    assert "could not download toy==1.0 (ERROR: No matching" in said
    assert f"into {fetching.cache()}." in said
    wheel.write_bytes(kept)
    with pytest.raises(Unavailable, match="could not download"):
        fetching.folder("toy")
    assert fill(fetching.BUNDLED / "toy") == fetching.folder("toy")


def test_a_later_try_asks_pip_again(wheel, quick_pip, monkeypatch):
    monkeypatch.setattr(fetching, "SECONDS_BETWEEN_TRIES", 0)
    kept = wheel.read_bytes()
    wheel.unlink()
    with pytest.raises(Unavailable):
        fetching.folder("toy")
    wheel.write_bytes(kept)
    assert contents(fetching.folder("toy")) == FILES


def test_progress_is_shown_without_a_terminal_while_the_wheel_arrives(wheel, monkeypatch, capsys):
    with zipfile.ZipFile(wheel, "a") as archive:
        archive.writestr("toy/ballast", bytes(2_000_000))
    data, partway, show = wheel.read_bytes(), threading.Event(), fetching._show_progress
    fetching.SETS["toy"] = replace(fetching.SETS["toy"], sha256=sha256(data), megabytes=2)

    class Stalling(SimpleHTTPRequestHandler):
        def copyfile(self, source, to):
            to.write(source.read(1_200_000))
            if self.path.endswith(".whl"):
                partway.wait(4)
            to.write(source.read())

    def watched(megabytes, *others):
        show(megabytes, *others)
        if megabytes > 0.5:
            partway.set()

    monkeypatch.setattr(fetching, "_show_progress", watched)
    with HTTPServer(("127.0.0.1", 0), partial(Stalling, directory=wheel.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("PIP_FIND_LINKS", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        try:
            assert contents(fetching.folder("toy")) == FILES
        finally:
            server.shutdown()
    shown = [float(n) for n in re.findall(r"\r\[#* *\] (\S+) of 2 MB", capsys.readouterr().out)]
    assert shown == sorted(shown) and shown[-1] == 2 and any(0.5 <= n <= 1.2 for n in shown)


def test_an_interrupt_ends_pip_and_leaves_nothing(wheel, monkeypatch):
    started, popen = [], subprocess.Popen

    def stuck(command, **options):
        started.append(popen([sys.executable, "-c", "import time; time.sleep(60)"], **options))
        return started[0]

    def interrupted(*progress):
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", stuck)
    monkeypatch.setattr(fetching, "_show_progress", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fetching.folder("toy")
    assert started[0].returncode and not list(fetching.cache().glob(".partial-*"))


def test_a_python_without_pip_is_named(wheel, monkeypatch):
    popen = subprocess.Popen

    def without_site_packages(command, **options):
        return popen([command[0], "-I", "-S", *command[1:]], **options)

    monkeypatch.setattr(subprocess, "Popen", without_site_packages)
    with pytest.raises(Unavailable, match="ensurepip"):
        fetching.folder("toy")


def test_a_cache_that_cannot_be_written_is_named(wheel):
    fetching.cache().write_text("a file, where the folder should be")
    with pytest.raises(Unavailable, match="MVALIB_DATA"):
        fetching.folder("toy")


def test_an_unknown_set_lists_the_known_ones():
    with pytest.raises(UserError, match="digits, trees"):
        fetching.folder("digit")
