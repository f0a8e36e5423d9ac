"""What a notebook's cells call to set up, to check the hand-in and to update, on Colab too."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from subprocess import PIPE, STDOUT

from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo, installed_catalogue
from mvalib.workbook.debugging import enable_breakpoint, subprocesses_not_debugged
from mvalib.workbook.display.credits import wrapped
from mvalib.workbook.display.limits import ipython
from mvalib.workbook.display.progress import ASSIGNMENT_VARIABLE, named_assignment
from mvalib.workbook.display.public_checks import is_loaded_from_file, notebook_namespace
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.notebook.template import defined_in
from mvalib.workbook.work.installing import install_handout, is_colab
from mvalib.workbook.work.saved_notebooks import notebooks_in, subfolders
from mvalib.workbook.work.updating import mismatch
from mvalib.workbook.work.versions import text_digest

DRIVE = Path("/content/drive")


def _say(text: str) -> None:
    print(wrapped(text))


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
    enable_breakpoint()
    notebook_namespace()[ASSIGNMENT_VARIABLE] = assignment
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
    with subprocesses_not_debugged():
        process = subprocess.Popen(command, stdout=PIPE, stderr=STDOUT)
    with process:
        for line in process.stdout or ():
            print(line.decode(errors="replace").rstrip())


def _unsaved(path: Path, assignment: AssignmentInfo) -> list[str]:
    """The numbers of the exercises whose answer, as this kernel last ran it, is not in the file."""
    history = getattr(ipython(), "history_manager", None)
    ran = history.input_hist_raw if history else []
    latest = {name: source for source in ran for name in defined_in(source)}
    saved = {text_digest(cell.source) for cell in read(path)}
    differing = {name for name, source in latest.items() if text_digest(source) not in saved}
    return [each.number for each in assignment.exercises if differing & set(each.functions)]


def _check_saved_copy(assignment: AssignmentInfo) -> None:
    copies = [found for found in notebooks_in(Path()) if found.assignment == assignment.name]
    if not copies:
        return _say(f"No saved {assignment.name} is in {Path.cwd()}: save it, and try again.")
    # The copy that the student works in is the one that holds what they ran, whatever its name.
    unsaved = {found: _unsaved(found.path, assignment) for found in copies}
    found = max(copies, key=lambda each: (each.begun, -len(unsaved[each]), each.saved_at))
    _say(f"Checking {found.path.name} as it was last saved. That is the file to hand in.")
    _mva("check", found.path)
    if numbers := ", ".join(unsaved[found]):
        warning = (
            f"Warning: what you last ran for {numbers} is not what {found.path.name} holds. "
            "Run the cell of each such answer, save the notebook, and run this again."
        )
        print(wrapped(warning), file=sys.stderr)


def hand_in(assignment: str | None = None) -> None:
    """Check your saved notebook from a clean state, as `mva check` does. It sends nothing."""
    if is_loaded_from_file(notebook_namespace()):  # or each check would start another
        return
    info = named_assignment(assignment)
    if not is_colab():
        return _check_saved_copy(info)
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
    if is_loaded_from_file(notebook_namespace()):  # a check of a notebook must not rewrite it
        return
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
