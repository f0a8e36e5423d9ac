"""The challenge's data as the instructor holds it: with the test part, which students never get.

`settings` is the `[challenge]` table of a course's `mva.toml`. docs/challenge.md describes it.
"""

import hashlib
import itertools
import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from mvalib.datasets import challenge, trees, voc
from mvalib.datasets.annotated import Annotated
from mvalib.errors import UserError

TEST_TILES = (1, 5, 9, 13)
PARTS = ("training", "validation", "test")
# A crop takes between these shares of an image off its top and its left side.
LEAST_CUT, MOST_CUT = 0.04, 0.10


@dataclass(frozen=True)
class Split:
    """All three parts. `files` holds where each image of a part came from, unless it is a tile."""

    name: str
    iou: float
    training: Annotated
    validation: Annotated
    test: Annotated
    files: Mapping[str, list[voc.Pair]]


def _checked(settings: Mapping[str, Any]) -> tuple[Path | None, str, float]:
    where = "[challenge] in mva.toml"
    if unknown := settings.keys() - {"folder", "name", "iou"}:
        raise UserError(f"{where} has no setting {min(unknown)!r}: use folder, name and iou.")
    folder, name = settings.get("folder"), settings.get("name")
    iou = settings.get("iou", trees.IOU if folder is None else 0.5)
    if type(iou) not in (int, float) or not 0 < iou <= 1:
        raise UserError(f"{where}: iou is {iou!r}. Give a number above 0 and at most 1.")
    if folder is None and name is None:
        return None, trees.NAME, iou
    if not isinstance(folder, str | Path) or not isinstance(name, str) or not name.strip():
        raise UserError(f'{where} needs both folder = "/a/voc/folder" and name = "its class".')
    if not (path := Path(folder).expanduser()).is_absolute():
        raise UserError(f"{where}: folder is {str(folder)!r}. Give its absolute path.")
    return path, name.strip(), iou


def _held_out(stems: list[str], share: float) -> list[str]:
    """A share of the images that depends on their names alone, so it is the same on any machine."""
    shuffled = sorted(stems, key=lambda stem: hashlib.sha256(stem.encode()).digest())
    return sorted(shuffled[: max(1, round(share * len(stems)))])


def _given_parts(folder: Path) -> tuple[dict[str, voc.Pair], dict[Path, list[str]]]:
    """The folder's images by name, and those in each of its lists or of its parts' subfolders."""
    subfolders = [sub for sub in sorted(folder.glob("*/")) if voc.part_named(sub.name)]
    if not any(next(sub.rglob("*.[xX][mM][lL]"), None) for sub in subfolders):
        files = voc.pairs(folder)
        lists = voc.part_lists(folder)
        # CVAT calls its one list "default" when no parts were chosen.
        unknown = [p for p in lists if not voc.part_named(p.stem) and p.stem.lower() != "default"]
        named = {path: voc.listed(path, files) for path in lists if voc.part_named(path.stem)}
        # With no training list, every other image is handed out, and these may be the test.
        if unknown and not {"train", "trainval"} & {voc.part_named(p.stem) for p in named}:
            raise UserError(
                f"Which part is {unknown[0]}? Name the lists train.txt, val.txt and test.txt, "
                "or remove them to have the images split for you."
            )
        return files, named
    files, given = {}, {}
    for sub in subfolders:
        found = {f"{sub.name}/{stem}": pair for stem, pair in voc.pairs(sub).items()}
        files |= found
        given[sub] = list(found)
    return files, given


