"""Checks of exercises 5.18 to 5.20."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

from .s03_backpropagation_checks import linear

dense = Exercise("fully_convolutional", "5.18", "a head made of convolutions", points=1)


@dense.cases("as_convolutions", returns="layers")
def _(rng: np.random.Generator) -> Cases:
    yield case("the head is one linear layer", head=[linear(rng, 18, 4)], k=3)
    yield case("the head has two layers", head=[linear(rng, 12, 8), linear(rng, 8, 2)], k=2)
    head = [linear(rng, 8, 4), ("relu",), linear(rng, 4, 3), ("relu",), linear(rng, 3, 1)]
    yield case("the head has ReLUs", head=head, k=2)


dense.hints(
    "A linear layer's weights have one row for each input and one column for each output. Filters "
    "have the same numbers, with the inputs spread over three axes.",
    "The first layer's inputs are k by k by C, where C is whatever is left. Every later linear "
    "layer's inputs are 1 by 1 by its number of rows.",
    "Go through the head and build a new list. Copy each ReLU. For each linear layer, reshape the "
    "weights to four axes with the outputs last, and keep the biases. After the first linear "
    "layer, use a size of 1 in place of k.",
)
dense.mistake(
    "You give every layer k × k filters. After the first, each layer reads one place only.",
    {"k if i == 0 else 1": "k"},
)
dense.mistake(
    "Your first filters are 1 × 1. The first layer must read a whole k × k patch.",
    {"k if i == 0 else 1": "1"},
)
dense.mistake(
    "You take the patch to be flattened channel by channel. Its shape was (k, k, C).",
    {"(side, side, -1, len(b))": "(-1, side, side, len(b)).transpose(1, 2, 0, 3)"},
)
dense.mistake(
    "You drop the ReLUs. They work on feature maps as they are, so keep them.",
    {"        layers.append": "            layers.append"},
)
dense.mistake(
    "Your stride is the size of the filter, which skips most of the windows. Use a stride of 1.",
    {"b, 1, 0)": "b, side, 0)"},
)


@dense.also_correct
def _() -> None:
    def as_convolutions(head: list, k: int) -> list:
        layers: list = []
        for kind, *arrays in head:
            if kind == "relu":
                layers.append([kind])
                continue
            filters = np.zeros((k, k, len(arrays[0]) // k**2, len(arrays[1])))
            for row, at in zip(arrays[0], np.ndindex(filters.shape[:3]), strict=True):
                filters[at] = row
            layers.append(["conv", filters, arrays[1], 1, 0])
            k = 1
        return layers


targets = Exercise(
    "centre_targets", "5.19", "from boxes to maps", points=2, barred=["mvalib.vision"]
)


@targets.cases("centre_targets", returns="targets")
def _(rng: np.random.Generator) -> Cases:
    for when, boxes, shape, stride in (
        ("there is one box, and the stride is 1", [[0, 1, 3, 6]], (4, 6), 1),
        ("there is one box", [[2, 4, 14, 24]], (5, 7), 4),
        ("a small box lies beside a large one", [[0, 0, 40, 40], [8, 40, 20, 56]], (6, 8), 8),
        ("some cells are far from every box", [[0, 0, 2, 2], [0, 56, 2, 58]], (2, 30), 2),
        ("there is no box", np.empty((0, 4)), (3, 2), 4),
    ):
        moved = boxes + stride * rng.uniform(0, 0.3, np.shape(boxes))
        yield case(when, boxes=moved, shape=shape, stride=stride)


targets.hints(
    "Divide the boxes by the stride first, so that everything is in cells. Then work out the five "
    "maps as if there were only one box.",
    "With several boxes, keep a map of the smallest E seen so far, which starts at infinity. Each "
    "box overwrites all five channels wherever its own E is smaller.",
    "Make one array of the cells' centres. For each box, subtract it from the box's centre to get "
    "the offsets, divide them by the size, and add the two squares to get D. Subtract D's "
    "minimum. A mask of the cells that this box wins then tells you where to write.",
)
targets.mistake(
    "You measure from the cells' corners. The centre of cell i is at i + ½.", {" + 0.5": ""}
)
targets.mistake(
    "Your heat never quite reaches 1. Subtract each box's smallest D over the grid, to get E.",
    {"D - D.min()": "D"},
)
targets.mistake(
    "Your offsets point from the box to the cell. They lead from the cell to the box's centre.",
    {"= offsets[won]": "= -offsets[won]"},
)
targets.mistake(
    "Your sizes are in pixels. Like the offsets, they are measured in cells.",
    {"np.log(size)": "np.log(size * stride)"},
)
targets.mistake(
    "Your last two channels are the sizes. They should be the logarithms.", {"np.log(size)": "size"}
)
targets.mistake(
    "Each box overwrites the earlier ones everywhere. A cell keeps the box with the smallest E.",
    {"smallest[won] = E[won]": "pass"},
)
targets.mistake(
    "You choose each cell's box by its heat, which rounds to 0 far from every box. Choose by E.",
    {"smallest > E": "np.exp(-18 * E) > targets[:, :, 0]"},
)
targets.mistake(
    "You choose each cell's box by the plain distance. D is relative to the size of the box.",
    {
        "won = smallest > E": "won = smallest > np.sum(offsets**2, axis=2)",
        "smallest[won] = E[won]": "smallest[won] = np.sum(offsets**2, axis=2)[won]",
    },
)


@targets.also_correct
def _() -> None:
    def centre_targets(boxes: np.ndarray, shape: tuple, stride: float) -> np.ndarray:
        maps = np.zeros((shape[0], shape[1], 5))
        best: dict = {}
        for top, left, bottom, right in boxes:
            h, w, own = (bottom - top) / stride, (right - left) / stride, {}
            for i, j in np.ndindex(shape):
                dr, dc = top / stride + h / 2 - i - 0.5, left / stride + w / 2 - j - 0.5
                own[i, j] = (dr / h) ** 2 + (dc / w) ** 2, dr, dc
            least = min(own.values())[0]
            for at, (D, dr, dc) in own.items():
                if D - least <= best.get(at, np.inf):
                    best[at] = D - least
                    maps[at] = np.exp(-18 * best[at]), dr, dc, np.log(h), np.log(w)
        return maps


decoding = Exercise("decode_boxes", "5.20", "from maps to boxes", points=2)


@decoding.cases("decode_boxes", returns=("boxes", "scores"))
def _(rng: np.random.Generator) -> Cases:
    for when, hot, stride in (
        ("there is one peak", {(2, 3): 0.9}, 4),
        ("a peak has warm neighbours", {(2, 2): 0.9, (2, 3): 0.7, (1, 1): 0.6, (3, 2): 0.5}, 8),
        ("peaks are two cells apart", {(1, 2): 0.8, (1, 4): 0.6, (3, 2): 0.7, (3, 4): 0.9}, 2),
        ("there are peaks on the border", {(0, 0): 0.6, (2, 6): 0.8, (4, 0): 0.9}, 4),
        ("two neighbours are equally hot", {(2, 3): 0.8, (2, 4): 0.8}, 4),
        ("a heat equals the threshold", {(1, 1): 0.25, (3, 4): 0.7}, 4),
        ("nothing is above the threshold", {}, 4),
    ):
        maps = rng.uniform([0, -1, -1, 0.3, 0.3], [0.2, 1, 1, 2, 2], (5, 7, 5))
        for (i, j), heat in hot.items():
            maps[i, j, 0] = heat
        yield case(when, maps=maps, stride=stride, threshold=0.25)


decoding.hints(
    "First find the peaks, from channel 0 alone. A cell has no larger neighbour exactly when it "
    "equals the maximum of the 3 × 3 cells around it.",
    "Then undo each step of the targets. The centre is the cell's centre plus the offset, and the "
    "size is the exponential of the last two channels.",
    "The top left corner is the centre minus half the size, and the bottom right corner is the "
    "centre plus half the size. All of that is in cells, so multiply by the stride at the end.",
)
decoding.mistake(
    "You return every cell above the threshold. Keep only those with no hotter neighbour.",
    {" & (heat == maximum_filter(heat, 3))": ""},
)
decoding.mistake(
    "You compare a cell with four neighbours. The diagonal ones count too.",
    {"(heat, 3)": "(heat, footprint=[[0, 1, 0], [1, 1, 1], [0, 1, 0]])"},
)
decoding.mistake(
    "You miss the peaks on the border. They have fewer neighbours, but they count.",
    {"(heat, 3)": "(heat, 3, mode='constant', cval=2)"},
)
decoding.mistake(
    "You drop a peak that has an equal neighbour. Only a larger neighbour rules a cell out.",
    {"== maximum_filter(heat, 3)": "> maximum_filter(heat, footprint=1 - np.pad([[1]], 1))"},
)
decoding.mistake(
    "Your boxes are half a cell too high and too far left. The centre of cell i is at i + ½.",
    {" + 0.5 + ": " + "},
)
decoding.mistake(
    "Your boxes are twice too large. Each side lies half the size from the centre.",
    {"3:]) / 2": "3:])"},
)
decoding.mistake(
    "Your boxes are in cells. Multiply by the stride to get pixels.", {"stride * np": "np"}
)


@decoding.also_correct
def _() -> None:
    def decode_boxes(maps: np.ndarray, stride: float, threshold: float) -> tuple:
        boxes, scores = [], []
        for i, j in np.ndindex(maps.shape[:2]):
            heat, dr, dc, log_h, log_w = maps[i, j]
            around = maps[max(i - 1, 0) : i + 2, max(j - 1, 0) : j + 2, 0]
            if heat > threshold and heat >= around.max():
                h, w = stride * np.exp(log_h), stride * np.exp(log_w)
                top, left = stride * (i + 0.5 + dr) - h / 2, stride * (j + 0.5 + dc) - w / 2
                boxes.append([top, left, top + h, left + w])
                scores.append(heat)
        return boxes, scores
