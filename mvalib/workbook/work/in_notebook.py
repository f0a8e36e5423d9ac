"""What a notebook's cells call to set up, to check the hand-in and to update, on Colab too."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from mvalib.errors import UserError
from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.work.finding import best_copy, notebooks_in, subfolders
from mvalib.workbook.work.installing import install_handout, is_colab
from mvalib.workbook.work.updating import mismatch

DRIVE = Path("/content/drive")


def _say(text: str) -> None:
    print(textwrap.fill(text, 80))


def _enter_drive() -> None:
    """Mount Google Drive, and go to the folder in which a begun notebook was last saved."""
    from google.colab import drive

    try:
        drive.mount(str(DRIVE))
    except Exception as error:  # Colab raises several kinds when the student declines
        _say(f"Google Drive is not connected ({error}). You can upload your notebooks instead.")
        return
    top = DRIVE / "MyDrive"
    folders = [top, *(inner for outer in subfolders(top) for inner in (outer, *subfolders(outer)))]
    names = installed_catalogue().names
    # Reading a file from Drive is slow, so only folders with a likely name in them are read.
    likely = (
        f for f in folders if any(n in p.name.lower() for p in f.glob("*.ipynb") for n in names)
    )
    found = [notebook for folder in likely for notebook in notebooks_in(folder)]
    if latest := max(found, key=lambda each: (each.begun, each.saved_at), default=None):
        os.chdir(latest.path.parent)
        _say(f"Your notebooks are read from {latest.path.parent}.")
    else:
        _say("No notebook of this course is in the top two levels of your Drive.")


def set_up(assignment: str, version: str) -> None:
    """Say if the notebook and the handout differ. On Colab, find the labs in Drive."""
    catalogue = installed_catalogue()
    if assignment not in catalogue.names:
        return _say(f"The installed handout has no {assignment}: install the latest one.")
    if message := mismatch(assignment, version, "mvalib.update() in a new cell"):
        _say(message)
    if is_colab() and catalogue.assignment(assignment).requires:
        _enter_drive()


def _mva(*arguments: object) -> None:
    """Run a command in a new process, which has no state and uses a newly installed handout."""
    command = [sys.executable, "-P", "-m", "mvalib.workbook.cli", *map(str, arguments)]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            print(line, end="")


def hand_in(assignment: str) -> None:
    """Check your saved notebook from a clean state, as `mva check` does. It sends nothing."""
    name = installed_catalogue().assignment(assignment).name
    if not is_colab():
        found = best_copy(name, [Path()])
        if found is None:
            return _say(f"No saved {name} is in {Path.cwd()}: save the notebook, and try again.")
        _say(f"Checking {found.path.name} as it was last saved. That is the file to hand in.")
        return _mva("check", found.path)
    from google.colab import _message

    if not (reply := _message.blocking_request("get_ipynb", timeout_sec=60)):
        return _say("Colab did not send the notebook: reload the page, and try again.")
    with tempfile.NamedTemporaryFile("w", suffix=".ipynb", prefix=".", dir=Path()) as file:
        json.dump(reply["ipynb"], file)
        file.flush()
        _mva("check", file.name)
    _say("To hand in, choose File > Download > Download .ipynb, and upload that file.")


def update(handout: str | Path | None = None) -> None:
    """Install a new handout if one is named, and update your saved notebooks, keeping your work."""
    try:
        if handout is not None:
            install_handout(Path(handout).expanduser())
    except UserError as error:
        return _say(str(error))
    if is_colab():
        _enter_drive()
    _mva("update", "--work", Path.cwd())
    reopen = "Reload this page" if is_colab() else "Choose File > Reload Notebook from Disk"
    _say(f"{reopen} now, without saving, and restart the kernel.")