def _parts(folder: Path) -> dict[str, list[voc.Pair]]:
    """The folder's own parts, where it has them. What they leave open is split 60 : 20 : 20."""
    files, given = _given_parts(folder)
    parts: dict[str | None, list[str]] = defaultdict(list)
    for path, names in given.items():
        parts[voc.part_named(path.stem)] += names
    for first, second in itertools.combinations(sorted(given, reverse=True), 2):
        kinds = {voc.part_named(first.stem), voc.part_named(second.stem)}
        apart = len(kinds) == 2 and ("test" in kinds or "trainval" not in kinds)
        if apart and (shared := set(given[first]) & set(given[second])):
            raise UserError(
                f"{min(shared)} is in both {first.name} and {second.name} of {folder}: "
                "remove it from one."
            )
    train, val, test, both = (sorted({*parts[p]}) for p in ("train", "val", "test", "trainval"))
    pool = sorted({*train, *both} or files.keys() - {*val, *test})
    test = test or _held_out([stem for stem in pool if stem not in val], 1 / 5)
    pool = sorted({*pool} - {*val, *test})
    val = val or _held_out(pool, 1 / 4)
    stems = (sorted({*pool} - {*val}), sorted(val), sorted(test))
    return {part: [files[stem] for stem in each] for part, each in zip(PARTS, stems, strict=True)}


def load_split(settings: Mapping[str, Any]) -> Split:
    """The data that the settings name. Raises `UserError` if it cannot make a contest."""
    folder, name, iou = _checked(settings)
    if folder is None:
        files, numbers = {}, (trees.TRAINING, trees.VALIDATION, TEST_TILES)
        sizes = list(map(len, numbers))
        everything = trees.tiles([*itertools.chain(*numbers)])
    else:
        files = _parts(folder)
        sizes, pairs = list(map(len, files.values())), [*itertools.chain(*files.values())]
        everything = voc.read(pairs, name)
        if not everything.objects:
            names = sorted({each for pair in pairs for each in voc.read_labels(pair.labels).names})
            raise UserError(f"{folder} has no {name!r} to score. Its classes are {names}.")
    ends = itertools.pairwise([0, *itertools.accumulate(sizes)])
    training, validation, test = (everything.pick(range(*pair)) for pair in ends)
    for label, part in zip(PARTS, (training, validation, test), strict=True):
        if not part.objects:
            raise UserError(
                f"The {label} part of {folder} has no {name!r}. Add images, or choose the parts "
                "in ImageSets/Main/train.txt, val.txt and test.txt."
            )
    return Split(name, iou, training, validation, test, files)


def disguised(split: Split, rng: np.random.Generator) -> tuple[Annotated, Annotated]:
    """What a detector trains on and is tested on, moved so that remembered boxes miss.

    Both get the same flip, so that shadows fall the same way in both. The test images are also
    shuffled, and each is cropped in its own way.
    """
    known, test = split.training + split.validation, split.test
    for axis in ([0], [1], [0, 1])[rng.integers(3)]:
        known, test = known.flipped(axis), test.flipped(axis)
    test = test.pick(rng.permutation(len(test.images)))
    shapes = np.array([image.shape[:2] for image in test.images])
    first = shapes * rng.uniform(LEAST_CUT, MOST_CUT, shapes.shape)
    last = shapes * (1 - rng.uniform(0, LEAST_CUT, shapes.shape))
    return known, test.cropped(np.hstack([np.floor(first), np.ceil(last)]).astype(int).tolist())


def write_student_parts(
    settings: Mapping[str, Any], bundled: Path, steps: Sequence[float] = ()
) -> Path:
    """Write the training and validation parts to `bundled`/challenge, and return that folder.

    `bundled` is a handout's mvalib/bundled/data. What an earlier call wrote is replaced.
    `steps` are the least APs that earn points.
    """
    split = load_split(settings)
    bundled.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=bundled) as scratch:
        draft = Path(scratch, challenge.FOLDER)
        for label, part in (("training", split.training), ("validation", split.validation)):
            (draft / label).mkdir(parents=True)
            for i, image in enumerate(part.images):
                path = draft / label / f"{i:05}.xml"
                voc.write_labels(path, image.shape, split.name, part.boxes[i], part.difficult[i])
                if split.files:  # as PNG, a JPEG would grow twentyfold
                    source = split.files[label][i].image
                    shutil.copyfile(source, path.with_suffix(source.suffix))
                else:
                    Image.fromarray(image).save(path.with_suffix(".png"))
        index = json.dumps({"name": split.name, "iou": split.iou, "steps": list(steps)})
        (draft / challenge.INDEX).write_text(index, encoding="utf-8")
        if (target := bundled / challenge.FOLDER).exists():
            shutil.rmtree(target)
        return draft.rename(target)
