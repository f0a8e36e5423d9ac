"""`hint("ridge")`: help for a student who cannot start, one step at a time."""

import textwrap

from mvalib.errors import UserError
from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.display.public_checks import ExerciseName, named_exercise


def hint(key: ExerciseName = None, step: int = 1) -> None:
    """Print an exercise's hints up to this step. They go from the idea to an outline, in words."""
    exercise = named_exercise(key)
    if not (ladder := installed_catalogue().public_suite(exercise.key).hints):
        print(
            f"Exercise {exercise.label} has no hints. Work its docstring's example by hand first."
        )
        return
    if type(step) is not int or step < 1:
        raise UserError(f"The step is a whole number from 1 to {len(ladder)}, and not {step!r}.")
    for number, text in enumerate(ladder[:step], 1):
        print(textwrap.fill(f"Hint {number} of {len(ladder)}. {text}", 72), end="\n\n")
    if step < len(ladder):
        print(f'Try that first. For more, run hint("{exercise.key}", {step + 1}).')
