"""Round green crowns on pale ground, each with its shadow: the challenge at its easiest."""

import numpy as np

SLOT, BORDER = 64, 24
GROUND, CROWN, SHADOW = (200, 190, 150), (90, 125, 60), (45, 60, 85)


def orchard(
    slots: tuple[int, int], count: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """A uint8 image, and the boxes of its `count` trees, each in one of `slots` squares.

    A border stays free, for detectors whose windows take in surroundings.
    """
    rows, cols = np.indices([SLOT * side + 3 * BORDER for side in slots]) + 0.5
    first_centre = SLOT // 2 + rng.integers(BORDER, 2 * BORDER, 2)
    image = np.full((*rows.shape, 3), GROUND)
    boxes = np.empty((count, 4))
    for box, slot in zip(boxes, rng.permutation(slots[0] * slots[1]), strict=False):
        radius = rng.integers(16, 21)
        row, col = first_centre + SLOT * np.array(divmod(slot, slots[1])) + rng.integers(-6, 7, 2)
        image[np.hypot(rows - row + 4, cols - col - 6) < radius] = SHADOW
        image[np.hypot(rows - row, cols - col) < radius] = CROWN
        box[:] = row - radius, col - radius, row + radius, col + radius
    # Grain that repeats, so that the stored check compresses well.
    grain = rng.integers(-12, 13, (8, 8, 3))
    return (image + np.tile(grain, (len(image) // 8, image.shape[1] // 8, 1))).astype(
        np.uint8
    ), boxes


def orchards(
    counts: list[int], rng: np.random.Generator, slots: tuple[int, int] = (2, 3)
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """One image, and its boxes, for each count."""
    made = [orchard(slots, count, rng) for count in counts]
    return [image for image, _ in made], [boxes for _, boxes in made]
