"""Say how many of an assignment's exercises pass."""

from collections.abc import Iterable

from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo, ExerciseInfo, installed_catalogue
from mvalib.workbook.display.public_checks import notebook_namespace, public_verdict

# The set-up cell leaves the name of its assignment in the notebook, under this name.
ASSIGNMENT_VARIABLE = "_mva_assignment"


def named_assignment(name: str | None) -> AssignmentInfo:
    """The assignment of this name or file name, or else the one that this notebook has set up."""
    if not (name := name or notebook_namespace().get(ASSIGNMENT_VARIABLE)):
        raise UserError("Run the notebook's first code cell, or give the name of the assignment.")
    return installed_catalogue().assignment(str(name).removesuffix(".ipynb"))


def tally(results: Iterable[tuple[ExerciseInfo, bool]]) -> str:
    """A count of the passes, such as `Core: 11 of 12 exercises pass. Going further: 0 of 3.`"""
    parts: dict[bool, list[bool]] = {False: [], True: []}
    for exercise, passed in results:
        parts[exercise.further].append(passed)
    text = f"Core: {sum(parts[False])} of {len(parts[False])} exercises pass."
    if parts[True]:
        text += f" Going further: {sum(parts[True])} of {len(parts[True])}."
    return text


def progress(assignment: str | None = None) -> None:
    """Run every public check of an assignment, by default this one, and print where you stand."""
    info, namespace = named_assignment(assignment), notebook_namespace()
    verdicts = [(exercise, public_verdict(exercise.key, namespace)) for exercise in info.exercises]
    for exercise, verdict in verdicts:
        print(verdict.message(exercise.label).partition("\n")[0])
    print(f"\n{tally((exercise, verdict.passed) for exercise, verdict in verdicts)}")
    if any(name not in namespace for exercise in info.exercises for name in exercise.functions):
        print("Only the cells that you have run since the last restart count here.")
    written = "The written questions are marked by your instructor. " if info.questions else ""
    print(f"{written}Save before you hand in.")
