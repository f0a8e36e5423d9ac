"""The cells that the build adds to every notebook: the set-up first, and the hand-in last."""

import json

from mvalib.workbook.work.versions import set_up_call

SET_UP_ID, HAND_IN_ID = "set-up", "hand-in"
_FROM_ADDRESS = "    handout = {address}\n"
_FROM_DRIVE = """\
    from glob import glob

    from google.colab import drive, files

    places = ["", "/content/drive/MyDrive/", "/content/drive/MyDrive/*/"]
    if not glob("*handout*.zip"):
        try:
            drive.mount("/content/drive")
        except Exception:
            print("Google Drive is not connected, so upload the handout.")
    found = [path for place in places for path in glob(place + "*handout*.zip")]
    handout = os.path.abspath(max(found or files.upload(), key=os.path.getmtime))
"""
_SET_UP = """\
# Run this first. Where the course is installed, it changes nothing. On Colab, it installs it.
def install_course():
    import os, subprocess, sys

{find}
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", handout]
    print(subprocess.run(pip, capture_output=True, text=True).stderr or "Installed the course.")
    from mvalib.workbook.work.installing import install_missing

    install_missing()


try:
    import mvalib
except ModuleNotFoundError:
    install_course()
    import mvalib
{call}"""
_HAND_IN = """\
**Before you hand in,** save this notebook, and run `mvalib.hand_in("{assignment}")` in a new cell.
It checks your answers from a clean state, as grading will. It sends nothing."""


def set_up_source(assignment: str, version: str, address: str) -> str:
    """The set-up cell. It installs from the `address`, or else from Drive or an upload."""
    find = _FROM_ADDRESS.format(address=json.dumps(address)) if address else _FROM_DRIVE
    return _SET_UP.format(find=find.rstrip(), call=set_up_call(assignment, version))


def hand_in_source(assignment: str) -> str:
    """The closing cell."""
    return _HAND_IN.format(assignment=assignment)
