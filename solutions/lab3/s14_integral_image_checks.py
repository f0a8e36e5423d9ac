"""Checks of exercise 3.19."""

import numpy as np

from autograder.authoring import Cases, Exercise, case, reference

integral = Exercise(
    "integral_image",
    "3.19",
    "integral image and Haar features",
    points=2,
    further=True,
    barred=["skimage"],
)
integral.hints(
    "A running sum down the rows, followed by a running sum along the columns, gives each pixel "
    "the total of everything above it and to its left, itself included.",
    "The table leaves the pixel's own row and column out, so it is those totals with a row of "
    "zeros on top and a column of zeros on the left. A box's four numbers are then positions in "
    "the table as they stand.",
    "For the sums, split the boxes into their four columns, read the table at the four corners, "
    "and combine them with the signs of the formula. For a Haar feature, find each box's middle "
    "column as a whole number. Make two new sets of boxes, one that ends there and one that starts "
    "there, and subtract the right sums from the left.",
)


@integral.cases("integral_image", returns="S")
def _(rng: np.random.Generator) -> Cases:
    yield case("the image is wide", image=rng.random((4, 7)))
    yield case("the image is one column", image=rng.random((5, 1)))


def _table(rng: np.random.Generator) -> np.ndarray:
    return reference("lab3").integral_image(rng.random((9, 13)))


def _inner_boxes(rng: np.random.Generator, count: int) -> np.ndarray:
    """Boxes of even width that stay clear of the border."""
    corners = rng.integers(1, 4, (count, 2))
    return np.hstack([corners, corners + rng.integers(1, 3, (count, 2)) * 2 + [0, 2]])


_AT_THE_BORDER = np.array([[0, 0, 9, 12], [0, 3, 2, 13], [6, 0, 9, 4]])


@integral.cases("box_sums", returns="sums")
def _(rng: np.random.Generator) -> Cases:
    yield case("the boxes lie well inside", S=_table(rng), boxes=_inner_boxes(rng, 5))
    yield case("the boxes touch the border", S=_table(rng), boxes=_AT_THE_BORDER)
    boxes = np.array([[2, 5, 3, 6], [4, 2, 4, 7]])
    yield case("a box holds one pixel, and another none", S=_table(rng), boxes=boxes)


@integral.cases("haar_features", returns="features")
def _(rng: np.random.Generator) -> Cases:
    yield case("the boxes lie well inside", S=_table(rng), boxes=_inner_boxes(rng, 6))
    yield case("the boxes touch the border", S=_table(rng), boxes=_AT_THE_BORDER)
    yield case("one box is two pixels wide", S=_table(rng), boxes=np.array([[1, 7, 6, 9]]))


integral.mistake(
    "Your table lacks its first row and column of zeros. S[r, c] leaves row r and column c out.",
    {"np.pad(image.cumsum(axis=0).cumsum(axis=1), (1, 0))": "image.cumsum(axis=0).cumsum(axis=1)"},
)
integral.mistake(
    "Your running sums go along one axis only. S[r, c] covers a whole rectangle.",
    {".cumsum(axis=0)": ""},
)
integral.mistake(
    "Your zeros are in the last row and column. Which entries of S have no pixel above them?",
    {"(1, 0))": "(0, 1))"},
)
integral.mistake(
    "The corner above and to the left of the box is taken away twice, and never put back.",
    {" + S[top, left]": ""},
)
integral.mistake(
    "You subtract the corner above and to the left a third time. It has gone twice already.",
    {"+ S[top, left]": "- S[top, left]"},
)
integral.mistake(
    "You use two corners only. What is left is an L-shaped region, not the box.",
    {"- S[top, right] - S[bottom, left] +": "-"},
)
integral.mistake(
    "Your feature is the right half minus the left. The docstring asks for the reverse.",
    {"(S, left_half) - box_sums(S, right_half)": "(S, right_half) - box_sums(S, left_half)"},
)
integral.mistake(
    "You split each box at half its width, counted from column 0. Count from the box's left side.",
    {"(boxes[:, 1] + boxes[:, 3]) // 2": "(boxes[:, 3] - boxes[:, 1]) // 2"},
)
integral.mistake(
    "You pad all four sides. The zeros belong above and to the left only.",
    {"(1, 0))": "1)"},
)
integral.mistake(
    "A column is missing between your two halves. Boxes are half open, so the right half starts "
    "at the very number at which the left half ends.",
    {"    return box_sums(S, left": "    right_half[:, 1] += 1\n    return box_sums(S, left"},
)
integral.mistake(
    "Is the middle of your box a whole number, and inside the box? `/` gives a float even when it "
    "divides exactly, and a float cannot be an index.",
    {"boxes.copy(), boxes.copy()": "boxes / 1, boxes / 1"},
)


@integral.also_correct
def _() -> None:
    def integral_image(image: np.ndarray) -> np.ndarray:
        H, W = image.shape
        return np.tri(H + 1, H, -1) @ image @ np.tri(W + 1, W, -1).T

    def box_sums(S: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        return S[boxes[:, [0, 0, 2, 2]], boxes[:, [1, 3, 1, 3]]] @ [1, -1, -1, 1]

    def haar_features(S: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        left = boxes.copy()
        left[:, 3] = (boxes[:, 1] + boxes[:, 3]) / 2
        return 2 * np.array(box_sums(S, left)) - box_sums(S, boxes)


@integral.also_correct
def _() -> None:
    def integral_image(image: np.ndarray) -> np.ndarray:
        S = np.zeros((image.shape[0] + 1, image.shape[1] + 1))
        for r, c in np.ndindex(image.shape):
            S[r + 1, c + 1] = image[r, c] + S[r, c + 1] + S[r + 1, c] - S[r, c]
        return S

    def box_sums(S: np.ndarray, boxes: np.ndarray) -> list[float]:
        return [np.diff(S[b, [le, r]] - S[t, [le, r]])[0] for t, le, b, r in boxes]

    def haar_features(S: np.ndarray, boxes: np.ndarray) -> list[float]:
        strips = [(S[b] - S[t], le, r) for t, le, b, r in boxes]
        return [2 * strip[(le + r) // 2] - strip[le] - strip[r] for strip, le, r in strips]
