"""Write the message that each answer in a file gets from its public check, with the time it took.

    python -m benchmarks.hints answers.jsonl messages.jsonl

Each line holds an `assignment`, an `exercise` and the `source` of its answer cell. The rest of the
notebook is solved. Each line is written again with `passed`, `message`, `seconds` and
`processor_seconds`. The answers run in this process, without isolation.
"""

import json
import statistics
import time
from pathlib import Path
from typing import Any

import click

from autograder.authoring.assignment import load
from autograder.model.source import read_source
from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.display.public_checks import public_explanation


def checked(answer: dict[str, Any]) -> dict[str, Any]:
    """An answer, with what its check says."""
    exercise = load(read_source().assignment(answer["assignment"])).exercise(answer["exercise"])
    try:
        namespace = exercise.namespace(answer["source"])
    except Exception as error:
        return answer | {"passed": False, "message": f"The cell itself stops: {error!r}"}
    wall, processor = time.perf_counter(), time.process_time()
    verdict = public_explanation(exercise.key, namespace).verdict
    return answer | {
        "passed": verdict.passed,
        "message": verdict.message(exercise.info.label),
        "seconds": round(time.perf_counter() - wall, 3),
        "processor_seconds": round(time.process_time() - processor, 3),
    }


@click.command(help=__doc__)
@click.argument("answers", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("messages", type=click.Path(dir_okay=False, path_type=Path))
def main(answers: Path, messages: Path) -> None:
    installed_catalogue()  # builds the checks, which is no part of their time
    lines = answers.read_text(encoding="utf-8-sig").split("\n")
    rows = [checked(json.loads(line)) for line in lines if line.strip()]
    text = "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)
    messages.write_text(text, encoding="utf-8")
    for passed, word in ((True, "pass"), (False, "fail")):
        if times := [
            r["processor_seconds"] for r in rows if r["passed"] == passed and "seconds" in r
        ]:
            middle, most = statistics.median(times), max(times)
            click.echo(
                f"{len(times)} {word}: median {middle:.2f} s of processor, at most {most:.2f} s"
            )


if __name__ == "__main__":
    main()
