"""Whether an obstacle of the grader may be why a test cell failed."""

from collections.abc import Mapping

from autograder.grading.ordinary.restore_cells import RestoredNotebook
from autograder.grading.run_cells import CellRun
from mvalib.workbook.notebook.dependencies import Program
from mvalib.workbook.notebook.obstacles import CRASH, SLOW, Obstacles, obstacle_in


def _obstacle(run: CellRun) -> str:
    if run.stopped:
        return SLOW if run.timed_out else CRASH
    return obstacle_in(run.error, run.message) if run.error else ""


def doubts(notebook: RestoredNotebook, runs: Mapping[int, CellRun]) -> dict[int, str]:
    """By the number of each failed cell, why the grader may be to blame."""
    failed = {number: run for number, run in runs.items() if run.error or run.stopped}
    if not any(map(_obstacle, failed.values())):
        return {}
    cells = (each.cell for each in notebook.cells)
    program = Program(["", *(c.source if c.kind == "code" else "" for c in cells)], ours=())
    obstacles, found = Obstacles(program), {}
    for number, run in sorted(failed.items()):
        lines = {
            at: s.line for at, (cell, s) in enumerate(program.statements) if cell == number + 1
        }
        # The statement that failed and those after it, none of which had its effect.
        first = max((line for line in lines.values() if line <= run.line), default=0)
        left_out = [at for at, line in lines.items() if line >= first]
        if not left_out:
            continue
        template = notebook.cells[number].template
        # A test that passes the instructor's own time limit fails, as it does in nbgrader.
        obstacle = "" if run.timed_out and template and template.is_test else _obstacle(run)
        causes = obstacles.behind(program.statements[left_out[0]][1].reads)
        causes += [(left_out[0], obstacle)] * bool(obstacle)
        if causes:
            origin, obstacle = causes[0]
            found[number] = obstacles.sentence(obstacle, origin)
            for position in left_out:
                obstacles.add(position, obstacle, origin)
    return found
