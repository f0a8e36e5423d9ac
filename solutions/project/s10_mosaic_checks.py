"""Check of exercise C.2."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

blending = Exercise("blend_mosaic", "C.2", "blending a mosaic", points=3)
blending.hints(
    "A seam shows where a photograph stops abruptly. If each one's weight fades toward its own "
    "border, the mosaic passes smoothly from one to the next.",
    "The distance transform gives each pixel its distance to the nearest zero, but it does not "
    "know that the canvas ends. Surround the mask with a border of zeros, one pixel wide, and cut "
    "that border off the result.",
    "Compute the feather weights of each mask. Multiply each layer by its weights, and add up over "
    "the layers. Divide by the sum of the weights wherever that sum is positive, and leave zero "
    "elsewhere.",
)


def _slanted(rows: int, cols: int, rng: np.random.Generator) -> np.ndarray:
    row, col = np.indices((rows, cols))
    return col + rng.uniform(0.6, 1) * row < rng.uniform(0.7, 0.9) * cols


@blending.cases("feather_weights", returns="weights")
def _(rng: np.random.Generator) -> Cases:
    yield case("the mask has a slanted edge", mask=np.pad(_slanted(8, 11, rng), 1))
    yield case("the mask touches the border of the canvas", mask=_slanted(7, 10, rng))
    yield case("the mask fills the canvas", mask=np.ones((5, rng.integers(6, 10)), bool))


@blending.cases("blend_mosaic", returns="mosaic")
def _(rng: np.random.Generator) -> Cases:
    masks = np.zeros((2, 7, 12), bool)
    masks[0, :, : rng.integers(7, 10)], masks[1, :, rng.integers(2, 5) :] = True, True
    layers = rng.random(masks.shape) * masks
    yield case("two views overlap", layers=layers, masks=masks)
    masks = np.stack([_slanted(8, 11, rng), _slanted(8, 11, rng)[::-1], _slanted(8, 11, rng)])
    layers = rng.random(masks.shape) * masks
    yield case("no view covers some pixels", layers=layers, masks=masks)
    masks = np.stack([_slanted(6, 9, rng), _slanted(6, 9, rng)[::-1, ::-1]])
    masks[0, :, :5] = masks[1, :, 4:] = True
    layers = np.where(masks, rng.random(masks.shape), 0.8)
    layers[0, 1:4, 3:5] = 0
    yield case("a view has black pixels, and grey outside its mask", layers=layers, masks=masks)


blending.mistake(
    "Your weights stay high up to the border of the canvas. The view ends there too, but the "
    "distance transform sees only the zeros that are in its array.",
    {"np.pad(mask, 1))[1:-1, 1:-1]": "mask)"},
)
blending.mistake(
    "Your weights grow outside the mask. The distance transform measures to the nearest zero.",
    {"np.pad(mask, 1)": "~np.pad(mask, 1)"},
)
blending.mistake(
    "Your weights are squared distances.",
    {"[1:-1, 1:-1]": "[1:-1, 1:-1] ** 2"},
)
blending.mistake(
    "You scale each view's weights to at most 1. Leave them in pixels.",
    {"[1:-1, 1:-1]": "[1:-1, 1:-1] / distance_transform_edt(np.pad(mask, 1)).max()"},
)
blending.mistake(
    "You give each view that covers a pixel the same weight. Use the feather weights.",
    {"feather_weights(mask) for": "mask * 1.0 for"},
)
blending.mistake(
    "A pixel that no view covers gives 0/0. It should be 0.",
    {"np.where(total > 0, total, 1)": "total"},
)
blending.mistake(
    "You divide by the number of views. A weighted mean divides by the sum of the weights.",
    {"np.where(total > 0, total, 1)": "len(layers)"},
)
blending.mistake(
    "You take a view to end where its pixels are 0. A scene can be black: go by `masks`.",
    {"for mask in masks": "for mask in layers > 0"},
)
blending.mistake(
    "Your weights still have the frame that you put around the mask. Cut it off again.",
    {"[1:-1, 1:-1]": ""},
)
blending.mistake(
    "You take the canvas's own outermost pixels as not covered. The first that are not covered "
    "lie one step beyond them.",
    {"np.pad(mask, 1))[1:-1, 1:-1]": "np.pad(mask[1:-1, 1:-1], 1))"},
)


@blending.also_correct
def _() -> None:
    from scipy.ndimage import distance_transform_edt

    def feather_weights(mask: np.ndarray) -> np.ndarray:
        row, col = np.indices(mask.shape)
        border = np.min([row + 1, col + 1, mask.shape[0] - row, mask.shape[1] - col], axis=0)
        return border if mask.all() else np.minimum(border, distance_transform_edt(mask))

    def blend_mosaic(layers: np.ndarray, masks: np.ndarray) -> np.ndarray:
        weights = np.array([feather_weights(mask) for mask in masks])
        return np.ma.filled(np.ma.average(layers, axis=0, weights=weights), 0)


@blending.also_correct
def _() -> None:
    def feather_weights(mask: np.ndarray) -> np.ndarray:
        framed = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), bool)
        framed[1:-1, 1:-1] = mask
        outside = np.argwhere(~framed) - 1
        weights = np.zeros(mask.shape)
        for row, col in np.argwhere(mask):
            weights[row, col] = np.linalg.norm(outside - [row, col], axis=1).min()
        return weights

    def blend_mosaic(layers: np.ndarray, masks: np.ndarray) -> np.ndarray:
        above, below = np.zeros(layers.shape[1:]), np.full(layers.shape[1:], 1e-8)
        for layer, mask in zip(layers, masks, strict=True):
            above += layer * feather_weights(mask)
            below += feather_weights(mask)
        return above / below
