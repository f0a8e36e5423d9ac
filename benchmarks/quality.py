"""What the reference answers reach on held-out data: the face detector, and the challenge.

python benchmarks/quality.py                                  # the faces, and the trees
python benchmarks/quality.py --folder /data/bccd --name WBC   # any Pascal VOC folder
"""

import time
from pathlib import Path
from typing import Any

import click
import numpy as np
from threadpoolctl import threadpool_limits

from mvalib.errors import UserError
from mvalib.plots.scoreboards import table
from solutions.project.challenge_data import load_split
from solutions.project.s30_challenge_checks import challenge, held_out_ap
from tests.default_source import written

DETECTORS = {"baseline": "one_size_detector", "reference": "find_objects"}


def faces(seeds: int) -> None:
    trial = written("project").run(["face_trial"])["face_trial"]
    trials = [trial(seed) for seed in range(seeds)]
    rows = {}
    for name in trials[0]:
        aps, alarms = np.array([each[name] for each in trials]).T
        rows[name] = {"AP": f"{aps.mean():.3f}", "false alarms": f"{alarms.sum():.0f}"}
        rows[name]["by seed"] = " ".join(f"{count:3.0f}" for count in alarms)
    table(f"Faces in test composites, {seeds} seeds: false alarms at 80% recall", rows)


def contest(settings: dict[str, Any], secrets: int) -> None:
    assert challenge.contest is not None
    split, namespace = load_split(settings), written("project").run(DETECTORS.values())
    plain = {
        "validation": (split.training, split.validation),
        "test": (split.training + split.validation, split.test),
    }
    rows: dict[str, dict[str, str]] = {}
    for name, function in DETECTORS.items():
        detect, row = namespace[function], rows.setdefault(name, {})
        for label, (known, part) in plain.items():
            inputs = known.images, known.boxes, part.images
            truth: dict[str, Any] = {
                "truth": part.boxes,
                "difficult": part.difficult,
                "iou": split.iou,
            }
            row[label] = f"{held_out_ap(detect(*inputs), *inputs, **truth):.3f}"
        aps, seconds = [], []
        for secret in range(secrets):
            case = challenge.contest.draw(np.random.default_rng(secret), settings)
            start = time.process_time()
            got = detect(*case.inputs.values())
            seconds.append(time.process_time() - start)
            aps.append(held_out_ap(got, *case.inputs.values(), **case.truth))
        row[f"{secrets} contests"] = f"{np.mean(aps):.3f} ± {np.std(aps):.3f}"
        row["range"] = f"{min(aps):.3f} to {max(aps):.3f}"
        row["CPU s"] = f"{np.median(seconds):.1f}"
    table(f"{split.name}: AP at IoU {split.iou}. The test part has {split.test}", rows)


@click.command(help=__doc__)
@click.option("--folder", type=click.Path(path_type=Path), help="In place of the faces and trees.")
@click.option("--name", help="The class to find in the folder.")
@click.option("--draws", type=click.IntRange(1), default=10, help="How many seeds and secrets.")
def main(folder: Path | None, name: str | None, draws: int) -> None:
    given = {"folder": folder and folder.absolute(), "name": name}
    settings = {key: value for key, value in given.items() if value}
    try:
        with threadpool_limits(1):
            if not settings:
                faces(draws)
            contest(settings, draws)
    except UserError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
