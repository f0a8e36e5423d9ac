"""Composites: real faces pasted on real photographs, so that every box is known exactly."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from mvalib.datasets.faces import load_faces
from mvalib.datasets.photographs import PHOTOGRAPHS, load_photograph
from mvalib.vision.resampling import resize

# The installed photographs with no human face. The coins have heads on them.
BACKGROUNDS = [name for name in PHOTOGRAPHS if name not in ("astronaut", "camera", "coins")]
SLOT, SLOTS = 56, 4
SMALLEST, LARGEST = 25, 46
DECOYS = 3
FEATHER = 0.12


@dataclass(frozen=True)
class Composites:
    """Grey images (224, 224), and for each the (N, 4) boxes of its faces."""

    images: list[np.ndarray]
    boxes: list[np.ndarray]


@cache
def _background(name: str) -> np.ndarray:
    photograph = load_photograph(name)
    side = min(photograph.shape)
    top, left = (np.array(photograph.shape) - side) // 2
    return resize(photograph[top : top + side, left : left + side], (SLOT * SLOTS, SLOT * SLOTS))


def _pasted(
    name: str, patches: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The background with each patch in a slot of its own, and the patches' boxes."""
    image, boxes = _background(name).astype(float), []
    for patch, slot in zip(patches, rng.permutation(SLOTS**2), strict=False):
        side = int(rng.integers(SMALLEST, LARGEST + 1))
        top, left = SLOT * np.array(divmod(slot, SLOTS)) + rng.integers(2, SLOT - side - 1, 2)
        depth = np.minimum(np.arange(side), np.arange(side)[::-1]) + 0.5
        fade = np.minimum(depth / (FEATHER * side), 1)
        under = image[top : top + side, left : left + side]
        under += np.outer(fade, fade) * (resize(patch, (side, side)) - under)
        boxes.append((top, left, top + side, left + side))
    return image, np.array(boxes, float)


def face_composites(rng: np.random.Generator) -> tuple[Composites, Composites]:
    """A training and a test set that share no face, no decoy and no background.

    Training has 70 faces on 7 backgrounds. The test has the other 30, each twice and once
    mirrored, on 5 backgrounds. Each image also gets three non-faces, pasted in the same way.
    """
    patches, labels = load_faces()
    faces, others = (rng.permutation(patches[labels == label]) for label in (1, -1))
    groups = [
        *np.split(faces[:70], 7),
        *np.split(np.concatenate([faces[70:], faces[70:, :, ::-1]]), 5),
    ]
    images, boxes = [], []
    for i, (name, group) in enumerate(zip(rng.permutation(BACKGROUNDS), groups, strict=True)):
        decoys = others[DECOYS * i : DECOYS * (i + 1)]
        image, where = _pasted(str(name), np.concatenate([group, decoys]), rng)
        images.append(image)
        boxes.append(where[: len(group)])
    return Composites(images[:7], boxes[:7]), Composites(images[7:], boxes[7:])
