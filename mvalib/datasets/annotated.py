"""Images with the boxes of one class of object, cropped and flipped together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, repr=False)
class Annotated:
    """Three lists, each with one array for each image.

    images : (rows, cols, 3) uint8, RGB.  boxes : (N, 4) floats, (top, left, bottom, right).
    difficult : (M, 4), the objects that Pascal VOC scores neither as hits nor as false alarms.
    """

    images: list[np.ndarray]
    boxes: list[np.ndarray]
    difficult: list[np.ndarray]

    def __repr__(self) -> str:
        return f"{len(self.images)} images with {self.objects} boxes"

    def __add__(self, other: "Annotated") -> "Annotated":
        return Annotated(
            self.images + other.images, self.boxes + other.boxes, self.difficult + other.difficult
        )

    @property
    def objects(self) -> int:
        """The number of boxes, without the difficult ones."""
        return sum(map(len, self.boxes))

    def pick(self, indices: Iterable[int]) -> "Annotated":
        """The images at these indices, in this order."""
        chosen = list(indices)
        lists = (self.images, self.boxes, self.difficult)
        return Annotated(*([items[i] for i in chosen] for items in lists))

    def cropped(self, regions: Sequence[Sequence[int]]) -> "Annotated":
        """One (top, left, bottom, right) of each image.

        An object stays, clipped, if more than half of its box does. So no object is in two crops
        that do not overlap.
        """
        pairs = zip(self.images, regions, strict=True)
        return Annotated(
            [image[top:bottom, left:right] for image, (top, left, bottom, right) in pairs],
            list(map(_cropped, self.boxes, regions)),
            list(map(_cropped, self.difficult, regions)),
        )

    def flipped(self, axis: int) -> "Annotated":
        """Upside down for axis 0, and from left to right for axis 1."""

        def mirrored(boxes: np.ndarray, image: np.ndarray) -> np.ndarray:
            boxes = boxes.copy()
            boxes[:, [axis, axis + 2]] = image.shape[axis] - boxes[:, [axis + 2, axis]]
            return boxes

        return Annotated(
            [np.flip(image, axis) for image in self.images],
            list(map(mirrored, self.boxes, self.images)),
            list(map(mirrored, self.difficult, self.images)),
        )


def areas(boxes: np.ndarray) -> np.ndarray:
    """The area of each (top, left, bottom, right)."""
    return (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)


def _cropped(boxes: np.ndarray, region: Sequence[int]) -> np.ndarray:
    first, last = np.tile(region[:2], 2), np.tile(region[2:], 2)
    inside = boxes.clip(first, last) - first
    return inside[areas(inside) > areas(boxes) / 2]
