"""Install a handout, and on a hosted runtime add only the packages that are missing."""

import importlib
import re
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

from mvalib.errors import UserError
from mvalib.workbook.bundle import IN_PACKAGE, bundle_folder
from mvalib.workbook.catalogue import CATALOGUE

_BROUGHT_BY_HOST = {"jupyterlab"}


def distribution_name(requirement: str) -> str:
    """The normal form of the name in a requirement, such as `scikit-image`."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def is_colab() -> bool:
    """Whether this is a kernel of Google Colab, which imports its package as it starts."""
    return "google.colab" in sys.modules


def _pip_install(*arguments: str) -> None:
    command = [sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    done = subprocess.run([*command, *arguments], capture_output=True, text=True, errors="replace")
    if done.returncode:
        last = done.stderr.strip().rpartition("\n")[2]
        raise UserError(f"pip could not install it. Check your connection. It said: {last}")
    importlib.invalidate_caches()


def install_missing() -> None:
    """Install what the course requires and this runtime lacks. Nothing that is there changes."""
    present = {distribution_name(each.name): each.version for each in metadata.distributions()}
    wanted = metadata.requires("mvalib") or ()
    if missing := [r for r in wanted if distribution_name(r) not in {*present, *_BROUGHT_BY_HOST}]:
        with tempfile.TemporaryDirectory() as scratch:
            pins = Path(scratch, "constraints.txt")
            pins.write_text("\n".join(map("==".join, present.items())), encoding="utf-8")
            _pip_install("--constraint", str(pins), *missing)


def _is_handout(path: Path) -> bool:
    marker = f"mvalib/{IN_PACKAGE}/{CATALOGUE}"
    if not zipfile.is_zipfile(path):
        return (path / marker).is_file()
    with zipfile.ZipFile(path) as archive:
        return any(name.endswith(marker) for name in archive.namelist())


def install_handout(path: Path) -> None:
    """Replace the installed handout by this one, which is a zip or its unzipped folder."""
    if not _is_handout(path):
        raise UserError(f"{path} is not a handout: give the zip that your instructor posted.")
    if not bundle_folder().is_dir():
        raise UserError("This is the instructor's installation, which a handout would replace.")
    _pip_install(*["--no-deps"] * is_colab(), str(path.resolve()))
    if is_colab():
        install_missing()
