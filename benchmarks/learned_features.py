"""The AP of lab 5's detector on the trees: `python -m benchmarks.learned_features [--test]`.

It trains on the training part and scores the validation part. With `--test` it trains on both and
scores the test part, undisguised, beside the project's reference. Choose nothing by that result.
"""

from functools import partial

import click
import numpy as np

from autograder.authoring import reference
from solutions.project.challenge_data import load_split


@click.command()
@click.option("--test", is_flag=True, help="Score the test part.")
@click.option("--seeds", default=1, help="How many heads to train on each kind of feature.")
def main(test: bool, seeds: int) -> None:
    lab, split = reference("lab5"), load_split({})
    known = split.training + split.validation if test else split.training
    scored = split.test if test else split.validation
    detectors = {
        f"{name}, seed {seed}": partial(lab.centre_detector, known, scored.images, describe, seed)
        for seed in range(seeds)
        for name, describe in (("ResNet-18", lab.learned_cells), ("HOG", lab.designed_cells))
    }
    if test:
        find = reference("project").find_objects
        detectors["The project's reference"] = partial(
            find, known.images, known.boxes, scored.images
        )
    for name, detect in detectors.items():
        aps = lab.resampled_aps(detect(), scored, split.iou)
        low, high = np.percentile(aps[1:], [5, 95])
        click.echo(f"{name}: AP {aps[0]:.3f}, 90% of redrawn images {low:.2f} to {high:.2f}")


if __name__ == "__main__":
    main()
