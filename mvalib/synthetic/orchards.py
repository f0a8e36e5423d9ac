"""Round green crowns on pale ground, each with its shadow: the challenge at its easiest."""

import numpy as np

SLOT = 64
GROUND, CROWN, SHADOW = (200, 190, 150), (90, 125, 60), (45, 60, 85)


def orchard(
    slots: tuple[int, int], count: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """A uint8 image of `slots` squares of 64 pixels, and the boxes of the `count` trees in it."""
    rows, cols = np.indices((slots[0] * SLOT, slots[1] * SLOT)) + 0.5
    image = np.full((*rows.shape, 3), GROUND)
    boxes = np.empty((count, 4))
    for box, slot in zip(boxes, rng.permutation(slots[0] * slots[1]), strict=False):
        radius = rng.integers(16, 21)
        row, col = SLOT * np.array(divmod(slot, slots[1])) + rng.integers(26, 38, 2)
        image[np.hypot(rows - row + 4, cols - col - 6) < radius] = SHADOW
        image[np.hypot(rows - row, cols - col) < radius] = CROWN
        box[:] = row - radius, col - radius, row + radius, col + radius
    # Grain that repeats, so that the stored check compresses well.
    grain = rng.integers(-12, 13, (8, 8, 3))
    return (image + np.tile(grain, (8 * slots[0], 8 * slots[1], 1))).astype(np.uint8), boxes


def orchards(
    counts: list[int], rng: np.random.Generator, slots: tuple[int, int] = (2, 3)
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """One image, and its boxes, for each count."""
    made = [orchard(slots, count, rng) for count in counts]
    return [image for image, _ in made], [boxes for _, boxes in made]
