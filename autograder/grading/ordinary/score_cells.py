"""Decide what each test cell earns, and say why without giving a hidden test away.

Once a hidden test has run, the student's process knows it. From then on a verdict quotes nothing
from that process but the name of a built-in exception.
"""

import builtins
from collections.abc import Iterator, Mapping

from autograder.grading.ordinary.doubts import doubts
from autograder.grading.ordinary.restore_cells import RestoredNotebook
from autograder.grading.run_cells import CellRun
from autograder.model.ordinary import TemplateCell
from autograder.model.results import ExerciseResult
from mvalib.workbook.checks.verdict import BLANK, Verdict


def _error(run: CellRun, may_quote: bool) -> str:
    if may_quote:
        return run.message
    return run.error if run.error.endswith("Error") and hasattr(builtins, run.error) else "an error"


def _failure(test: TemplateCell, run: CellRun, may_quote: bool, earlier: str) -> Verdict:
    if run.stopped:
        return Verdict(False, f"your code {run.stopped}")
    if run.error == "NotImplementedError":
        return Verdict(False, BLANK)
    line = "".join(test.source.split("\n")[max(0, run.line - 1) : run.line]).strip()
    is_public = line and line in map(str.strip, test.released[0].split("\n"))
    where = "in a hidden test" if test.has_hidden_part else "in the test cell"
    where = f"at `{line}`" if is_public else where
    return Verdict(
        False,
        f"the test stops with {_error(run, may_quote=False)}",
        finding=f"It stops {where}, with {_error(run, may_quote)}.",
        diagnosis=earlier if run.error != "AssertionError" else "",
    )


def _success(test: TemplateCell, run: CellRun) -> tuple[float, Verdict]:
    """A number on the last line is the points earned, as in nbgrader."""
    if run.value is None or run.value >= test.points:
        return 1, Verdict(True, "the test passes")
    points = run.value if run.value > 0 else 0
    summary = f"the test gives {points:g} of {test.points:g} points"
    return points / test.points if test.points else 0, Verdict(False, summary)


def score_cells(
    notebook: RestoredNotebook, runs: Mapping[int, CellRun]
) -> Iterator[ExerciseResult]:
    """The result of each test cell. Its code is that of the answer cells just above it."""
    may_quote, tested, earlier = True, False, ""
    code: list[str] = []
    doubtful = doubts(notebook, runs)
    for number, restored in enumerate(notebook.cells):
        template, run = restored.template, runs.get(number, CellRun())
        if template and template.is_locked and template.kind == "code" and template.has_hidden_part:
            may_quote = False
        if template and template.is_test:
            share, verdict = _success(template, run)
            if run.error or run.stopped:
                share, verdict = 0, _failure(template, run, may_quote, earlier)
            yield ExerciseResult(
                template.key,
                share,
                verdict,
                "\n\n".join(code),
                cell=template.key,
                doubt=doubtful.get(number, ""),
            )
            tested = True
            continue
        if template and template.is_answer and template.kind == "code":
            code, tested = [*([] if tested else code), notebook.answers[template.key] or ""], False
        if run.stopped:
            earlier = earlier or f"An earlier cell {run.stopped}."
        elif run.error and run.error != "NotImplementedError":
            earlier = earlier or f"An earlier cell stops with {_error(run, may_quote)}."
